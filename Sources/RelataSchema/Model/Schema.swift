import RelataYAML

/// A schema with every name resolved and every relation paired. Targets see nothing else.
package struct Schema: Sendable {
    /// Prefixes the store and the support types.
    package var name: String
    package var nameSpan: SourceSpan = .startOfFile
    package var access: AccessLevel = .public
    package var targets: [TargetSettings] = [TargetSettings(name: .sqlite)]
    package var enums: NamedList<EnumType> = NamedList([])
    package var structs: NamedList<StructType> = NamedList([])
    package var classes: [ModelClass] = []
    package var dropped: [Located<QualifiedName>] = []
    package var ruleLevels: [DiagnosticCode: RuleLevel] = [:]

    package init(name: String) {
        self.name = name
    }

    /// The class that `end` leads to.
    package func target(of end: RelationEnd) -> ModelClass {
        classes[end.targetIndex]
    }

    /// The end that `end` is paired with, unless it is one-way.
    package func inverse(of end: RelationEnd) -> RelationEnd? {
        end.inverseIndex.map { classes[end.targetIndex].ends[$0] }
    }

    /// Every relation once, in the order of the ends that store them.
    package var relations: [Relation] {
        classes.indices.flatMap { index in
            classes[index].ends.lazy.filter(\.isOwner).map {
                Relation(ownerIndex: index, end: $0, inverse: inverse(of: $0))
            }
        }
    }

    /// The classes and then the structs, by name, each with its attributes.
    package var attributeOwners: [(name: String, attributes: [Attribute])] {
        classes.map { ($0.name, $0.attributes) } + structs.map { ($0.name, $0.attributes) }
    }

    /// The enum that `attribute` holds, inside any collections and optionals.
    package func enumeration(heldBy attribute: Attribute) -> EnumType? {
        if case .enumeration(let name) = attribute.type.innermost { enums[named: name] } else { nil }
    }

    /// The settings that the schema gives `target`, or that target's defaults.
    package func settings(for target: TargetName) -> TargetSettings {
        targets.first { $0.name == target } ?? TargetSettings(name: target)
    }
}

package enum AccessLevel: String, CaseIterable, Sendable {
    case `public`
    case package
    case `internal`
}

/// A type (`Shelf`) or one of its members (`Book.subtitle`), as `dropped` and `rename` spell them.
package struct QualifiedName: Hashable, Sendable, CustomStringConvertible {
    package var type: String
    package var member: String?

    package init(type: String, member: String? = nil) {
        self.type = type
        self.member = member
    }

    package var description: String {
        member.map { "\(type).\($0)" } ?? type
    }
}

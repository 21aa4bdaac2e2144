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
    package var ownTypes: NamedList<OwnType> = NamedList([])
    package var classes: [ModelClass] = []
    /// As written. In a ``SchemaHistory``, a version has only those that run on the way to it.
    package var steps: [Step] = []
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

    /// The class that declares `attribute`. A struct's field has none.
    package func declaringClass(of attribute: Attribute) -> ModelClass? {
        if case .modelClass(let index) = attribute.declarer { classes[index] } else { nil }
    }

    package func declaringClass(of end: RelationEnd) -> ModelClass {
        classes[end.position.owner]
    }

    /// `attribute` with the class or struct that declares it, as messages name it.
    package func name(of attribute: Attribute) -> QualifiedName {
        let type =
            switch attribute.declarer {
            case .modelClass(let index): classes[index].name
            case .structure(let index): structs[index].name
            case .scalar(let scalar): scalar.rawValue
            }
        return QualifiedName(type: type, member: attribute.name)
    }

    /// The attributes of every class, and then the fields of every struct.
    package var attributes: [Attribute] {
        classes.flatMap(\.attributes) + structs.flatMap(\.attributes)
    }

    /// The fields of a struct, `GeoPoint` or `File`, optional or not.
    package func fields(of type: ValueType) -> [Attribute] {
        switch type.unwrapped {
        case .structure(let name): structs[named: name]?.attributes ?? []
        case .scalar(let scalar): scalar.builtInFields ?? []
        default: []
        }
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

import RelataYAML

/// A Swift type that the user declares and Relata stores.
package struct OwnType: Named {
    package var name: String
    package var span: SourceSpan = .startOfFile
    /// Nil for a `codable` type.
    package var rawType: Scalar?
    /// The module that declares it, if that is not the models' own.
    package var module: Located<String>?
    package var renamedFrom: Located<String>?

    init(name: String, rawType: Scalar?) {
        self.name = name
        self.rawType = rawType
    }

    package var valueType: ValueType { rawType.map { .raw(name, $0) } ?? .codable(name) }
}

extension Schema {
    /// Those of ``ownTypes`` that some attribute or field holds.
    package var usedOwnTypes: [OwnType] {
        guard !ownTypes.isEmpty else { return [] }
        let used = Set(attributes.map(\.type.innermost))
        return ownTypes.filter { used.contains($0.valueType) }
    }

    /// Every class, struct, enum and own type.
    package var declaredTypes: [(name: String, span: SourceSpan)] {
        classes.map { ($0.name, $0.span) } + structs.map { ($0.name, $0.span) } + enums.map { ($0.name, $0.span) }
            + ownTypes.map { ($0.name, $0.span) }
    }

    /// The structs that `attributes` hold, at any depth.
    package func structs(heldBy attributes: [Attribute]) -> [StructType] {
        var found: [StructType] = []
        var names: Set<String> = []
        func look(in attributes: [Attribute]) {
            for attribute in attributes {
                guard case .structure(let name) = attribute.type.innermost, names.insert(name).inserted else {
                    continue
                }
                if let type = structs[named: name] { found.append(type) }
            }
        }
        look(in: attributes)
        var next = 0
        while next < found.count {
            look(in: found[next].attributes)
            next += 1
        }
        return found
    }

    /// Whether `attribute`, or a field at any depth inside it, passes `test`.
    package func anyPart(of attribute: Attribute, passes test: (Attribute) -> Bool) -> Bool {
        if test(attribute) { return true }
        guard case .structure = attribute.type.innermost else { return false }
        return structs(heldBy: [attribute]).contains { $0.attributes.contains(where: test) }
    }
}

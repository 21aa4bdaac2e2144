import RelataSchema

/// One version's value types as a migration sees them: a copy of each struct, and stored forms for all else.
struct FrozenValues {
    private let original: Schema
    private let prefix: String
    let spelling: SwiftSpelling

    init(_ version: SchemaVersion, names: SwiftDataNames) {
        let (original, prefix) = (version.schema, names.version(version.number))
        let builtIn = [Scalar.geoPoint, .file].map { scalar in
            var type = StructType(name: scalar.rawValue)
            type.attributes = scalar.builtInFields ?? []
            return type
        }
        var frozen = Schema(name: names.prefix)
        frozen.access = .internal
        // A declared struct comes first, and so hides a built-in one of its name.
        frozen.structs = NamedList(
            (original.structs + builtIn).map { type in
                var copy = StructType(name: prefix + type.name)
                copy.attributes = type.attributes.map {
                    $0.bare(as: Self.frozen($0.type, of: original, prefix: prefix))
                }
                return copy
            })
        self.original = original
        self.prefix = prefix
        spelling = SwiftSpelling(frozen)
    }

    func type(_ type: ValueType) -> String {
        spelling.type(Self.frozen(type, of: original, prefix: prefix))
    }

    /// The attribute as an optional of these types, which is what decoding its JSON gives.
    func decoded(_ attribute: Attribute) -> Attribute {
        attribute.bare(as: .optional(Self.frozen(attribute.type.unwrapped, of: original, prefix: prefix)))
    }

    /// The attribute's default, unless it has none or that is nil.
    func defaultValue(of attribute: Attribute) -> String? {
        guard let value = attribute.defaultValue, value != .null else { return nil }
        return spelling.literal(
            original.rawValue(of: value, in: attribute.type),
            of: Self.frozen(attribute.type, of: original, prefix: prefix))
    }

    /// The copies that values of `types` are made of.
    func structs(in types: [ValueType]) -> [StructType] {
        var found: [String: StructType] = [:]
        var pending = types.map { Self.frozen($0, of: original, prefix: prefix) }
        while let type = pending.popLast() {
            guard case .structure(let name) = type.innermost, let copy = spelling.schema.structs[named: name],
                found.updateValue(copy, forKey: name) == nil
            else { continue }
            pending += copy.attributes.map(\.type)
        }
        return found.values.sorted { $0.name < $1.name }
    }

    private static func frozen(_ type: ValueType, of schema: Schema, prefix: String) -> ValueType {
        switch type {
        case .scalar(let scalar): scalar.builtInFields == nil ? type : .structure(prefix + scalar.rawValue)
        case .enumeration, .raw: schema.rawType(of: type)
        case .codable: .scalar(.string)
        case .structure(let name): .structure(prefix + name)
        case .array(let inner), .set(let inner): .array(frozen(inner, of: schema, prefix: prefix))
        case .dictionary(let inner): .dictionary(frozen(inner, of: schema, prefix: prefix))
        case .optional(let inner): .optional(frozen(inner, of: schema, prefix: prefix))
        }
    }
}

import RelataSchema

/// Spells a schema's types in Swift, so that no declaration of the schema or of generated code can hide them.
struct SwiftSpelling {
    let schema: Schema
    /// Names that mean something else inside a generated type, where a declared type needs an alias.
    private let nestedNames: Set<String>
    /// How a target spells the scalars that its framework has types for.
    private let nativeTypes: [Scalar: String]

    init(_ schema: Schema, nestedNames: Set<String> = [], nativeTypes: [Scalar: String] = [:]) {
        self.schema = schema
        self.nestedNames = nestedNames.union(["CodingKeys"])
        self.nativeTypes = nativeTypes
    }

    /// A reference to a declared class, struct, enum or own type.
    func reference(to name: String) -> String {
        alias(of: name) ?? SwiftText.identifier(name)
    }

    /// The type alias that must be declared beside a type whose own name is hidden inside generated types.
    func alias(of name: String) -> String? {
        guard nestedNames.contains(name) else { return nil }
        var alias = schema.name + name
        while isDeclared(alias) || nestedNames.contains(alias) { alias += "_" }
        return alias
    }

    func type(_ type: ValueType) -> String {
        switch type {
        case .scalar(let scalar): self.type(scalar)
        case .enumeration(let name), .structure(let name), .raw(let name, _), .codable(let name): reference(to: name)
        case .set(let element): "Swift.Set<" + self.type(element) + ">"
        case .array(let element): "[" + self.type(element) + "]"
        case .dictionary(let value): "[Swift.String: " + self.type(value) + "]"
        case .optional(let wrapped): self.type(wrapped) + "?"
        }
    }

    func type(_ scalar: Scalar) -> String {
        if let native = nativeTypes.isEmpty ? nil : nativeTypes[scalar] { return native }
        if scalar.builtInFields != nil { return schema.name + scalar.rawValue }
        return (scalar.isFromFoundation ? "Foundation." : "Swift.") + scalar.rawValue
    }

    /// Those of `GeoPoint` and `File` that the schema uses and the target has no type for.
    var supportTypes: [Scalar] {
        schema.supportTypes.filter { nativeTypes[$0] == nil }
    }

    private func isDeclared(_ name: String) -> Bool {
        schema.enums[named: name] != nil || schema.structs[named: name] != nil || schema.ownTypes[named: name] != nil
            || schema.classes.contains { $0.name == name || $0.familyTypeName == name }
    }
}

extension Scalar {
    var isFromFoundation: Bool {
        switch self {
        case .date, .data, .uuid, .url, .decimal: true
        default: false
        }
    }
}

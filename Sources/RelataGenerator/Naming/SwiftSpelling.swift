import RelataSchema

/// Spells a schema's types in Swift, so that no declaration of the schema or of generated code can hide them.
struct SwiftSpelling {
    let schema: Schema
    /// Names that mean something else inside a generated type, where a declared type needs an alias.
    private let nestedNames: [String]
    /// How a target spells the scalars that its framework has types for.
    private let nativeTypes: [Scalar: String]

    init(_ schema: Schema, nestedNames: Set<String> = [], nativeTypes: [Scalar: String] = [:]) {
        self.schema = schema
        self.nestedNames = nestedNames + ["CodingKeys"]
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
        case .optional(let wrapped): String(joining: self.type(wrapped), "?")
        }
    }

    func type(_ scalar: Scalar) -> String {
        if let native = nativeTypes.isEmpty ? nil : nativeTypes[scalar] { return native }
        return scalar.qualifiedName ?? schema.name + scalar.rawValue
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
    /// With its module. Nil if generated code declares it.
    fileprivate var qualifiedName: String? {
        switch self {
        case .string: "Swift.String"
        case .int: "Swift.Int"
        case .int16: "Swift.Int16"
        case .int32: "Swift.Int32"
        case .int64: "Swift.Int64"
        case .double: "Swift.Double"
        case .float: "Swift.Float"
        case .bool: "Swift.Bool"
        case .date: "Foundation.Date"
        case .data: "Foundation.Data"
        case .uuid: "Foundation.UUID"
        case .url: "Foundation.URL"
        case .decimal: "Foundation.Decimal"
        case .geoPoint, .file: nil
        }
    }

    var isFromFoundation: Bool { qualifiedName?.hasPrefix("Foundation.") ?? false }
}

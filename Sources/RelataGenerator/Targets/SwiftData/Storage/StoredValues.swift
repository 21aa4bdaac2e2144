import RelataSchema

extension SwiftSpelling {
    /// `@Model` copies a default to where its type is unknown, and there a bare number is an `Int` or a `Double`.
    func storedLiteral(_ value: DefaultValue, of valueType: ValueType) -> String {
        let text = literal(value, of: valueType)
        guard case .scalar(let scalar) = valueType else { return text }
        switch (scalar, value) {
        case (.int16, .integer), (.int32, .integer), (.int64, .integer), (.float, .real):
            return "\(type(scalar))(\(text))"
        case (.decimal, .decimal(let digits)) where Int32(digits) != nil: return "Foundation.Decimal(\(digits))"
        default: return text
        }
    }
}

extension Scalar {
    /// A value for where Swift needs one and the schema gives none.
    var blank: DefaultValue {
        switch self {
        case .string: .string("")
        case .int, .int16, .int32, .int64: .integer(0)
        case .double, .float: .real(0)
        case .bool: .bool(false)
        case .date: .date(secondsSince1970: 0)
        case .data: .data([])
        case .uuid: .uuid(String(repeating: "0", count: 32))
        case .url: .url("about:blank")
        case .decimal: .decimal("0")
        case .geoPoint, .file:
            .structure(
                (builtInFields ?? []).map { field in
                    if case .scalar(let scalar) = field.type { return .init(key: field.name, value: scalar.blank) }
                    return .init(key: field.name, value: .null)
                })
        }
    }
}

extension Schema {
    /// `value` with raw values in place of its enum cases, at any depth.
    func rawValue(of value: DefaultValue, in type: ValueType) -> DefaultValue {
        switch value {
        case .enumCase(let name):
            enums[named: type.innermost.description]?.cases.first { $0.name == name }?.rawValue.value ?? value
        case .array(let elements):
            .array(elements.map { rawValue(of: $0, in: type) })
        case .dictionary(let entries):
            .dictionary(entries.map { .init(key: $0.key, value: rawValue(of: $0.value, in: type)) })
        case .structure(let entries):
            .structure(
                zip(entries, fields(of: type.innermost)).map {
                    .init(key: $0.key, value: rawValue(of: $0.value, in: $1.type))
                })
        default:
            value
        }
    }
}

/// A type that every schema has. The raw value is its name in a schema, and in Swift where Swift has it.
package enum Scalar: String, CaseIterable, Sendable {
    /// The form that values have in storage and in JSON. Several Swift types can share one.
    package enum Representation: Sendable {
        case integer
        case real
        /// Text that spells a number exactly.
        case decimal
        case text
        case boolean
        case date
        case bytes
        /// The ``Scalar/builtInFields``.
        case fields
    }

    case string = "String"
    case int = "Int"
    case int16 = "Int16"
    case int32 = "Int32"
    case int64 = "Int64"
    case double = "Double"
    case float = "Float"
    case bool = "Bool"
    case date = "Date"
    case data = "Data"
    case uuid = "UUID"
    case url = "URL"
    case decimal = "Decimal"
    case geoPoint = "GeoPoint"
    case file = "File"

    package var representation: Representation {
        switch self {
        case .int, .int16, .int32, .int64: .integer
        case .double, .float: .real
        case .decimal: .decimal
        case .string, .uuid, .url: .text
        case .bool: .boolean
        case .date: .date
        case .data: .bytes
        case .geoPoint, .file: .fields
        }
    }

    /// The fields of `GeoPoint` and `File`. A file has a URL once it has been stored somewhere.
    package var builtInFields: [Attribute]? {
        func field(_ name: String, _ type: ValueType) -> Attribute {
            Attribute(name: name, of: .scalar(self), type: type)
        }
        return switch self {
        case .geoPoint: [field("latitude", .scalar(.double)), field("longitude", .scalar(.double))]
        case .file: [field("name", .scalar(.string)), field("url", .optional(.scalar(.url)))]
        default: nil
        }
    }
}

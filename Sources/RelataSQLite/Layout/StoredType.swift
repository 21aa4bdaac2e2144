/// The type of an attribute or a field, as a layout spells it.
indirect enum StoredType: Hashable, Sendable {
    case scalar(StoredScalar)
    case enumeration(String)
    case structure(String)
    /// JSON of the user's own, which no migration looks into.
    case codable
    case array(StoredType)
    case set(StoredType)
    case dictionary(StoredType)
    case optional(StoredType)

    var isOptional: Bool { self != unwrapped }

    /// Whether each of its values is likely to be that of many rows.
    var hasFewValues: Bool {
        if case .enumeration = unwrapped { true } else { unwrapped == .scalar(.bool) }
    }

    /// Inside all collections and optionals.
    var innermost: StoredType {
        switch self {
        case .array(let inner), .set(let inner), .dictionary(let inner), .optional(let inner): inner.innermost
        default: self
        }
    }

    var unwrapped: StoredType {
        if case .optional(let wrapped) = self { wrapped } else { self }
    }
}

/// The raw value is the name in a schema. `GeoPoint` and `File` are structs in a layout.
enum StoredScalar: String, Sendable {
    /// The form of the stored values, which several Swift types can share.
    enum Representation {
        case integer, real, decimal, text, boolean, date, bytes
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

    var representation: Representation {
        switch self {
        case .int, .int16, .int32, .int64: .integer
        case .double, .float: .real
        case .decimal: .decimal
        case .string, .uuid, .url: .text
        case .bool: .boolean
        case .date: .date
        case .data: .bytes
        }
    }
}

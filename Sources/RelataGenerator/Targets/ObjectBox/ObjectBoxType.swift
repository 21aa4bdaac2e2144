import RelataSchema

/// The type of a property in ObjectBox's model, spelled as its `PropertyType` does.
enum ObjectBoxType: String {
    case bool, short, int, long, float, double, string, date, relation
    case byteVector, intVector, longVector, floatVector, stringVector

    /// Whatever ObjectBox has no type for is text.
    init(_ type: ValueType, in schema: Schema) {
        self = Self.native(type, in: schema) ?? .string
    }

    /// Nil for what is stored as JSON.
    static func native(_ type: ValueType, in schema: Schema) -> ObjectBoxType? {
        switch type.unwrapped.withRawValues.withoutSets {
        case .codable: .string
        case .scalar(.bool): .bool
        case .scalar(.int16): .short
        case .scalar(.int32): .int
        case .scalar(.int), .scalar(.int64): .long
        case .scalar(.float): .float
        case .scalar(.double): .double
        case .scalar(.date): .date
        case .scalar(.data): .byteVector
        case .scalar(.string), .scalar(.uuid), .scalar(.url), .scalar(.decimal): .string
        case .enumeration(let name): schema.enums[named: name]?.rawType == .int ? .long : .string
        case .array(.scalar(.int32)): .intVector
        case .array(.scalar(.int)), .array(.scalar(.int64)): .longVector
        case .array(.scalar(.float)): .floatVector
        case .array(.scalar(.string)): .stringVector
        default: nil
        }
    }

    var isIndexable: Bool {
        switch self {
        case .bool, .short, .int, .long, .string, .date, .relation: true
        case .float, .double, .byteVector, .intVector, .longVector, .floatVector, .stringVector: false
        }
    }

    /// What the query handle of an attribute of `type` compares with.
    func handleValue(for type: ValueType) -> String {
        let mark = type.isOptional ? "?" : ""
        return switch self {
        case .bool: "Swift.Bool" + mark
        case .short: "Swift.Int16" + mark
        case .int: "Swift.Int32" + mark
        case .long, .relation: (type.unwrapped.withRawValues == .scalar(.int64) ? "Swift.Int64" : "Swift.Int") + mark
        case .float: "Swift.Float" + mark
        case .double: "Swift.Double" + mark
        case .string: "Swift.String" + mark
        case .date: "Foundation.Date" + mark
        case .byteVector: "Foundation.Data" + mark
        case .intVector: "ObjectBox.Int32ArrayPropertyType"
        case .longVector: "ObjectBox.Int64ArrayPropertyType"
        case .floatVector: "ObjectBox.FloatArrayPropertyType"
        case .stringVector: "ObjectBox.StringArrayPropertyType"
        }
    }
}

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// A generated struct whose fields a query can reach. For generated code alone.
public protocol _QueryableStruct: StoredStruct {
    associatedtype _RelataFields

    static var _relataFields: _RelataFields { get }
}

/// A field of a struct. For generated code alone.
public struct _StructField<Value: StoredValue> {
    private let name: String
    private let storedName: String

    /// For generated code: the field `name`, which JSON holds as `storedName`.
    public init(_ name: String, storedAs storedName: String) {
        self.name = name
        self.storedName = storedName
    }

    func inside(_ holder: Field<some StoredValue>) -> Field<Value> {
        let type = Value._Wrapped.self
        let form: JSONField.Form = type is any StoredCodable.Type ? .json : type.isBytes ? .bytes : .value
        return Field(
            holder.path, property: holder.property + "." + name,
            stored: .call(
                JSONField.function, [holder.stored, .constant(.text(storedName)), .constant(.integer(form.rawValue))]))
    }
}

/// The SQL function that gives a struct's field as a column would hold it.
///
/// SQLite's own `json_extract` cuts text at a NUL, and does not round every number as Swift does.
enum JSONField {
    /// What the JSON of a field cannot tell by itself.
    enum Form: Int64 { case value, bytes, json }

    static let function: String = "relata_field"

    static func value(_ arguments: [_Datum]) throws -> _Datum {
        guard case .text(let json) = arguments[0] else { return .null }
        let value = try JSONParser.member(named: String._decode(arguments[1]), in: json)
        guard value != .null else { return .null }
        switch (Form(rawValue: try Int64._decode(arguments[2])), value) {
        case (.json, _): return .text(try value.json())
        case (.bytes, _): return .blob(try Data._decode(value))
        case (_, .json): return .real(try Double._decode(value))
        default: return value
        }
    }
}

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// A type of your own that the schema lists as `raw`, and that is stored as its raw value.
///
/// ```swift
/// extension Speed: StoredRawValue {}
/// ```
public protocol StoredRawValue: SortableValue, RawRepresentable where RawValue: SortableValue {}

extension StoredRawValue {
    /// For generated code: the value that `datum` stores.
    @inlinable
    public static func _decode(_ datum: _Datum) throws -> Self {
        guard let value = Self(rawValue: try RawValue._decode(datum)) else {
            throw datum.mismatch("a raw value that \(Self.self) accepts")
        }
        return value
    }

    /// For generated code: the stored form of the value.
    @inlinable
    public func _encode() throws -> _Datum { try rawValue._encode() }

    /// For the runtime: the type of the innermost raw value.
    public static var _scalarType: any StoredValue.Type { RawValue._scalarType }
}

/// A type of your own that the schema lists as `codable`, and that is stored as JSON.
///
/// ```swift
/// extension Chapter: StoredCodable {}
/// ```
public protocol StoredCodable: StoredValue {}

extension StoredCodable {
    /// For generated code: the value that `datum` stores.
    public static func _decode(_ datum: _Datum) throws -> Self {
        guard case .text(let json) = datum else { throw datum.mismatch("the JSON of a \(Self.self)") }
        let decoder = JSONDecoder()
        decoder.nonConformingFloatDecodingStrategy = .convertFromString(
            positiveInfinity: "Infinity", negativeInfinity: "-Infinity", nan: "NaN")
        do {
            return try decoder.decode(Self.self, from: Data(json.utf8))
        } catch {
            throw ValueError("\(Self.self) refuses the stored JSON: \(error)")
        }
    }

    /// For generated code: the value that `datum` stores inside an attribute.
    public static func _decode(inner datum: _Datum) throws -> Self { try _decode(.text(datum.json())) }

    /// For generated code: the stored form of the value.
    public func _encode() throws -> _Datum { try _encode(depth: 0) }

    /// For generated code: the stored form, `depth` levels inside an attribute.
    public func _encode(depth: Int) throws -> _Datum {
        let encoder = JSONEncoder()
        encoder.nonConformingFloatEncodingStrategy = .convertToString(
            positiveInfinity: "Infinity", negativeInfinity: "-Infinity", nan: "NaN")
        let json: Data
        do {
            json = try encoder.encode(self)
        } catch {
            throw ValueError("\(Self.self) gives no JSON: \(error)")
        }
        // Writing it again makes the text the same on every platform.
        return .json(try JSONParser.parse(String(decoding: json, as: UTF8.self), depth: depth).json())
    }
}

/// The identity of a stored object. It is typed by class, and one that was committed is never given out again.
public struct RowID<Object>: Hashable, Comparable, Sendable, CustomStringConvertible {
    /// The `rowID` column.
    public let rawValue: Int64

    @inlinable
    public init(rawValue: Int64) {
        self.rawValue = rawValue
    }

    /// What an object has until it is inserted.
    @inlinable
    public static var unsaved: RowID { RowID(rawValue: 0) }

    public var description: String { String(rawValue) }

    @inlinable
    public static func < (left: RowID, right: RowID) -> Bool {
        left.rawValue < right.rawValue
    }
}

extension RowID: Codable {
    public init(from decoder: any Decoder) throws {
        rawValue = try decoder.singleValueContainer().decode(Int64.self)
    }

    public func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        try container.encode(rawValue)
    }
}

extension RowID: ComparableValue {
    @inlinable
    public static func _decode(_ datum: _Datum) throws -> RowID {
        RowID(rawValue: try Int64._decode(datum))
    }

    @inlinable
    public func _encode() -> _Datum { .integer(rawValue) }
}

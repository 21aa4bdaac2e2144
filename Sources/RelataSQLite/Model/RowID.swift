/// The identity of a stored object. It is typed by class, and one that was committed is never given out again.
public struct RowID<Object>: Hashable, Comparable, Sendable, CustomStringConvertible {
    /// The `rowID` column.
    public let rawValue: Int64

    /// The identity that has this number.
    @inlinable
    public init(rawValue: Int64) {
        self.rawValue = rawValue
    }

    /// What an object has until it is inserted.
    @inlinable
    public static var unsaved: RowID { RowID(rawValue: 0) }

    /// The number, in decimal.
    public var description: String { String(rawValue) }

    /// Orders identities by their numbers.
    @inlinable
    public static func < (left: RowID, right: RowID) -> Bool {
        left.rawValue < right.rawValue
    }
}

extension RowID: Codable {
    /// Reads the identity from a single number.
    public init(from decoder: any Decoder) throws {
        rawValue = try decoder.singleValueContainer().decode(Int64.self)
    }

    /// Writes the identity as a single number.
    public func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        try container.encode(rawValue)
    }
}

extension RowID: ComparableValue {
    /// For generated code: the value that `datum` stores.
    @inlinable
    public static func _decode(_ datum: _Datum) throws -> RowID {
        RowID(rawValue: try Int64._decode(datum))
    }

    /// For generated code: the stored form of the value.
    @inlinable
    public func _encode() -> _Datum { .integer(rawValue) }
}

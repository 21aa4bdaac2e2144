import CRelataSQLite

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// A value of the row that a statement is at. For the runtime alone.
public struct _ResultValue {
    @usableFromInline let value: OpaquePointer?
    @usableFromInline let type: Int32

    @inlinable
    init(_ value: OpaquePointer?) {
        self.value = value
        type = sqlite3_value_type(value)
    }

    /// The way that suits every type, and that says what is wrong with a value.
    @inlinable @inline(never)
    func decoded<Value: StoredValue>() throws -> Value {
        try Value._decode(_Datum(value))
    }
}

// The commonest types take their usual values without a `_Datum` between, which would double the time of a column.

extension StoredValue {
    /// For the runtime: the value that `column` stores.
    @inlinable
    public static func _decode(column: _ResultValue) throws -> Self { try column.decoded() }
}

extension StoredValue where Self: FixedWidthInteger & SignedInteger {
    /// For the runtime: the value that `column` stores.
    @inlinable @inline(__always)
    public static func _decode(column: _ResultValue) throws -> Self {
        try (column.type == SQLITE_INTEGER ? Self(exactly: sqlite3_value_int64(column.value)) : nil) ?? column.decoded()
    }
}

extension RowID {
    /// For the runtime: the value that `column` stores.
    @inlinable @inline(__always)
    public static func _decode(column: _ResultValue) throws -> RowID {
        RowID(rawValue: try Int64._decode(column: column))
    }
}

extension Bool {
    /// For the runtime: the value that `column` stores.
    @inlinable @inline(__always)
    public static func _decode(column: _ResultValue) throws -> Bool {
        let number = column.type == SQLITE_INTEGER ? sqlite3_value_int64(column.value) : -1
        return number == 0 || number == 1 ? number == 1 : try column.decoded()
    }
}

extension Double {
    /// For the runtime: the value that `column` stores.
    @inlinable @inline(__always)
    public static func _decode(column: _ResultValue) throws -> Double {
        column.type == SQLITE_FLOAT ? sqlite3_value_double(column.value) : try column.decoded()
    }
}

extension Date {
    /// For the runtime: the value that `column` stores.
    @inlinable @inline(__always)
    public static func _decode(column: _ResultValue) throws -> Date {
        Date(timeIntervalSinceReferenceDate: try Double._decode(column: column))
    }
}

extension String {
    /// For the runtime: the value that `column` stores.
    @inlinable @inline(__always)
    public static func _decode(column: _ResultValue) throws -> String {
        try column.type == SQLITE_TEXT ? _Datum.text(of: column.value) : column.decoded()
    }
}

extension Data {
    /// For the runtime: the value that `column` stores.
    @inlinable @inline(__always)
    public static func _decode(column: _ResultValue) throws -> Data {
        column.type == SQLITE_BLOB ? _Datum.bytes(of: column.value) : try column.decoded()
    }
}

extension Optional where Wrapped: StoredValue {
    /// For the runtime: the value that `column` stores.
    @inlinable @inline(__always)
    public static func _decode(column: _ResultValue) throws -> Wrapped? {
        if column.type == SQLITE_NULL { nil } else { try Wrapped._decode(column: column) }
    }
}

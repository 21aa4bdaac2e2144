extension String: ComparableValue {
    /// For generated code: the value that `datum` stores.
    @inlinable
    public static func _decode(_ datum: _Datum) throws -> String {
        guard case .text(let text) = datum else { throw datum.mismatch("text") }
        return text
    }

    /// For generated code: the stored form of the value.
    @inlinable
    public func _encode() -> _Datum { .text(self) }
}

extension Bool: SortableValue {
    /// For generated code: the value that `datum` stores.
    @inlinable
    public static func _decode(_ datum: _Datum) throws -> Bool {
        switch datum {
        case .integer(let value) where value == 0 || value == 1: return value == 1
        case .bool(let value): return value
        default: throw datum.mismatch("0 or 1")
        }
    }

    /// For generated code: the stored form of the value.
    @inlinable
    public func _encode() -> _Datum { .bool(self) }
}

extension StoredValue where Self: FixedWidthInteger & SignedInteger {
    /// For generated code: the value that `datum` stores.
    @inlinable
    public static func _decode(_ datum: _Datum) throws -> Self {
        guard case .integer(let stored) = datum, let value = Self(exactly: stored) else {
            throw datum.mismatch("an \(Self.self)")
        }
        return value
    }

    /// For generated code: the stored form of the value.
    @inlinable
    public func _encode() -> _Datum { .integer(Int64(self)) }
}

extension Int: ArithmeticValue {
    /// The type of a sum of such values.
    public typealias Sum = Int
}

extension Int16: ArithmeticValue {
    /// The type of a sum of such values.
    public typealias Sum = Int
}

extension Int32: ArithmeticValue {
    /// The type of a sum of such values.
    public typealias Sum = Int
}

extension Int64: ArithmeticValue {
    /// The type of a sum of such values.
    public typealias Sum = Int64
}

extension Double: ArithmeticValue {
    /// The type of a sum of such values.
    public typealias Sum = Double

    /// For generated code: the value that `datum` stores.
    @inlinable
    public static func _decode(_ datum: _Datum) throws -> Double {
        if case .real(let value) = datum { return value }
        if case .json(let digits) = datum, let value = Double(digits) { return value }
        guard case .integer(let whole) = datum, let value = Double(exactly: whole) else {
            throw datum.mismatch("a number")
        }
        return value
    }

    /// For generated code: the stored form of the value.
    @inlinable
    public func _encode() throws -> _Datum {
        guard !isNaN else { throw ValueError("SQLite has no NaN, and would store NULL instead") }
        return .real(self)
    }
}

extension Float: ArithmeticValue {
    /// The type of a sum of such values.
    public typealias Sum = Double

    /// For generated code: the value that `datum` stores.
    @inlinable
    public static func _decode(_ datum: _Datum) throws -> Float {
        let stored = try Double._decode(datum)
        let value = Float(stored)
        guard value.isFinite == stored.isFinite else { throw datum.mismatch("a Float") }
        return value
    }

    /// For generated code: the stored form of the value.
    @inlinable
    public func _encode() throws -> _Datum { try Double(self)._encode() }
}

extension Optional: StoredValue where Wrapped: StoredValue {
    /// For generated code: the type without its `?`.
    public typealias _Wrapped = Wrapped

    /// For generated code: the value that `datum` stores.
    @inlinable
    public static func _decode(_ datum: _Datum) throws -> Wrapped? {
        if case .null = datum { nil } else { try Wrapped._decode(datum) }
    }

    /// For generated code: the value that `datum` stores inside an attribute.
    public static func _decode(inner datum: _Datum) throws -> Wrapped? {
        if case .null = datum { nil } else { try Wrapped._decode(inner: datum) }
    }

    /// For generated code: the stored form of the value.
    @inlinable
    public func _encode() throws -> _Datum { try self?._encode() ?? .null }

    /// For generated code: the stored form, `depth` levels inside an attribute.
    public func _encode(depth: Int) throws -> _Datum { try self?._encode(depth: depth) ?? .null }
}

extension Array: StoredValue where Element: StoredValue {
    /// For generated code: the value that `datum` stores.
    @inlinable
    public static func _decode(_ datum: _Datum) throws -> [Element] {
        try datum.elements().map(Element._decode(inner:))
    }

    /// For generated code: the stored form of the value.
    public func _encode() throws -> _Datum { try _encode(depth: 0) }

    /// For generated code: the stored form, `depth` levels inside an attribute.
    public func _encode(depth: Int) throws -> _Datum { .array(try map { try $0._encode(depth: depth + 1) }) }
}

extension Dictionary: StoredValue where Key == String, Value: StoredValue {
    /// For generated code: the value that `datum` stores.
    public static func _decode(_ datum: _Datum) throws -> [String: Value] {
        try datum.members().mapValues(Value._decode(inner:))
    }

    /// For generated code: the stored form of the value.
    public func _encode() throws -> _Datum { try _encode(depth: 0) }

    /// For generated code: the stored form, `depth` levels inside an attribute.
    public func _encode(depth: Int) throws -> _Datum { .object(try mapValues { try $0._encode(depth: depth + 1) }) }
}

extension StoredValue {
    /// The result of a calculation in SQLite, which gives NULL for NaN.
    static func calculated(_ datum: _Datum) throws -> Self {
        if case .null = datum, self == Double.self || self == Float.self { return try _decode(.real(.nan)) }
        return try _decode(datum)
    }
}

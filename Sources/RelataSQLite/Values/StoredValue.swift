/// A type that an attribute can have. For a type of your own, adopt ``StoredRawValue`` or ``StoredCodable``.
public protocol StoredValue: Hashable, Codable, Sendable {
    /// The type without its `?`, which is what comparisons take.
    associatedtype _Wrapped: StoredValue = Self

    /// The type itself, or else that of its raw value.
    static var _scalarType: any StoredValue.Type { get }

    static func _decode(_ datum: _Datum) throws -> Self
    /// For a value that lay inside a collection or a struct, and so has been parsed.
    static func _decode(inner datum: _Datum) throws -> Self
    /// As ``_decode(_:)``, but perhaps more quickly.
    static func _decode(column: _ResultValue) throws -> Self
    func _encode() throws -> _Datum
    /// For a value that lies inside `depth` collections and structs.
    func _encode(depth: Int) throws -> _Datum
}

extension StoredValue {
    /// For generated code: the value that `datum` stores inside an attribute.
    @inlinable
    public static func _decode(inner datum: _Datum) throws -> Self { try _decode(datum) }

    /// For generated code: the stored form, `depth` levels inside an attribute.
    @inlinable
    public func _encode(depth: Int) throws -> _Datum { try _encode() }
}

/// A value that fills a column by itself, so that a query can sort by it. Enums sort by raw value.
public protocol SortableValue: StoredValue {}

/// A value that SQLite orders as Swift does.
public protocol ComparableValue: SortableValue, Comparable {}

/// A number that a query can add up.
public protocol SummableValue: ComparableValue {
    /// Wide enough for the sum of many values.
    associatedtype Sum: StoredValue & Numeric
    /// The type of the mean of such values.
    associatedtype Average: StoredValue = Double
}

/// A number that a query can calculate with: any but `Decimal`.
public protocol ArithmeticValue: SummableValue {}

/// A generated enum, which is stored as its raw value.
public protocol StoredEnum: SortableValue, RawRepresentable, CaseIterable where RawValue: StoredValue {}

extension StoredEnum {
    /// For generated code: the value that `datum` stores.
    @inlinable
    public static func _decode(_ datum: _Datum) throws -> Self {
        guard let value = Self(rawValue: try RawValue._decode(datum)) else {
            throw datum.mismatch("a case of \(Self.self)")
        }
        return value
    }

    /// For generated code: the stored form of the value.
    @inlinable
    public func _encode() throws -> _Datum {
        try rawValue._encode()
    }
}

/// A generated struct, which is stored as a JSON object.
public protocol StoredStruct: StoredValue {
    init(_fields: _StructFields) throws
    func _write(to fields: inout _StructFields) throws
}

extension StoredStruct {
    /// For generated code: the value that `datum` stores.
    @inlinable
    public static func _decode(_ datum: _Datum) throws -> Self {
        try Self(_fields: _StructFields(reading: datum))
    }

    /// For generated code: the stored form of the value.
    public func _encode() throws -> _Datum { try _encode(depth: 0) }

    /// For generated code: the stored form, `depth` levels inside an attribute.
    public func _encode(depth: Int) throws -> _Datum {
        // A struct that holds itself through a collection can nest without bound, and the stack cannot.
        guard depth <= JSONParser.maximumDepth else { throw JSONParser.tooDeep }
        var fields = _StructFields(depth: depth + 1)
        try _write(to: &fields)
        return .object(fields.members)
    }
}

/// The fields of a struct by their stored names. For generated code alone.
public struct _StructFields {
    fileprivate var members: [String: _Datum]
    /// In place of those, for a column's own text.
    private var listed: [(name: String, value: _Datum)]?
    fileprivate var depth = 0
    fileprivate var decoder: StructDecoder?

    /// For generated code: the field stored as `name`.
    @inlinable
    public func read<Value: StoredValue>(_ name: String) throws -> Value {
        guard let datum = stored(name) else { return try decode(name) }
        do {
            return try Value._decode(inner: datum)
        } catch {
            throw Self.located(error, inField: name)
        }
    }

    /// Nil if the fields come from a decoder.
    @usableFromInline
    func stored(_ name: String) -> _Datum? {
        guard decoder == nil else { return nil }
        guard let listed else { return members[name] ?? .null }
        return listed.lastIndex { $0.name == name }.map { listed[$0].value } ?? .null
    }

    @usableFromInline
    func decode<Value: StoredValue>(_ name: String) throws -> Value {
        guard let decoder else { return try Value._decode(.null) }
        return try decoder.read(name)
    }

    /// Leaves nil out, so that adding an optional field changes no stored text.
    public mutating func write(_ value: some StoredValue, as name: String) throws {
        do {
            let datum = try value._encode(depth: depth)
            members[name] = datum == .null ? nil : datum
        } catch {
            throw Self.located(error, inField: name)
        }
    }

    @usableFromInline
    static func located(_ error: any Error, inField name: String) -> any Error {
        guard let error = error as? ValueError, !error.reason.hasPrefix("in the field") else { return error }
        return ValueError("in the field '\(name)', \(error.reason)")
    }
}

extension _StructFields {
    fileprivate init(depth: Int) {
        self.init(members: [:], depth: depth)
    }

    @usableFromInline
    init(reading datum: _Datum) throws {
        if case .text(let json) = datum, let listed = try JSONParser.members(of: json) {
            self.init(members: [:], listed: listed)
        } else {
            self.init(members: try datum.members())
        }
    }

    init(decoding decoder: StructDecoder) {
        self.init(members: [:], decoder: decoder)
    }
}

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// Seconds since 2001, which is what a `Date` holds: any other epoch would round it.
extension Date: ComparableValue {
    /// For generated code: the value that `datum` stores.
    @inlinable
    public static func _decode(_ datum: _Datum) throws -> Date {
        Date(timeIntervalSinceReferenceDate: try Double._decode(datum))
    }

    /// For generated code: the stored form of the value.
    @inlinable
    public func _encode() throws -> _Datum { try timeIntervalSinceReferenceDate._encode() }
}

extension Data: SortableValue {
    /// For generated code: the value that `datum` stores.
    @inlinable
    public static func _decode(_ datum: _Datum) throws -> Data {
        if case .blob(let data) = datum { return data }
        guard case .text(let base64) = datum, let data = Data(base64Encoded: base64) else {
            throw datum.mismatch("bytes")
        }
        return data
    }

    /// For generated code: the stored form of the value.
    @inlinable
    public func _encode() -> _Datum { .blob(self) }
}

extension UUID: SortableValue {
    /// For generated code: the value that `datum` stores.
    public static func _decode(_ datum: _Datum) throws -> UUID {
        guard case .text(var text) = datum, let uuid = text.withUTF8(parsing) else { throw datum.mismatch("a UUID") }
        return uuid
    }

    /// For each byte, its value as a digit, or 16 if it is none.
    private static let hexadecimalValues: [UInt8] = (0...255).map {
        UInt8(String(Unicode.Scalar($0 as UInt8)), radix: 16) ?? 16
    }

    /// `UUID(uuidString:)` takes several times as long.
    private static func parsing(_ text: UnsafeBufferPointer<UInt8>) -> UUID? {
        let dash = UInt8(ascii: "-")
        guard text.count == 36, text[8] == dash, text[13] == dash, text[18] == dash, text[23] == dash else {
            return nil
        }
        var (halves, faults): ((UInt64, UInt64), UInt8) = ((0, 0), 0)
        hexadecimalValues.withUnsafeBufferPointer { values in
            for place in 0..<36 where place != 8 && place != 13 && place != 18 && place != 23 {
                let value = values[Int(text[place])]
                faults |= value
                halves = (halves.0 << 4 | halves.1 >> 60, halves.1 << 4 | UInt64(value & 0xF))
            }
        }
        guard faults < 16 else { return nil }
        return UUID(uuid: unsafeBitCast((halves.0.bigEndian, halves.1.bigEndian), to: uuid_t.self))
    }

    /// For generated code: the stored form of the value.
    @inlinable
    public func _encode() -> _Datum { .text(uuidString) }
}

extension URL: SortableValue {
    /// For generated code: the value that `datum` stores.
    public static func _decode(_ datum: _Datum) throws -> URL {
        guard case .text(let text) = datum, let url = URL(string: text) else { throw datum.mismatch("a URL") }
        return url
    }

    /// For generated code: the stored form of the value.
    public func _encode() throws -> _Datum {
        guard baseURL == nil else { throw ValueError("a URL would lose its base URL; store its absoluteURL") }
        let text = absoluteString
        guard URL(string: text)?.absoluteString == text else {
            throw ValueError("the URL \(text.debugDescription) would not read back the same")
        }
        return .text(text)
    }
}

/// Text, since SQLite's numbers hold 19 digits at most.
extension Decimal: SummableValue {
    /// The type of a sum of such values.
    public typealias Sum = Decimal
    /// The type of the mean of such values.
    public typealias Average = Decimal

    /// For generated code: the value that `datum` stores.
    public static func _decode(_ datum: _Datum) throws -> Decimal {
        switch datum {
        case .integer(let whole):
            return Decimal(whole)
        case .text(let text):
            if let value = DecimalText.value(of: text) { return value }
        default:
            break
        }
        throw datum.mismatch("a Decimal")
    }

    /// For generated code: the stored form of the value.
    public func _encode() throws -> _Datum {
        guard !isNaN else { throw ValueError("SQLite has no NaN") }
        return .text(DecimalText.text(of: self))
    }
}

extension StoredValue {
    /// Whether the stored text does not sort as the value does.
    static var isCollated: Bool { _scalarType == Decimal.self }
    static var isBytes: Bool { _scalarType == Data.self }
    /// For the runtime: the type itself, unless it is stored as a raw value of your own.
    @inlinable
    public static var _scalarType: any StoredValue.Type { self }
}

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// Decimals as plain digits with no zeros to spare, so that equal values have equal text.
enum DecimalText {
    private static var minus: UInt8 { UInt8(ascii: "-") }
    private static var point: UInt8 { UInt8(ascii: ".") }
    private static var zero: UInt8 { UInt8(ascii: "0") }

    static func text(of value: Decimal) -> String {
        value.isZero ? "0" : trimmed(value.description)
    }

    /// Nil unless a `Decimal` holds exactly what `text` says.
    static func value(of text: String) -> Decimal? {
        if let value = shortValue(of: text) { return value }
        // `Decimal(string:)` stops at the first stray character and rounds long numbers, both silently.
        guard let value = Decimal(string: text), Self.text(of: value) == trimmed(text) else { return nil }
        return value
    }

    /// Nil unless `text` is as ``text(of:)`` writes it, with no more digits than fit in 64 bits.
    private static func shortValue(of text: String) -> Decimal? {
        var text = text
        return text.withUTF8 { bytes in
            let isNegative = bytes.first == minus
            let start = isNegative ? 1 : 0
            guard bytes.count - start <= 19 else { return nil }
            var (significand, end): (UInt64, Int) = (0, bytes.count)
            for index in start..<bytes.count {
                if bytes[index] &- zero < 10 {
                    significand = significand * 10 + UInt64(bytes[index] - zero)
                } else {
                    guard bytes[index] == point, end == bytes.count else { return nil }
                    end = index
                }
            }
            guard end == start + 1 || (end > start && bytes[start] != zero),
                end == bytes.count || (end + 1 < bytes.count && bytes[bytes.count - 1] != zero)
            else { return nil }
            guard significand > 0 else { return isNegative ? nil : 0 }
            return Decimal(
                sign: isNegative ? .minus : .plus, exponent: min(0, end + 1 - bytes.count),
                significand: Decimal(significand))
        }
    }

    private static func trimmed(_ text: String) -> String {
        guard text.utf8.last == zero, text.utf8.contains(point) else { return text }
        var digits = text.utf8[...]
        while digits.last == zero { digits.removeLast() }
        if digits.last == point { digits.removeLast() }
        return String(decoding: digits, as: UTF8.self)
    }

    /// Negative, zero or positive as `left` is below, equal to or above `right`.
    static func compare(_ left: UnsafeRawBufferPointer, _ right: UnsafeRawBufferPointer) -> Int32 {
        let isNegative = left.first == minus
        guard isNegative == (right.first == minus) else { return isNegative ? -1 : 1 }
        let leftWidth = left.firstIndex(of: point) ?? left.count
        let rightWidth = right.firstIndex(of: point) ?? right.count
        if leftWidth == rightWidth && left.elementsEqual(right) { return 0 }
        let isNearerZero = leftWidth == rightWidth ? left.lexicographicallyPrecedes(right) : leftWidth < rightWidth
        return isNearerZero == isNegative ? 1 : -1
    }
}

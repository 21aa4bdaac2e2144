/// A value of another program's database, and what it can be read as without changing it.
///
/// `relata import` guesses types by these rules, and RelataImport converts by them, so the two agree.
package enum SourceValue: Hashable, Sendable {
    case null
    case integer(Int64)
    case real(Double)
    case text(String)
    /// Also text that is not UTF-8.
    case blob([UInt8])

    package init(utf8 bytes: some Collection<UInt8>) {
        let text = String(decoding: bytes, as: UTF8.self)
        self = text.utf8.elementsEqual(bytes) ? .text(text) : .blob(Array(bytes))
    }

    package var asInteger: Int64? {
        switch self {
        case .integer(let number): number
        case .real(let number): Int64(exactly: number)
        // "007" is more than a number.
        case .text(let text): Int64(text).flatMap { String($0) == text ? $0 : nil }
        default: nil
        }
    }

    package var asDouble: Double? {
        switch self {
        case .integer(let number): Double(exactly: number)
        case .real(let number): number
        case .text(let text): asDecimalText == nil ? nil : Double(text)
        default: nil
        }
    }

    package var asText: String? {
        switch self {
        case .text(let text): text
        case .integer(let number): String(number)
        case .real(let number): String(number)
        case .blob(let bytes): if case .text(let text) = SourceValue(utf8: bytes) { text } else { nil }
        case .null: nil
        }
    }

    package var asBytes: [UInt8]? {
        if case .blob(let bytes) = self { bytes } else { asText.map { Array($0.utf8) } }
    }

    package var asBool: Bool? {
        if let number = asInteger { return number == 0 || number == 1 ? number == 1 : nil }
        guard case .text(let text) = self else { return nil }
        return switch text.sqlFolded {
        case "Y", "YES", "T", "TRUE": true
        case "N", "NO", "F", "FALSE": false
        default: nil
        }
    }

    /// In its usual form, from that or from 16 bytes.
    package var asUUIDText: String? {
        var digits: [UInt8]
        switch self {
        case .blob(let bytes) where bytes.count == 16:
            let alphabet = Array("0123456789ABCDEF".utf8)
            digits = bytes.flatMap { [alphabet[Int($0 >> 4)], alphabet[Int($0 & 15)]] }
        case .text(let text) where text.utf8.count == 36:
            digits = text.sqlFolded.utf8.filter { (0x30...0x39).contains($0) || (0x41...0x46).contains($0) }
        default:
            return nil
        }
        guard digits.count == 32 else { return nil }
        for place in [20, 16, 12, 8] { digits.insert(UInt8(ascii: "-"), at: place) }
        let result = String(decoding: digits, as: UTF8.self)
        if case .text(let text) = self, text.sqlFolded != result { return nil }
        return result
    }

    /// Plain digits with no zeros to spare, if a `Decimal` holds them. A real is the shortest text that reads back as it.
    package var asDecimalText: String? {
        if case .blob = self { return nil }
        guard var rest = asText.map({ Array($0.utf8)[...] }) else { return nil }
        let zero = UInt8(ascii: "0")
        let isNegative = rest.first == UInt8(ascii: "-")
        if isNegative || rest.first == UInt8(ascii: "+") { rest.removeFirst() }
        var digits = rest.takeDigits()
        var point = digits.count
        if rest.take(".") { digits += rest.takeDigits() }
        guard !digits.isEmpty else { return nil }
        if rest.take("e") || rest.take("E") {
            guard let exponent = Int16(String(decoding: rest, as: UTF8.self)) else { return nil }
            (point, rest) = (point + Int(exponent), [])
        }
        let leading = digits.prefix { $0 == zero }.count
        (digits, point) = (Array(digits.dropFirst(leading)), point - leading)
        while digits.last == zero { digits.removeLast() }
        guard rest.isEmpty, digits.count <= 38 else { return nil }
        guard !digits.isEmpty else { return "0" }
        guard (-128...127).contains(point - digits.count) else { return nil }
        digits =
            repeatElement(zero, count: max(1 - point, 0)) + digits
            + repeatElement(zero, count: max(point - digits.count, 0))
        if max(point, 1) < digits.count { digits.insert(UInt8(ascii: "."), at: max(point, 1)) }
        return (isNegative ? "-" : "") + String(decoding: digits, as: UTF8.self)
    }
}

extension ArraySlice<UInt8> {
    mutating func take(_ character: Unicode.Scalar) -> Bool {
        guard first == UInt8(ascii: character) else { return false }
        removeFirst()
        return true
    }

    mutating func takeDigits() -> [UInt8] {
        let digits = prefix { (0x30...0x39).contains($0) }
        removeFirst(digits.count)
        return Array(digits)
    }
}

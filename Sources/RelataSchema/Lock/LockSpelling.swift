/// How values are written in a lock file. Users' text passes through ``quoted(_:)`` or is plainly a word.
package enum LockSpelling {
    /// Other YAML readers take these for something other than text.
    private static let specialWords: Set<String> = ["null", "true", "false", "yes", "no", "on", "off", "y", "n"]

    /// A name or type: bare where any YAML reader would take it for that text.
    package static func word(_ text: String) -> String {
        func isLetter(_ byte: UInt8) -> Bool { byte.isASCIILetter || byte == UInt8(ascii: "_") }
        let isPlain =
            text.utf8.first.map(isLetter) == true
            && text.utf8.allSatisfy { isLetter($0) || $0.isASCIIDigit || $0 == UInt8(ascii: ".") }
        return isPlain && !(text.utf8.count <= 5 && specialWords.contains(text.foldingASCIICase)) ? text : quoted(text)
    }

    /// A double-quoted scalar on one line.
    package static func quoted(_ text: String) -> String {
        var result = "\""
        for scalar in text.unicodeScalars {
            switch scalar.value {
            case 0x22, 0x5C: result += "\\\(scalar)"
            case 0x0A: result += "\\n"
            case 0..<0x20, 0x7F...0xA0, 0x2028, 0x2029, 0xFEFF, 0xFFFE, 0xFFFF:
                result += "\\u" + hexadecimal(UInt16(scalar.value))
            default: result.unicodeScalars.append(scalar)
            }
        }
        return result + "\""
    }

    /// With all its leading zeros.
    static func hexadecimal<Number: FixedWidthInteger & UnsignedInteger>(_ number: Number) -> String {
        let digits = String(number, radix: 16)
        return String(repeating: "0", count: Number.bitWidth / 4 - digits.utf8.count) + digits
    }

    static func rawValue(_ value: EnumType.RawValue) -> String {
        switch value {
        case .string(let text): quoted(text)
        case .integer(let number): String(number)
        }
    }

    package static func list(_ items: [String]) -> String {
        "[\(items.joined(separator: ", "))]"
    }

    /// A map on one line, without the entries that have no value.
    package static func map(_ entries: [(key: String, value: String?)]) -> String {
        let items = entries.compactMap { key, value in value.map { "\(isLong(key) ? "? " : "")\(key): \($0)" } }
        return "{\(items.joined(separator: ", "))}"
    }

    /// YAML wants a `?` before a key of more than 1,024 characters.
    static let longestSimpleKey: Int = 1000

    package static func isLong(_ key: String) -> Bool {
        key.utf8.count > longestSimpleKey
    }

    /// Text is always quoted, so a bare `null` can only be nil.
    static func value(_ value: DefaultValue) -> String {
        switch value {
        case .string(let text), .uuid(let text), .url(let text), .decimal(let text): quoted(text)
        case .enumCase(let name): word(name)
        case .integer(let number): String(number)
        case .real(let number), .date(let number): String(number)
        case .bool(let flag): String(flag)
        case .now: "now"
        case .randomUUID: "random"
        case .null: "null"
        case .data(let bytes): quoted(bytes.map(hexadecimal).joined())
        case .array(let elements): list(elements.map(Self.value))
        case .dictionary(let entries), .structure(let entries):
            map(entries.sorted(byText: \.key).map { (word($0.key), Self.value($0.value)) })
        }
    }
}

extension Sequence {
    /// Sorts by UTF-8, which no version of Unicode changes.
    func sorted(byText text: (Element) -> String) -> [Element] {
        sorted { text($0).utf8.lexicographicallyPrecedes(text($1).utf8) }
    }
}

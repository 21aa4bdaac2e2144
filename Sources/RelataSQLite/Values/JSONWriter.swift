#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// Writes the one JSON text of a value, the same on every platform, so that SQL can compare collections and structs.
///
/// `JSONEncoder` promises neither that nor infinities.
struct JSONWriter {
    private var bytes: [UInt8] = []

    static func text(of datum: _Datum) throws -> String {
        var writer = JSONWriter()
        try writer.write(datum, depth: 0)
        return String(decoding: writer.bytes, as: UTF8.self)
    }

    private mutating func write(_ datum: _Datum, depth: Int) throws {
        guard depth <= JSONParser.maximumDepth else { throw JSONParser.tooDeep }
        switch datum {
        case .null: append("null")
        case .bool(let value): append(value ? "true" : "false")
        case .integer(let value): append(String(value))
        // SQLite's own JSON functions spell infinity this way.
        case .real(let value): append(value.isFinite ? value.description : value < 0 ? "-9e999" : "9e999")
        case .json(let text): append(text)
        case .text(let text): appendQuoted(text)
        case .blob(let data): appendQuoted(data.base64EncodedString())
        case .array(let elements):
            append("[")
            for (index, element) in elements.enumerated() {
                if index > 0 { append(",") }
                try write(element, depth: depth + 1)
            }
            append("]")
        case .object(let members):
            append("{")
            let sorted = members.sorted { $0.key.utf8.lexicographicallyPrecedes($1.key.utf8) }
            for (index, member) in sorted.enumerated() {
                if index > 0 { append(",") }
                appendQuoted(member.key)
                append(":")
                try write(member.value, depth: depth + 1)
            }
            append("}")
        }
    }

    private mutating func append(_ text: String) {
        bytes.append(contentsOf: text.utf8)
    }

    private mutating func appendQuoted(_ text: String) {
        append("\"")
        for byte in text.utf8 {
            switch byte {
            case UInt8(ascii: "\""): append("\\\"")
            case UInt8(ascii: "\\"): append("\\\\")
            case UInt8(ascii: "\n"): append("\\n")
            case ..<0x20: append((byte < 0x10 ? "\\u000" : "\\u00") + String(byte, radix: 16))
            default: bytes.append(byte)
            }
        }
        append("\"")
    }
}

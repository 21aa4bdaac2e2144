/// JSON to be written. An object's members keep their order.
package enum JSON: Sendable {
    package typealias Member = (name: String, value: JSON)

    case null
    case bool(Bool)
    case integer(Int)
    case string(String)
    case array([JSON])
    case object([Member])

    /// Indented by two spaces, without a final line end.
    package var text: String {
        var text = ""
        write(to: &text, indent: "")
        return text
    }

    private func write(to text: inout String, indent: String) {
        switch self {
        case .null: text += "null"
        case .bool(let value): text += String(value)
        case .integer(let value): text += String(value)
        case .string(let value): text += Self.quoted(value)
        case .array(let items): Self.write(items.map { ("", $0) }, between: ("[", "]"), to: &text, indent: indent)
        case .object(let members):
            let entries = members.map { (Self.quoted($0.name) + ": ", $0.value) }
            Self.write(entries, between: ("{", "}"), to: &text, indent: indent)
        }
    }

    private static func write(
        _ entries: [(label: String, value: JSON)], between brackets: (open: String, close: String),
        to text: inout String, indent: String
    ) {
        text += brackets.open
        for (index, entry) in entries.enumerated() {
            text += (index == 0 ? "\n" : ",\n") + indent + "  " + entry.label
            entry.value.write(to: &text, indent: indent + "  ")
        }
        text += entries.isEmpty ? brackets.close : "\n" + indent + brackets.close
    }

    /// A string literal that JavaScript reads the same way.
    private static func quoted(_ string: String) -> String {
        var text = "\""
        for scalar in string.unicodeScalars {
            switch scalar {
            case "\"", "\\": text += "\\\(scalar)"
            case "\n": text += "\\n"
            case "\0"..<" ", "\u{7F}", "\u{2028}", "\u{2029}":
                text += "\\u" + String(0x10000 + scalar.value, radix: 16).dropFirst()
            default: text.unicodeScalars.append(scalar)
            }
        }
        return text + "\""
    }
}

extension JSON: ExpressibleByStringLiteral, ExpressibleByBooleanLiteral, ExpressibleByArrayLiteral,
    ExpressibleByDictionaryLiteral
{
    package init(stringLiteral value: String) { self = .string(value) }
    package init(booleanLiteral value: Bool) { self = .bool(value) }
    package init(arrayLiteral items: JSON...) { self = .array(items) }
    package init(dictionaryLiteral members: (String, JSON)...) { self = .object(members) }
}

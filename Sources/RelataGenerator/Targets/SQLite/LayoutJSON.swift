import RelataSchema

/// The values in a layout, as JSON on one line.
enum LayoutJSON {
    static func text(of rawValue: EnumType.RawValue) -> String {
        switch rawValue {
        case .string(let text): quoted(text)
        case .integer(let number): String(number)
        }
    }

    /// Storage sees a raw type as its scalar, and tells no two codable types apart.
    static func spelling(of type: ValueType) -> String {
        (type.innermost.isCodable ? type.holding(.codable("<codable>")) : type.withRawValues).description
    }

    /// A default as the runtime would store it in JSON.
    static func text(of value: DefaultValue, as type: ValueType, in schema: Schema) -> String {
        switch (value, type.withRawValues.unwrapped) {
        case (.string(let text), _), (.uuid(let text), _), (.url(let text), _), (.decimal(let text), _):
            return quoted(text)
        case (.integer(let number), _): return String(number)
        case (.real(let number), .scalar(.float)): return Double(Float(number)).description
        case (.real(let number), _): return number.description
        case (.bool(let flag), _): return String(flag)
        case (.date(let seconds), _): return (seconds - 978_307_200).description
        case (.now, _): return "\"now\""
        case (.randomUUID, _): return "\"random\""
        case (.data(let bytes), _): return quoted(Base64.encode(bytes))
        case (.enumCase(let name), .enumeration(let owner)):
            return schema.enums[named: owner]?.cases.first { $0.name == name }.map { text(of: $0.rawValue) } ?? "null"
        case (.array(let elements), .array(let element)), (.array(let elements), .set(let element)):
            return list(elements.map { text(of: $0, as: element, in: schema) })
        case (.dictionary(let entries), .dictionary(let element)):
            return object(entries.map { ($0.key, text(of: $0.value, as: element, in: schema)) })
        case (.structure(let entries), _):
            let values = Dictionary(entries.map { ($0.key, $0.value) }) { first, _ in first }
            let fields = schema.fields(of: type).sorted { $0.name < $1.name }
            return object(fields.map { ($0.storedName, text(of: values[$0.name] ?? .null, as: $0.type, in: schema)) })
        default: return "null"
        }
    }

    static func quoted(_ text: String) -> String {
        "\"" + escaped(text) + "\""
    }

    /// What stands between a string's quotes.
    static func escaped(_ text: String) -> String {
        if text.allBytes({ $0 == 0x20 || ($0 > 0x23 && $0 < 0x7F && $0 != 0x5C) }) { return text }
        // Without a `#`, nothing can end the raw literal or begin an escape in it.
        let pieces = JSON.string(text).text.unicodeScalars.dropFirst().dropLast().split(
            separator: "#", omittingEmptySubsequences: false)
        return pieces.map(String.init).joined(separator: "\\u0023")
    }

    static func list(_ items: [String]) -> String {
        "[" + items.joined(separator: ", ") + "]"
    }

    private static func object(_ members: [(name: String, json: String)]) -> String {
        "{" + members.map { quoted($0.name) + ": " + $0.json }.joined(separator: ", ") + "}"
    }
}

import RelataSchema

extension DefaultValue {
    /// Whether it is an integer that a server, which holds numbers as doubles, could change.
    var exceedsDouble: Bool {
        if case .integer(let number) = self { number.magnitude > 1 << 53 } else { false }
    }
}

extension Schema {
    /// The values directly inside a collection or struct, with their types.
    fileprivate func parts(of value: DefaultValue, of type: ValueType) -> [(value: DefaultValue, type: ValueType)] {
        switch (value, type.unwrapped) {
        case (.array(let elements), .array(let element)), (.array(let elements), .set(let element)):
            elements.map { ($0, element) }
        case (.dictionary(let entries), .dictionary(let element)): entries.map { ($0.value, element) }
        case (.structure(let entries), _): zip(entries, fields(of: type)).map { ($0.value, $1.type) }
        default: []
        }
    }

    /// Whether `value`, or any value inside it, passes `test`, which is given types without their `?`.
    func contains(in value: DefaultValue, of type: ValueType, where test: (DefaultValue, ValueType) -> Bool) -> Bool {
        test(value, type.unwrapped) || parts(of: value, of: type).contains { contains(in: $0, of: $1, where: test) }
    }
}

extension SwiftSpelling {
    /// Like ``literal(_:of:namingTypes:)``, which cannot know that the SDK's way to make a GeoPoint throws.
    func parseLiteral(_ value: DefaultValue, of type: ValueType) -> String {
        guard schema.contains(in: value, of: type, where: { $1 == .scalar(.geoPoint) && $0 != .null }) else {
            return literal(value, of: type)
        }
        if type.unwrapped == .scalar(.geoPoint) {
            return "(try? \(literal(value, of: type, namingTypes: true))) ?? \(self.type(Scalar.geoPoint))()"
        }
        let parts = schema.parts(of: value, of: type).map { parseLiteral($0, of: $1) }
        switch value {
        case .dictionary(let entries):
            return "[" + zip(entries, parts).map { SwiftText.stringLiteral($0.key) + ": " + $1 }.listing + "]"
        case .structure(let entries):
            return ".init(" + zip(entries, parts).map { SwiftText.label($0.key) + ": " + $1 }.listing + ")"
        default:
            return "[" + parts.listing + "]"
        }
    }
}

extension ParseStorage {
    /// The default of `attribute` as the server's definitions take it, if it is a constant that the server can hold.
    ///
    /// An optional attribute has none there, as the server fails on a null for a field that has a default.
    func serverDefault(of attribute: Attribute) -> String? {
        guard let value = attribute.defaultValue, !attribute.type.isOptional else { return nil }
        let isUnfit = schema.contains(in: value, of: attribute.type) { value, _ in
            value == .now || value == .randomUUID || value.exceedsDouble
        }
        guard !isUnfit else { return nil }
        // The server itself tags these two, and refuses empty base64.
        switch value {
        case .date(let seconds): return JSON.string(Self.isoDate(seconds)).text
        case .data(let bytes) where bytes.isEmpty: return JSON.string("=").text
        default: return json(value, of: attribute.type)
        }
    }

    func json(_ value: DefaultValue, of type: ValueType) -> String {
        func quoted(_ text: String) -> String { JSON.string(text).text }
        func object(_ keys: [String], _ values: [String]) -> String {
            "{" + zip(keys, values).map { quoted($0) + ": " + $1 }.listing + "}"
        }
        func tagged(_ tag: String, _ keys: [String], _ values: [String]) -> String {
            object(["__type"] + keys, [quoted(tag)] + values)
        }
        let parts = schema.parts(of: value, of: type).map { json($0, of: $1) }
        switch value {
        case .null, .now, .randomUUID: return "null"
        case .string(let text), .uuid(let text), .url(let text), .decimal(let text): return quoted(text)
        case .integer(let number): return String(number)
        case .real(let number):
            return type.withRawValues.unwrapped == .scalar(.float) ? "\(Float(number))" : "\(number)"
        case .bool(let flag): return String(flag)
        case .date(let seconds): return tagged("Date", ["iso"], [quoted(Self.isoDate(seconds))])
        case .data(let bytes): return quoted(Base64.encode(bytes))
        case .enumCase(let name):
            switch schema.enums[named: type.unwrapped.description]?.cases.first(where: { $0.name == name })?.rawValue {
            case .string(let text): return quoted(text)
            case .integer(let number): return String(number)
            case nil: return "null"
            }
        case .array: return "[" + parts.listing + "]"
        case .dictionary(let entries): return object(entries.map(\.key), parts)
        case .structure(let entries):
            if type.unwrapped == .scalar(.geoPoint) { return tagged("GeoPoint", entries.map(\.key), parts) }
            return object(schema.fields(of: type).map(key), parts)
        }
    }

    private static func isoDate(_ seconds: Double) -> String {
        func padded(_ number: Int, _ width: Int = 2) -> String {
            String(repeating: "0", count: max(0, width - String(number).count)) + String(number)
        }
        func isLeap(_ year: Int) -> Bool { year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) }
        let milliseconds = (seconds * 1000).rounded()
        var day = Int((milliseconds / 86_400_000).rounded(.down))
        let time = Int(milliseconds) - day * 86_400_000
        var year = 1970
        while day < 0 {
            year -= 1
            day += isLeap(year) ? 366 : 365
        }
        while case let length = isLeap(year) ? 366 : 365, day >= length {
            day -= length
            year += 1
        }
        var month = 1
        for length in [31, isLeap(year) ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30] {
            guard day >= length else { break }
            day -= length
            month += 1
        }
        return "\(padded(year, 4))-\(padded(month))-\(padded(day + 1))T\(padded(time / 3_600_000)):"
            + "\(padded(time / 60_000 % 60)):\(padded(time / 1000 % 60)).\(padded(time % 1000, 3))Z"
    }
}

extension [String] {
    fileprivate var listing: String { joined(separator: ", ") }
}

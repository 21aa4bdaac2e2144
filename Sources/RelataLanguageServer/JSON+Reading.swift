import RelataGenerator

extension JSON {
    /// Nil unless `bytes` are one JSON value. A number that is no `Int` reads as null, as the protocol needs none.
    init?(parsing bytes: [UInt8]) {
        var reader = Reader(rest: bytes[...])
        guard let value = reader.value(depth: 0) else { return nil }
        reader.skipSpaces()
        guard reader.rest.isEmpty else { return nil }
        self = value
    }

    /// Null where there is no such member.
    subscript(name: String) -> JSON {
        member(name) ?? .null
    }

    func member(_ name: String) -> JSON? {
        if case .object(let members) = self { members.last { $0.name == name }?.value } else { nil }
    }

    var string: String? {
        if case .string(let text) = self { text } else { nil }
    }

    var integer: Int? {
        if case .integer(let number) = self { number } else { nil }
    }

    var elements: [JSON]? {
        if case .array(let elements) = self { elements } else { nil }
    }

    var isTrue: Bool {
        if case .bool(true) = self { true } else { false }
    }
}

private struct Reader {
    private static let deepest = 64

    var rest: ArraySlice<UInt8>

    mutating func skipSpaces() {
        rest = rest.drop { $0 == 0x20 || $0 == 0x0A || $0 == 0x0D || $0 == 0x09 }
    }

    mutating func value(depth: Int) -> JSON? {
        guard depth < Self.deepest else { return nil }
        if skip("\"") { return string().map(JSON.string) }
        if skip("[") { return items(until: "]") { $0.value(depth: depth + 1) }.map(JSON.array) }
        if skip("{") { return items(until: "}") { $0.member(depth: depth + 1) }.map(JSON.object) }
        if skip("true") { return true }
        if skip("false") { return false }
        if skip("null") { return JSON.null }
        let number = String(decoding: rest.prefix { "0123456789+-.eE".utf8.contains($0) }, as: UTF8.self)
        rest = rest.dropFirst(number.utf8.count)
        return Int(number).map(JSON.integer) ?? Double(number).map { _ in .null }
    }

    private mutating func skip(_ token: String) -> Bool {
        skipSpaces()
        guard rest.starts(with: token.utf8) else { return false }
        rest = rest.dropFirst(token.utf8.count)
        return true
    }

    private mutating func items<Item>(until end: String, item: (inout Reader) -> Item?) -> [Item]? {
        var items: [Item] = []
        while !skip(end) {
            guard items.isEmpty || skip(","), let next = item(&self) else { return nil }
            items.append(next)
        }
        return items
    }

    private mutating func member(depth: Int) -> JSON.Member? {
        guard skip("\""), let name = string(), skip(":"), let value = value(depth: depth) else { return nil }
        return (name, value)
    }

    /// After its opening quote.
    private mutating func string() -> String? {
        var bytes: [UInt8] = []
        // Escapes are UTF-16, in which one character may take two.
        var units: [UInt16] = []
        while let byte = rest.popFirst() {
            if byte == UInt8(ascii: "\\") {
                guard let unit = escape() else { return nil }
                units.append(unit)
                continue
            }
            if !units.isEmpty {
                bytes += String(decoding: units, as: UTF16.self).utf8
                units.removeAll(keepingCapacity: true)
            }
            if byte == UInt8(ascii: "\"") { return String(decoding: bytes, as: UTF8.self) }
            bytes.append(byte)
        }
        return nil
    }

    private mutating func escape() -> UInt16? {
        guard let letter = rest.popFirst() else { return nil }
        guard letter == UInt8(ascii: "u") else {
            return zip("\"\\/bfnrt".utf8, "\"\\/\u{8}\u{C}\n\r\t".utf16).first { $0.0 == letter }?.1
        }
        defer { rest = rest.dropFirst(4) }
        return UInt16(String(decoding: rest.prefix(4), as: UTF8.self), radix: 16)
    }
}

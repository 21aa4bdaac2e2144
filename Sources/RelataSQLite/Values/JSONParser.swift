/// Reads JSON, keeping integers and reals apart and exact.
struct JSONParser {
    /// Keeps recursion well inside the smallest thread stack.
    static let maximumDepth: Int = 200
    static let tooDeep: ValueError = ValueError("the value nests more than \(maximumDepth) levels deep")

    private let bytes: UnsafeBufferPointer<UInt8>
    private var position = 0

    /// - Parameter depth: How many collections and structs the text is to lie inside.
    static func parse(_ text: String, depth: Int = 0) throws -> _Datum {
        var text = text
        return try text.withUTF8 { bytes in
            var parser = JSONParser(bytes: bytes)
            let value = try parser.value(depth: depth)
            guard parser.peek() == nil else { throw parser.malformed }
            return value
        }
    }

    /// The members of an object in their order, which for a few is quicker than a dictionary. Nil if it is no object.
    static func members(of text: String) throws -> [(name: String, value: _Datum)]? {
        var text = text
        return try text.withUTF8 { bytes in
            var parser = JSONParser(bytes: bytes)
            guard parser.take("{") else { return nil }
            var members: [(name: String, value: _Datum)] = []
            members.reserveCapacity(4)
            while let name = try parser.nextName(isFirst: members.isEmpty) {
                members.append((name, try parser.value(depth: 1)))
            }
            guard parser.peek() == nil else { throw parser.malformed }
            return members
        }
    }

    /// One member of an object, or null if it has none of that name.
    static func member(named name: String, in text: String) throws -> _Datum {
        var text = text
        return try text.withUTF8 { bytes in
            var parser = JSONParser(bytes: bytes)
            guard parser.take("{") else { throw parser.malformed }
            while parser.take("\"") {
                let key = try parser.restOfString()
                guard parser.take(":") else { throw parser.malformed }
                let value = try parser.value(depth: 1)
                if key.hasSameBytes(as: name) { return value }
                guard parser.take(",") else { break }
            }
            guard parser.take("}") else { throw parser.malformed }
            return .null
        }
    }

    private var malformed: ValueError { ValueError("the text is not JSON, at byte \(position)") }

    private mutating func value(depth: Int) throws -> _Datum {
        guard depth <= Self.maximumDepth else { throw Self.tooDeep }
        if take("[") {
            var elements: [_Datum] = []
            if peek() != UInt8(ascii: "]") { elements.reserveCapacity(4) }
            while !take("]") {
                guard elements.isEmpty || take(",") else { throw malformed }
                elements.append(try value(depth: depth + 1))
            }
            return .array(elements)
        }
        if take("{") {
            var members: [String: _Datum] = [:]
            while let name = try nextName(isFirst: members.isEmpty) { members[name] = try value(depth: depth + 1) }
            return .object(members)
        }
        return take("\"") ? .text(try restOfString()) : try word()
    }

    /// The name of an object's next member, whose value follows. Nil at the object's end.
    private mutating func nextName(isFirst: Bool) throws -> String? {
        if take("}") { return nil }
        guard isFirst || take(","), take("\"") else { throw malformed }
        let name = try restOfString()
        guard take(":") else { throw malformed }
        return name
    }

    private mutating func word() throws -> _Datum {
        let start = position
        var (natural, isNatural): (Int64, Bool) = (0, true)
        while position < bytes.count, !Self.endsWord(bytes[position]) {
            isNatural = isNatural && bytes[position] &- 0x30 < 10
            natural = natural &* 10 &+ Int64(bytes[position] &- 0x30)
            position += 1
        }
        // The commonest word needs no string.
        if isNatural, (1...18).contains(position - start) { return .integer(natural) }
        let word = String(decoding: UnsafeBufferPointer(rebasing: bytes[start..<position]), as: UTF8.self)
        if let integer = Int64(word) { return word == "-0" ? .real(-0.0) : .integer(integer) }
        switch word {
        case "null": return .null
        case "true": return .bool(true)
        case "false": return .bool(false)
        default:
            guard let real = Double(word), !real.isNaN else { throw malformed }
            // A `Double` holds any 15 digits.
            return word.utf8.count > 15 && real.isFinite && real.description != word ? .json(word) : .real(real)
        }
    }

    private static func endsWord(_ byte: UInt8) -> Bool {
        byte <= 0x20 || byte == UInt8(ascii: ",") || byte == UInt8(ascii: "]") || byte == UInt8(ascii: "}")
    }

    private mutating func restOfString() throws -> String {
        var text = plainRun()
        while try next() != UInt8(ascii: "\"") {
            text.unicodeScalars.append(try escapedScalar())
            text += plainRun()
        }
        return text
    }

    /// Up to the next quote or backslash.
    private mutating func plainRun() -> String {
        let (bytes, start) = (bytes, position)
        var end = start
        while end < bytes.count, bytes[end] != UInt8(ascii: "\""), bytes[end] != UInt8(ascii: "\\") { end &+= 1 }
        position = end
        return String(decoding: UnsafeBufferPointer(rebasing: bytes[start..<end]), as: UTF8.self)
    }

    private mutating func escapedScalar() throws -> Unicode.Scalar {
        let letter = Unicode.Scalar(try next())
        switch letter {
        case "\"", "\\", "/": return letter
        case "n": return "\n"
        case "r": return "\r"
        case "t": return "\t"
        case "b": return "\u{8}"
        case "f": return "\u{C}"
        case "u":
            var value = try codeUnit()
            if (0xD800..<0xDC00).contains(value) {
                guard try next() == UInt8(ascii: "\\"), try next() == UInt8(ascii: "u") else { throw malformed }
                let low = try codeUnit()
                guard (0xDC00..<0xE000).contains(low) else { throw malformed }
                value = 0x10000 + (value - 0xD800) << 10 + (low - 0xDC00)
            }
            guard let scalar = Unicode.Scalar(value) else { throw malformed }
            return scalar
        default: throw malformed
        }
    }

    private mutating func codeUnit() throws -> UInt32 {
        let digits = try [next(), next(), next(), next()]
        guard let unit = UInt32(String(decoding: digits, as: UTF8.self), radix: 16) else { throw malformed }
        return unit
    }

    private mutating func next() throws -> UInt8 {
        guard position < bytes.count else { throw malformed }
        position += 1
        return bytes[position - 1]
    }

    /// The next byte that is not white space.
    private mutating func peek() -> UInt8? {
        while position < bytes.count, bytes[position] <= 0x20 { position += 1 }
        return position < bytes.count ? bytes[position] : nil
    }

    private mutating func take(_ punctuation: Unicode.Scalar) -> Bool {
        guard peek() == UInt8(ascii: punctuation) else { return false }
        position += 1
        return true
    }
}

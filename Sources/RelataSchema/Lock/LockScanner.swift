import RelataYAML

/// Reads a version in the plain form that ``VersionWriter`` gives it, in a tenth of the time that libyaml takes.
///
/// It gives up at anything else, and never says why: libyaml then reads the text, and finds any mistake.
struct LockScanner {
    private struct NotPlain: Error {}

    /// A map whose entries are being read.
    private struct OpenMap {
        let node: Int
        /// The last of its keys that is no ``LockKey``.
        var lastName: Range<Int32> = 0..<0
    }

    /// By a byte's value.
    private let wordBytes: [Bool] = (0...UInt8.max).map {
        $0.isASCIILetter || $0.isASCIIDigit || "_.-+".utf8.contains($0)
    }

    private let input: UnsafeBufferPointer<UInt8>
    private let finder: LockKey.Finder = LockKey.Finder()
    private var position: Int
    private var nodes: [LockTree.Node] = []
    /// The text of scalars that have escapes. It follows the file among the tree's bytes.
    private var decoded: [UInt8] = []
    private let fileSize: Int

    /// - Parameter range: Whole lines of `file`.
    static func tree(of range: Range<Int>, in file: [UInt8]) -> LockTree? {
        guard range.count <= YAMLLimits.bytes, file.count + range.count < Int32.max else { return nil }
        return file.withUnsafeBufferPointer { bytes in
            var scanner = LockScanner(
                input: UnsafeBufferPointer(rebasing: bytes[..<range.upperBound]), position: range.lowerBound,
                fileSize: file.count)
            guard (try? scanner.readVersion()) != nil else { return nil }
            return LockTree(bytes: scanner.decoded.isEmpty ? file : file + scanner.decoded, nodes: scanner.nodes)
        }
    }

    private init(input: UnsafeBufferPointer<UInt8>, position: Int, fileSize: Int) {
        (self.input, self.position, self.fileSize) = (input, position, fileSize)
        nodes.reserveCapacity((input.count - position) / 12)
    }

    private var next: UInt8 { position < input.count ? input[position] : 0 }

    /// A list of one map.
    private mutating func readVersion() throws(NotPlain) {
        nodes.append(LockTree.Node(kind: .list))
        try expect("-")
        try expect(" ")
        try readBlockMap(depth: 1)
        guard position == input.count else { throw NotPlain() }
        nodes[0].end = Int32(nodes.count)
    }

    /// Starts at the first key, and stops at the start of the line after the map.
    private mutating func readBlockMap(depth: Int) throws(NotPlain) {
        var map = try openMap(depth: depth)
        repeat {
            let name = try readKey()
            let value = nodes.count
            if skip("\n") {
                guard skipIndent(depth: depth + 1) else { throw NotPlain() }
                try readBlockMap(depth: depth + 1)
            } else {
                try expect(" ")
                try readValue(depth: depth + 1)
                try expect("\n")
            }
            try enter(value, as: name, in: &map)
        } while skipIndent(depth: depth)
        nodes[map.node].end = Int32(nodes.count)
    }

    /// One that stays on its line.
    private mutating func readValue(depth: Int) throws(NotPlain) {
        let index = nodes.count
        if skip("{") {
            var map = try openMap(depth: depth)
            while try hasItem(before: "}", isFirst: nodes.count == index + 1) {
                let name = try readKey()
                let value = nodes.count
                try expect(" ")
                try readValue(depth: depth + 1)
                try enter(value, as: name, in: &map)
            }
        } else if skip("[") {
            guard depth < YAMLLimits.depth else { throw NotPlain() }
            nodes.append(LockTree.Node(kind: .list))
            while try hasItem(before: "]", isFirst: nodes.count == index + 1) { try readValue(depth: depth + 1) }
        } else if next == UInt8(ascii: "\"") {
            let (text, isLiteral) = try readQuoted()
            nodes.append(LockTree.Node(kind: .quoted, text: isLiteral ? text : try decode(text)))
        } else {
            nodes.append(LockTree.Node(kind: .plain, text: try readWord()))
        }
        nodes[index].end = Int32(nodes.count)
    }

    private mutating func hasItem(before bracket: Unicode.Scalar, isFirst: Bool) throws(NotPlain) -> Bool {
        if skip(bracket) { return false }
        guard isFirst || (skip(",") && skip(" ")) else { throw NotPlain() }
        return true
    }

    private mutating func openMap(depth: Int) throws(NotPlain) -> OpenMap {
        guard depth < YAMLLimits.depth else { throw NotPlain() }
        nodes.append(LockTree.Node(kind: .map))
        return OpenMap(node: nodes.count - 1)
    }

    /// Names are written in order, so one that is greater than the last is no repeat.
    private mutating func enter(_ value: Int, as name: Range<Int32>, in map: inout OpenMap) throws(NotPlain) {
        nodes[value].name = name
        if let key = finder.key(spelled: bytes(name)) {
            guard !nodes[map.node].keys.contains(key) else { throw NotPlain() }
            nodes[map.node].keys.insert(key)
            nodes[value].key = key
        } else {
            guard !nodes[map.node].hasOtherKeys || bytes(map.lastName).lexicographicallyPrecedes(bytes(name)) else {
                throw NotPlain()
            }
            nodes[map.node].hasOtherKeys = true
            map.lastName = name
        }
    }

    /// With its colon. Only ASCII will do, as other text has several spellings that count as one key.
    private mutating func readKey() throws(NotPlain) -> Range<Int32> {
        let (name, isLiteral) = next == UInt8(ascii: "\"") ? try readQuoted() : (try readWord(), true)
        guard isLiteral, name.count <= LockSpelling.longestSimpleKey else { throw NotPlain() }
        try expect(":")
        return name
    }

    /// A name or a number.
    private mutating func readWord() throws(NotPlain) -> Range<Int32> {
        let start = position
        var end = start
        wordBytes.withUnsafeBufferPointer { isWordByte in
            while end < input.count, isWordByte[Int(input[end])] { end &+= 1 }
        }
        // A hyphen alone would begin an item of a list.
        guard end - start > (next == UInt8(ascii: "-") ? 1 : 0) else { throw NotPlain() }
        position = end
        return Int32(start)..<Int32(end)
    }

    /// What is between the quotes, and whether that is ASCII that stands for itself.
    private mutating func readQuoted() throws(NotPlain) -> (text: Range<Int32>, isLiteral: Bool) {
        position += 1
        let start = position
        var isLiteral = true
        while !skip("\"") {
            if skip("\\") || next >= 0x7F { isLiteral = false }
            guard next >= 0x20 else { throw NotPlain() }
            position += 1
        }
        return (Int32(start)..<Int32(position - 1), isLiteral)
    }

    /// Leaves escapes and Unicode to libyaml.
    private mutating func decode(_ text: Range<Int32>) throws(NotPlain) -> Range<Int32> {
        let quoted = Array(bytes(text.lowerBound - 1..<text.upperBound + 1))
        guard let value = (try? YAMLParser.parse(quoted))?.scalar, value.utf8.count <= text.count else {
            throw NotPlain()
        }
        decoded += value.utf8
        return Int32(fileSize + decoded.count - value.utf8.count)..<Int32(fileSize + decoded.count)
    }

    private func bytes(_ range: Range<Int32>) -> UnsafeBufferPointer<UInt8> {
        UnsafeBufferPointer(rebasing: input[Int(range.lowerBound)..<Int(range.upperBound)])
    }

    /// Skips nothing unless the line is indented at least that far. A key cannot begin with a further space.
    private mutating func skipIndent(depth: Int) -> Bool {
        let end = position + 2 * depth
        guard end < input.count, (position..<end).allSatisfy({ input[$0] == UInt8(ascii: " ") }) else { return false }
        position = end
        return true
    }

    private mutating func skip(_ character: Unicode.Scalar) -> Bool {
        guard UInt32(next) == character.value else { return false }
        position &+= 1
        return true
    }

    private mutating func expect(_ character: Unicode.Scalar) throws(NotPlain) {
        guard skip(character) else { throw NotPlain() }
    }
}

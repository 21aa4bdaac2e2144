import RelataYAML

/// A YAML node of a lock file, whose accessors throw where it has the wrong shape.
struct LockNode {
    typealias Entry = (name: String, node: LockNode)

    private let tree: LockTree
    private let index: Int

    init(_ tree: LockTree, at index: Int = 0) {
        self.tree = tree
        self.index = index
    }

    private var node: LockTree.Node { tree.nodes[index] }

    var span: SourceSpan { tree.spans.isEmpty ? .startOfFile : tree.spans[index] }
    var isNull: Bool { node.kind == .plain && YAMLNode.spellsNull(tree.string(node.text)) }
    var isQuoted: Bool { node.kind != .plain }

    func error(_ reason: String) -> LockError {
        LockError("the lock file is damaged: \(reason)", at: span)
    }

    @inline(__always)
    subscript(key: LockKey) -> LockNode? {
        node.keys.contains(key) ? child(key) : nil
    }

    func value(_ key: LockKey) throws(LockError) -> LockNode {
        guard let node = self[key] else { throw error("'\(key.rawValue)' is missing") }
        return node
    }

    /// The value of a key that the user has named.
    func value(named name: String) throws(LockError) -> LockNode {
        guard let entry = try entries().first(where: { $0.name == name }) else { throw error("'\(name)' is missing") }
        return entry.node
    }

    func text() throws(LockError) -> String {
        tree.string(try scalar())
    }

    /// Nil unless the text is a number in hexadecimal that fits.
    func hexadecimal() throws(LockError) -> UInt64? {
        tree.withBytes(try scalar()) { digits in
            // The digits of a hash cannot be predicted, so nothing here branches on one.
            var (number, faults): (UInt64, UInt8) = (0, 0)
            for digit in digits {
                number = number &<< 4 | UInt64(digit & 0xF &+ 9 &* (digit &>> 6))
                faults |= (digit &- 0x30 < 10 ? 0 : 1) & (digit &- 0x61 < 6 ? 0 : 1)
            }
            return digits.count == 16 && faults == 0
                ? number : UInt64(String(decoding: digits, as: UTF8.self), radix: 16)
        }
    }

    /// Converts the text, which the error says is not `what` if `convert` gives nil.
    func parse<Value>(_ what: @autoclosure () -> String, _ convert: (String) -> Value?) throws(LockError) -> Value {
        let text = try text()
        guard let value = convert(text) else { throw error("\(text.cited) is not \(what())") }
        return value
    }

    func flag() throws(LockError) -> Bool {
        try parse("true or false") { Bool($0) }
    }

    func importOrigin() throws(LockError) -> ImportOrigin? {
        guard let node = self[.importedFrom] else { return nil }
        try node.allowKeys([.name, .as, .column])
        return ImportOrigin(
            name: try node[.name]?.text(), encoding: try node[.as]?.parse("an encoding", ImportOrigin.Encoding.init),
            column: try node[.column]?.text())
    }

    func name(under key: LockKey) throws(LockError) -> Located<String>? {
        guard let node = self[key] else { return nil }
        return Located(try node.text(), at: .startOfFile)
    }

    func items() throws(LockError) -> [LockNode] {
        guard node.kind == .list else { throw error("a list belongs here") }
        return children { LockNode(tree, at: $0) }
    }

    func entries() throws(LockError) -> [Entry] {
        guard node.kind == .map else { throw error("a map belongs here") }
        return children { (tree.string(tree.nodes[$0].name), LockNode(tree, at: $0)) }
    }

    /// The entries of a map that is left out when it is empty.
    func entries(under key: LockKey) throws(LockError) -> [Entry] {
        try self[key]?.entries() ?? []
    }

    /// Whether it is a map with no keys but these.
    func hasOnly(_ keys: LockKey.Group) -> Bool {
        node.kind == .map && !node.hasOtherKeys && keys.contains(node.keys)
    }

    func allowKeys(_ keys: LockKey.Group) throws(LockError) {
        if hasOnly(keys) { return }
        try allowKeys { LockKey(rawValue: $0).map(keys.contains) ?? false }
    }

    func allowKeys(where isAllowed: (String) -> Bool) throws(LockError) {
        for entry in try entries() where !isAllowed(entry.name) {
            throw entry.node.error("\(entry.name.cited) does not belong here")
        }
    }

    private func scalar() throws(LockError) -> Range<Int32> {
        guard node.kind == .quoted || (node.kind == .plain && !node.text.isEmpty) else {
            throw error("a single value belongs here")
        }
        return node.text
    }

    private func child(_ key: LockKey) -> LockNode {
        var child = index + 1
        while tree.nodes[child].key != key { child = Int(tree.nodes[child].end) }
        return LockNode(tree, at: child)
    }

    private func children<Child>(_ make: (Int) -> Child) -> [Child] {
        var (children, position): ([Child], Int) = ([], index + 1)
        children.reserveCapacity(min(Int(node.end) - position, 16))
        while position < node.end {
            children.append(make(position))
            position = Int(tree.nodes[position].end)
        }
        return children
    }
}

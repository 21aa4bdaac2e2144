import RelataYAML

/// A YAML node of a lock file, whose accessors throw where it has the wrong shape.
struct LockNode {
    typealias Entry = (name: String, node: LockNode)

    private let yaml: YAMLNode
    /// The number of lines in the file before the text that was parsed.
    private let lineOffset: Int

    private init(yaml: YAMLNode, lineOffset: Int) {
        self.yaml = yaml
        self.lineOffset = lineOffset
    }

    init(parsing bytes: [UInt8], startingAt line: Int) throws(LockError) {
        do {
            self.init(yaml: try YAMLParser.parse(bytes), lineOffset: line - 1)
        } catch {
            if error.kind == .missingLibrary { throw LockError(error.message, at: error.span, help: error.help) }
            var span = error.span
            span.line += line - 1
            throw LockError("the lock file is not YAML that can be read: \(error.message)", at: span)
        }
    }

    var span: SourceSpan {
        SourceSpan(line: yaml.span.line + lineOffset, column: yaml.span.column, length: yaml.span.length)
    }

    var isNull: Bool { yaml.isNull }
    var isQuoted: Bool { !yaml.isPlain }

    func error(_ reason: String) -> LockError {
        LockError("the lock file is damaged: \(reason)", at: span)
    }

    subscript(key: String) -> LockNode? {
        yaml[key].map(child)
    }

    func value(_ key: String) throws(LockError) -> LockNode {
        guard let node = self[key] else { throw error("'\(key)' is missing") }
        return node
    }

    func text() throws(LockError) -> String {
        guard let text = yaml.scalar, !yaml.isBlank else { throw error("a single value belongs here") }
        return text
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
        guard let node = self["importedFrom"] else { return nil }
        try node.allowKeys(ImportOrigin().entries.map(\.key))
        return ImportOrigin(
            name: try node["name"]?.text(), encoding: try node["as"]?.parse("an encoding", ImportOrigin.Encoding.init),
            column: try node["column"]?.text())
    }

    func name(under key: String) throws(LockError) -> Located<String>? {
        guard let node = self[key] else { return nil }
        return Located(try node.text(), at: .startOfFile)
    }

    func items() throws(LockError) -> [LockNode] {
        guard let items = yaml.sequence else { throw error("a list belongs here") }
        return items.map(child)
    }

    func entries() throws(LockError) -> [Entry] {
        try mapping().map { ($0.key, child($0.value)) }
    }

    /// The entries of a map that is left out when it is empty.
    func entries(under key: String) throws(LockError) -> [Entry] {
        try self[key]?.entries() ?? []
    }

    func allowKeys(_ keys: [String]) throws(LockError) {
        for entry in try mapping() where !keys.contains(entry.key) {
            throw child(entry.value).error("\(entry.key.cited) does not belong here")
        }
    }

    private func mapping() throws(LockError) -> [YAMLNode.Entry] {
        guard let entries = yaml.mapping else { throw error("a map belongs here") }
        return entries
    }

    private func child(_ yaml: YAMLNode) -> LockNode {
        LockNode(yaml: yaml, lineOffset: lineOffset)
    }
}

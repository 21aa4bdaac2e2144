import RelataYAML

/// The YAML of one locked version, as a flat list in which each node is followed by all that it holds.
final class LockTree {
    struct Node {
        enum Kind {
            case plain
            case quoted
            case list
            case map
        }

        var kind: Kind
        /// What ``name`` spells, if the format defines it.
        var key: LockKey?
        /// Whether a map has entries with no ``key``.
        var hasOtherKeys: Bool = false
        /// The position after its last descendant.
        var end: Int32 = 0
        /// Its key in a map, among ``LockTree/bytes``.
        var name: Range<Int32> = 0..<0
        /// A scalar's text, among ``LockTree/bytes``.
        var text: Range<Int32> = 0..<0
        /// Those of a map's entries.
        var keys: LockKey.Group = []
    }

    let bytes: [UInt8]
    let nodes: [Node]
    /// Where each node is in the file. ``LockScanner`` gives none.
    let spans: [SourceSpan]

    init(bytes: [UInt8], nodes: [Node], spans: [SourceSpan] = []) {
        (self.bytes, self.nodes, self.spans) = (bytes, nodes, spans)
    }

    /// Takes any YAML.
    convenience init(parsing text: [UInt8], startingAt line: Int) throws(LockError) {
        var flattening = Flattening(lineOffset: line - 1)
        do {
            flattening.add(try YAMLParser.parse(text), named: "")
        } catch {
            if error.kind == .missingLibrary { throw LockError(error.message, at: error.span, help: error.help) }
            var span = error.span
            span.line += line - 1
            throw LockError("the lock file is not YAML that can be read: \(error.message)", at: span)
        }
        self.init(bytes: flattening.bytes, nodes: flattening.nodes, spans: flattening.spans)
    }

    func withBytes<Result>(_ range: Range<Int32>, _ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
        bytes.withUnsafeBufferPointer {
            body(UnsafeBufferPointer(rebasing: $0[Int(range.lowerBound)..<Int(range.upperBound)]))
        }
    }

    func string(_ range: Range<Int32>) -> String {
        withBytes(range) { String(decoding: $0, as: UTF8.self) }
    }
}

private struct Flattening {
    let lineOffset: Int
    var bytes: [UInt8] = []
    var nodes: [LockTree.Node] = []
    var spans: [SourceSpan] = []

    mutating func add(_ yaml: YAMLNode, named name: String) {
        let index = nodes.count
        nodes.append(
            LockTree.Node(kind: yaml.isPlain ? .plain : .quoted, key: LockKey(rawValue: name), name: add(name)))
        spans.append(SourceSpan(line: yaml.span.line + lineOffset, column: yaml.span.column, length: yaml.span.length))
        switch yaml.content {
        case .scalar(let text):
            nodes[index].text = add(text)
        case .sequence(let items):
            nodes[index].kind = .list
            for item in items { add(item, named: "") }
        case .mapping(let entries):
            nodes[index].kind = .map
            for entry in entries {
                let child = nodes.count
                add(entry.value, named: entry.key)
                if let key = nodes[child].key {
                    nodes[index].keys.insert(key)
                } else {
                    nodes[index].hasOtherKeys = true
                }
            }
        }
        nodes[index].end = Int32(nodes.count)
    }

    /// ``YAMLLimits`` keep the text, with its aliases expanded, far below 2 GB.
    private mutating func add(_ text: String) -> Range<Int32> {
        bytes += text.utf8
        return Int32(bytes.count - text.utf8.count)..<Int32(bytes.count)
    }
}

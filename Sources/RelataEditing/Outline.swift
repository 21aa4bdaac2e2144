import RelataYAML

/// A YAML file as it is laid out: where each value begins and ends, and whether it is in brackets. Aliases stay aliases.
struct Outline {
    final class Node {
        enum Kind: Equatable {
            case scalar(String)
            case alias
            case list
            case map
        }

        let kind: Kind
        fileprivate(set) var range: Range<Int>
        /// Of a map, its keys and values in turn.
        fileprivate(set) var children: [Node] = []
        fileprivate(set) weak var parent: Node?
        /// Among its parent's children.
        fileprivate(set) var position: Int = 0
        fileprivate(set) var hasBrackets: Bool = false
        fileprivate let hasAnchor: Bool

        fileprivate init(_ kind: Kind, _ range: Range<Int>, hasAnchor: Bool) {
            (self.kind, self.range, self.hasAnchor) = (kind, range, hasAnchor)
        }

        var scalar: String? {
            if case .scalar(let text) = kind { text } else { nil }
        }

        var isKey: Bool { parent?.kind == .map && position.isMultiple(of: 2) }
        /// Of a key.
        var value: Node? { isKey ? parent?.children[position + 1] : nil }
        /// Of a value.
        var key: Node? { parent?.kind == .map && !isKey ? parent?.children[position - 1] : nil }
        var isInBrackets: Bool { parent.map { $0.hasBrackets || $0.isInBrackets } ?? false }

        /// Whether an alias may stand for it or for a part of it, so that an edit would change more than one place.
        var isShared: Bool { sequence(first: self, next: \.parent).contains(where: \.hasAnchor) }
        var holdsAnchor: Bool { hasAnchor || children.contains(where: \.holdsAnchor) }

        subscript(key: String) -> Node? {
            children.first { $0.isKey && $0.scalar == key }?.value
        }
    }

    private(set) var root: Node?
    private var nodesByStart: [Int: Node] = [:]
    private var open: [Node] = []

    /// Fails if the file is not YAML.
    init?(of text: SourceText) {
        let outline = try? YAMLParser.read(text.bytes) { bytes throws(YAMLError) in
            var outline = Outline()
            try EventStream.read(bytes) { outline.add($0, in: text) }
            return outline
        }
        guard let outline else { return nil }
        self = outline
    }

    private init() {}

    /// The innermost node that begins at `offset`.
    func node(at offset: Int) -> Node? {
        nodesByStart[offset]
    }

    private mutating func add(_ event: Event, in text: SourceText) {
        let range = text.range(of: event.span)
        switch event.kind {
        case .documentStart:
            break
        case .scalar:
            let kind = Node.Kind.scalar(String(decoding: event.bytes, as: UTF8.self))
            append(Node(kind, extent(of: event, in: text), hasAnchor: event.anchor != nil))
        case .alias:
            append(Node(.alias, range, hasAnchor: false))
        case .sequenceStart, .mappingStart:
            let node = Node(event.kind == .mappingStart ? .map : .list, range, hasAnchor: event.anchor != nil)
            append(node)
            open.append(node)
        case .collectionEnd:
            guard let node = open.popLast() else { return }
            node.hasBrackets = !range.isEmpty && (text[range] == "]" || text[range] == "}")
            let end = node.hasBrackets ? range.upperBound : node.children.last?.range.upperBound ?? range.lowerBound
            node.range = node.range.lowerBound..<max(node.range.lowerBound, end)
        }
    }

    private func extent(of scalar: Event, in text: SourceText) -> Range<Int> {
        let start = text.range(of: scalar.span).lowerBound
        var end = max(start, text.range(of: scalar.end).lowerBound)
        // In braces, libyaml puts an empty value at what follows it.
        if start == end, let map = open.last, map.kind == .map, let key = map.children.last, key.isKey {
            let colon = text.scalars[key.range.upperBound...].firstIndex { $0 != " " }
            let place = colon.flatMap { text.scalars[$0] == ":" ? $0 + 1 : nil } ?? key.range.upperBound
            return place..<place
        }
        if start < end, text.scalars[start] == "\"" {
            // An escaped pair of surrogates is longer than libyaml was told.
            end = start + 1
            while end < text.scalars.count, text.scalars[end] != "\"" { end += text.scalars[end] == "\\" ? 2 : 1 }
            return start..<min(end + 1, text.scalars.count)
        }
        while end > start, text.scalars[end - 1].properties.isPatternWhitespace { end -= 1 }
        return start..<end
    }

    private mutating func append(_ node: Node) {
        if node.scalar == nil || !node.range.isEmpty { nodesByStart[node.range.lowerBound] = node }
        guard let parent = open.last else {
            root = root ?? node
            return
        }
        (node.parent, node.position) = (parent, parent.children.count)
        parent.children.append(node)
    }
}

/// Turns events into nodes, resolving aliases and merge keys.
struct TreeBuilder {
    private struct OpenCollection {
        var isMap: Bool
        var span: SourceSpan
        var anchor: String?
        /// Where its children begin in ``TreeBuilder/children``.
        var firstChild: Int
    }

    private(set) var document = YAMLDocument(
        root: YAMLNode(content: .scalar(""), isPlain: true, span: .startOfFile), duplicates: [])
    private var open: [OpenCollection] = []
    /// The finished children of every open collection, outermost first.
    private var children: [YAMLNode] = []
    private var anchors: [String: YAMLNode] = [:]
    private var documentStart = SourceSpan.startOfFile
    private let comments: TightComments

    init(text: [UInt8]) {
        comments = TightComments(in: text)
    }

    mutating func add(_ event: Event) throws(YAMLError) {
        if let tag = event.tag, !tag.hasPrefix("tag:yaml.org,2002:") {
            throw YAMLError(
                .syntax, "'\(tag)' is read as a YAML tag", at: event.span,
                help: "put text that begins with '!' in quotes")
        }
        switch event.kind {
        case .documentStart:
            documentStart = event.span
        case .scalar:
            let isPlain = event.isPlain && event.tag != "tag:yaml.org,2002:str"
            let text = String(decoding: event.bytes, as: UTF8.self)
            var node = YAMLNode(content: .scalar(text), isPlain: isPlain, span: event.span)
            node.meetsComment = event.isPlain && comments.followsValue(endingAt: event.end, isBlank: text.isEmpty)
            if event.isPlain, text.isEmpty, !node.meetsComment, let place = placeOfValue,
                comments.followsValue(endingAt: place, isBlank: true)
            {
                (node.meetsComment, node.span) = (true, place)
            }
            try finish(node, anchor: event.anchor)
        case .alias:
            let name = event.anchor ?? ""
            guard let node = anchors[name] else {
                throw YAMLError(
                    .syntax, "the alias '*\(name)' has no anchor before it", at: event.span,
                    help: "mark an earlier value with '&\(name)', or put text that begins with '*' in quotes")
            }
            try finish(node, anchor: nil)
        case .sequenceStart, .mappingStart:
            open.append(
                OpenCollection(
                    isMap: event.kind == .mappingStart, span: event.span, anchor: event.anchor,
                    firstChild: children.count))
        case .collectionEnd:
            try close(at: event.span)
        }
    }

    /// Just after the colon of the key whose value comes next. In braces, libyaml puts an empty value at what follows it.
    private var placeOfValue: SourceSpan? {
        guard let map = open.last, map.isMap, (children.count - map.firstChild) % 2 == 1 else {
            return nil
        }
        return children.last.map {
            SourceSpan(line: $0.span.line, column: $0.span.column + $0.span.length + 1, length: 1)
        }
    }

    private mutating func close(at end: SourceSpan) throws(YAMLError) {
        guard let collection = open.popLast() else { return }
        let first = collection.firstChild
        var span = collection.span
        if end.line == span.line {
            span.length = end.column + end.length - span.column
        } else if first < children.count, children[first].span.line == span.line {
            span.length = max(1, children[first].span.column + children[first].span.length - span.column)
        }
        let content: YAMLNode.Content =
            collection.isMap ? .mapping(try entries(from: first)) : .sequence(Array(children[first...]))
        children.removeLast(children.count - first)
        try finish(YAMLNode(content: content, span: span), anchor: collection.anchor)
    }

    private mutating func finish(_ node: consuming YAMLNode, anchor: String?) throws(YAMLError) {
        if let anchor { anchors[anchor] = node }
        if !open.isEmpty {
            children.append(node)
        } else if document.root.isBlank {
            document.root = node
        } else if !node.isBlank {
            throw YAMLError(
                .syntax, "a second YAML document begins here", at: documentStart,
                help: "remove the '---', or move what follows it to a file of its own")
        }
    }

    private mutating func entries(from first: Int) throws(YAMLError) -> [YAMLNode.Entry] {
        var own = EntryList(capacity: (children.count - first) / 2)
        var merges: [(position: Int, source: YAMLNode, span: SourceSpan)] = []
        for index in stride(from: first, to: children.count, by: 2) {
            let keySpan = children[index].span
            guard case .scalar(let key) = children[index].content else {
                throw YAMLError(
                    .syntax, "a key must be text, not a list or a map", at: keySpan,
                    help: "put the key in quotes, or remove the extra brackets")
            }
            if key.utf8.count == 2, key == "<<", children[index].isPlain {
                merges.append((own.entries.count, children[index + 1], keySpan))
            } else if let position = own.insert(.init(key: key, keySpan: keySpan, value: children[index + 1])) {
                let earlier = own.entries[position]
                // Each takes time in proportion to the map, so there is a limit to how many get this care.
                if document.duplicates.count < 16 { own.absorb(children[index + 1], at: position) }
                document.duplicates.append(
                    .init(first: Located(earlier.key, at: earlier.keySpan), second: Located(key, at: keySpan)))
            }
        }
        guard !merges.isEmpty else { return own.entries }

        // Merged entries take the place of their `<<`. The map's own keys win, then the earlier merge.
        let written = own.entries
        var result: [YAMLNode.Entry] = []
        var copied = 0
        for merge in merges {
            result += written[copied..<merge.position]
            copied = merge.position
            for source in merge.source.sequence ?? [merge.source] {
                guard let entries = source.mapping else {
                    throw YAMLError(
                        .syntax, "'<<' merges a map or a list of maps", at: merge.span,
                        help: "give it the alias of a map, as in '<<: *name'")
                }
                for entry in entries where own.insert(entry) == nil { result.append(entry) }
            }
        }
        return result + written[copied...]
    }
}

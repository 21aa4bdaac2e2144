import RelataSchema
import RelataYAML

// Adding to a schema, in the style of the place that is added to.
extension SchemaEditor {
    func rewrite(_ node: Outline.Node, as content: Remedy.Content) -> [TextEdit]? {
        guard !node.holdsAnchor, !hasComment(in: node.range) else { return nil }
        guard let key = node.key, node.range.isEmpty || (node.scalar == nil && !node.hasBrackets) else {
            return [TextEdit(node.range, spelled(content))]
        }
        // Nothing, or a block below its key, gives way to a value beside the key.
        let range = key.range.upperBound..<node.range.upperBound
        return hasComment(in: range) ? nil : [TextEdit(range, ": " + spelled(content))]
    }

    /// A later `# ` stays a comment. In brackets there is no telling where the text was meant to end.
    func absorbComment(at start: Int) -> [TextEdit]? {
        let line = text.line(at: start)
        guard SourceText.closing(of: text.scalars[line]).isEmpty,
            text.scalars[line].firstIndex(where: { $0 != " " }).flatMap({ outline?.node(at: $0) })?.isInBrackets
                != true,
            let first = text.scalars[start..<line.upperBound].firstIndex(where: { $0 != " " })
        else { return nil }
        var end = text.ranges(of: " # ", in: first..<line.upperBound).first?.lowerBound ?? line.upperBound
        while text.scalars[end - 1].properties.isWhitespace, end > first + 1 { end -= 1 }
        return [TextEdit(first..<end, LockSpelling.quoted(text[first..<end]))]
    }

    func merge(_ content: Remedy.Content, into node: Outline.Node) -> [TextEdit]? {
        guard node.kind != .alias, !node.isShared else { return nil }
        switch content {
        case .list(let elements) where !isEmpty(node):
            if node.kind == .list { return append(elements.map(spelled), to: node) }
            return wrap(node, between: "[", and: elements.map { ", " + spelled($0) }.joined() + "]")
        case .map(let entries) where node.kind == .map:
            var edits: [TextEdit] = []
            for entry in entries {
                guard let value = node[entry.key] else { continue }
                guard let more = merge(entry.value, into: value) else { return nil }
                edits += more
            }
            return append(entries.filter { node[$0.key] == nil }.map(spelled), to: node).map { edits + $0 }
        case .map(let entries) where !isEmpty(node):
            // A property that is only a type.
            let opening = "{\(spelled(.text(SchemaKey.type.rawValue))): "
            return wrap(node, between: opening, and: entries.map { ", " + spelled($0) }.joined() + "}")
        default:
            return rewrite(node, as: content)
        }
    }

    func configure(_ target: TargetName, with content: Remedy.Content) -> [TextEdit]? {
        guard let targets = outline?.root?[SchemaKey.targets.rawValue], !targets.isShared else { return nil }
        for item in targets.kind == .list ? targets.children : [targets] {
            if let settings = item[target.rawValue] { return merge(content, into: settings) }
            if item.scalar == target.rawValue { return rewrite(item, as: .entry(target.rawValue, content)) }
        }
        return nil
    }

    /// - Parameters:
    ///   - items: Entries or elements, as they are written.
    ///   - node: A map or a list.
    func append(_ items: [String], to node: Outline.Node) -> [TextEdit]? {
        guard !items.isEmpty else { return [] }
        if node.hasBrackets {
            guard let last = node.children.last else {
                return [TextEdit(inserting: items.joined(separator: ", "), at: node.range.upperBound - 1)]
            }
            return [TextEdit(inserting: items.map { ", " + $0 }.joined(), at: last.range.upperBound)]
        }
        guard !node.isInBrackets else { return nil }
        let lead = indentation(of: node) + (node.kind == .list ? "- " : "")
        return [insertion(of: items.map { lead + $0 }, below: node)]
    }

    func insertion(of lines: [String], below node: Outline.Node) -> TextEdit {
        let end = text.wholeLines(of: node.range).upperBound
        guard end > text.line(at: node.range.upperBound).upperBound else {
            return TextEdit(inserting: lines.map { lineBreak + $0 }.joined(), at: end)
        }
        return TextEdit(inserting: lines.map { $0 + lineBreak }.joined(), at: end)
    }

    /// As many spaces as there are characters before `node` on its line.
    func indentation(of node: Outline.Node) -> String {
        String(repeating: " ", count: node.range.lowerBound - text.line(at: node.range.lowerBound).lowerBound)
    }

    func isEmpty(_ node: Outline.Node) -> Bool {
        node.scalar == nil ? node.children.isEmpty : ["", "~", "null"].contains(text[node.range])
    }

    /// It errs towards yes: a `#` in quotes counts, if the range has several lines.
    func hasComment(in range: Range<Int>) -> Bool {
        text.line(at: range.lowerBound).upperBound < range.upperBound && text.scalars[range].contains("#")
    }

    func spelled(_ entry: Remedy.Entry) -> String {
        "\(spelled(.text(entry.key))): \(spelled(entry.value))"
    }

    func spelled(_ content: Remedy.Content) -> String {
        switch content {
        case .list(let elements): "[\(elements.map(spelled).joined(separator: ", "))]"
        case .map(let entries): "{\(entries.map(spelled).joined(separator: ", "))}"
        case .text(let text): !isJSON && Self.canBePlain(text) ? text : LockSpelling.quoted(text)
        }
    }

    private func wrap(_ node: Outline.Node, between opening: String, and closing: String) -> [TextEdit]? {
        guard
            node.hasBrackets
                || (node.scalar != nil && node.range.upperBound <= text.line(at: node.range.lowerBound).upperBound)
        else { return nil }
        return [
            TextEdit(inserting: opening, at: node.range.lowerBound),
            TextEdit(inserting: closing, at: node.range.upperBound),
        ]
    }

    /// Names, and types that read the same without quotes.
    private static func canBePlain(_ text: String) -> Bool {
        if text.hasPrefix("["), text.hasSuffix("]") {
            return SwiftIdentifier.isWellFormed(String(text.dropFirst().dropLast()))
        }
        return text.unicodeScalars.first.map(SwiftIdentifier.canContinue) == true
            && text.unicodeScalars.allSatisfy { SwiftIdentifier.canContinue($0) || ".-?<>".unicodeScalars.contains($0) }
    }
}

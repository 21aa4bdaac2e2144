import RelataSchema
import RelataYAML

/// Turns remedies into edits of a schema's text that leave its comments and layout as they are.
package final class SchemaEditor {
    package let text: SourceText
    private(set) lazy var outline: Outline? = Outline(of: text)
    package private(set) lazy var index: SchemaIndex? = (try? YAMLParser.parseDocument(text.bytes)).map {
        SchemaIndex($0.root, in: text)
    }
    private(set) lazy var lineBreak: String = text.lineBreak
    /// A schema that is JSON must stay JSON.
    private(set) lazy var isJSON: Bool =
        outline?.root.flatMap { $0.hasBrackets ? $0.children.first : nil }.map { text[$0.range].hasPrefix("\"") }
        ?? false

    package init(_ text: SourceText) {
        self.text = text
    }

    /// In file order. Nil if the remedy cannot be made in this layout, as where an anchor shares what it would change.
    package func edits(for remedy: Remedy) -> [TextEdit]? {
        var all: [TextEdit] = []
        for edit in remedy.edits {
            guard let edits = edits(for: edit) else { return nil }
            all += edits
        }
        all = all.ordered
        let overlaps = zip(all, all.dropFirst()).contains { $0.range.upperBound > $1.range.lowerBound }
        return overlaps || all.isEmpty ? nil : all
    }

    private func edits(for edit: Remedy.Edit) -> [TextEdit]? {
        switch edit {
        case .replace(let span, let new):
            return [TextEdit(text.range(of: span), new)]
        case .respell(let word, let new, let span):
            let range = node(at: span, evenIfShared: true).flatMap { $0.scalar == nil ? $0.range : nil }
            return text.ranges(of: word, in: range ?? text.range(of: span)).last.map { [TextEdit($0, new)] }
        case .rewrite(let span, let content):
            return node(at: span).flatMap { rewrite($0, as: content) }
        case .absorbComment(let span):
            return absorbComment(at: text.range(of: span).lowerBound)
        case .remove(let span):
            return node(at: span).flatMap(remove)
        case .unset(let key, let span):
            let holders = node(at: span).map { [$0, $0.parent] } ?? []
            return holders.lazy.compactMap { $0?.key }.first { $0.scalar == key.rawValue }.flatMap(remove)
        case .merge(let content, let span):
            return (span.map { node(at: $0)?.value } ?? outline?.root).flatMap { merge(content, into: $0) }
        case .configure(let target, let content):
            return configure(target, with: content)
        case .move(let span, let section):
            return node(at: span).flatMap { move($0, under: section) }
        case .rename(let span, let name):
            guard let declaration = index?.declarations.values.first(where: { $0.span == span }) else {
                return edits(for: .rewrite(span, as: .text(name)))
            }
            return try? rename(declaration.name, to: name)
        }
    }

    func node(at span: SourceSpan, evenIfShared: Bool = false) -> Outline.Node? {
        outline?.node(at: text.range(of: span).lowerBound).flatMap { evenIfShared || !$0.isShared ? $0 : nil }
    }
}

extension SourceText {
    /// Where `word` is in `range`, and is no part of a longer name or of an anchor's.
    func ranges(of word: String, in range: Range<Int>) -> [Range<Int>] {
        let letters = Array(word.unicodeScalars)
        guard let first = letters.first, let last = letters.last else { return [] }
        func joins(_ letter: Unicode.Scalar, _ offset: Int) -> Bool {
            range.contains(offset) && SwiftIdentifier.canContinue(letter)
                && (SwiftIdentifier.canContinue(scalars[offset]) || scalars[offset] == "&")
        }
        return range.filter {
            scalars[$0..<range.upperBound].starts(with: letters) && !joins(first, $0 - 1)
                && !joins(last, $0 + letters.count)
        }.map { $0..<$0 + letters.count }
    }
}

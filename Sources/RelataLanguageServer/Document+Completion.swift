import RelataEditing
import RelataGenerator
import RelataSchema

extension Document {
    /// Stands at the cursor while the text is parsed, so that the cursor can be found in the tree.
    private static let marker: String = "relataCursor"

    func completions(at position: JSON) throws(RequestError) -> JSON {
        let source = editor.text
        let offset = min(try text.offset(of: position), source.scalars.count)
        let line = source.line(at: offset)
        func isInWord(_ scalar: Unicode.Scalar) -> Bool { SwiftIdentifier.canContinue(scalar) || scalar == "-" }
        let start = offset - source.scalars[line.lowerBound..<offset].reversed().prefix(while: isInWord).count
        let end = offset + source.scalars[offset...].prefix(while: isInWord).count
        guard let (slot, index) = slot(replacing: start..<end, on: line) else { return [] }
        let needsColon = source.scalars[end...].first != ":"
        let items = Completion.candidates(for: slot, in: index).filter { $0.label != Self.marker }.map { item -> JSON in
            let insertion = item.label + (item.kind == .key && needsColon ? ": " : "")
            return [
                "label": .string(item.label), "kind": .integer(item.kind.rawValue), "detail": .string(item.detail),
                "textEdit": ["range": text.range(start..<end), "newText": .string(insertion)],
            ]
        }
        return .array(items)
    }

    /// Tries the ways in which a half-written line may be meant to end.
    private func slot(replacing word: Range<Int>, on line: Range<Int>) -> (SchemaIndex.Slot, SchemaIndex)? {
        let source = editor.text
        let before = source[line.lowerBound..<word.lowerBound] + Self.marker
        let after = source[word.upperBound..<max(word.upperBound, line.upperBound)]
        let isKey = before.drop { $0 == " " } == Self.marker && !after.hasPrefix(":")
        let endings = [
            before + after, before + after + SourceText.closing(of: (before + after).unicodeScalars),
            before + SourceText.closing(of: before.unicodeScalars),
        ]
        var tried: Set<String> = []
        for ending in (isKey ? [before + ":"] : []) + endings where tried.insert(ending).inserted {
            let patched = SourceText(source.applying([TextEdit(line, ending)]))
            guard let (text, root) = patched.recovered(keeping: source.position(at: line.lowerBound).line) else {
                continue
            }
            let index = SchemaIndex(root, in: text)
            let slot = index.slots.first { $0.range.overlaps(word.lowerBound..<word.lowerBound + 1) }
            if let slot { return (slot, index) }
        }
        return nil
    }
}

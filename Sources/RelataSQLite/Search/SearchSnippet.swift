/// The part of a text that a search has matched, to show in a list of results.
public struct SearchSnippet: Hashable, Sendable {
    /// The text around the first match, or else its beginning. "…" stands where it is cut.
    public let text: String
    /// The words of ``text`` that matched, in order.
    public let ranges: [Range<String.Index>]

    init(of whole: String, matching terms: SearchTerms, length: Int) {
        let tokens = SearchToken.all(in: whole)
        let matches = terms.ranges(among: tokens)
        let kept = Self.window(of: max(length, 1), in: whole, around: matches.first, tokens: tokens)
        let opening = kept.lowerBound == whole.startIndex ? "" : "…"
        let text = opening + String(whole.unicodeScalars[kept]) + (kept.upperBound == whole.endIndex ? "" : "…")
        func moved(_ index: String.Index) -> String.Index {
            let offset = opening.utf8.count + whole.utf8.distance(from: kept.lowerBound, to: index)
            return text.utf8.index(text.startIndex, offsetBy: offset)
        }
        self.text = text
        self.ranges = matches.filter(kept.overlaps).map { $0.clamped(to: kept) }.map {
            moved($0.lowerBound)..<moved($0.upperBound)
        }
    }

    /// At most `length` characters, cut between words where it can be, with the match a quarter of the way in.
    private static func window(
        of length: Int, in text: String, around match: Range<String.Index>?, tokens: [SearchToken]
    ) -> Range<String.Index> {
        func index(_ index: String.Index, moved distance: Int) -> String.Index {
            let limit = distance < 0 ? text.startIndex : text.endIndex
            return index == limit ? limit : text.index(index, offsetBy: distance, limitedBy: limit) ?? limit
        }
        let anchor = match ?? text.startIndex..<text.startIndex
        var start = min(index(anchor.lowerBound, moved: -(length / 4)), index(text.endIndex, moved: -length))
        if start > text.startIndex { start = tokens.first { $0.range.lowerBound >= start }?.range.lowerBound ?? start }
        let end = index(start, moved: length)
        guard end < text.endIndex, let wordEnd = tokens.last(where: { $0.range.upperBound <= end })?.range.upperBound,
            wordEnd >= anchor.upperBound
        else { return start..<max(start, end) }
        return start..<wordEnd
    }
}

/// A ``SearchSnippet`` in `select`.
public struct SnippetField<Selected: Sendable>: SelectableField {
    fileprivate let text: Field<String?>
    fileprivate let length: Int

    /// For the runtime: what the statement selects.
    public var _column: _Column { text._column }

    /// For the runtime: the next value of a result row.
    public func _read(from row: _ResultRow) throws -> Selected {
        let snippet = try text._read(from: row).map { SearchSnippet(of: $0, matching: row.terms, length: length) }
        guard let selected = snippet as? Selected else {
            throw _Datum.null.mismatch("text").storeError(.undecodableValue, property: "'\(text.property)'")
        }
        return selected
    }
}

extension Field where Value == String {
    /// At most `length` characters around what the query's `search` has matched.
    public func snippet(length: Int = 120) -> SnippetField<SearchSnippet> {
        SnippetField(text: retyped(), length: length)
    }
}

extension Field where Value == String? {
    /// At most `length` characters around what the query's `search` has matched, or nil if the text is.
    public func snippet(length: Int = 120) -> SnippetField<SearchSnippet?> {
        SnippetField(text: self, length: length)
    }
}

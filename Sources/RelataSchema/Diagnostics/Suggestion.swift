package enum Suggestion {
    /// The candidate that `word` is most likely a misspelling of, if one is near enough. The first of equals wins.
    package static func nearest(to word: String, among candidates: some Sequence<String>) -> String? {
        near(word, among: candidates).first
    }

    /// The few candidates that `word` may be a misspelling of, the likeliest first.
    static func near(_ word: String, among candidates: some Sequence<String>) -> [String] {
        let length = word.utf8.count
        guard length > 0, length <= 100 else { return [] }
        let folded = word.utf8.map(\.asciiLowercased)
        let allowed = min(3, length / 3)
        var rows = [Int](repeating: 0, count: 3 * (length + 1))
        var byDistance = [[String]](repeating: [], count: allowed + 1)
        for candidate in candidates where abs(candidate.utf8.count - length) <= allowed {
            guard let distance = distance(from: folded, to: candidate, atMost: allowed, rows: &rows) else { continue }
            if byDistance[distance].count < 4, !byDistance[distance].contains(candidate) {
                byDistance[distance].append(candidate)
            }
        }
        // A slip of letter case leaves no doubt.
        return byDistance[0].isEmpty ? Array(byDistance.joined().prefix(4)) : byDistance[0]
    }

    /// Whether `word` can hardly be a name of its own. `Strng` is a slip for `String`, while `Cost` need not be `Post`.
    static func isSlip(_ word: String, for meant: String) -> Bool {
        let (typed, wanted) = (word.utf8.map(\.asciiLowercased), meant.utf8.map(\.asciiLowercased))
        if typed.sorted() == wanted.sorted() { return true }
        return typed.first == wanted.first && (typed.count != wanted.count || typed.count >= 6)
    }

    /// Counts insertions, deletions, replacements and swaps of neighbours, keeping three rows of the usual table.
    private static func distance(from word: [UInt8], to other: String, atMost limit: Int, rows: inout [Int]) -> Int? {
        let width = word.count + 1
        var (twoAbove, above, current) = (0, width, 2 * width)
        for column in 0..<width { rows[above + column] = column }
        var previousByte: UInt8?
        for byte in other.utf8.lazy.map(\.asciiLowercased) {
            rows[current] = rows[above] + 1
            var least = rows[current]
            for column in 1..<width {
                var cost = rows[above + column - 1] + (word[column - 1] == byte ? 0 : 1)
                cost = min(cost, min(rows[above + column], rows[current + column - 1]) + 1)
                if column > 1, word[column - 2] == byte, word[column - 1] == previousByte {
                    cost = min(cost, rows[twoAbove + column - 2] + 1)
                }
                rows[current + column] = cost
                least = min(least, cost)
            }
            if least > limit { return nil }
            (twoAbove, above, current) = (above, current, twoAbove)
            previousByte = byte
        }
        return rows[above + word.count] <= limit ? rows[above + word.count] : nil
    }
}

/// What someone has typed, as the terms that an object must all have.
struct SearchTerms: Sendable {
    /// Each is a word, or the characters of a run without spaces. Its last token matches as a prefix.
    private var phrases: [[String]] = []

    var isEmpty: Bool { phrases.isEmpty }

    mutating func add(_ text: String) {
        var previous: SearchToken?
        for token in SearchToken.all(in: text) {
            if previous.map(token.continues) == true {
                phrases[phrases.count - 1].append(token.text)
            } else {
                phrases.append([token.text])
            }
            previous = token
        }
        var seen: Set<[String]> = []
        phrases.removeAll { !seen.insert($0).inserted }
    }

    /// For FTS5. No token holds a quote, so none can be taken for syntax.
    var query: String {
        phrases.map { "\"" + $0.joined(separator: " ") + "\"*" }.joined(separator: " ")
    }

    /// What the index would say of `text`.
    func areAll(in text: String) -> Bool {
        let tokens = SearchToken.all(in: text)
        return phrases.allSatisfy { !Self.ranges(of: $0, among: tokens).isEmpty }
    }

    /// The words that match, in order and without overlaps.
    func ranges(among tokens: [SearchToken]) -> [Range<String.Index>] {
        let found = phrases.flatMap { Self.ranges(of: $0, among: tokens) }.sorted { $0.lowerBound < $1.lowerBound }
        return found.reduce(into: []) { merged, range in
            guard let last = merged.last, range.lowerBound < last.upperBound else { return merged.append(range) }
            merged[merged.count - 1] = last.lowerBound..<max(last.upperBound, range.upperBound)
        }
    }

    private static func ranges(of phrase: [String], among tokens: [SearchToken]) -> [Range<String.Index>] {
        let last = phrase.count - 1
        return tokens.indices.dropLast(last).compactMap { start in
            let matches = phrase.indices.allSatisfy { place in
                let token = tokens[start + place]
                guard place == 0 || token.continues(tokens[start + place - 1]) else { return false }
                let (bytes, wanted) = (token.text.utf8, phrase[place].utf8)
                return place == last ? bytes.starts(with: wanted) : bytes.elementsEqual(wanted)
            }
            return matches ? tokens[start].range.lowerBound..<tokens[start + last].range.upperBound : nil
        }
    }
}

import RelataYAML

/// Collects the problems of one schema.
final class ProblemLog {
    private struct Place: Hashable {
        var code: DiagnosticCode
        var spans: [SourceSpan]
    }

    private(set) var problems: [Problem] = []
    private var places: Set<Place> = []
    /// Thousands of unknown names, each compared with thousands of known ones, would take quadratic time.
    private var comparisonsLeft = 300_000

    /// A mistake inside an anchor is met once for each alias, but kept once.
    func add(_ problem: Problem) {
        let place = Place(code: problem.code, spans: [problem.span] + problem.notes.map(\.span))
        if places.insert(place).inserted { problems.append(problem) }
    }

    func add(
        _ code: DiagnosticCode, _ message: String, at span: SourceSpan, notes: [Problem.Note] = [], help: String,
        remedies: [Remedy] = []
    ) {
        // Whatever was expected, cited text with a no-break space looks right, so nothing else would explain it.
        let hasFalseSpace = code != .invalidName && message.unicodeScalars.contains("\u{A0}")
        let help = hasFalseSpace ? "this holds a no-break space (U+00A0); replace it with an ordinary space" : help
        add(Problem(code, message, at: span, notes: notes, help: help, remedies: remedies))
    }

    /// Whether there is still time to look through `count` names for the sake of a better message.
    func canAffordSearch(of count: Int) -> Bool {
        comparisonsLeft -= count
        return comparisonsLeft >= 0 || count <= 32
    }

    func near(_ word: String, among candidates: some Collection<String>) -> [String] {
        canAffordSearch(of: candidates.count) ? Suggestion.near(word, among: candidates) : []
    }
}

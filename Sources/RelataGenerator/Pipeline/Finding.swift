import RelataSchema

/// A problem, and the file that it is in.
package struct Finding: Sendable {
    package let problem: Problem
    package let file: String
    /// Those of the file.
    package let bytes: [UInt8]
}

extension [Finding] {
    /// Calls `transform` with each finding and the text of its file, which is decoded once for a run of them.
    package func map<Result>(withText transform: (Finding, SourceText) -> Result) -> [Result] {
        var current: (file: String, text: SourceText)?
        return map { finding in
            let text = current.flatMap { $0.file == finding.file ? $0.text : nil } ?? SourceText(finding.bytes)
            current = (finding.file, text)
            return transform(finding, text)
        }
    }

    /// Each as the command line prints it.
    package func rendered(colored: Bool = false) -> [String] {
        map(withText: { $0.problem.rendered(path: $0.file, source: $1, colored: colored) })
    }
}

/// Errors that keep a schema from being rendered.
package struct Refusal: Error {
    package let findings: [Finding]
}

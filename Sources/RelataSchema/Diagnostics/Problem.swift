import RelataYAML

/// One thing that is wrong with a schema or its lock file.
package struct Problem: Hashable, Sendable {
    /// Another place that takes part in the problem, such as the other end of a relation.
    package struct Note: Hashable, Sendable {
        package var message: String
        package var span: SourceSpan

        package init(_ message: String, at span: SourceSpan) {
            self.message = message
            self.span = span
        }
    }

    package var code: DiagnosticCode
    package var severity: Severity
    package var message: String
    /// In the lock file for `invalid-lock`, and otherwise in the schema.
    package var span: SourceSpan
    package var notes: [Note]
    /// The concrete fix.
    package var help: String?
    /// What the help says, as far as a program can do it.
    package var remedies: [Remedy]
    /// Whether it stays an error although `rules:` lowers its code.
    package var ignoresRules: Bool = false

    package init(
        _ code: DiagnosticCode, _ message: String, at span: SourceSpan, notes: [Note] = [], help: String?,
        remedies: [Remedy] = []
    ) {
        self.code = code
        self.severity = code.defaultSeverity
        self.message = message
        self.span = span
        self.notes = notes
        self.help = help
        self.remedies = remedies
    }
}

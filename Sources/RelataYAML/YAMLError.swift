/// Why some bytes are not a YAML document that can be read.
package struct YAMLError: Error, Hashable, Sendable {
    package enum Kind: Hashable, Sendable {
        case syntax
        case duplicateKey
        case limitExceeded
        case missingLibrary
    }

    /// What the author can only have meant.
    package struct Correction: Hashable, Sendable {
        package var title: String
        /// The text to put in place of what is at each span.
        package var replacements: [Located<String>]
    }

    package var kind: Kind
    package var message: String
    package var span: SourceSpan
    /// Another place that takes part, such as a bracket that was never closed.
    package var note: Located<String>?
    package var help: String
    package var correction: Correction?

    init(_ kind: Kind = .syntax, _ message: String, at span: SourceSpan, note: Located<String>? = nil, help: String) {
        self.kind = kind
        self.message = message
        self.span = span
        self.note = note
        self.help = help
    }

    /// The error, with the correction that puts `text` in place of `spans`, or else of its own span.
    func corrected(_ title: String, with text: String, at spans: [SourceSpan]? = nil) -> YAMLError {
        var error = self
        error.correction = Correction(title: title, replacements: (spans ?? [span]).map { Located(text, at: $0) })
        return error
    }
}

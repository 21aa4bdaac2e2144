/// Why some bytes are not a YAML document that can be read.
package struct YAMLError: Error, Hashable, Sendable {
    package enum Kind: Hashable, Sendable {
        case syntax
        case duplicateKey
        case limitExceeded
        case missingLibrary
    }

    package var kind: Kind
    package var message: String
    package var span: SourceSpan
    /// Another place that takes part, such as a bracket that was never closed.
    package var note: Located<String>?
    package var help: String

    init(_ kind: Kind = .syntax, _ message: String, at span: SourceSpan, note: Located<String>? = nil, help: String) {
        self.kind = kind
        self.message = message
        self.span = span
        self.note = note
        self.help = help
    }
}

// These compare UTF-8 bytes, so no character in the text has a special meaning.
extension Field where Value._Wrapped == String {
    /// Compares and sorts under Unicode's case folding, so that "STRASSE" equals "straße". No index serves it.
    public var ignoringCase: Field { Field(path, property: property, ignoresCase: true, stored: stored) }

    /// Whether the text is there, and has no characters.
    public var isEmpty: Condition { Condition(.compare(stored, .equal, .constant(.text("")))) }

    /// Whether the text begins with `prefix`. An index on the property serves this.
    public func hasPrefix(_ prefix: String) -> Condition { matching(.prefix, prefix) }

    /// Whether the text ends with `suffix`.
    public func hasSuffix(_ suffix: String) -> Condition { matching(.suffix, suffix) }

    /// Whether `part` is anywhere in the text.
    public func contains(_ part: String) -> Condition { matching(.substring, part) }

    private func matching(_ match: Predicate.TextMatch, _ part: String) -> Condition {
        Condition(.matches(compared, match, ignoresCase ? part.caseFolded : part))
    }
}

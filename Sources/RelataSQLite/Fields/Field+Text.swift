// These compare UTF-8 bytes, so no character in the text has a special meaning.
extension Field where Value._Wrapped == String {
    /// Compares and sorts under Unicode's case folding, so that "STRASSE" equals "straße". No index serves it.
    public var ignoringCase: Field { ignoring(.letterCase) }

    /// Compares and sorts without accents, so that "cafe" equals "café". No index serves it.
    public var ignoringDiacritics: Field { ignoring(.diacritics) }

    /// Sorts as a list of files does: "Ep 2" before "Ep 10", and "Éclair" before "Zebra". No index serves it.
    public var natural: Ordering { Ordering(key: .call(Connection.naturalKeyFunction, [stored])) }

    /// Sorts by a collation of your own, which must be among ``StoreOptions/collations``.
    public func collated(by collation: SQLCollation) -> Ordering {
        Ordering(key: .collated(stored, by: quoted(collation.name)))
    }

    /// Whether the text is there, and has no characters.
    public var isEmpty: Condition { Condition(.compare(stored, .equal, .constant(.text("")))) }

    /// Whether the text begins with `prefix`. An index on the property serves this.
    public func hasPrefix(_ prefix: String) -> Condition { matching(.prefix, prefix) }

    /// Whether the text ends with `suffix`.
    public func hasSuffix(_ suffix: String) -> Condition { matching(.suffix, suffix) }

    /// Whether `part` is anywhere in the text.
    public func contains(_ part: String) -> Condition { matching(.substring, part) }

    private func matching(_ match: Predicate.TextMatch, _ part: String) -> Condition {
        Condition(.matches(compared, match, folding.applied(to: part)))
    }

    private func ignoring(_ added: Folding) -> Field {
        Field(path, property: property, folding: folding.union(added), stored: stored)
    }
}

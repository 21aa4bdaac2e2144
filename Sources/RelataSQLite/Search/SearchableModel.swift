/// A model that has `searchable` attributes.
public protocol SearchableModel: Model {}

extension SearchableModel {
    /// The objects that have every word of `text`, best match first: `Episode.search("caf rev")`.
    public static func search(_ text: String) -> Query<Self> {
        all.search(text)
    }
}

extension QueryConvertible where Element: SearchableModel {
    /// The objects that have every word of `text` in their `searchable` attributes, best match first.
    ///
    /// A word matches as a prefix, without regard to case or diacritics. The text is never query syntax, and one with no
    /// words finds nothing.
    public func search(_ text: String) -> Query<Element> {
        var query = query
        var terms = query.selection.search ?? SearchTerms()
        terms.add(text)
        query.selection.search = terms
        return query
    }
}

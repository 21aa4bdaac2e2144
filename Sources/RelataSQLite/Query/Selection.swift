/// A query without its type.
@usableFromInline
struct Selection: Sendable {
    var className: String
    var origin: _Origin?
    var scope = Scope()
    var search: SearchTerms?
    var condition: Condition?
    var orderings: [Ordering] = []
    var page = Page()

    var isWholeTable: Bool { origin == nil && search == nil && condition == nil && page.isWhole }

    @usableFromInline
    var firstRow: Selection {
        var selection = self
        selection.page = page.followed(by: .first)
        return selection
    }

    /// These objects, in place of those that its condition picks.
    func restricted(to rowIDs: [Int64]) -> Selection {
        var selection = self
        let rowID = Expression.property(StoredClass.rowID, of: _FieldPath(scope: scope))
        selection.condition = Condition(.isIn(rowID, rowIDs.map(_Datum.integer)))
        return selection
    }
}

/// An offset and a limit.
struct Page: Sendable {
    static let first: Page = Page(limit: 1)

    var limit: Int?
    var offset = 0

    var isWhole: Bool { limit == nil && offset == 0 }
    var isValid: Bool { limit ?? 0 >= 0 && offset >= 0 }

    /// The page `next` of the rows of this one.
    func followed(by next: Page) -> Page {
        guard isValid, next.isValid else { return isValid ? next : self }
        let limits = [limit.map { max($0 - next.offset, 0) }, next.limit].compactMap { $0 }
        return Page(limit: limits.min(), offset: offset + min(next.offset, .max - offset))
    }
}

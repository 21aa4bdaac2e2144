// The overloads that take a tuple of any length would do for these. But Swift 6.3 cannot compile a `?` in the same
// expression as their results, as in `db.first(query)?.0`, so the usual lengths have overloads of their own.

// swift-format-ignore: AmbiguousTrailingClosureOverload
extension QueryConvertible {
    /// Two values of each object, as a tuple without labels.
    public func select<A: SelectableField, B: SelectableField>(_ columns: (ObjectField<Element, Element>) -> (A, B))
        -> ProjectedQuery<Element, (A.Selected, B.Selected)>
    { selectEach(columns) }

    /// Three values of each object, as a tuple without labels.
    public func select<A: SelectableField, B: SelectableField, C: SelectableField>(
        _ columns: (ObjectField<Element, Element>) -> (A, B, C)
    ) -> ProjectedQuery<Element, (A.Selected, B.Selected, C.Selected)> { selectEach(columns) }

    /// Four values of each object, as a tuple without labels.
    public func select<A: SelectableField, B: SelectableField, C: SelectableField, D: SelectableField>(
        _ columns: (ObjectField<Element, Element>) -> (A, B, C, D)
    ) -> ProjectedQuery<Element, (A.Selected, B.Selected, C.Selected, D.Selected)> { selectEach(columns) }

    /// Five values of each object, as a tuple without labels.
    public func select<
        A: SelectableField, B: SelectableField, C: SelectableField, D: SelectableField, E: SelectableField
    >(_ columns: (ObjectField<Element, Element>) -> (A, B, C, D, E)) -> ProjectedQuery<
        Element, (A.Selected, B.Selected, C.Selected, D.Selected, E.Selected)
    > { selectEach(columns) }

    /// Six values of each object, as a tuple without labels.
    public func select<
        A: SelectableField, B: SelectableField, C: SelectableField, D: SelectableField, E: SelectableField,
        F: SelectableField
    >(_ columns: (ObjectField<Element, Element>) -> (A, B, C, D, E, F)) -> ProjectedQuery<
        Element, (A.Selected, B.Selected, C.Selected, D.Selected, E.Selected, F.Selected)
    > { selectEach(columns) }

    /// Loads two relations of every object too.
    public func including<A: Includable, B: Includable>(_ relations: (Element.Fields) -> (A, B)) -> EagerQuery<
        Element, (Element, A.Loaded, B.Loaded)
    > { includingEach(relations) }

    /// Loads three relations of every object too.
    public func including<A: Includable, B: Includable, C: Includable>(_ relations: (Element.Fields) -> (A, B, C))
        -> EagerQuery<Element, (Element, A.Loaded, B.Loaded, C.Loaded)>
    { includingEach(relations) }
}

// swift-format-ignore: AmbiguousTrailingClosureOverload
extension GroupedQuery {
    /// Two values of each group, as a tuple without labels.
    public func select<A: SelectableField, B: SelectableField>(_ columns: (Key, ToManyField<Element>) -> (A, B))
        -> ProjectedQuery<Element, (A.Selected, B.Selected)>
    { selectEach(columns) }

    /// Three values of each group, as a tuple without labels.
    public func select<A: SelectableField, B: SelectableField, C: SelectableField>(
        _ columns: (Key, ToManyField<Element>) -> (A, B, C)
    ) -> ProjectedQuery<Element, (A.Selected, B.Selected, C.Selected)> { selectEach(columns) }

    /// Four values of each group, as a tuple without labels.
    public func select<A: SelectableField, B: SelectableField, C: SelectableField, D: SelectableField>(
        _ columns: (Key, ToManyField<Element>) -> (A, B, C, D)
    ) -> ProjectedQuery<Element, (A.Selected, B.Selected, C.Selected, D.Selected)> { selectEach(columns) }
}

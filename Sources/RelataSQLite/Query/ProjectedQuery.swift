/// A query for some values of each object or group, in place of whole objects.
///
/// ```swift
/// Feed.all.select { ($0.title, $0.episodes.count) }
/// ```
public struct ProjectedQuery<Element: Model, Row: Sendable>: FetchableQuery {
    var projection: Projection
    /// Reads all rows. The loop is inside, since Swift works a tuple's layout out at each call.
    let read: @Sendable (_ResultRow) throws -> [Row]

    init<Column: SelectableField>(_ projection: Projection, selecting field: Column) where Row == Column.Selected {
        self.projection = projection
        self.projection.columns = [field._column]
        read = { row in
            var values: [Row] = []
            while try row.advance() { values.append(try field._read(from: row)) }
            return values
        }
    }

    init<each Column: SelectableField>(_ projection: Projection, selectingEach fields: (repeat each Column))
    where Row == (repeat (each Column).Selected) {
        self.projection = projection
        self.projection.columns = []
        for field in repeat each fields { self.projection.columns.append(field._column) }
        read = { row in
            var tuples: [(repeat (each Column).Selected)] = []
            while try row.advance() { tuples.append((repeat try (each fields)._read(from: row))) }
            return tuples
        }
    }

    /// Leaves out each row that equals an earlier one.
    public func distinct() -> ProjectedQuery {
        var query = self
        query.projection.isDistinct = true
        return query
    }

    /// At most `count` rows, after ``distinct()`` has applied.
    public func limit(_ count: Int) -> ProjectedQuery {
        var query = self
        query.projection.page.limit = count
        return query
    }

    /// The rows after the first `count`, after ``distinct()`` has applied.
    public func offset(_ count: Int) -> ProjectedQuery {
        var query = self
        query.projection.page.offset = count
        return query
    }

    /// For the runtime: the rows.
    public func _fetch(_ loader: _Loader) throws -> [Row] {
        try loader.connection.withRows(of: loader.narrowed(projection), read)
    }
}

// What the closure returns, one field or a tuple, tells the overloads apart. A pack of one would confuse Swift.
// swift-format-ignore: AmbiguousTrailingClosureOverload
extension QueryConvertible {
    /// One value of each object. Filter and sort the query before you call this.
    public func select<Column: SelectableField>(_ column: (ObjectField<Element, Element>) -> Column)
        -> ProjectedQuery<Element, Column.Selected>
    {
        let selection = query.selection
        return ProjectedQuery(Projection(selection: selection), selecting: column(selection.object()))
    }

    /// Several values of each object, as a tuple without labels.
    public func select<First: SelectableField, Second: SelectableField, each Other: SelectableField>(
        _ columns: (ObjectField<Element, Element>) -> (First, Second, repeat each Other)
    ) -> ProjectedQuery<Element, (First.Selected, Second.Selected, repeat (each Other).Selected)> {
        selectEach(columns)
    }

    /// The compiler crashes on passing a tuple on that has more than one pack's elements.
    func selectEach<each Column: SelectableField>(
        _ columns: (ObjectField<Element, Element>) -> (repeat each Column)
    )
        -> ProjectedQuery<Element, (repeat (each Column).Selected)>
    {
        let selection = query.selection
        let fields = columns(selection.object())
        return ProjectedQuery(Projection(selection: selection), selectingEach: (repeat each fields))
    }
}

extension Selection {
    /// What `$0` is in `select` and `group`.
    func object<Element>() -> ObjectField<Element, Element> { ObjectField(_FieldPath(scope: scope)) }
}

/// A ``ProjectedQuery`` without its type.
struct Projection: Sendable {
    var selection: Selection
    var grouping: Grouping?
    var columns: [_Column] = []
    var isDistinct = false
    /// Of its own rows, whereas that of the selection is of objects.
    var page = Page()
}

extension Connection {
    func withRows<Result>(of projection: Projection, _ body: (_ResultRow) throws -> Result) throws -> Result {
        let builder = SelectBuilder(for: self)
        let statement = try start(builder.select(projection), builder.arguments)
        defer { finish(statement) }
        return try body(_ResultRow(of: statement, on: self, terms: projection.selection.search ?? SearchTerms()))
    }
}

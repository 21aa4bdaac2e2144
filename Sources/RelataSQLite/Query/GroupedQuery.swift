#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// Objects in groups that share a key. Each closure gets the key, and the members as a to-many.
///
/// ```swift
/// Episode.all.group { $0.feed.title }.select { title, episodes in (title, episodes.count) }
/// ```
///
/// Groups come in the order of their keys. Without `select`, each is fetched as its key and its objects.
public struct GroupedQuery<Element: Model, Key: Sendable, KeyValue: Sendable>: FetchableQuery {
    private let key: Key
    /// The key of each group.
    private var keys: ProjectedQuery<Element, KeyValue>

    fileprivate init(by key: Key, _ keys: ProjectedQuery<Element, KeyValue>) {
        self.key = key
        self.keys = keys
        self.keys.projection.grouping = Grouping(keys: keys.projection.columns)
    }

    private var members: ToManyField<Element> { ToManyField(_FieldPath(scope: keys.projection.selection.scope), "") }

    /// The groups that also meet `condition`.
    public func having(_ condition: (Key, ToManyField<Element>) -> some ConditionConvertible) -> GroupedQuery {
        changing { $0.condition = $0.condition.and(condition(key, members)) }
    }

    /// Adds a sort key for the groups, which decides where the earlier ones tie.
    public func order(by sortKey: (Key, ToManyField<Element>) -> some SortKey) -> GroupedQuery {
        changing { $0.orderings.append(sortKey(key, members).ordering) }
    }

    /// At most `count` groups.
    public func limit(_ count: Int) -> GroupedQuery { changing { $0.page.limit = count } }

    /// The groups after the first `count`.
    public func offset(_ count: Int) -> GroupedQuery { changing { $0.page.offset = count } }

    /// For the runtime: each key with its objects. It takes one statement for the groups, and one for the objects.
    public func _fetch(_ loader: _Loader) throws -> [(KeyValue, [Element])] {
        var groups = loader.narrowed(keys.projection)
        let identity = groups.columns.map { _Column($0.compared) }
        func readIdentity(_ row: _ResultRow) throws -> [_Datum] {
            try identity.map { _ in try row.nextDatum().asGroupKey }
        }
        groups.columns.insert(contentsOf: identity, at: 0)
        var places: [[_Datum]: Int] = [:]
        let values = try loader.connection.withRows(of: groups) { row in
            row.onAdvance = { places[try readIdentity($0)] = places.count }
            return try keys.read(row)
        }
        let object: ObjectField<Element, Element> = groups.selection.object()
        var members = [[Element]](repeating: [], count: values.count)
        try loader.connection.withRows(
            of: Projection(selection: groups.selection, columns: identity + [object._column])
        ) { row in
            while try row.advance() {
                if let place = places[try readIdentity(row)] { members[place].append(try object._read(from: row)) }
            }
        }
        return Array(zip(values, members))
    }

    private func changing(_ change: (inout Grouping) -> Void) -> GroupedQuery {
        var (query, grouping) = (self, keys.projection.grouping ?? Grouping())
        change(&grouping)
        query.keys.projection.grouping = grouping
        return query
    }
}

// What the closure returns, one field or a tuple, tells the overloads apart. A pack of one would confuse Swift.
// swift-format-ignore: AmbiguousTrailingClosureOverload
extension GroupedQuery {
    /// One value of each group.
    public func select<Column: SelectableField>(_ column: (Key, ToManyField<Element>) -> Column)
        -> ProjectedQuery<Element, Column.Selected>
    {
        ProjectedQuery(keys.projection, selecting: column(key, members))
    }

    /// Several values of each group, as a tuple without labels.
    public func select<First: SelectableField, Second: SelectableField, each Other: SelectableField>(
        _ columns: (Key, ToManyField<Element>) -> (First, Second, repeat each Other)
    ) -> ProjectedQuery<Element, (First.Selected, Second.Selected, repeat (each Other).Selected)> {
        selectEach(columns)
    }

    func selectEach<each Column: SelectableField>(
        _ columns: (Key, ToManyField<Element>) -> (repeat each Column)
    )
        -> ProjectedQuery<Element, (repeat (each Column).Selected)>
    {
        let fields = columns(key, members)
        return ProjectedQuery(keys.projection, selectingEach: (repeat each fields))
    }
}

// swift-format-ignore: AmbiguousTrailingClosureOverload
extension QueryConvertible {
    /// Puts the objects in groups by a value. Nil is a key like any other.
    public func group<Key: SelectableField>(by key: (ObjectField<Element, Element>) -> Key)
        -> GroupedQuery<Element, Key, Key.Selected>
    {
        let query = query
        let field = key(query.selection.object())
        return GroupedQuery(by: field, query.select { _ in field })
    }

    /// Puts the objects in groups by several values, as a tuple without labels.
    public func group<First: SelectableField, Second: SelectableField, each Other: SelectableField>(
        by key: (ObjectField<Element, Element>) -> (First, Second, repeat each Other)
    ) -> GroupedQuery<
        Element, (First, Second, repeat each Other), (First.Selected, Second.Selected, repeat (each Other).Selected)
    > {
        groupByEach(key)
    }

    private func groupByEach<each Key: SelectableField>(_ key: (ObjectField<Element, Element>) -> (repeat each Key))
        -> GroupedQuery<Element, (repeat each Key), (repeat (each Key).Selected)>
    {
        let selection = query.selection
        let fields = key(selection.object())
        let keys = ProjectedQuery<Element, (repeat (each Key).Selected)>(
            Projection(selection: selection), selectingEach: (repeat each fields))
        return GroupedQuery(by: (repeat each fields), keys)
    }
}

/// A ``GroupedQuery`` without its type.
struct Grouping: Sendable {
    var keys: [_Column] = []
    var condition: Condition?
    var orderings: [Ordering] = []
    var page = Page()
}

extension _Datum {
    /// Equal in Swift where SQL takes two values for the same: text by its bytes, and numbers by value.
    fileprivate var asGroupKey: _Datum {
        switch self {
        case .text(let text): .blob(Data(text.utf8))
        case .real(let number): Int64(exactly: number).map(_Datum.integer) ?? self
        default: self
        }
    }
}

/// Describes objects of one class: a ``Query``, or a to-many relation such as `school.students`.
public protocol QueryConvertible<Element>: FetchableQuery where Fetched == Element {
    var query: Query<Element> { get }
}

/// A description of objects, which touches the database only when it is fetched.
///
/// ```swift
/// Student.where { $0.school.name == "Northside" }.order { $0.name }.limit(10)
/// ```
///
/// In whatever order they are given, conditions apply first, then sort keys, then the offset and the limit.
public struct Query<Element: Model>: QueryConvertible {
    @usableFromInline var selection: Selection

    init(_ selection: Selection) {
        self.selection = selection
    }

    /// The query itself.
    public var query: Query { self }

    @usableFromInline
    var fields: Element.Fields { Element._fields(at: _FieldPath(scope: selection.scope)) }
}

extension QueryConvertible {
    /// For the runtime: the objects.
    @inlinable
    public func _fetch(_ loader: _Loader) throws -> [Element] {
        try loader.connection.fetch(loader.narrowed(query.selection))
    }

    /// The objects that also meet `condition`.
    public func `where`(_ condition: (Element.Fields) -> some ConditionConvertible) -> Query<Element> {
        var query = query
        query.selection.condition = query.selection.condition.and(condition(query.fields))
        return query
    }

    /// Adds a sort key, which decides where the earlier ones tie.
    public func order(by key: (Element.Fields) -> some SortKey) -> Query<Element> {
        var query = query
        query.selection.orderings.append(key(query.fields).ordering)
        return query
    }

    /// At most `count` objects.
    public func limit(_ count: Int) -> Query<Element> {
        var query = query
        query.selection.page.limit = count
        return query
    }

    /// The objects after the first `count`.
    public func offset(_ count: Int) -> Query<Element> {
        var query = query
        query.selection.page.offset = count
        return query
    }
}

/// Describes the one object with a unique key: `School.by(name: "Northside")`.
public struct UniqueLookup<Element: Model>: Sendable {
    @usableFromInline let key: KeyValuePairs<String, any StoredValue>

    /// For generated code: `key` gives the value of each of the key's properties.
    @inlinable
    public init(_ key: KeyValuePairs<String, any StoredValue>) {
        self.key = key
    }

    @usableFromInline
    var selection: Selection {
        var selection = Element.all.selection
        let path = _FieldPath(scope: selection.scope)
        selection.condition = key.reduce(Condition(true)) { $0 && Self.equals($1.value, $1.key, at: path) }
        return selection
    }

    private static func equals<Value: StoredValue>(_ value: Value, _ property: String, at path: _FieldPath) -> Condition
    {
        Field<Value>(path, property) == value
    }
}

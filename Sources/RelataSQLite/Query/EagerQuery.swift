/// A query whose objects come with related ones, as tuples. It takes one statement, and one more for each relation.
public struct EagerQuery<Element: Model, Row: Sendable>: FetchableQuery {
    @usableFromInline let load: @Sendable (_Loader) throws -> [Row]

    @inlinable
    init(_ selection: Selection, loading relations: @escaping RelationLoader<Element, Row>) {
        load = { loader in
            let selection = loader.narrowed(selection)
            return try relations(loader.connection, loader.connection.fetch(selection), selection)
        }
    }

    /// For the runtime: the rows.
    @inlinable
    public func _fetch(_ loader: _Loader) throws -> [Row] { try load(loader) }
}

// What the closure returns, one relation or a tuple, tells the overloads apart.
// swift-format-ignore: AmbiguousTrailingClosureOverload
extension QueryConvertible {
    /// Loads a relation of every object too. Filter, sort and limit the query before you call this.
    ///
    /// ```swift
    /// for (school, students) in try db.fetch(School.all.including { $0.students }) { … }
    /// ```
    @inlinable
    public func including<Relation: Includable>(
        _ relation: (Element.Fields) -> Relation
    ) -> EagerQuery<Element, (Element, Relation.Loaded)> {
        let query = query
        let relation = relation(query.fields)
        return EagerQuery(query.selection) { connection, objects, selection in
            Array(zip(objects, try connection.load(relation, of: objects, in: selection)))
        }
    }

    /// Loads several relations of every object too.
    ///
    /// ```swift
    /// for (school, students, head) in try db.fetch(School.all.including { ($0.students, $0.head) }) { … }
    /// ```
    public func including<First: Includable, Second: Includable, each Other: Includable>(
        _ relations: (Element.Fields) -> (First, Second, repeat each Other)
    ) -> EagerQuery<Element, (Element, First.Loaded, Second.Loaded, repeat (each Other).Loaded)> {
        includingEach(relations)
    }

    func includingEach<each Relation: Includable>(_ relations: (Element.Fields) -> (repeat each Relation))
        -> EagerQuery<Element, (Element, repeat (each Relation).Loaded)>
    {
        let query = query
        return EagerQuery(query.selection, loading: Connection.loader(of: relations, from: query))
    }
}

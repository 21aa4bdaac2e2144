/// A query whose objects come with related ones, as tuples. It takes one statement, and one more for each relation.
public struct EagerQuery<Element: Model, Row: Sendable>: Sendable {
    @usableFromInline let load: @Sendable (Connection) throws -> [Row]

    @usableFromInline
    init(load: @escaping @Sendable (Connection) throws -> [Row]) {
        self.load = load
    }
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
        return EagerQuery { connection in
            let objects: [Element] = try connection.fetch(query.selection)
            return Array(zip(objects, try connection.load(relation, of: objects, in: query.selection)))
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
        includingAll(relations)
    }

    private func includingAll<each Relation: Includable>(
        _ relations: (Element.Fields) -> (repeat each Relation)
    ) -> EagerQuery<Element, (Element, repeat (each Relation).Loaded)> {
        let query = query
        let relations = relations(query.fields)
        return EagerQuery { connection in
            let objects: [Element] = try connection.fetch(query.selection)
            let loaded = (repeat try connection.load(each relations, of: objects, in: query.selection))
            var rows: [(Element, repeat (each Relation).Loaded)] = []
            for index in objects.indices { rows.append((objects[index], repeat (each loaded)[index])) }
            return rows
        }
    }
}

/// Lets an included relation load further ones. For the runtime alone.
public struct _Loader {
    @usableFromInline let connection: Connection

    @usableFromInline
    init(connection: Connection) {
        self.connection = connection
    }
}

/// The objects that to-ones lead to, as `$0.episode` does in `$0.episode.feed`, and the relation to load from them.
@usableFromInline
struct Detour {
    @usableFromInline let relation: _RelationPath
    @usableFromInline let selection: Selection
    @usableFromInline let rowIDs: [Int64]
    /// For each object of the query, where in ``rowIDs`` its way leads.
    @usableFromInline let places: [Int?]
}

extension Connection {
    /// What `relation` leads to from each of `objects`, which are the result of `selection`.
    @inlinable
    func load<Relation: Includable>(
        _ relation: Relation, of objects: [some Model], in selection: Selection
    ) throws -> [Relation.Loaded] {
        let rowIDs = objects.map { $0.rowID.rawValue }
        let groups: [[Relation.Target]]
        if let detour = try detour(to: relation._relation, from: rowIDs, in: selection) {
            let shared: [[Relation.Target]] = try targets(
                of: detour.relation, from: detour.rowIDs, in: detour.selection)
            groups = detour.places.map { place in place.map { shared[$0] } ?? [] }
        } else {
            groups = try targets(of: relation._relation, from: rowIDs, in: selection)
        }
        return try relation._gather(groups, _Loader(connection: self))
    }

    @inlinable
    func targets<Target: Model>(of relation: _RelationPath, from rowIDs: [Int64], in selection: Selection) throws
        -> [[Target]]
    {
        let plan = try plan(for: Target.self)
        let (statement, sourceColumn) = try startLoading(relation, of: selection, into: plan)
        defer { finish(statement) }

        let places = PlaceIndex(rowIDs)
        var groups = [[Target]](repeating: [], count: rowIDs.count)
        while try step(statement) {
            if let place = places[statement.integer(at: sourceColumn)] {
                groups[place].append(try plan.decode(statement))
            }
        }
        return groups
    }

    /// Follows the to-ones on the way to `relation`. Nil if there are none.
    @usableFromInline
    func detour(to relation: _RelationPath, from rowIDs: [Int64], in selection: Selection) throws -> Detour? {
        guard relation.source.scope === selection.scope else {
            throw StoreError(
                .misuse,
                "'including' takes what \(selection.className) leads to, and '\(relation.end)' is from another query",
                className: selection.className)
        }
        guard !relation.source.steps.isEmpty else { return nil }
        let builder = SelectBuilder(layout: layout)
        var className = selection.className
        let sql = try builder.select(selection, isOrdered: false) { row in
            className = try builder.classKey(at: relation.source)
            return try "\(row.rowID), \(builder.sql(of: .property(StoredClass.rowID, of: relation.source)))"
        }
        // An absent link reads as 0, which is no object's identity.
        let pairs = try rows(sql, builder.arguments) { ($0.integer(at: 0), $0.integer(at: 1)) }.filter { $0.1 != 0 }
        let sources = Dictionary(pairs) { first, _ in first }
        let distinct = Array(Set(sources.values))
        let places = PlaceIndex(distinct)
        let sourceSelection = Selection(className: className).restricted(to: distinct)
        var last = relation
        last.source = _FieldPath(scope: sourceSelection.scope)
        return Detour(
            relation: last, selection: sourceSelection, rowIDs: distinct,
            places: rowIDs.map { sources[$0].flatMap { places[$0] } })
    }

    /// Selects the targets, and says which column holds the identity of the source of each.
    @usableFromInline
    func startLoading(_ relation: _RelationPath, of selection: Selection, into plan: ModelPlan) throws -> (
        Statement, Int32
    ) {
        let traversal = try layout.traversal(named: relation.end, from: layout.storedClass(named: selection.className))
        // Where the source is one of the target's own keys, it need not be selected twice.
        let key = traversal.endsInOwnTable ? plan.keys.first { $0.relation === traversal.relation } : nil
        let builder = SelectBuilder(layout: layout)
        let sql = try builder.select(linkedBy: relation, along: traversal, fromEachOf: selection) { sourceID in
            key == nil ? "\(plan.selectList), \(sourceID)" : plan.selectList
        }
        return (try start(sql, builder.arguments), key.map { Int32($0.place + 1) } ?? plan.columnCount)
    }
}

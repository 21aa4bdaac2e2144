import CRelataSQLite

/// Pairs each of some objects, which are the result of the selection, with what it includes.
@usableFromInline
typealias RelationLoader<Object, Row> = @Sendable (Connection, [Object], Selection) throws -> [Row]

/// The objects that to-ones lead to, as `$0.episode` does in `$0.episode.feed`, and the relation to load from them.
@usableFromInline
struct Detour {
    @usableFromInline let relation: _RelationPath
    @usableFromInline let selection: Selection
    @usableFromInline let rowIDs: [Int64]
    /// For each object of the query, where in ``rowIDs`` its way leads.
    @usableFromInline let places: [Int?]
}

/// A running statement that selects the targets of a relation.
@usableFromInline
struct TargetRows {
    @usableFromInline
    enum Sharing {
        /// Each row has a target of its own.
        case none
        /// A target has a row for each of its sources.
        case repeated
        /// A target has one row, which lists its sources.
        case listed
    }

    @usableFromInline let statement: Statement
    @usableFromInline let sourceColumn: Int32
    @usableFromInline let sharing: Sharing

    /// The identities that the present row lists, with commas between.
    @usableFromInline
    var listedSources: [Int64] {
        guard let text = sqlite3_column_text(statement.handle, sourceColumn) else { return [] }
        let bytes = UnsafeBufferPointer(start: text, count: Int(sqlite3_column_bytes(statement.handle, sourceColumn)))
        return bytes.split(separator: UInt8(ascii: ",")).compactMap { Int64(String(decoding: $0, as: UTF8.self)) }
    }
}

extension Connection {
    static func loader<Object, each Relation: Includable>(
        of relations: (Object.Fields) -> (repeat each Relation), from query: Query<Object>
    ) -> RelationLoader<Object, (Object, repeat (each Relation).Loaded)> {
        let relations = relations(query.fields)
        return { connection, objects, selection in
            let loaded = (repeat try connection.load(each relations, of: objects, in: selection))
            var rows: [(Object, repeat (each Relation).Loaded)] = []
            rows.reserveCapacity(objects.count)
            for index in objects.indices { rows.append((objects[index], repeat (each loaded)[index])) }
            return rows
        }
    }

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

    /// Decodes a target once however many sources have it, so that their copies share its memory.
    @inlinable
    func targets<Target: Model>(of relation: _RelationPath, from rowIDs: [Int64], in selection: Selection) throws
        -> [[Target]]
    {
        let plan = try plan(for: Target.self)
        let rows = try startLoading(relation, of: selection, into: plan)
        let statement = rows.statement
        defer { finish(statement) }

        let places = PlaceIndex(rowIDs)
        var groups = [[Target]](repeating: [], count: rowIDs.count)
        var latestPlace = 0
        var decoded: [Int64: Target] = [:]
        while try step(statement) {
            switch rows.sharing {
            case .none:
                guard let place = places[statement.integer(at: rows.sourceColumn)] else { continue }
                // Groups come one after another, and are often alike. None gets more room than the one before it uses.
                if place != latestPlace, groups[place].isEmpty {
                    groups[place].reserveCapacity(groups[latestPlace].count)
                }
                latestPlace = place
                groups[place].append(try plan.decode(statement))
            case .repeated:
                guard let place = places[statement.integer(at: rows.sourceColumn)] else { continue }
                let rowID = statement.integer(at: 0)
                if let target = decoded[rowID] {
                    groups[place].append(target)
                } else {
                    let target: Target = try plan.decode(statement)
                    decoded[rowID] = target
                    groups[place].append(target)
                }
            case .listed:
                let target: [Target] = [try plan.decode(statement)]
                for source in rows.listedSources { if let place = places[source] { groups[place] = target } }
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
        let builder = SelectBuilder(for: self)
        var className = selection.className
        let sql = try builder.select(selection, isOrdered: false) { row in
            let source = try builder.source(at: relation.source)
            className = source.stored.key
            return "\(row.rowID), \(source.rowID)"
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

    @usableFromInline
    func startLoading(_ relation: _RelationPath, of selection: Selection, into plan: ModelPlan) throws -> TargetRows {
        let traversal = try layout.traversal(named: relation.end, from: layout.storedClass(named: selection.className))
        let builder = SelectBuilder(for: self)
        let isShared = !traversal.reversed.isToOne
        if isShared, traversal.isToOne {
            let sql = try builder.select(plan.selectList, sharedAlong: traversal, by: selection)
            return TargetRows(
                statement: try start(sql, builder.arguments), sourceColumn: plan.columnCount, sharing: .listed)
        }
        // Where the source is one of the target's own keys, it need not be selected twice.
        let key = traversal.endsInOwnTable ? plan.keys.first { $0.relation === traversal.relation } : nil
        let sql = try builder.select(linkedBy: relation, along: traversal, fromEachOf: selection) { sourceID in
            key == nil ? "\(plan.selectList), \(sourceID)" : plan.selectList
        }
        return TargetRows(
            statement: try start(sql, builder.arguments),
            sourceColumn: key.map { Int32($0.place + 1) } ?? plan.columnCount,
            sharing: isShared ? .repeated : .none)
    }
}

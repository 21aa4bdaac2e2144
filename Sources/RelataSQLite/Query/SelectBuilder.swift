/// Turns a ``Selection`` into SQL and its arguments. Equal queries give equal text, so statements are reused.
final class SelectBuilder {
    /// A class's table under an alias.
    struct Source {
        var stored: StoredClass
        var alias: String

        var rowID: String { "\(alias).\(quoted(StoredClass.rowID))" }
    }

    /// The tables that lead along a relation to its destinations.
    private struct Linked {
        var from: String
        var destination: Source
        /// The identity of the object that the relation starts from.
        var sourceID: String
        /// The relation's own order.
        var order: [String]
        /// Leaves out the destinations of other classes than the one asked for.
        var filter: String?
    }

    /// The rows of one SELECT, and the to-ones that have been joined to them.
    private final class Frame {
        var sources: [[_FieldPath.Step]: Source]
        var joins = ""

        init(_ source: Source) {
            sources = [[]: source]
        }
    }

    /// Longer lists go through one parameter.
    private static let longestSpelledList = 32
    /// SQLite's parser overflows on a dozen nested subqueries, so deeper ones are named in a WITH clause instead.
    private static let deepestNesting = 2

    private let layout: Layout
    private var hoisted: [String] = []
    private var frames: [ObjectIdentifier: Frame] = [:]
    private var depth = 0
    private var aliasCount = 0
    /// How many `&&`, `||` and `!` lie around what is being written.
    var logicDepth: Int = 0
    private(set) var arguments: [Argument] = []

    init(layout: Layout) {
        self.layout = layout
    }

    // MARK: Statements

    /// - Parameter isOrdered: False where the order matters only if it decides which rows a page holds.
    func select(_ selection: Selection, isOrdered: Bool = true, columns: (Source) throws -> String) throws -> String {
        guard selection.limit ?? 0 >= 0, selection.offset >= 0 else {
            throw StoreError(.misuse, "a limit or offset cannot be negative", className: selection.className)
        }
        let (from, source, link, naturalOrder) = try rows(of: selection)
        return try statement([selection.scope], source) {
            let head = "SELECT \(try columns(source)) FROM \(from)"
            var tail = Self.whereClause(link, try selection.condition.map(sql(of:)))
            if isOrdered || selection.isPaged {
                let keys = try selection.orderings.map(sql(of:)) + naturalOrder
                tail += " ORDER BY " + keys.joined(separator: ", ")
            }
            if selection.isPaged {
                let (limit, offset) = (Int64(selection.limit ?? -1), Int64(selection.offset))
                tail += " LIMIT \(parameter(.integer(limit))) OFFSET \(parameter(.integer(offset)))"
            }
            return (head, tail)
        }
    }

    /// The objects that `relation` leads to from any object of `selection`.
    ///
    /// - Parameter columns: Is given the expression for the identity of each one's source.
    func select(
        linkedBy relation: _RelationPath, along traversal: Traversal, fromEachOf selection: Selection,
        columns: (String) -> String
    ) throws -> String {
        let linked = try linked(by: traversal, to: relation.className)
        // Repeating the query binds nothing for each row, and sees the same snapshot.
        let sources = selection.isWholeTable ? nil : try select(selection, isOrdered: false) { $0.rowID }
        // Either order is one that a table or index already has.
        let scansTable = selection.isWholeTable && traversal.endsInOwnTable && traversal.position == nil
        return try statement(relation.scopes, linked.destination) {
            let filter = Self.whereClause(
                sources.map { "\(linked.sourceID) IN (\($0))" }, linked.filter, try relation.condition.map(sql(of:)))
            let keys =
                try (scansTable ? [] : [linked.sourceID]) + relation.orderings.map(sql(of:)) + linked.order
            return (
                "SELECT \(columns(linked.sourceID)) FROM \(linked.from)",
                filter + " ORDER BY " + keys.joined(separator: ", ")
            )
        }
    }

    /// A subquery over the objects that `relation` leads to from the present row.
    func select(_ columns: String, linkedBy relation: _RelationPath) throws -> String {
        let source = try source(at: relation.source)
        let linked = try linked(by: layout.traversal(named: relation.end, from: source.stored), to: relation.className)
        let subquery = try withFrame(relation.scopes, linked.destination) {
            let filter = Self.whereClause(
                "\(linked.sourceID) = \(source.rowID)", linked.filter, try relation.condition.map(sql(of:)))
            return ("SELECT \(columns) FROM \(linked.from)", filter)
        }
        guard depth > Self.deepestNesting else { return subquery }
        let name = quoted("relata:subquery \(hoisted.count)")
        hoisted.append("\(name) AS (\(subquery))")
        return "SELECT * FROM \(name)"
    }

    /// A SELECT that refers to no outer one, with the subqueries that were hoisted out of it.
    private func statement(_ scopes: [Scope], _ source: Source, _ build: () throws -> (String, String)) throws -> String
    {
        let sql = try withFrame(scopes, source, build)
        defer { hoisted = [] }
        return hoisted.isEmpty ? sql : "WITH \(hoisted.joined(separator: ", ")) \(sql)"
    }

    private func linked(by traversal: Traversal, to className: String?) throws -> Linked {
        let destination = newSource(try className.map(layout.storedClass) ?? traversal.destination)
        var from = "\(destination.stored.quotedTable) \(destination.alias)"
        var links = destination.alias
        if !traversal.endsInOwnTable {
            links += "l"
            from =
                "\(traversal.relation.table) \(links) JOIN \(from) "
                + "ON \(destination.rowID) = \(links).\(traversal.destinationColumn)"
        }
        return Linked(
            from: from, destination: destination, sourceID: "\(links).\(traversal.sourceColumn)",
            order: [traversal.position, traversal.destinationColumn].compactMap { $0.map { "\(links).\($0)" } },
            filter: destination.stored === traversal.destination
                ? nil : destination.stored.filter("+\(destination.alias)."))
    }

    private func rows(of selection: Selection) throws -> (from: String, source: Source, link: String?, order: [String])
    {
        guard let origin = selection.origin else {
            let source = newSource(try layout.storedClass(named: selection.className))
            // Without statistics, SQLite would take a class for as rare as one value of any other index. With a hint for
            // several classes, it would use no index.
            let isOneClass = source.stored.concreteClasses.count == 1
            let filter = source.stored.filter(source.alias + ".").map { isOneClass ? "likelihood(\($0), 0.05)" : $0 }
            return ("\(source.stored.quotedTable) \(source.alias)", source, filter, [source.rowID])
        }
        let linked = try linked(by: layout.traversal(from: origin), to: selection.className)
        let link =
            "\(linked.sourceID) = \(parameter(.integer(origin.rowID)))" + (linked.filter.map { " AND " + $0 } ?? "")
        return (linked.from, linked.destination, link, linked.order)
    }

    /// Puts the joins that `build` turns out to need between the two halves that it returns.
    private func withFrame(_ scopes: [Scope], _ source: Source, _ build: () throws -> (String, String)) throws -> String
    {
        let (outer, frame) = (frames, Frame(source))
        for scope in scopes { frames[ObjectIdentifier(scope)] = frame }
        depth += 1
        defer { (frames, depth) = (outer, depth - 1) }
        let (head, tail) = try build()
        return head + frame.joins + tail
    }

    private static func whereClause(_ conditions: String?...) -> String {
        let present = conditions.compactMap { $0 }
        return present.isEmpty ? "" : " WHERE " + present.joined(separator: " AND ")
    }

    // MARK: Parameters and columns

    func parameter(_ datum: _Datum) -> String {
        parameter(for: .value(datum))
    }

    /// What goes between the brackets of `IN`.
    func list(_ data: [_Datum]) -> String {
        guard data.count > Self.longestSpelledList else { return data.map(parameter).joined(separator: ", ") }
        return BoundList.select(list: parameter(for: .list(data)), count: parameter(.integer(Int64(data.count))))
    }

    private func parameter(for argument: Argument) -> String {
        arguments.append(argument)
        return "?\(arguments.count)"
    }

    func column(of property: String, at path: _FieldPath) throws -> String {
        let source = try source(at: path)
        return "\(source.alias).\(quoted(try layout.column(of: property, in: source.stored)))"
    }

    func className(at path: _FieldPath) throws -> String {
        try source(at: path).stored.name
    }

    func classKey(at path: _FieldPath) throws -> String {
        try source(at: path).stored.key
    }

    func test(at path: _FieldPath, isOfClass key: String) throws -> String {
        try StoredClass.test("+\(source(at: path).alias).", isAmong: layout.storedClass(named: key).concreteClasses)
    }

    private func source(at path: _FieldPath) throws -> Source {
        guard let frame = frames[ObjectIdentifier(path.scope)], var source = frame.sources[[]] else {
            throw StoreError(.misuse, "a field was used outside the query whose closure it came from")
        }
        for (index, step) in path.steps.enumerated() {
            let steps = Array(path.steps[...index])
            if let joined = frame.sources[steps] {
                source = joined
                continue
            }
            let (next, link) = try follow(step, from: source)
            frame.joins += " LEFT JOIN \(next.stored.quotedTable) \(next.alias) ON \(link)"
            frame.sources[steps] = next
            source = next
        }
        return source
    }

    /// The table to join, and the condition of the join.
    private func follow(_ step: _FieldPath.Step, from source: Source) throws -> (Source, String) {
        switch step {
        case .cast(let key):
            let next = newSource(try layout.storedClass(named: key))
            let test = StoredClass.test("+\(next.alias).", isAmong: next.stored.concreteClasses)
            return (next, "\(next.rowID) = \(source.rowID) AND \(test)")
        case .end(let name):
            let traversal = try layout.traversal(named: name, from: source.stored)
            let next = newSource(traversal.destination)
            let key = traversal.relation.targetColumn
            return (
                next,
                traversal.isForward
                    ? "\(next.rowID) = \(source.alias).\(key)" : "\(next.alias).\(key) = \(source.rowID)"
            )
        }
    }

    private func newSource(_ stored: StoredClass) -> Source {
        aliasCount += 1
        return Source(stored: stored, alias: aliasCount == 1 ? ModelPlan.firstAlias : "t\(aliasCount)")
    }
}

extension Layout {
    /// The relation that `origin` names, whose object must have been inserted.
    func traversal(from origin: _Origin) throws -> Traversal {
        guard origin.rowID != 0 else { throw StoreError.unsaved(origin.className) }
        return try traversal(named: origin.end, from: storedClass(named: origin.className))
    }
}

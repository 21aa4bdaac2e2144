/// The SQL that follows to-manys, and that loads relations.
extension SelectBuilder {
    /// The tables that lead along a relation to its destinations.
    struct Linked {
        var destination: Source
        /// The link table under its alias, unless the destination's own table holds the links.
        var links: (table: String, condition: String)?
        /// The identity of the object that the relation starts from.
        var sourceID: String
        /// The relation's own order.
        var order: [String]
        /// Leaves out the destinations of other classes than the one asked for.
        var filter: String?

        var from: String { links.map { "\($0) JOIN \(destination.table) ON \($1)" } ?? destination.table }
    }

    func linked(by traversal: Traversal, to className: String?) throws -> Linked {
        let destination = newSource(try className.map(layout.storedClass) ?? traversal.destination)
        let alias = destination.alias + (traversal.endsInOwnTable ? "" : "l")
        return Linked(
            destination: destination,
            links: traversal.endsInOwnTable
                ? nil
                : (
                    "\(traversal.relation.table) \(alias)",
                    "\(destination.rowID) = \(alias).\(traversal.destinationColumn)"
                ),
            sourceID: "\(alias).\(traversal.sourceColumn)",
            order: [traversal.position, traversal.destinationColumn].compactMap { $0.map { "\(alias).\($0)" } },
            filter: destination.stored === traversal.destination
                ? nil : destination.stored.filter("+\(destination.alias)."))
    }

    // MARK: Subqueries

    /// A subquery over the objects that `relation` leads to from the present row.
    func select(linkedBy relation: _RelationPath, columns: (Source) throws -> String) throws -> String {
        let source = try source(at: relation.source)
        let linked = try linked(by: layout.traversal(named: relation.end, from: source.stored), to: relation.className)
        return try subquery(relation.scopes, linked.destination) {
            let head = "SELECT \(try columns(linked.destination)) FROM \(linked.from)"
            var tail = try whereClause("\(linked.sourceID) = \(source.rowID)", for: relation, linked)
            if relation.limit != nil {
                tail += try Self.orderClause(relation.orderings.map(sql(of:)) + linked.order)
                tail += try limitClause(Page(limit: relation.limit), on: source.stored.name)
            }
            return (head, tail)
        }
    }

    /// Whether `relation` leads to any object from the present row.
    func exists(_ relation: _RelationPath) throws -> String {
        let source = try source(at: relation.source)
        let traversal = try layout.traversal(named: relation.end, from: source.stored)
        guard try namesFewTargets(relation, in: traversal.destination) else {
            return try "EXISTS (\(select(linkedBy: relation) { _ in "1" }))"
        }
        // This form lets SQLite start from those targets, where EXISTS would visit every source.
        let linked = try linked(by: traversal, to: relation.className)
        let sources = try subquery(relation.scopes, linked.destination) {
            ("SELECT \(linked.sourceID) FROM \(linked.from)", try whereClause(nil, for: relation, linked))
        }
        return "\(source.rowID) IN (\(sources))"
    }

    /// Whether the relation's whole condition gives the values of a property by which an index finds a few objects.
    private func namesFewTargets(_ relation: _RelationPath, in stored: StoredClass) throws -> Bool {
        guard case .predicate(let predicate) = relation.condition?.node else { return false }
        switch predicate {
        case .compare(.property(let name, let path), .equal, .constant), .isIn(.property(let name, let path), _):
            guard path.steps.isEmpty, relation.scopes.contains(where: { $0 === path.scope }) else { return false }
            let stored = try relation.className.map(layout.storedClass) ?? stored
            guard name != StoredClass.rowID else { return true }
            guard let attribute = stored.attribute(named: name), !attribute.type.hasFewValues else { return false }
            return stored.lineage.contains {
                ($0.uniqueKeys + $0.indexes).contains { $0.first == attribute.storedName }
            }
        default:
            return false
        }
    }

    private func whereClause(_ link: String?, for relation: _RelationPath, _ linked: Linked) throws -> String {
        Self.whereClause([link, linked.filter, try relation.condition.map(sql(of:))])
    }

    // MARK: Eager loading

    /// The objects that `relation` leads to from any object of `selection`.
    ///
    /// - Parameter columns: Is given the expression for the identity of each one's source.
    func select(
        linkedBy relation: _RelationPath, along traversal: Traversal, fromEachOf selection: Selection,
        columns: (String) -> String
    ) throws -> String {
        let linked = try linked(by: traversal, to: relation.className)
        let isAmongSources = try membership(in: selection)
        // The relation's closures can use the fields of its source.
        let source = newSource(try layout.storedClass(named: selection.className))
        let sourceFrame = Frame(source)
        return try seeing(sourceFrame, through: [selection.scope]) {
            try statement(relation.scopes, linked.destination) {
                let keys = try relation.orderings.map(sql(of:)) + linked.order
                let head = "SELECT \(columns(linked.sourceID)) FROM "
                guard relation.limit == nil else {
                    // One short walk of an index for each source, where a window function would rank every target.
                    let few = try "\(linked.destination.rowID) IN (\(select(linkedBy: relation) { $0.rowID }))"
                    let links = linked.links.map {
                        " CROSS JOIN \($0) ON \($1) AND \(linked.sourceID) = \(source.rowID)"
                    }
                    return (
                        head
                            + "\(source.table)\(sourceFrame.joins) CROSS JOIN \(linked.destination.table)\(links ?? "")",
                        Self.whereClause([isAmongSources(source.rowID), few]) + Self.orderClause([source.rowID] + keys)
                    )
                }
                let filter = try whereClause(isAmongSources(linked.sourceID), for: relation, linked)
                let join = " JOIN \(source.table) ON \(source.rowID) = \(linked.sourceID)" + sourceFrame.joins
                // Either order is one that a table or index already has.
                let scansTable = selection.isWholeTable && traversal.endsInOwnTable && traversal.position == nil
                return (
                    head + linked.from + (sourceFrame.isUsed ? join : ""),
                    filter + Self.orderClause((scansTable ? [] : [linked.sourceID]) + keys)
                )
            }
        }
    }

    /// Each object that the keys of `selection` name, once, and then the identities of those that name it.
    func select(_ columns: String, sharedAlong traversal: Traversal, by selection: Selection) throws -> String {
        let destination = newSource(traversal.destination)
        let (key, rowID) = (traversal.destinationColumn, quoted(StoredClass.rowID))
        let keys =
            "SELECT \(key) AS target, group_concat(\(rowID)) AS sources FROM \(traversal.relation.table)"
            + Self.whereClause([try membership(in: selection)(rowID)]) + " GROUP BY 1"
        return
            "SELECT \(columns), k.sources FROM (\(keys)) k CROSS JOIN \(destination.table) ON \(destination.rowID) = k.target"
    }

    /// Gives the test of whether an identity is among those of `selection`, if there can be others.
    func membership(in selection: Selection) throws -> (String) -> String? {
        // Repeating the query binds nothing for each row, and sees the same snapshot.
        let rowIDs = selection.isWholeTable ? nil : try select(selection, isOrdered: false) { $0.rowID }
        return { rowID in rowIDs.map { "\(rowID) IN (\($0))" } }
    }
}

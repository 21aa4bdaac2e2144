/// The SQL of projections, groups and aggregates.
extension SelectBuilder {
    /// The groups whose SELECT is being written.
    struct OpenGroup {
        var selection: Selection
        var keys: [_Column]
        /// That of their SELECT, where SQL's aggregates stand for them. Nil inside one of those.
        var depth: Int?
    }

    /// The parts of a projection's SELECT that do not depend on whether it is distinct.
    private struct Clauses {
        var filter: String
        var sortKeys: [String]
        /// Of the objects or groups.
        var page: Page
    }

    func select(_ projection: Projection) throws -> String {
        let (selection, className) = (projection.selection, projection.selection.className)
        let rows = try projection.grouping == nil ? rows(of: selection) : rowsToGroup(selection)
        var enclosing: (head: String, tail: String) = ("", "")
        let sql = try statement([selection.scope], rows.source) {
            openGroup = projection.grouping.map { OpenGroup(selection: selection, keys: $0.keys, depth: depth) }
            let clauses = try clauses(of: projection, rows)
            let values = try projection.columns.flatMap(columns)
            let head = "SELECT \(values.isEmpty ? "1" : values.joined(separator: ", ")) FROM \(rows.from)"
            guard projection.isDistinct, !values.isEmpty else {
                let limit = try limitClause(clauses.page.followed(by: projection.page), on: className)
                return (head, clauses.filter + Self.orderClause(clauses.sortKeys) + limit)
            }
            let compared = try projection.columns.map { try self.sql(of: $0.compared) }
            let limit = try limitClause(projection.page, on: className)
            if let keys = try sortKeys(ofDistinct: projection, compared, rows) {
                return (head, clauses.filter + Self.groupClause(compared) + Self.orderClause(keys) + limit)
            }
            // Beside `min`, SQLite takes the other columns from the row that won: the first of those that are equal.
            let names = (values + compared).indices.map { "c\($0)" }
            enclosing = (
                "SELECT \(names.prefix(values.count).joined(separator: ", ")) FROM (",
                ")" + Self.groupClause(Array(names.suffix(compared.count))) + " ORDER BY min(place)" + limit
            )
            let named = zip(values + compared, names).map { "\($0) AS \($1)" }.joined(separator: ", ")
            let page = try clauses.page.isWhole ? "" : " ORDER BY place" + limitClause(clauses.page, on: className)
            return (
                "SELECT \(named), row_number() OVER (\(Self.orderClause(clauses.sortKeys))) AS place FROM \(rows.from)",
                clauses.filter + page
            )
        }
        return enclosing.head + sql + enclosing.tail
    }

    private func clauses(of projection: Projection, _ rows: Rows) throws -> Clauses {
        let selection = projection.selection
        let filter = try whereClause(of: selection, rows)
        guard let grouping = projection.grouping else {
            return try Clauses(filter: filter, sortKeys: sortKeys(of: selection, rows), page: selection.page)
        }
        guard !grouping.keys.isEmpty else {
            throw StoreError(.misuse, "a group needs a key", className: selection.className)
        }
        return try Clauses(
            filter: filter + Self.groupClause(grouping.keys.map { try sql(of: $0.compared) })
                + (grouping.condition.map { try " HAVING " + sql(of: $0) } ?? ""),
            sortKeys: grouping.orderings.map(sql(of:)) + grouping.keys.map { try sql(of: $0.ordered) },
            page: grouping.page)
    }

    /// A page of objects is taken before they are grouped.
    private func rowsToGroup(_ selection: Selection) throws -> Rows {
        var rows = try rows(of: selection)
        if !selection.page.isWhole { rows.conditions.append(try membership(in: selection)(rows.source.rowID)) }
        return rows
    }

    /// The order of distinct rows, if it can be had without numbering every object, so that an index serves it.
    private func sortKeys(ofDistinct projection: Projection, _ compared: [String], _ rows: Rows) throws -> [String]? {
        let selection = projection.selection
        guard projection.grouping == nil, selection.page.isWhole, rows.order == [rows.source.rowID],
            projection.columns.allSatisfy(\.compared.isProperty), selection.orderings.allSatisfy(\.key.isProperty)
        else { return nil }
        let keys = Set(try selection.orderings.map { try sql(of: $0.key) })
        guard keys.isSubset(of: compared) else { return nil }
        return try selection.orderings.map(sql(of:)) + (keys == Set(compared) ? [] : ["min(\(rows.source.rowID))"])
    }

    private func columns(of column: _Column) throws -> [String] {
        switch column.content {
        case .value(let value):
            return [try sql(of: value)]
        case .object(let type, let path):
            let source = try source(at: path)
            return try [source.rowID] + connection.plan(for: type).columns.map { "\(source.alias).\($0)" }
        }
    }

    private static func groupClause(_ keys: [String]) -> String {
        " GROUP BY " + keys.joined(separator: ", ")
    }

    // MARK: Aggregates

    func sql(of function: Aggregate, _ value: Expression?, over relation: _RelationPath) throws -> String {
        guard relation.isGroup else {
            let subquery = try select(linkedBy: relation) { target in
                try function.sql(of: value.map { try sql(of: $0, aggregatedOver: relation, target) })
            }
            return "(\(subquery))"
        }
        guard let group = openGroup, group.selection.scope === relation.source.scope else { throw Self.strayField }
        guard group.depth != depth else { return try sql(of: function, value, overPresentMembers: relation) }
        // SQL has no aggregate inside another or inside a subquery, so this one finds the members again.
        let outerKeys = try group.keys.map { try sql(of: $0.compared) }
        var rows = try rowsToGroup(group.selection)
        let subquery = try subquery([group.selection.scope], rows.source) {
            rows.conditions += try zip(group.keys, outerKeys).map { try "\(sql(of: $0.compared)) IS \($1)" }
            let column = try sql(of: function, value, overPresentMembers: relation)
            return ("SELECT \(column) FROM \(rows.from)", try whereClause(of: group.selection, rows))
        }
        return "(\(subquery))"
    }

    private func sql(of function: Aggregate, _ value: Expression?, overPresentMembers relation: _RelationPath) throws
        -> String
    {
        let outerDepth = openGroup?.depth.take()
        defer { openGroup?.depth = outerDepth }
        let (rows, member) = (try frame(of: relation.source.scope), try source(at: relation.source))
        let narrower = try relation.className.map {
            Source(stored: try layout.storedClass(named: $0), alias: member.alias)
        }
        let frame = narrower.map(Frame.init) ?? rows
        defer { if frame !== rows { rows.joins += frame.joins } }
        return try seeing(frame, through: relation.scopes) {
            let tests = [narrower?.stored.filter("+\(member.alias)."), try relation.condition.map(sql(of:))].compactMap
            { $0 }
            return try function.sql(
                of: value.map { try sql(of: $0, aggregatedOver: relation, member) },
                where: tests.isEmpty ? nil : tests.joined(separator: " AND "))
        }
    }

    /// SQL takes an aggregate for one of an outer SELECT if it names only that one's columns, so this names the member.
    private func sql(of value: Expression, aggregatedOver relation: _RelationPath, _ member: Source) throws -> String {
        if case .property(_, let path) = value, relation.scopes.contains(where: { $0 === path.scope }) {
            return try sql(of: value)
        }
        return try "CASE WHEN \(member.rowID) = \(member.rowID) THEN \(sql(of: value)) END"
    }
}

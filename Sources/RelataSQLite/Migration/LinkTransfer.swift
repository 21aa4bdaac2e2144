/// Which links of the old tables one relation of the new layout gets, and whether they fit it.
struct LinkTransfer {
    let relation: StoredRelation
    /// The old relations, each in the direction that leads from the new one's owner to its target.
    let sources: [Traversal]
    private let change: LayoutChange
    /// What goes after FROM to read an old table.
    private let rows: (String) -> String

    init(_ relation: StoredRelation, in change: LayoutChange, rows: @escaping (String) -> String) {
        (self.relation, self.change, self.rows) = (relation, change, rows)
        sources = change.sources(of: relation)
    }

    /// The one old relation, if all its links go on.
    var plainSource: Traversal? {
        sources.count == 1 && conditions(on: sources[0], owner: "", target: "").isEmpty ? sources[0] : nil
    }

    /// Whether the old layout already made sure that each owner has a link.
    var linksEveryOwner: Bool {
        guard let source = plainSource, source.end?.cardinality == .required else { return false }
        return source.source.concreteClasses.count == change.earlierClasses(in: relation.owner).count
    }

    /// Selects the links as `owner`, `target`, and `targetOrder` and `ownerOrder`, which sort those.
    var linksSQL: String {
        let selects = sources.map { source in
            let (owner, target) = ("link." + source.sourceColumn, "link." + source.destinationColumn)
            let conditions =
                ["link.\(source.relation.targetColumn) IS NOT NULL"]
                + conditions(on: source, owner: owner, target: target)
            return "SELECT \(owner) AS owner, \(target) AS target, link.\(source.order) AS targetOrder, "
                + "link.\(source.reversed.order) AS ownerOrder FROM \(rows(source.relation.tableName)) link "
                + "WHERE " + conditions.joined(separator: " AND ")
        }
        return selects.joined(separator: " UNION ALL ")
    }

    /// For a key, the value for the owner's old row, `old`.
    ///
    /// - Parameter column: Which column of an old relation to take.
    func keyValue(_ column: (Traversal) -> String) -> String {
        let rowID = "old." + quoted(StoredClass.rowID)
        let values = sources.map { source in
            if source.isForward && source.relation.isKey {
                let tests = conditions(on: source, owner: rowID, target: "old." + source.destinationColumn)
                let value = "old." + column(source)
                return tests.isEmpty ? value : "CASE WHEN \(tests.joined(separator: " AND ")) THEN \(value) END"
            }
            let tests =
                ["link.\(source.sourceColumn) = \(rowID)"]
                + conditions(on: source, owner: rowID, target: "link." + source.destinationColumn)
            return
                "(SELECT link.\(column(source)) FROM \(rows(source.relation.tableName)) link WHERE \(tests.joined(separator: " AND ")))"
        }
        return values.count > 1 ? "coalesce(\(values.joined(separator: ", ")))" : values.first ?? "NULL"
    }

    /// Refuses to narrow a relation past what is linked, where copying would lose links.
    func check(on connection: Connection) throws {
        func refuse(ifAny sql: String, _ problem: (Int64) -> String) throws {
            guard let rowID = try connection.integers(sql + " LIMIT 1").first else { return }
            throw StoreError(
                .migrationFailed, problem(rowID), className: relation.owner.name, properties: [relation.end.name])
        }
        for (now, column) in [(relation.forward, "owner"), (relation.backward, "target")] {
            let olds = sources.map { now.isForward ? $0 : $0.reversed }
            for then in olds {
                guard let sql = strandedSQL(then, as: now) else { continue }
                try refuse(ifAny: sql) {
                    "\(then.source.name) \($0) is linked in '\(now.reversed.name)', and is no \(now.source.name)"
                }
            }
            guard now.isToOne, olds.count > 1 || olds.first?.isToOne == false else { continue }
            try refuse(ifAny: "SELECT \(column) FROM (\(linksSQL)) GROUP BY 1 HAVING count(*) > 1") {
                "\(now.source.name) \($0) has several links, and '\(now.name)' now allows one"
            }
        }
        let owners = change.earlierClasses(in: relation.owner)
        guard relation.isRequired, !linksEveryOwner, let root = owners.first?.root else { return }
        let linked = sources.isEmpty ? "" : "SELECT owner FROM (\(linksSQL))"
        try refuse(
            ifAny:
                "\(objects(of: owners.compactMap(\.ownClass), in: root)) AND \(quoted(StoredClass.rowID)) NOT IN (\(linked))"
        ) {
            "\(relation.owner.name) \($0) has no link, and '\(relation.forward.name)' is now required"
        }
    }

    /// Selects the linked objects whose class the side no longer takes. An end that has moved gives those links up.
    private func strandedSQL(_ then: Traversal, as now: Traversal) -> String? {
        let stranded = then.source.concreteClasses.filter { change.later($0) != nil && !isIn(now.source, $0) }
        guard !stranded.isEmpty, then.end == nil || now.end == nil else { return nil }
        let (near, far) = ("link." + then.sourceColumn, "link." + then.destinationColumn)
        let tests =
            ["\(far) IS NOT NULL", "\(near) IN (\(objects(of: stranded, in: then.source)))"]
            + (condition(on: far, of: then.destination, toBeIn: now.destination).map { [$0] } ?? [])
        return "SELECT \(near) FROM \(rows(then.relation.tableName)) link WHERE " + tests.joined(separator: " AND ")
    }

    private func conditions(on source: Traversal, owner: String, target: String) -> [String] {
        [
            condition(on: owner, of: source.source, toBeIn: relation.owner),
            condition(on: target, of: source.destination, toBeIn: relation.target),
        ]
        .compactMap { $0 }
    }

    /// Nil if every object of the old class `before` is one of `after`.
    private func condition(on rowID: String, of before: StoredClass, toBeIn after: StoredClass) -> String? {
        let kept = before.concreteClasses.filter { isIn(after, $0) }
        return kept.count == before.concreteClasses.count ? nil : "+\(rowID) IN (\(objects(of: kept, in: before)))"
    }

    private func isIn(_ after: StoredClass, _ concrete: StoredClass.Concrete) -> Bool {
        after.concreteClasses.contains { $0.id == concrete.id }
    }

    private func objects(of classes: [StoredClass.Concrete], in stored: StoredClass) -> String {
        "SELECT \(quoted(StoredClass.rowID)) FROM \(rows(stored.table)) WHERE " + stored.test("", isAmong: classes)
    }
}

extension Traversal {
    /// The column that orders the destinations. A relation that is not ordered comes oldest first.
    var order: String { position ?? destinationColumn }
}

/// The part of a migration in which the schema's steps run, between the old layout and the new.
struct StepStage {
    /// What the tables are while the steps run.
    let layout: Layout
    private let change: LayoutChange
    private let connection: Connection

    /// Nil if no step lies between the two layouts.
    init?(_ change: LayoutChange, on connection: Connection) {
        guard change.hasSteps else { return nil }
        (layout, self.change, self.connection) = (change.stepLayout, change, connection)
    }

    /// Call it while the tables are still the old ones.
    func prepare() throws {
        for (table, keys) in change.tablesLosingRows {
            let copy = Scaffold.oldName(of: table)
            try connection.run("CREATE TEMP TABLE \(copy) AS SELECT * FROM main.\(quoted(table))")
            for key in keys {
                try connection.run("CREATE INDEX temp.\(quoted("relata:old \(table) \(key)")) ON \(copy) (\(key))")
            }
        }
        let defaulted = layout.scaffold?.defaulted ?? []
        try connection.addFunction(Scaffold.defaultFunction, arity: 1, isForTables: true) { [change] arguments in
            let place = try Int._decode(arguments[0])
            guard defaulted.indices.contains(place) else { return .null }
            return try change.value(of: defaulted[place], from: nil, holding: .null)
        }
    }

    /// Call it once the tables are those of ``layout``.
    func run(_ code: MigrationCode) throws {
        for name in layout.steps { try code.run(step: name, on: connection) }
        for stored in change.new.classes {
            for attribute in stored.attributes {
                guard let filling = attribute.filling else { continue }
                try check(
                    filling, of: attribute.name, in: stored, column: attribute.storedName,
                    isRequired: !attribute.type.isOptional)
            }
        }
        for relation in change.new.relations {
            guard let filling = relation.end.filling else { continue }
            try check(
                filling, of: relation.end.name, in: relation.owner, column: relation.storedName,
                isRequired: relation.isRequired)
        }
        for (table, _) in change.tablesLosingRows {
            try connection.run("DROP TABLE IF EXISTS temp.\(Scaffold.oldName(of: table))")
        }
    }

    private func check(_ filling: Filling, of name: String, in stored: StoredClass, column: String, isRequired: Bool)
        throws
    {
        func refuse(where condition: String, because reason: String) throws {
            let sql =
                "SELECT \(quoted(StoredClass.rowID)) FROM \(stored.quotedTable) "
                + "WHERE \(quoted(column)) IS NULL AND \(condition) LIMIT 1"
            guard let rowID = try connection.integers(sql).first else { return }
            throw StoreError(
                .migrationFailed,
                "the step '\(filling.step)' left '\(stored.name).\(name)' nil in \(stored.root.name) \(rowID), \(reason)",
                className: stored.name, properties: [name])
        }
        if isRequired { try refuse(where: stored.filter() ?? "1", because: "and it is required") }
        let olds =
            change.old.classes.flatMap(\.attributes).map { (id: $0.id, column: $0.storedName) }
            + change.old.relations.map { (id: $0.end.id, column: $0.storedName) }
        for old in olds where filling.replaces.contains(old.id) {
            try refuse(
                where: Scaffold.oldName(of: old.column) + " IS NOT NULL",
                because: "which had a value; to allow that, list it under 'dropped'")
        }
    }
}

/// Takes a database from one layout to the next. The caller holds the transaction, with foreign keys off.
struct Migration {
    /// Where a foreign key may have been broken. Checking one takes time for each row.
    private final class KeyDoubts {
        /// Nil for anywhere.
        var tables: Set<String>? = []
    }

    private let change: LayoutChange
    private let connection: Connection
    private let doubts: KeyDoubts

    static func run(through route: [Layout], code: MigrationCode, steps: [MigrationStep], on connection: Connection)
        throws
    {
        let steps = steps.filter { $0.version > route[0].version }
        // Otherwise renaming a table rewrites, or trips over, the references to it.
        try connection.run("PRAGMA legacy_alter_table = ON")
        let search = try SearchTransfer(through: route, hasOwnSteps: !steps.isEmpty, on: connection)
        let knownFaults = try OwnObjectFaults(among: route[0].tables, on: connection)
        let doubts = KeyDoubts()
        for pass in MigrationPass.all(through: route, with: steps) {
            let migration = Migration(change: pass.change, connection: connection, doubts: doubts)
            try failing(toReach: migration.change.new) { try migration.run(code, steps: pass.steps) }
            if migration.change.hasSteps || !pass.steps.isEmpty { doubts.tables = nil }
        }
        try connection.run("PRAGMA legacy_alter_table = OFF")
        try failing(toReach: connection.layout) {
            // Only now, since a later step may mend what an earlier version broke.
            let faults = try OwnObjectFaults(among: connection.layout.tables, on: connection)
            if let (object, reason) = faults.first(notIn: knownFaults) {
                throw OwnObject.refusal(of: object, reason, isAfterSteps: true)
            }
            for table in doubts.tables?.sorted() ?? [nil] as [String?] {
                try checkForeignKeys(of: table, on: connection)
            }
            try code.checkConstraints(after: route[0].version, on: connection)
        }
        try search.finish()
    }

    /// Says which version a fault in the data kept the file from. Faults of the disk keep their own codes.
    private static func failing(toReach layout: Layout, _ body: () throws -> Void) throws {
        do {
            try body()
        } catch let error as StoreError where error.blamesTheData {
            throw StoreError(
                .migrationFailed, "cannot migrate to version \(layout.version), so nothing was changed: \(error)",
                className: error.className, properties: error.propertyNames, sqliteCode: error.sqliteCode)
        }
    }

    /// - Parameters:
    ///   - table: Nil for every table.
    ///   - connection: Inside the transaction.
    static func checkForeignKeys(of table: String? = nil, on connection: Connection) throws {
        let sql = #"SELECT "table", parent FROM pragma_foreign_key_check\#(table == nil ? "" : "(?1)") LIMIT 1"#
        let broken: [String] = try connection.rows(sql, table.map { [.text($0)] } ?? []) {
            let (table, parent): (String, String) = try (
                $0.value(at: 0, subject: "a table"), $0.value(at: 1, subject: "a table")
            )
            return "a row of \(table) refers to a row of \(parent) that is not there"
        }
        if let message = broken.first { throw StoreError(.migrationFailed, message) }
    }

    private func run(_ code: MigrationCode, steps: [MigrationStep]) throws {
        try perform(steps, at: .before)
        let waiting =
            try StepStage(change, on: connection).map { try reshape(through: $0, running: code) }
            ?? reshape(enforcing: change.keptUniqueKeys)
        try perform(steps, at: .after)
        for index in waiting {
            do {
                try connection.run(index.sql)
            } catch let error as StoreError where error.code == .uniqueViolation {
                guard let pair = try Duplicates(under: index, of: change.new, on: connection) else { throw error }
                throw StoreError(
                    .migrationFailed,
                    "\(pair.stored.name) \(pair.first) and \(pair.second) have the same "
                        + "\(pair.properties.joined(separator: " and ")), which must now be unique",
                    className: pair.stored.name, properties: pair.properties)
            }
        }
    }

    private func reshape(through stage: StepStage, running code: MigrationCode) throws -> [TableDefinition.Index] {
        var keys = change.keptUniqueKeys
        // A table that starts empty can keep its keys from the start, for `INSERT OR IGNORE` to go by.
        for root in change.new.roots where change.earlierRoot(of: root) == nil {
            keys[root.table] = TableDefinition(root, in: change.new).indexes.map { Set($0.columns) }
        }
        try OldTables.requireRoom(for: change, on: connection)
        try stage.prepare()
        let waiting = try Migration(
            change: LayoutChange(from: change.old, to: stage.layout), connection: connection, doubts: doubts
        )
        .reshape(enforcing: keys)
        try stage.run(code)
        return try Migration(
            change: LayoutChange(from: stage.layout, to: change.new), connection: connection, doubts: doubts
        )
        .reshape(enforcing: keys, lacking: waiting)
    }

    /// Gives the tables their new form, and returns the unique indexes that are yet to be created.
    ///
    /// - Parameters:
    ///   - keys: For each table, the columns of the unique keys that need not wait.
    ///   - absent: Indexes of the old layout that are not there.
    private func reshape(enforcing keys: [String: [Set<String>]], lacking absent: [TableDefinition.Index] = []) throws
        -> [TableDefinition.Index]
    {
        try change.old.classes.forEach(checkIsEmptyIfAbstract)
        for relation in change.new.relations {
            try LinkTransfer(relation, in: change, rows: quoted).check(on: connection)
        }

        let names = try OwnObjectNames(change, on: connection)
        let oldTables = try OldTables(change, on: connection)
        let transfers = TableTransfers(change, rows: oldTables.rows)
        try transfers.addConvertFunction(to: connection)
        let replacement = try TableReplacement(of: oldTables, by: transfers, on: connection)
        try replacement.run()
        let additions = replacement.additions
        let keptCount = transfers.all.count(where: \.keepsEveryRow)
        // Rows keep their identities, so where none has gone, only the keys in a new table can be wrong.
        if keptCount < change.old.tables.count { doubts.tables = nil }
        doubts.tables?.formUnion(transfers.all.map(\.definition.name).filter { additions[$0] == nil })
        try names.requireSameMeanings()

        var missingIndexes: [TableDefinition.Index] = []
        for transfer in transfers.all {
            let present = additions[transfer.definition.name] != nil ? transfer.predecessor?.indexes ?? [] : []
            for index in present where !transfer.definition.indexes.contains(index) {
                try connection.run("DROP INDEX IF EXISTS \(quoted(index.name))")
            }
            missingIndexes += transfer.definition.indexes.filter { !present.contains($0) || absent.contains($0) }
        }
        return try missingIndexes.filter { try !createIfItNeedNotWait($0, keys: keys) }
    }

    /// A unique key waits for the steps if it is new, or if replacing values has broken it.
    private func createIfItNeedNotWait(_ index: TableDefinition.Index, keys kept: [String: [Set<String>]]) throws
        -> Bool
    {
        guard !index.isUnique || kept[index.table, default: []].contains(Set(index.columns)) else { return false }
        do {
            try connection.run(index.sql)
            return true
        } catch let error as StoreError where error.code == .uniqueViolation {
            return false
        }
    }

    private func perform(_ steps: [MigrationStep], at moment: MigrationStep.Moment) throws {
        for step in steps where step.moment == moment { try lend(Migrator(connection), to: step.body) }
    }

    private func checkIsEmptyIfAbstract(_ before: StoredClass) throws {
        guard let own = before.ownClass, change.keeps(own), change.later(own) == nil else { return }
        let sql =
            "SELECT \(quoted(StoredClass.rowID)) FROM \(before.quotedTable) WHERE \(before.test("", isAmong: [own])) LIMIT 1"
        guard let rowID = try connection.integers(sql).first else { return }
        throw StoreError(
            .migrationFailed, "\(before.name) \(rowID) is an object of a class that is now abstract",
            className: before.name)
    }
}

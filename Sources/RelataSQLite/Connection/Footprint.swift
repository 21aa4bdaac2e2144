import CRelataSQLite

/// The columns that a statement touches, as SQLite's authorizer reports them.
///
/// It can grow when the statement runs, since SQLite prepares a statement again after a trigger or view has changed.
final class Footprint {
    var reads = Region()
    /// With those of triggers and foreign key actions.
    @exclusivity(unchecked) var writes = Region()
    /// In the runtime's own statements, this is the table that they name.
    var firstWrite: String?
    var insertsByTriggers: Set<String> = []
    var controlsTransaction = false
    /// Whether it can change anything but rows: a table's columns, a view, a pragma.
    var changesStructure = false
    /// The ``Connection/changeEpoch`` in which its writes were last noted as changed, and whether all of them were.
    @exclusivity(unchecked) var noted: (epoch: Int, isAll: Bool)?
}

extension Connection {
    func recordFootprints() {
        sqlite3_set_authorizer(
            handle,
            { context, action, subject, column, _, trigger in
                guard let subject else { return SQLITE_OK }
                // Some reads are reported as the statement spells the table, and SQL ignores case.
                Connection.at(context)?.record(
                    action, on: String(cString: subject).lowercased(),
                    column: column.map { String(cString: $0).lowercased() } ?? "", isInTrigger: trigger != nil)
                return SQLITE_OK
            }, Unmanaged.passUnretained(self).toOpaque())
    }

    private func record(_ action: Int32, on table: String, column: String, isInTrigger: Bool) {
        switch action {
        case SQLITE_READ:
            footprint.reads.add(column: column, of: table)
            readTables?.add(column: column, of: table)
        case SQLITE_INSERT, SQLITE_UPDATE, SQLITE_DELETE:
            // A trigger's UPDATE OR REPLACE can delete rows, and a new identity is another row.
            if action == SQLITE_UPDATE, !isInTrigger, column != "rowid" {
                footprint.writes.add(column: column, of: table)
            } else {
                footprint.writes.add(wholeTable: table)
            }
            footprint.firstWrite = footprint.firstWrite ?? table
            footprint.noted = nil
            if isInTrigger, action == SQLITE_INSERT { footprint.insertsByTriggers.insert(table) }
        case SQLITE_TRANSACTION, SQLITE_SAVEPOINT:
            footprint.controlsTransaction = true
        default:
            footprint.changesStructure = true
        }
    }

    /// How many rows the last statement changed, with those that its triggers and foreign keys did.
    var totalChangeCount: Int { Int(sqlite3_total_changes(handle) &- earlierChangeCount) }

    /// Notes what the runtime's last statement has written, and returns how many rows it changed itself.
    @discardableResult
    func noteChanges() -> Int {
        let count = Int(sqlite3_changes(handle))
        let reachesFurther = totalChangeCount != count
        guard count > 0 || reachesFurther else { return count }
        if let noted = footprint.noted, noted.epoch == changeEpoch, noted.isAll || !reachesFurther { return count }
        footprint.noted = (changeEpoch, reachesFurther)
        if changedTables.isEmpty, reachesFurther || footprint.writes.tables.count == 1 {
            // Most transactions change one table, and need no set of their own.
            changedTables = footprint.writes
            return count
        }
        for (table, columns) in footprint.writes.tables where reachesFurther || table == footprint.firstWrite {
            changedTables.add(columns, of: table)
        }
        return count
    }

    /// The result of `body`, and the columns whose changes can alter it.
    func trackingReads<Result>(_ body: () throws -> Result) throws -> (Result, Region) {
        readTables = Region()
        defer { (readTables, rawReads) = (nil, []) }
        let result = try body()
        var region = readTables ?? Region()
        // Queries read other tables only for a search, whose index follows from the text that it reads too.
        if rawReads.isEmpty { region.tables = region.tables.filter { knownColumns[$0.key] != nil } }
        // A column of the user's own may be generated from others. A count reads a column with no name.
        for (table, columns) in region.tables
        where knownColumns[table]?.isSuperset(of: columns.names.subtracting([""])) != true {
            region.add(wholeTable: table)
        }
        return (result, try hidesItsSources(Set(region.tables.keys)) || joinsByName(rawReads) ? .all : region)
    }

    /// SQLite reports no read of the columns that `USING` or `NATURAL` compares, and so can leave a table out.
    private func joinsByName(_ statements: [String]) throws -> Bool {
        guard !statements.isEmpty else { return false }
        let views: [String] = try withoutTracing {
            try rows("SELECT sql FROM sqlite_master WHERE type = 'view'") { try $0.value(at: 0, subject: "a view") }
        }
        return (statements + views).contains { $0.count(ofWord: "using") + $0.count(ofWord: "natural") > 0 }
    }

    /// A virtual table reads and writes others through statements of its own, and SQLite's tables change unreported.
    private func hidesItsSources(_ tables: Set<String>) throws -> Bool {
        let others = tables.filter { knownColumns[$0] == nil }
        guard !others.isEmpty else { return false }
        let virtual: [String] = try withoutTracing {
            try rows("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage = 0") {
                try $0.value(at: 0, subject: "a table's name")
            }
        }
        let prefixes = ["sqlite_", "pragma_"] + virtual.map { $0.lowercased() + "_" }
        return others.contains { table in prefixes.contains { (table + "_").hasPrefix($0) } }
    }
}

import CRelataSQLite

/// The tables that a statement touches, as SQLite's authorizer reports them.
///
/// It can grow when the statement runs, since SQLite prepares a statement again after a trigger or view has changed.
final class Footprint {
    var reads: Set<String> = []
    /// With those of triggers and foreign key actions.
    var writes: Set<String> = []
    /// In the runtime's own statements, this is the table that they name.
    var firstWrite: String?
    var insertsByTriggers: Set<String> = []
    var controlsTransaction = false
    /// Whether it can change anything but rows: a table's columns, a view, a pragma.
    var changesStructure = false
    /// The ``Connection/changeEpoch`` in which ``firstWrite`` was last noted as changed.
    var notedEpoch = -1
}

/// Some tables by their names in lower case, or all of them.
struct TableSet {
    static let all: TableSet = TableSet(isAll: true)

    var names: Set<String> = []
    var isAll = false

    var isEmpty: Bool { names.isEmpty && !isAll }

    mutating func formUnion(_ other: TableSet) {
        names.formUnion(other.names)
        isAll = isAll || other.isAll
    }

    func overlaps(_ other: TableSet) -> Bool {
        (isAll && !other.isEmpty) || (other.isAll && !isEmpty) || !names.isDisjoint(with: other.names)
    }
}

extension Connection {
    func recordFootprints() {
        sqlite3_set_authorizer(
            handle,
            { context, action, subject, _, _, trigger in
                guard let context, let subject else { return SQLITE_OK }
                // Some reads are reported as the statement spells the table, and SQL ignores case.
                Unmanaged<Connection>.fromOpaque(context).takeUnretainedValue()
                    .record(action, on: String(cString: subject).lowercased(), isInTrigger: trigger != nil)
                return SQLITE_OK
            }, Unmanaged.passUnretained(self).toOpaque())
    }

    private func record(_ action: Int32, on table: String, isInTrigger: Bool) {
        switch action {
        case SQLITE_READ:
            footprint.reads.insert(table)
            readTables?.insert(table)
        case SQLITE_INSERT, SQLITE_UPDATE, SQLITE_DELETE:
            footprint.writes.insert(table)
            footprint.firstWrite = footprint.firstWrite ?? table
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
        if totalChangeCount != count {
            changedTables.names.formUnion(footprint.writes)
        } else if count > 0, footprint.notedEpoch != changeEpoch, let table = footprint.firstWrite {
            footprint.notedEpoch = changeEpoch
            changedTables.names.insert(table)
        }
        return count
    }

    /// The result of `body`, and the tables whose changes can alter it.
    func trackingReads<Result>(_ body: () throws -> Result) throws -> (Result, TableSet) {
        readTables = []
        defer { (readTables, rawReads) = (nil, []) }
        let result = try body()
        let names = readTables ?? []
        return (result, try hidesItsSources(names) || joinsByName(rawReads) ? .all : TableSet(names: names))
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
        let others = tables.subtracting(layout.lowercasedTableNames)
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

import CRelataSQLite

/// Runs the SQL that users write.
extension Connection {
    /// Gives the result of one statement that only reads to `body`, to step through.
    func query<Result>(_ sql: SQL, _ body: (Statement) throws -> Result) throws -> Result {
        let (text, arguments) = try sql.compiled()
        let statement = try start(text, arguments)
        defer { finish(statement) }
        try requireUsable(statement, argumentCount: arguments.count)
        guard sqlite3_stmt_readonly(statement.handle) != 0 else {
            throw StoreError(.misuse, "fetch takes SQL that only reads; use execute for: \(text)")
        }
        if statement.footprint.changesStructure { findings = Findings() }
        if readTables != nil { rawReads.append(text) }
        return try body(statement)
    }

    /// Runs each statement of `sql`, and returns how many rows they changed themselves.
    func execute(_ sql: SQL) throws -> Int {
        var (rest, arguments) = try sql.compiled()
        var changeCount = 0
        try inSavepoint {
            while case (let statement?, let tail) = try prepareFirst(in: rest) {
                let count = min(Int(sqlite3_bind_parameter_count(statement.handle)), arguments.count)
                try requireUsable(statement, argumentCount: count)
                try statement.bind(arguments.prefix(count))
                arguments.removeFirst(count)
                changeCount += try complete(raw: statement)
                rest = tail
            }
            guard arguments.isEmpty else { throw Self.parameterMismatch }
        }
        return changeCount
    }

    private func complete(raw statement: Statement) throws -> Int {
        if statement.footprint.changesStructure { findings = Findings() }
        announce(statement)
        while try step(statement) {}
        if statement.footprint.changesStructure, sqlite3_stmt_readonly(statement.handle) == 0 { changedTables = .all }
        guard totalChangeCount > 0 else { return 0 }
        changedTables.formUnion(statement.footprint.writes)
        // UPDATE OR REPLACE deletes rows unreported.
        if statement.sql.count(ofWord: "replace") > 0 {
            for table in statement.footprint.writes.tables.keys { changedTables.add(wholeTable: table) }
        }
        return Int(sqlite3_changes(handle))
    }

    private func requireUsable(_ statement: Statement, argumentCount: Int) throws {
        guard !statement.footprint.controlsTransaction else {
            throw StoreError(.misuse, "the store begins and ends transactions itself, and refuses: \(statement.sql)")
        }
        guard sqlite3_bind_parameter_count(statement.handle) == argumentCount else { throw Self.parameterMismatch }
    }

    static let parameterMismatch: StoreError = StoreError(
        .misuse, #"the SQL and its values do not match; write each value as \(value), with no quotes and no '?'"#)
}

import CRelataSQLite

/// The statements around every block.
final class TransactionControls {
    let beginRead = KeptStatement("BEGIN")
    let beginWrite = KeptStatement("BEGIN IMMEDIATE")
    let commit = KeptStatement("COMMIT")
    let savepoint = KeptStatement("SAVEPOINT relata")
    let release = KeptStatement("RELEASE relata")
    let schemaVersion = KeptStatement("PRAGMA schema_version")
    let userVersion = KeptStatement("PRAGMA user_version")
}

extension Connection {
    /// Runs `body` on one snapshot of the database.
    func inReadTransaction<Result>(_ body: () throws -> Result) throws -> Result {
        try inTransaction(controls.beginRead, body)
    }

    /// Runs `body` with the write lock taken up front, where SQLite waits for it; a lock taken later fails at once.
    func inWriteTransaction<Result>(_ body: () throws -> Result) throws -> Result {
        try inTransaction(controls.beginWrite) {
            isWriting = true
            defer { isWriting = false }
            resetChangedTables(to: Region())
            do {
                try retireRolledBackIdentities()
                return try body()
            } catch {
                hasRolledBackInserts = true
                throw error
            }
        }
    }

    private func inTransaction<Result>(_ begin: KeptStatement, _ body: () throws -> Result) throws -> Result {
        defer {
            isInTransaction = false
            abortingError = nil
        }
        do {
            try run(begin)
            isInTransaction = true
            let result = try body()
            if let abortingError { throw abortingError }
            guard isInterrupted?() != true else { throw StoreError.suspended }
            // SQLite could report an interruption of a commit that it has made.
            try interruptibly(when: false) { _ = try run(controls.commit) }
            return result
        } catch {
            findings = Findings()
            // The caller needs the first error, and a failed rollback is completed by the next open.
            if sqlite3_get_autocommit(handle) == 0 { try? interruptibly(when: false) { try run("ROLLBACK") } }
            throw error
        }
    }

    /// Undoes all of `body` if it throws, and leaves the transaction open.
    @usableFromInline
    func inSavepoint<Result>(_ body: () throws -> Result) throws -> Result {
        let changedBefore = changedTables
        try run(controls.savepoint)
        do {
            let result = try body()
            if let abortingError { throw abortingError }
            try run(controls.release)
            return result
        } catch {
            if abortingError == nil { undoSavepoint(changedBefore: changedBefore) }
            throw error
        }
    }

    /// For work that only a fault of the file can stop, which then ends the whole transaction.
    ///
    /// It spares the savepoint, for which SQLite would copy every page that `body` changes.
    func withoutUndoing(_ body: () throws -> Void) throws {
        do {
            try body()
        } catch {
            abortingError = abortingError ?? error
            throw error
        }
    }

    /// Runs `body` to see what happens, and undoes all of it.
    func tentatively<Result>(_ body: () throws -> Result) throws -> Result {
        try inSavepoint {
            let result = try body()
            try run("ROLLBACK TO relata")
            return result
        }
    }

    private func undoSavepoint(changedBefore: Region) {
        do {
            try run("ROLLBACK TO relata")
            try run(controls.release)
            resetChangedTables(to: changedBefore)
            findings = Findings()
            hasRolledBackInserts = true
            try retireRolledBackIdentities()
        } catch {
            // Half an operation must not be committed.
            abortingError = abortingError ?? StoreError(.sqlite, "an operation could not be undone: \(error)")
        }
    }

    private func resetChangedTables(to tables: Region) {
        changedTables = tables
        changeEpoch += 1
    }

    /// A rollback takes AUTOINCREMENT back too, while the caller may still hold a value with the lost identity.
    private func retireRolledBackIdentities() throws {
        guard hasRolledBackInserts else { return }
        for plan in plans.values where plan.latestID > 0 {
            try raiseSequence(of: plan.stored.table, to: plan.latestID)
        }
        hasRolledBackInserts = false
    }

    /// Makes the table's next identity greater than `rowID`.
    func raiseSequence(of table: String, to rowID: Int64) throws {
        let arguments: [Argument] = [.text(table), .id(rowID)]
        try run("DELETE FROM sqlite_sequence WHERE name = ?1 AND seq < ?2", arguments)
        try run(
            "INSERT INTO sqlite_sequence SELECT ?1, ?2 WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = ?1)",
            arguments)
    }
}

import CRelataSQLite

extension Connection {
    /// `SQLITE_CONSTRAINT_UNIQUE` and `SQLITE_CONSTRAINT_FOREIGNKEY`, macros that Swift does not import.
    static let uniqueFailure: Int32 = SQLITE_CONSTRAINT | 8 << 8
    static let foreignKeyFailure: Int32 = SQLITE_CONSTRAINT | 3 << 8

    /// The error for a call that has just returned `status`.
    func failure(_ status: Int32) -> StoreError {
        let message = String(cString: sqlite3_errmsg(handle))
        let error =
            switch status {
            case Self.uniqueFailure: uniqueViolation(message)
            case SQLITE_INTERRUPT: StoreError.suspended
            case SQLITE_BUSY where isInterrupted?() == true: StoreError.suspended
            default: StoreError(Self.code(for: status), located(message, status), sqliteCode: status)
            }
        // A trigger that raises FAIL keeps what its statement has done so far.
        if isWriting, footprint.writes.tables.count > 1 { changedTables.formUnion(footprint.writes) }
        if isInTransaction, sqlite3_get_autocommit(handle) != 0, abortingError == nil {
            abortingError = StoreError(
                error.code, "SQLite rolled the whole transaction back: \(error)", sqliteCode: status)
        }
        return error
    }

    /// The same for a step, in which a function of the user's may have thrown.
    @usableFromInline
    func stepFailure(_ status: Int32) -> any Error {
        let error = failure(status)
        return functionError.take() ?? error
    }

    static func failure(_ status: Int32, opening path: String) -> StoreError {
        let isIOError = code(for: status) == .ioError
        let reason =
            isIOError
            ? String(cString: sqlite3_errstr(status)) : "check that its folder exists and that it is a file you may use"
        return StoreError(isIOError ? .ioError : .cannotOpen, "cannot open '\(path)': \(reason)", sqliteCode: status)
    }

    private static func code(for status: Int32) -> StoreError.Code {
        switch status & 0xFF {
        case SQLITE_FULL: .diskFull
        case SQLITE_CORRUPT, SQLITE_NOTADB: .corruptFile
        case SQLITE_READONLY: .readOnly
        case SQLITE_BUSY: .busy
        case SQLITE_CANTOPEN: .cannotOpen
        // Apple's data protection gives either while the device is locked.
        case SQLITE_IOERR, SQLITE_AUTH: .ioError
        case SQLITE_TOOBIG: .unstorableValue
        default: .sqlite
        }
    }

    private func located(_ message: String, _ status: Int32) -> String {
        let concernsFile = ![.sqlite, .unstorableValue].contains(Self.code(for: status))
        return concernsFile && !path.isEmpty ? "\(message): \(path)" : message
    }

    /// SQLite names the clashing key only in its message.
    private func uniqueViolation(_ message: String) -> StoreError {
        for stored in layout.classes {
            let exclusiveKeys = layout.keys(of: stored).filter { $0.isExclusive && $0.owner === stored }.map {
                [$0.storedName]
            }
            for key in stored.uniqueKeys + exclusiveKeys {
                let columns = key.map { "\(stored.table).\($0)" }.joined(separator: ", ")
                guard message.hasSuffix(": " + columns) else { continue }
                let properties = key.map { layout.property(storedAs: $0, in: stored) }
                return StoreError(
                    .uniqueViolation, "another \(stored.name) has the same \(properties.joined(separator: " and "))",
                    className: stored.name, properties: properties, sqliteCode: Self.uniqueFailure)
            }
        }
        return StoreError(.uniqueViolation, message, sqliteCode: Self.uniqueFailure)
    }
}

extension StoreError {
    /// Whether the SQL or the data is at fault, so that trying again would fail again.
    var blamesTheData: Bool {
        guard code == .sqlite, let sqliteCode else { return code == .uniqueViolation || code == .migrationFailed }
        return [SQLITE_ERROR, SQLITE_CONSTRAINT, SQLITE_MISMATCH].contains(sqliteCode & 0xFF)
    }
}

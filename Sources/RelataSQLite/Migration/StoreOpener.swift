/// Opens the writing connection, and brings its file to the current version or leaves it untouched.
struct StoreOpener: Sendable {
    private enum Plan {
        case upToDate
        /// Up to date, but cases have been renamed. The record of that is what shows a later swap of the new names.
        case record
        case create
        case erase
        /// The file's own layout, and then each one to take it through.
        case migrate([Layout])
        /// In place of whatever the file holds.
        case bringIn(Importer)
    }

    let current: Layout
    private let layouts: [String]
    private let code: MigrationCode
    private let options: StoreOptions

    init(layouts: [String], code: MigrationCode, options: StoreOptions) throws {
        self.current = try LayoutParser.parse(layouts.last ?? "", from: "the generated store")
        self.layouts = layouts
        self.code = code
        self.options = options
        if let step = options.migrationSteps.first(where: { $0.version < 2 || $0.version > current.version }) {
            throw StoreError(
                .misuse,
                "a migration step names version \(step.version), to which nothing migrates: "
                    + "the schema is at version \(current.version)")
        }
    }

    func open(_ path: String) throws -> Connection {
        let connection = try Connection.open(
            path, as: options.isReadOnly ? .readOnly : .readWrite, layout: current, options: options)
        switch try connection.inReadTransaction({ try plan(for: connection) }) {
        case .upToDate: break
        case .record where connection.isReadOnly: break
        case let plan where connection.isReadOnly: throw readOnlyRefusal(of: plan, at: connection.path)
        case .record, .create, .erase, .migrate, .bringIn: try bringUpToDate(connection)
        }
        try connection.run("PRAGMA foreign_keys = ON")
        if !connection.isReadOnly, !connection.path.isEmpty {
            try connection.useWriteAheadLog(waiting: .milliseconds(options.busyMilliseconds))
            // Searches are right without it, and the next commit tries again.
            _ = try? connection.catchUpOnSearchIfFree()
        }
        return connection
    }

    private func readOnlyRefusal(of plan: Plan, at path: String) -> StoreError {
        let state =
            switch plan {
            case .migrate(let route) where route[0].version < current.version:
                "has version \(route[0].version) of the schema and must be migrated to version \(current.version)"
            case .create: "is empty and needs its tables"
            case .bringIn: "has yet to have its import"
            default: "was written with another draft of the schema and must be brought up to date"
            }
        let remedy =
            options.isReadOnly ? "open it once without StoreOptions.isReadOnly" : "open a copy that may be written"
        return StoreError(.readOnly, "'\(path)' \(state), but it is read-only; \(remedy)")
    }

    private func bringUpToDate(_ connection: Connection) throws {
        // With foreign keys on, dropping a table that is being rebuilt would unlink or delete what refers to it.
        // SQLite ignores this pragma inside a transaction.
        try connection.run("PRAGMA foreign_keys = OFF")
        try connection.inWriteTransaction {
            // Another process may have done the work while this one waited for the lock.
            switch try plan(for: connection) {
            case .upToDate:
                return
            case .record:
                break
            case .erase:
                try FileRecord.dropEverything(on: connection)
                try createTables(on: connection)
            case .create:
                try createTables(on: connection)
            case .migrate(let route):
                try Migration.run(through: route, code: code, steps: options.migrationSteps, on: connection)
            case .bringIn(let importer):
                try FileRecord.dropEverything(on: connection)
                try importer.run(through: route(from: 1), code: code, steps: options.migrationSteps, on: connection)
            }
            try connection.catchUpOnSearch()
            try FileRecord.write(current, on: connection)
        }
    }

    private func createTables(on connection: Connection) throws {
        for table in current.tables {
            try connection.run(table.createSQL(named: table.name))
            for index in table.indexes { try connection.run(index.sql) }
        }
        for index in current.searchIndexes {
            try index.createTables(on: connection)
            try index.createTriggers(on: connection)
        }
        guard let onCreate = options.onCreate else { return }
        try lend(NewDatabase(connection), to: onCreate)
        do {
            try Migration.checkForeignKeys(on: connection)
        } catch let error as StoreError where error.code == .migrationFailed {
            throw StoreError(.notFound, "after StoreOptions.onCreate, \(error)")
        }
    }

    private func route(from version: Int) throws -> [Layout] {
        try layouts[(version - 1)...].map { try LayoutParser.parse($0, from: "the generated store") }
    }

    private func plan(for connection: Connection) throws -> Plan {
        let plan = try planWithoutImport(for: connection)
        guard let importer = options.importer else { return plan }
        let isKept = if case .erase = plan { false } else { true }
        return try importer.isDue(on: connection, isKept: isKept) ? .bringIn(importer) : plan
    }

    private func planWithoutImport(for connection: Connection) throws -> Plan {
        guard let json = try FileRecord.read(on: connection) else { return .create }
        if json == current.json { return .upToDate }
        let file = "'\(connection.path)'"
        let recorded = try LayoutParser.parse(json, from: file)
        let foreign = StoreError(
            .foreignFile, "\(file) belongs to the schema \(recorded.schemaName), not to \(current.schemaName)")
        let isNamedAlike = recorded.schemaName == current.schemaName
        guard recorded.version >= 1, recorded.version <= layouts.count else {
            guard isNamedAlike else { throw foreign }
            throw StoreError(
                .newerVersion,
                "\(file) has version \(recorded.version) of the schema, and this program knows \(current.version) at most"
            )
        }
        let route = try route(from: recorded.version)
        if let obstacle = LayoutChange(from: recorded, to: route[0]).obstacleToAdding {
            guard isNamedAlike else { throw foreign }
            if options.erasesOutdatedDraft { return .erase }
            throw StoreError(
                .schemaMismatch,
                "\(file) was written with another draft of version \(recorded.version) of the schema: \(obstacle). "
                    + "To keep its data, restore that draft, run 'relata lock', and make the change again; "
                    + "to start afresh, set StoreOptions.erasesOutdatedDraft")
        }
        guard current.storesTheSame(as: recorded) else { return .migrate([recorded] + route) }
        let isRenamed = recorded.enums.contains { !$1.named.isEmpty && $1.named != current.enums[$0]?.named }
        return isRenamed ? .record : .upToDate
    }
}

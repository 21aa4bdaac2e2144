/// The connections and observers of one store. For generated code alone.
public final class _Engine: Sendable {
    private let writer: ConnectionPool
    private let readers: ConnectionPool
    /// The threads that are inside a block. One that asked for a second would wait for itself.
    private let busyThreads = Locked<[ThreadID]>([])
    let observers: ObserverList = ObserverList()
    private let suspension = Suspension()
    /// Nil for a database in memory, which nobody else can write.
    private let watcher: FileWatcher?

    /// - Parameter path: Nil for a database in memory.
    init(path: String?, layouts: [String], code: MigrationCode = MigrationCode(), options: StoreOptions) throws {
        let opener = try StoreOpener(layouts: layouts, code: code, options: options)
        let layout = opener.current
        writer = ConnectionPool(capacity: 1) { try opener.open(path ?? ":memory:") }
        // Readers open later, when the working directory may be another.
        let absolutePath = try writer.withConnection { connection in
            _ = try connection.noticeOtherCommits()
            return connection.path
        }
        readers =
            path == nil
            ? writer
            : ConnectionPool(capacity: min(max(options.maximumReaders, 1), 64)) {
                try Connection.reader(of: absolutePath, layout: layout, options: options)
            }
        watcher = path == nil ? nil : FileWatcher(writer: writer, observers: observers, suspension: suspension)
    }

    deinit {
        closeConnections()
    }

    @inlinable
    func read<Result>(_ body: (Connection) throws -> Result) throws -> Result {
        try keeping { keep in try runRead { keep(try body($0)) } }
    }

    @usableFromInline
    func runRead(_ body: (Connection) throws -> Void) throws {
        try asOutermostBlock { try readers.withConnection { try Self.read(on: $0, body) } }
    }

    func readInBackground<Result: Sendable>(
        _ body: @escaping @Sendable (Connection) throws -> Result
    ) async throws -> Result {
        let keeper = Keeper()
        return try await readers.withConnectionInBackground { connection in
            try self.asOutermostBlock { try Self.read(on: connection) { try keeper.keep(body($0)) } }
        }
    }

    @inlinable
    func write<Result>(_ body: (Connection) throws -> Result) throws -> Result {
        try keeping { keep in try runWrite { keep(try body($0)) } }
    }

    @usableFromInline
    func runWrite(_ body: (Connection) throws -> Void) throws {
        try asOutermostBlock { try writer.withConnection { try commit(on: $0, body) } }
    }

    func writeInBackground<Result: Sendable>(
        _ body: @escaping @Sendable (Connection) throws -> Result
    ) async throws -> Result {
        let keeper = Keeper()
        return try await writer.withConnectionInBackground { connection in
            try self.asOutermostBlock { try self.commit(on: connection) { try keeper.keep(body($0)) } }
        }
    }

    /// Does what a ``Keeper`` does, on the stack.
    @inlinable
    func keeping<Result>(_ run: ((Result) -> Void) throws -> Void) throws -> Result {
        var result: Result?
        try run { result = $0 }
        guard let result = result.take() else { preconditionFailure("a block either runs or throws") }
        return result
    }

    func backup(to path: String) throws {
        try asOutermostBlock { try readers.withConnection { try backUp($0, to: path) } }
    }

    func backupInBackground(to path: String) async throws {
        try await readers.withConnectionInBackground { connection in
            try self.asOutermostBlock { try self.backUp(connection, to: path) }
        }
    }

    func compact() throws {
        try asOutermostBlock { try writer.withConnection(vacuum) }
    }

    func compactInBackground() async throws {
        try await writer.withConnectionInBackground { connection in
            try self.asOutermostBlock { try self.vacuum(connection) }
        }
    }

    func add(_ observer: Observer) {
        observers.add(observer)
        watcher?.start()
    }

    func suspend() throws {
        try asOutermostBlock {
            suspension.isOn = true
            writer.waitForBorrowers()
        }
    }

    func resume() {
        suspension.isOn = false
        watcher?.start()
        // A read may have failed meanwhile, as on a locked device.
        observers.report(.all)
    }

    func close() throws {
        try asOutermostBlock(closeConnections)
    }

    private func closeConnections() {
        observers.close()
        // The writer goes last, since it folds the write-ahead log back into the file.
        readers.close()
        writer.close()
    }

    private static func read<Result>(on connection: Connection, _ body: (Connection) throws -> Result) throws -> Result
    {
        try connection.inReadTransaction {
            try connection.requireOwnVersion()
            let result = try body(connection)
            try connection.requireUndisturbed()
            return result
        }
    }

    private func commit<Result>(on connection: Connection, _ body: (Connection) throws -> Result) throws -> Result {
        let result = try suspension.run(on: connection) {
            // The watcher cannot look while this waits for the lock, nor while it holds it.
            try watcher?.look(through: connection)
            return try connection.inWriteTransaction {
                let wasLast = connection.wasLastToCommit
                if !wasLast { try connection.requireOwnVersion() }
                connection.isObserved = !observers.isEmpty
                if connection.isObserved { try watcher?.look(through: connection) }
                let result = try body(connection)
                if connection.abortingError == nil { try connection.catchUpOnSearch(onlyOwnChanges: wasLast) }
                return result
            }
        }
        connection.committedDataVersion = connection.dataVersion
        observers.report(connection.changedTables)
        watcher?.noteCommit()
        return result
    }

    private func backUp(_ connection: Connection, to path: String) throws {
        try suspension.run(on: connection) { try Backup(to: path).write(from: connection) }
    }

    private func vacuum(_ connection: Connection) throws {
        try suspension.run(on: connection) {
            try connection.run("VACUUM")
            try connection.run("PRAGMA wal_checkpoint(TRUNCATE)")
        }
    }

    private func asOutermostBlock<Result>(_ body: () throws -> Result) throws -> Result {
        let thread = ThreadID.current
        try busyThreads.withLock { threads in
            guard !threads.contains(thread) else {
                throw StoreError(.misuse, "the store was used inside one of its own blocks; use that block's 'db'")
            }
            threads.append(thread)
        }
        defer { busyThreads.withLock { $0.removeAll { $0 == thread } } }
        return try body()
    }
}

/// Holds a block's result until the connection has been given back. Were the commit to fail, the result's `deinit`
/// would otherwise run where it cannot use the store. Only the block's thread touches it.
private final class Keeper: @unchecked Sendable {
    private var holder: (() -> Void)?

    func keep<Result>(_ result: Result) -> Result {
        holder = { withExtendedLifetime(result) {} }
        return result
    }
}

import CRelataSQLite

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

// A file in WAL mode has two others beside it, `-wal` and `-shm`, which a reader needs and cannot always create.
extension Connection {
    /// The size to which the log is cut back. With any limit, closing also empties it.
    private static let logSizeLimit = 8 << 20
    /// A log that no reader holds up stays below this, as SQLite starts it again after 1,000 pages.
    private static let usualLogSize: UInt64 = 5 << 20

    /// Opens the file. If that is read-only and SQLite has no place for its log, it is read without one.
    static func open(_ path: String, as access: Access, layout: Layout, options: StoreOptions) throws -> Connection {
        let connection = try Connection(path: path, access: access, layout: layout, options: options)
        guard connection.isReadOnly else { return connection }
        do {
            _ = try connection.fileStamp()
            return connection
        } catch let error as StoreError where [.cannotOpen, .readOnly].contains(error.code) && connection.standsAlone {
            return try Connection(path: connection.path, access: .immutable, layout: layout, options: options)
        }
    }

    static func reader(of path: String, layout: Layout, options: StoreOptions) throws -> Connection {
        let connection = try open(path, as: .readOnly, layout: layout, options: options)
        connection.isSingleUse = connection.access == .immutable
        return connection
    }

    /// Refuses what was read without locks if a writer came along meanwhile.
    func requireUndisturbed() throws {
        guard access == .immutable, !standsAlone else { return }
        throw StoreError(.busy, "another process opened '\(path)' for writing while it was being read; read it again")
    }

    /// Whether another connection has committed since the last call. It is true the first time.
    func noticeOtherCommits() throws -> Bool {
        // One without locks sees no change, so once there is a writer, the pool must open another.
        if access == .immutable, !standsAlone { isSingleUse = true }
        let version = try withoutTracing { try integers("PRAGMA data_version").first }
        defer { seenDataVersion = version }
        return version != seenDataVersion || isSingleUse
    }

    /// Empties a log that has grown while readers kept it from starting again. It throws `busy` while one still does.
    func trimLog() throws {
        guard !isReadOnly, sizeOfFile(at: path + "-wal") ?? 0 > Self.usualLogSize else { return }
        try withoutWaiting { try check(sqlite3_wal_checkpoint_v2(handle, nil, SQLITE_CHECKPOINT_TRUNCATE, nil, nil)) }
    }

    /// Whether the file holds everything by itself, and nobody has it open for writing.
    private var standsAlone: Bool {
        let log = sizeOfFile(at: path + "-wal")
        return sizeOfFile(at: path + "-journal") == nil
            && (log == nil || (log == 0 && sizeOfFile(at: path + "-shm") == nil))
    }

    func useWriteAheadLog(waiting timeout: Duration) throws {
        // When two processes switch at once, SQLite fails one of them instead of making it wait.
        let deadline = ContinuousClock.now + timeout
        while true {
            do {
                try run("PRAGMA journal_mode = WAL")
                break
            } catch let error as StoreError where error.code == .busy && ContinuousClock.now < deadline {
                sqlite3_sleep(5)
            }
        }
        try run("PRAGMA synchronous = NORMAL")
        // Apple's SQLite opens no WAL file read-only unless the log is there. A read creates it, and this keeps it.
        _ = try fileStamp()
        var persists: Int32 = 1
        sqlite3_file_control(handle, "main", SQLITE_FCNTL_PERSIST_WAL, &persists)
        try run("PRAGMA journal_size_limit = \(Self.logSizeLimit)")
    }
}

/// Nil if nothing is there. It opens nothing, since closing a file would drop this process's locks on it.
func sizeOfFile(at path: String) -> UInt64? {
    guard let size = (try? FileManager.default.attributesOfItem(atPath: path))?[.size] else { return nil }
    return size as? UInt64 ?? (size as? UInt).map(UInt64.init)
}

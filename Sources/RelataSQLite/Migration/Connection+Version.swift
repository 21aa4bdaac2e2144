import CRelataSQLite

extension Connection {
    /// Two numbers in the file's header, of which every migration changes at least one.
    struct FileStamp: Equatable {
        var schema: Int64?
        var version: Int64?
    }

    func fileStamp() throws -> FileStamp {
        try withoutTracing {
            try FileStamp(schema: run(controls.schemaVersion), version: run(controls.userVersion))
        }
    }

    /// A number that moves on with each commit that this connection has made or seen. Asking runs no statement.
    var dataVersion: UInt32? {
        var version: UInt32 = 0
        return sqlite3_file_control(handle, nil, SQLITE_FCNTL_DATA_VERSION, &version) == SQLITE_OK ? version : nil
    }

    /// Whether nobody else has written since this connection's last commit. Call it with the write lock.
    var wasLastToCommit: Bool { committedDataVersion != nil && committedDataVersion == dataVersion }

    /// Refuses a file that another process has migrated since this store opened it. Call it inside the transaction.
    func requireOwnVersion() throws {
        let stamp = try fileStamp()
        guard stamp != checkedStamp else { return }
        findings = Findings()
        let json = try withoutTracing { try FileRecord.read(on: self) }
        if json != layout.json {
            let recorded = try json.map { try LayoutParser.parse($0, from: "'\(path)'") }
            guard let recorded, layout.storesTheSame(as: recorded) else {
                let version = recorded?.version ?? layout.version
                let shape = version == layout.version ? "another draft of version \(version)" : "version \(version)"
                throw StoreError(
                    .newerVersion,
                    "another process has migrated '\(path)' to \(shape) of the schema; restart with the newer program")
            }
        }
        checkedStamp = stamp
    }
}

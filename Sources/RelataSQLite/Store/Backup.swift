#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// Copies a database to a file that appears only when it is whole and on the disk.
struct Backup {
    private let path: String
    private let folder: String
    /// How the name of an unfinished copy begins.
    private let partialPrefix: String

    init(to path: String) {
        let url = URL(fileURLWithPath: path)
        self.path = path
        folder = url.deletingLastPathComponent().path
        // A name has room for 255 bytes.
        let name = url.lastPathComponent
        partialPrefix = "." + (name.utf8.count > 200 ? "relata" : name) + ".partial-"
    }

    func write(from connection: Connection) throws {
        // SQLite would apply a log that another database left behind to this one.
        if let taken = [path, path + "-wal", path + "-journal"].first(where: { sizeOfFile(at: $0) ?? 0 > 0 }) {
            throw failure(.cannotOpen, "'\(taken)' exists already")
        }
        guard FileManager.default.fileExists(atPath: folder) else {
            throw failure(.cannotOpen, "there is no folder '\(folder)'")
        }
        // First, since they may be what fills the disk.
        removeAbandonedCopies()
        let partial = folder + "/" + partialPrefix + UUID().uuidString
        defer { for suffix in ["", "-journal"] { try? FileManager.default.removeItem(atPath: partial + suffix) } }
        do {
            try connection.run("VACUUM INTO ?1", [.text(partial)])
            try connection.requireUndisturbed()
        } catch let error as StoreError {
            throw failure(error.code == .sqlite ? .cannotOpen : error.code, "\(error)", sqliteCode: error.sqliteCode)
        }
        guard flushToDisk(partial) else { throw failure(.ioError, "the copy could not be written to the disk") }
        try publish(partial)
    }

    private func publish(_ partial: String) throws {
        do {
            // An empty file, as a save panel or `mkstemp` leaves, holds nothing to lose.
            if sizeOfFile(at: path) == 0 { try FileManager.default.removeItem(atPath: path) }
            // Unlike a rename, a link never replaces a file. Not every disk has links.
            if !makeHardLink(at: path, to: partial) { try FileManager.default.moveItem(atPath: partial, toPath: path) }
        } catch {
            throw failure(.cannotOpen, "\(error)")
        }
        // If a power cut undoes the link, the backup is absent, which is no lie.
        _ = flushToDisk(folder)
    }

    /// What backups to the same path left when their processes died.
    private func removeAbandonedCopies() {
        let names = (try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []
        for name in names where name.hasPrefix(partialPrefix) {
            try? FileManager.default.removeItem(atPath: folder + "/" + name)
        }
    }

    private func failure(_ code: StoreError.Code, _ reason: String, sqliteCode: Int32? = nil) -> StoreError {
        StoreError(code, "cannot back up to '\(path)': \(reason)", sqliteCode: sqliteCode)
    }
}

/// Another program's database on the disk, which must not change by being read.
///
/// Opening a database folds its log into it. So one that has a log is copied, and any other is opened as immutable.
package final class SourceFile {
    private static let logs = ["-wal", "-journal"]
    private static let signature = Array("SQLite format 3\0".utf8)

    package let path: String
    /// Whether it is in WAL mode and has no log beside it, not even an empty one.
    let lacksLog: Bool
    /// Where the copy is, if there is one.
    private(set) var copy: String?
    private let realPath: String
    private let states: [Files.State?]
    private let scratchFolder: String

    /// - Parameters:
    ///   - path: The database.
    ///   - scratchFolder: Is created for a copy, and removed afterwards. So is what a killed reader has left there.
    package init(_ path: String, scratchFolder: String) throws {
        self.path = path
        self.scratchFolder = scratchFolder
        realPath = Files.resolved(path)
        states = try Self.states(at: realPath)
        guard let size = states[0]?.size else { throw SourceError("there is no file '\(path)'") }
        let header = try Files.read(realPath, count: 100)
        let hasLog = states.dropFirst().contains { $0?.size ?? 0 > 0 }
        try Self.check(header, of: path, size: size, isWhole: !hasLog)
        lacksLog = header[18] == 2 && states[1] == nil
        if lacksLog, try sharedMemoryKnowsOfLog { throw missingLog }
        removeCopy()
        guard hasLog else { return }
        try Files.makePrivateFolder(scratchFolder)
        copy = scratchFolder + "/source"
        for (suffix, state) in zip([""] + Self.logs, states) where state != nil {
            try Files.copy(realPath + suffix, to: scratchFolder + "/source" + suffix)
        }
        try requireUnchanged()
    }

    deinit {
        if copy != nil { removeCopy() }
    }

    package static func isDatabase(_ start: [UInt8]) -> Bool { start.starts(with: signature) }

    var uri: String {
        let escaped = (copy ?? realPath).utf8.map { $0 == 0x2F ? "/" : ($0 < 16 ? "%0" : "%") + String($0, radix: 16) }
        return "file:" + escaped.joined() + (copy == nil ? "?immutable=1" : "")
    }

    var missingLog: SourceError {
        SourceError(
            "'\(path)' keeps its newest rows in '\(path)-wal', which is missing; put the two side by side, "
                + "or if the database really is empty, create that as an empty file")
    }

    /// Refuses what was read while another connection wrote.
    package func requireUnchanged() throws {
        guard try Self.states(at: realPath) != states else { return }
        throw SourceError("'\(path)' changed while it was being read; close whatever has it open, and try again")
    }

    private static func states(at path: String) throws -> [Files.State?] {
        try ([""] + logs).map { try Files.state(of: path + $0) }
    }

    private func removeCopy() {
        for suffix in ["", "-shm"] + Self.logs { Files.remove(scratchFolder + "/source" + suffix) }
        Files.remove(scratchFolder)
    }

    /// The index of a log counts its frames, and how many of them the database has too.
    private var sharedMemoryKnowsOfLog: Bool {
        get throws {
            guard try Files.state(of: realPath + "-shm")?.size ?? 0 >= 100 else { return false }
            let index = try Files.read(realPath + "-shm", count: 100)
            return index.count == 100 && index[16..<20] != index[96..<100]
        }
    }

    private static func check(_ header: [UInt8], of path: String, size: Int, isWhole: Bool) throws {
        guard isDatabase(header) else { throw SourceError("'\(path)' " + describe(header, size: size)) }
        guard header.count == 100 else { throw SourceError("'\(path)' is truncated: it ends within its header") }
        func number(_ range: Range<Int>) -> Int64 { header[range].reduce(0) { $0 << 8 | Int64($1) } }
        let pageSize = number(16..<18) == 1 ? 65_536 : number(16..<18)
        // Old versions of SQLite leave the count of pages stale, which these two numbers tell.
        let expected = number(24..<28) == number(92..<96) ? number(28..<32) * pageSize : 0
        guard !isWhole || Int64(size) >= expected else {
            throw SourceError("'\(path)' is truncated: it has \(size) of its \(expected) bytes")
        }
    }

    /// What a file is that is no database of SQLite 3.
    package static func describe(_ start: [UInt8], size: Int) -> String {
        if size == 0 { return "is empty" }
        if signature.starts(with: start) { return "is truncated: it ends within its header" }
        if start.starts(with: "** This file contains an SQLite 2".utf8) {
            return "is of SQLite 2, which is too old to read; convert it with 'sqlite OLD .dump | sqlite3 NEW'"
        }
        if start.starts(with: "CoreData".utf8) {
            return "is a binary Core Data store; have Core Data migrate it to a SQLite store first"
        }
        if start.starts(with: [0x37, 0x7F, 0x06]) { return "is the log of a database; name the database itself" }
        // Ciphertext has nearly as many different bytes as it has bytes.
        let looksRandom = size.isMultiple(of: 512) && Set(start.prefix(100)).count > 60
        return looksRandom ? "seems to be encrypted, as SQLCipher does; decrypt a copy first" : "is no SQLite database"
    }
}

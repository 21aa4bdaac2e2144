import Foundation
import RelataImport
import RelataSchemaImport
import RelataSources
import TestSupport
import Testing

struct BadSourceTests {
    let bench: Workbench

    init() throws {
        bench = try Workbench()
    }

    private func refusal(of path: String) -> String {
        #expect(throws: SourceError.self) { try bench.schema(of: path) }?.description ?? ""
    }

    private func write(_ bytes: some Sequence<UInt8>) throws {
        try Data(bytes).write(to: URL(fileURLWithPath: bench.source))
    }

    @Test func aFileThatIsNoWholeDatabaseSaysWhatItIs() async throws {
        try await bench.execute(Workbench.text(of: "shop.sql"))
        let whole = Array(try #require(bench.sourceFiles["old.sqlite"]))
        var random = SeededGenerator(seed: 10)
        let cases: [([UInt8], String)] = [
            (Array(whole.prefix(9)), "is truncated"), (Array(whole.prefix(60)), "is truncated"),
            (whole.dropLast(4_096), "is truncated"),
            (whole.prefix(100) + whole.dropFirst(100).map { _ in 0xFF }, "is damaged"),
            ((0..<4_096).map { _ in random.next() as UInt8 }, "seems to be encrypted"),
            (Array("plain words".utf8), "is no SQLite database"),
            (Array("** This file contains an SQLite 2.1 database **".utf8), "too old"),
            (Array("CoreData\0\0".utf8), "binary Core Data store"),
        ]
        for (bytes, cause) in cases {
            try write(bytes)
            #expect(refusal(of: bench.source).contains(cause))
            bench.expectRefusal(of: .sqlite(path: bench.source), by: "classes: {Note: {}}", saying: cause)
        }
    }

    @Test(arguments: [["-wal"], ["-wal", "-shm"]])
    func aMissingLogIsNoticed(removed: [String]) async throws {
        let parts = try Workbench.text(of: "notes-store.sql").components(separatedBy: ";\n")
        let shape = parts.filter { !$0.hasPrefix("INSERT") }.joined(separator: ";")
        try await bench.execute(
            shape + "; PRAGMA journal_mode = WAL;" + parts.filter { $0.hasPrefix("INSERT") }.joined(separator: ";"))
        for suffix in removed { try FileManager.default.removeItem(atPath: bench.source + suffix) }
        #expect(refusal(of: bench.source).contains("old.sqlite-wal', which is missing"))
        bench.expectRefusal(
            of: .coreData(path: bench.source), by: "classes: {Note: {}}", saying: "old.sqlite-wal', which is missing")
    }

    @Test func aStoreNeedsAWholeModelOfModestSize() async throws {
        try await bench.makeNotesStore(isCached: false)
        #expect(refusal(of: bench.source).contains("import its .xcdatamodel"))
        try await bench.execute("CREATE TABLE Z_MODELCACHE (Z_CONTENT BLOB); INSERT INTO Z_MODELCACHE VALUES (x'0B49')")
        #expect(refusal(of: bench.source).contains("does not inflate"))
        let script =
            "import sqlite3, sys, zlib; db = sqlite3.connect(sys.argv[1]); "
            + "db.execute('UPDATE Z_MODELCACHE SET Z_CONTENT = ?', [zlib.compress(bytes(70 << 20), 1)[2:-4]]); db.commit()"
        try await bench.python("-c", script, bench.source)
        #expect(refusal(of: bench.source).contains("larger than 64 MB"))
    }

    @Test(arguments: [
        (["M.xcdatamodel/elements": ""], "before Xcode 4"),
        (
            ["M.xcdatamodeld/1.xcdatamodel/contents": "", "M.xcdatamodeld/2.xcdatamodel/contents": ""],
            "which of its versions"
        ),
        (["M.xcdatamodel/contents": "<model><entity name='A'"], "truncated"),
        (
            ["M.xcdatamodel/contents": "<!DOCTYPE model [<!ENTITY a 'aa'>]><model><entity name='&a;'/></model>"],
            "declares an XML entity"
        ),
        (["M.xcdatamodel/contents": String(repeating: "<model>", count: 100)], "64 levels"),
        (["M.xcdatamodel/contents": "<model><entity name='A' parentEntity='A'/></model>"], "form a ring"),
        (["M.xml": "<database/>"], "XML store"), (["M.json": "{\"a\": 1}"], "GET /schemas"),
        (["M.json": "{\"a\": "], "truncated"),
        (["M.db": ""], "is empty"),
    ])
    func aModelThatCannotBeReadSaysWhy(files: [String: String], cause: String) throws {
        for (name, text) in files { try bench.folder.write(text, to: name) }
        let top = try #require(files.keys.first?.split(separator: "/").first)
        #expect(refusal(of: bench.folder.path(String(top))).contains(cause))
    }

    /// Whatever the bytes are, a reader gives a result or an error of its own.
    @Test func theReadersSurviveDamage() async throws {
        try await bench.makeNotesStore(isCached: true)
        let hex = try await bench.python(
            "-c",
            "import sqlite3, sys, zlib; print(zlib.decompress(sqlite3.connect(sys.argv[1]).execute('SELECT * FROM Z_MODELCACHE').fetchone()[0], -15).hex(' '), end='')",
            bench.source)
        let archive = hex.split(separator: " ").compactMap { UInt8($0, radix: 16) }
        #expect(try CachedModel.read(archive, subject: "it").entities.count == 6)
        var random = SeededGenerator(seed: UInt64(ProcessInfo.processInfo.environment["RELATA_SEED"] ?? "") ?? 11)
        func damaged(_ bytes: [UInt8], isText: Bool) -> [UInt8] {
            var bytes = bytes
            for _ in 0..<Int.random(in: 1...4, using: &random) {
                let (place, other) = (
                    Int.random(in: bytes.indices, using: &random), Int.random(in: bytes.indices, using: &random)
                )
                // The end of a property list says where everything else is.
                bytes[!isText && other.isMultiple(of: 5) ? bytes.count - 1 - place % 32 : place] =
                    isText ? bytes[other] : random.next()
            }
            return bytes
        }
        var refusals = 0
        func survive(_ read: () throws -> Void) throws {
            do { try read() } catch is SourceError { refusals += 1 }
        }
        for _ in 0..<400 { try survive { _ = try CachedModel.read(damaged(archive, isText: false), subject: "it") } }
        for name in ["Notes.xcdatamodel/contents", "server.json"] {
            for _ in 0..<100 {
                try write(damaged(Array(Workbench.text(of: name).utf8), isText: true))
                try survive { _ = try ImportedSchema(of: bench.source, name: "Old", targets: nil, path: "Old.yaml") }
            }
        }
        try FileManager.default.removeItem(atPath: bench.source)
        try await bench.execute("PRAGMA page_size = 512;" + Workbench.text(of: "shop.sql"))
        let database = Array(try #require(bench.sourceFiles["old.sqlite"]))
        for _ in 0..<100 {
            try write(damaged(database, isText: true))
            try survive { _ = try ImportedSchema(of: bench.source, name: "Old", targets: nil, path: "Old.yaml") }
        }
        #expect((100..<650).contains(refusals))
    }
}

import BooksModels
import CampusModels
import Foundation
import KindsModels
import RelataSQLite
import TestSupport
import Testing

struct FileTests {
    let folder: ScratchFolder
    let path: String

    init() throws {
        folder = try ScratchFolder()
        path = folder.path("café db?.sqlite")
    }

    private var bytes: Data? { FileManager.default.contents(atPath: path) }

    private func makeCampus(then sql: SQL = "SELECT 1") throws {
        let store = try CampusStore(path: path)
        try store.write { db in
            try db.insert(contentsOf: (0..<500).map { Teacher(name: "Teacher \($0)") })
            try db.execute(sql: sql)
        }
        try store.close()
    }

    @Test func usesWALAndIndexedForeignKeys() throws {
        try KindsStore(path: path).write { db in
            #expect(try db.fetch(String.self, sql: "SELECT * FROM pragma_journal_mode") == ["wal"])
            #expect(try db.fetch(Bool.self, sql: "PRAGMA foreign_keys") == [true])
            let isIndexed = try db.fetch(
                Bool.self,
                sql: """
                    SELECT EXISTS (
                        SELECT 1 FROM pragma_index_list(t.name) i, pragma_index_info(i.name) c
                        WHERE c.seqno = 0 AND c.name = k."from")
                    FROM sqlite_master t, pragma_foreign_key_list(t.name) k WHERE t.type = 'table'
                    """)
            // Thirteen keys, and two for each of five link tables.
            #expect(isIndexed == Array(repeating: true, count: 23))
        }
    }

    @Test func leavesOneWholeFileWhenReleased() throws {
        do {
            let store = try CampusStore(url: URL(fileURLWithPath: path))
            try store.write { try $0.insert(Teacher(name: "Grace")) }
            _ = try store.read { try $0.count(Teacher.all) }
        }
        try FileManager.default.copyItem(atPath: path, toPath: folder.path("copy"))
        #expect(try CampusStore(path: folder.path("copy")).read { try $0.fetch(Teacher.all).map(\.name) } == ["Grace"])
    }

    @Test func compactingShrinksTheFile() async throws {
        try makeCampus(then: "UPDATE Teacher SET name = printf('%.2000c', 'x')")
        let before = try #require(bytes).count
        let store = try CampusStore(path: path)
        try await store.write { try $0.delete(Teacher.all.offset(1)) }
        try await store.compact()
        #expect(try #require(bytes).count < before / 10)
        #expect(try await store.write { try $0.insert(Teacher(name: "Next")).id.rawValue } == 501)
    }

    @Test func saysWhyItCannotOpen() throws {
        #expect(expect(.cannotOpen) { try CampusStore(path: folder.path("missing/db")) }.contains("missing/db"))
        expect(.cannotOpen) { try CampusStore(path: folder.url.path) }
        expect(.cannotOpen) { try CampusStore(path: "") }
        expect(.cannotOpen) { try CampusStore(path: path + "\0x") }
        expect(.cannotOpen) { try CampusStore(url: #require(URL(string: "https://example.com/db"))) }
    }

    @Test(arguments: [
        ("DROP TABLE relata_layout", StoreError.Code.foreignFile), ("DELETE FROM relata_layout", .corruptFile),
        ("UPDATE relata_layout SET json = substr(json, 1, 90)", .corruptFile),
        (#"UPDATE relata_layout SET json = replace(json, '"version": 1', '"version": 2')"#, .newerVersion),
        (#"UPDATE relata_layout SET json = replace(json, '"format": 1', '"format": 2')"#, .newerVersion),
        (#"UPDATE relata_layout SET json = '{"format": 2, "requires": ["time-travel"], "classes": 7}'"#, .newerVersion),
    ])
    func leavesAFileThatItCannotUseUntouched(change: String, code: StoreError.Code) throws {
        try makeCampus(then: SQL(stringLiteral: change))
        let before = bytes
        var options = StoreOptions()
        options.erasesOutdatedDraft = true
        #expect(expect(code) { try CampusStore(path: path, options: options) }.contains(".sqlite"))
        #expect(bytes == before)
    }

    @Test func refusesOtherSchemasAndOtherFiles() throws {
        try makeCampus()
        expect(.foreignFile) { try BooksStore(path: path) }

        let text = String(repeating: "Not a database. ", count: 100)
        expect(.corruptFile) { try CampusStore(path: folder.write(text, to: "notes.txt")) }
        #expect(try folder.text(at: "notes.txt") == text)
    }

    @Test func reportsDamagedPages() throws {
        try makeCampus()
        var damaged = try #require(bytes)
        damaged.replaceSubrange((damaged.count - 4_096)..., with: Data(repeating: 0xFF, count: 4_096))
        try damaged.write(to: URL(fileURLWithPath: path))
        expect(.corruptFile) { try CampusStore(path: path).read { try $0.fetch(Teacher.all) } }
    }

    @Test func readsButDoesNotWriteAReadOnlyFile() throws {
        try makeCampus()
        var options = StoreOptions()
        options.isReadOnly = true
        let store = try CampusStore(path: path, options: options)
        #expect(try store.read { try $0.count(Teacher.all) } == 500)
        expect(.readOnly) { try store.write { try $0.insert(Teacher(name: "T")) } }
    }

    @Test func keepsAnEmptyLogBesideTheFileForReaders() throws {
        let store = try CampusStore(path: path)
        #expect(["-wal", "-shm"].allSatisfy { FileManager.default.fileExists(atPath: path + $0) })
        try store.write { try $0.insert(Teacher(name: "T")) }
        _ = try store.read { try $0.count(Teacher.all) }
        try store.close()
        #expect(FileManager.default.contents(atPath: path + "-wal") == Data())
    }

    @Test func aBackupTakesAnEmptyFileAndClearsUpAfterADeadOne() throws {
        let store = try CampusStore.inMemory()
        try folder.write("half", to: ".copy.partial-1")
        try store.backup(toPath: folder.write("", to: "copy"))
        #expect(try FileManager.default.contentsOfDirectory(atPath: folder.url.path) == ["copy"])
        try folder.write("another's log", to: "next-wal")
        #expect(expect(.cannotOpen) { try store.backup(toPath: folder.path("next")) }.contains("next-wal"))
        #expect(expect(.cannotOpen) { try store.backup(toPath: folder.path("missing/copy")) }.contains("no folder"))
    }

    @Test func theMainFileIsWholeThoughAReaderClosesLast() throws {
        let writer = try CampusStore(path: path)
        var options = StoreOptions()
        options.isReadOnly = true
        let reader = try CampusStore(path: path, options: options)
        try writer.write { try $0.insert(Teacher(name: "Grace")) }
        #expect(try reader.read { try $0.count(Teacher.all) } == 1)
        try writer.close()
        try reader.close()
        try FileManager.default.copyItem(atPath: path, toPath: path + "-copy")
        #expect(try CampusStore(path: path + "-copy").read { try $0.count(Teacher.all) } == 1)
    }

    @Test func commitsNoHalfWhenTheDiskFills() throws {
        try makeCampus()
        let store = try CampusStore(path: path)
        try store.write { try $0.execute(sql: "PRAGMA max_page_count = 30") }
        let huge = Teacher(name: String(repeating: "x", count: 1_000_000))
        // SQLite rolls the whole transaction back here, so going on would commit a part of the block.
        expect(.diskFull) {
            try store.write { db in
                try db.insert(Teacher(name: "before"))
                expect(.diskFull) { try db.insert(huge) }
                expect(.diskFull) { try db.insert(Teacher(name: "after")) }
            }
        }
        try store.write { try $0.insert(Teacher(name: "later")) }
        #expect(try store.read { try $0.fetch(Teacher.all.offset(500)).map(\.name) } == ["later"])
    }

    @Test(arguments: [false, true])
    func backsUpToANewFileOnly(isInMemory: Bool) async throws {
        let store = try isInMemory ? CampusStore.inMemory() : CampusStore(path: folder.path("live"))
        let teachers = try await store.write {
            try $0.insert(contentsOf: [Teacher(name: "Grace"), Teacher(name: "Gone")])
        }
        try await store.write { try $0.delete(teachers[1]) }
        try await store.backup(toPath: path)
        await #expect(throws: StoreError.self) { try await store.backup(toPath: path) }
        let copy = try CampusStore(path: path)
        #expect(try await copy.read { try $0.fetch(Teacher.all) } == [teachers[0]])
        #expect(try await copy.write { try $0.insert(Teacher(name: "Next")).id.rawValue } == 3)
    }
}

import Foundation
import RelataSQLite
import TestSupport
import Testing

struct MigrationTests {
    let folder: ScratchFolder
    let versions: [Lineage]
    let path: String

    init() throws {
        folder = try ScratchFolder()
        versions = try LibraryVersions.lineages()
        path = folder.path("library.sqlite")
        try versions[0].open(path).execute(LibraryVersions.rows)
    }

    @Test func casesCannotTradeNamesThatTheLockFileHasNotSeen() throws {
        func schema(_ cases: String) -> String {
            "enums: {E: {cases: {\(cases)}}}\nclasses: {A: {attributes: {e: E?}}}"
        }
        let (locked, path) = (try Lineage().shipping(schema("a: 0, b: 1")), folder.path("renamed"))
        try locked.open(path).execute("INSERT INTO A (e) VALUES (0)")
        #expect(try locked.drafting(schema("x: 0, y: 1")).open(path).rows("e", from: "A") == ["0"])
        let error = #expect(throws: StoreError.self) { try locked.drafting(schema("y: 0, x: 1")).open(path) }
        #expect(error?.code == .schemaMismatch)
    }

    @Test(arguments: [[1, 2, 3, 4], [4], [2, 4], [1, 4], [3, 4]])
    func keepsTheDataOnEveryRoute(stops: [Int]) throws {
        for stop in stops {
            let store = try versions[stop].open(path)
            #expect(try store.shape == versions[stop].open(folder.path("fresh \(stop)")).shape)
            #expect(try store.rows("user_version", from: "pragma_user_version") == ["\(stop + 1)"])
        }
        let store = try versions[4].open(path)
        #expect(
            try store.rows("rowID, title, subtitle, pages, code, format, prices", from: "Book ORDER BY shelfIDPosition")
                == [
                    "2, 's2', 0, 1, NULL, 'ebook', '[]'",
                    #"1, 's1', 0, 100, NULL, 'paper', '[{"unit":"EUR","value":"5"}]'"#,
                ])
        #expect(try store.rows("shelfID", from: "Book") == ["1", "1"])
        #expect(try store.rows("heading, bookID", from: "Chapter ORDER BY bookIDPosition") == ["'one', 1", "'two', 1"])
        #expect(
            try store.rows("ownerID, name", from: "Book_authors JOIN Shelf ON Shelf.rowID = targetID") == [
                "1, 'Octavia'"
            ])
        #expect(try store.rows("count(*)", from: "Author") == ["1"])
        #expect(try store.rows("name", from: "sqlite_master WHERE name IN ('Loan', 'Writer', 'Shelf_books')").isEmpty)
        #expect(try store.rows("integrity_check", from: "pragma_integrity_check") == ["'ok'"])

        try store.execute(
            "INSERT INTO Book (title, subtitle, pages, format, prices) VALUES ('new', 0, 1, 'paper', '[]')")
        #expect(try store.rows("max(rowID)", from: "Book") == ["4"])
        #expect(throws: StoreError.self) { try store.execute("UPDATE Chapter SET bookID = 9") }
    }

    @Test func swapsTwoNames() throws {
        #expect(
            try versions[1].open(path).rows("title, subtitle", from: "Book ORDER BY rowID") == [
                "'s1', 't1'", "'s2', 't2'",
            ])
    }

    @Test(arguments: [
        ("INSERT INTO Writer (name) VALUES ('Ursula')", "Shelf 1 and 3 have the same name"),
        ("UPDATE Book SET prices = 'oops'", "Book.prices"),
        (
            "INSERT INTO Shelf DEFAULT VALUES; INSERT INTO Shelf_books VALUES (2, 1, 1)",
            "Book 1 has several"
        ),
    ])
    func changesNothingIfTheDataDoesNotFit(misfit: String, cause: String) throws {
        try versions[0].open(path).execute(misfit)
        let before = FileManager.default.contents(atPath: path)
        let error = try #require(throws: StoreError.self) { try versions[4].open(path) }
        #expect(error.code == .migrationFailed)
        #expect(error.description.contains("version 5") && error.description.contains(cause), "\(error)")
        #expect(FileManager.default.contents(atPath: path) == before)
        #expect(try versions[0].open(path).rows("title", from: "Book") == ["'t1'", "'t2'"])
    }

    @Test func runsTheUsersStepsOnceAtTheirVersions() throws {
        try versions[0].open(path).execute("INSERT INTO Writer (name) VALUES ('Ursula')")
        let steps: [MigrationStep] = [
            .after(version: 4) {
                try $0.execute(sql: "UPDATE Book SET code = (SELECT code FROM kept WHERE id = Book.rowID)")
            },
            .before(version: 3) { try $0.execute(sql: "CREATE TEMP TABLE kept AS SELECT rowID AS id, code FROM Book") },
            .after(version: 2) { try $0.execute(sql: "UPDATE Author SET name = name || rowID") },
        ]
        for _ in 0..<2 {
            let store = try versions[3].open(path, steps: steps)
            #expect(try store.rows("code", from: "Book ORDER BY rowID") == ["'c1'", "'c2'"])
            #expect(try store.rows("name", from: "Author ORDER BY rowID") == ["'Ursula1'", "'Octavia2'", "'Ursula3'"])
        }
        #expect(try versions[3].open(folder.path("new"), steps: steps).rows("code", from: "Book").isEmpty)
        #expect(#expect(throws: StoreError.self) { try versions[2].open(path, steps: steps) }?.code == .misuse)
    }

    @Test func undoesEverythingIfAStepThrowsOrBreaksALink() throws {
        struct Abort: Error {}
        let before = try versions[0].open(path).contents
        #expect(throws: Abort.self) { try versions[4].open(path, steps: [.after(version: 5) { _ in throw Abort() }]) }
        let careless = MigrationStep.before(version: 3) { try $0.execute(sql: "DELETE FROM Book WHERE rowID = 1") }
        #expect(
            #expect(throws: StoreError.self) { try versions[4].open(path, steps: [careless]) }?.code == .migrationFailed
        )
        #expect(try versions[0].open(path).contents == before)
    }

    @Test func refusesAFileFromANewerVersion() throws {
        _ = try versions[2].open(path)
        let before = FileManager.default.contents(atPath: path)
        #expect(#expect(throws: StoreError.self) { try versions[1].open(path, erasing: true) }?.code == .newerVersion)
        #expect(FileManager.default.contents(atPath: path) == before)
    }

    @Test func aReadOnlyOpenSaysThatTheFileIsOutdated() throws {
        let error = try #require(throws: StoreError.self) { try versions[2].open(path, isReadOnly: true) }
        #expect(
            error.code == .readOnly
                && error.description.contains("has version 1 of the schema and must be migrated to version 3"))
    }

    @Test(arguments: [true, false])
    func aStoreWhoseFileAnotherHasMigratedRefusesEverything(isLocked: Bool) throws {
        let (first, second) = ("[a]", "[a, b]")
        let schemas = [first, second].map { "enums: {E: \($0)}\nclasses: {A: {attributes: {x: E}}}" }
        let old = try isLocked ? Lineage().shipping(schemas[0]) : Lineage().drafting(schemas[0])
        let (store, path) = (try old.open(folder.path("shared")), folder.path("shared"))
        try old.open(path).execute("CREATE TABLE own (x); INSERT INTO A (x) VALUES ('a')")
        #expect(try store.rows("x", from: "A") == ["'a'"])

        // No table changes.
        _ = try old.drafting(schemas[1]).open(path)
        #expect(#expect(throws: StoreError.self) { try store.rows("x", from: "A") }?.code == .newerVersion)
        #expect(#expect(throws: StoreError.self) { try store.execute("DELETE FROM A") }?.code == .newerVersion)
    }

    @Test func onlyNewOrBrokenUniqueKeysWaitForTheSteps() throws {
        let old = try Lineage().shipping(
            "classes: {A: {attributes: {name: {type: String, unique: true}, code: {type: Int?, unique: true}}}}")
        let new = old.drafting(
            "classes: {B: {renamedFrom: A, attributes: {title: {type: String, unique: true, renamedFrom: name}, "
                + "code: {type: Int, default: 0, unique: true}}}}")
        try old.open(folder.path("keys")).execute("INSERT INTO A (name) VALUES ('a'), ('b')")
        let step = MigrationStep.after(version: 2) {
            try $0.execute(sql: "INSERT OR IGNORE INTO B (title, code) VALUES ('a', 9); UPDATE B SET code = rowID")
        }
        #expect(
            try new.open(folder.path("keys"), steps: [step]).rows("title, code", from: "B") == ["'a', 1", "'b', 2"])
    }

    @Test func aDroppedCaseIsDroppedAtAnyDepthThoughItsRawValueLivesOn() throws {
        func schema(_ cases: String) -> String {
            "enums: {E: {cases: {\(cases)}}}\nstructs: {S: {attributes: {e: {type: E, default: open}}}}\n"
                + "classes: {A: {attributes: {one: E?, all: [E], deep: '[String: [S]]'}}}\n"
        }
        let old = try Lineage().shipping(schema("open: 0, cancelled: 1, paid: 2"))
        let renumbered = schema("open: 0, paid: 1")
        let new = try old.shipping(renumbered + "dropped: [E.cancelled, E.paid]").drafting(renumbered)
        let path = folder.path("cases")
        try old.open(path).execute(#"INSERT INTO A (one, "all", deep) VALUES (1, '[0,1,2]', '{"k":[{"e":1}]}')"#)
        let store = try new.open(path)
        #expect(try store.rows(#"one, "all", deep"#, from: "A") == [#"NULL, '[0]', '{"k":[{"e":0}]}'"#])
        #expect(try store.rows("json_extract(json,'$.requires')", from: "relata_layout") == [#"'["dropped-cases"]'"#])

        // What the new version stores under that raw value stays, in the next version too.
        try store.execute("UPDATE A SET one = 1")
        #expect(try new.drafting(schema("open: 0, paid: 1, held: 5")).open(path).rows("one", from: "A") == ["1"])
    }

    @Test func renumberingWithNoLockFileIsAMismatch() throws {
        func open(_ cases: String) throws {
            _ = try Lineage().drafting("enums: {E: {cases: {\(cases)}}}\nclasses: {A: {attributes: {x: E}}}").open(
                folder.path("draft"))
        }
        try open("a: 0, first: 1")
        try open("a: 0, b: 1")
        let error = try #require(throws: StoreError.self) { try open("a: 0, between: 1, b: 2") }
        #expect(error.code == .schemaMismatch && error.description.contains("'E.b' has another raw value"))
    }
}

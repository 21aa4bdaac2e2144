import Foundation
import RelataImport
import RelataKit
import RelataSQLite
import RelataSources
import TestSupport
import Testing

struct SQLiteImportTests {
    let bench: Workbench

    init() throws {
        bench = try Workbench()
    }

    @Test(arguments: ["", "PRAGMA journal_mode = WAL;", "PRAGMA encoding = 'UTF-16';"])
    func tablesBecomeClassesAndTheirRowsArrive(setUp: String) async throws {
        try await bench.execute(setUp + Workbench.text(of: "shop.sql"))
        let before = try bench.sourceFiles
        let schema = try bench.schema()
        try Workbench.check(schema, against: "Shop.expected.yaml")
        let store = try bench.open(schema, importing: .sqlite(path: bench.source, leavingBehind: ["words"]))
        #expect(
            try store.rows("rowID, name, parentID", from: "Category") == [
                "5, 'secret', NULL", "9, 'Tea', 5", "12, 'Lost', NULL",
            ])
        #expect(
            try store.rows(
                "rowID, code, uuid, isActive, round(createdAt * 1000), seenAt, born, noteX, rating", from: "Customer")
                == [
                    "1, 'b', NULL, 0, NULL, NULL, -141868799.75, '7', 'it''s'",
                    "2, 'b ', 'E621E1F8-C36C-495A-93FC-0C247A3E6E5F', 1, 721692800123.0, 721692800.5, -1997136000.0, 'x', 'G'",
                ])
        #expect(try store.rows("customerCodeID, selfValue", from: "Profile") == ["2, 'me'"])
        #expect(
            try store.rows("id, buyerID, payerID, price, quantity, placed", from: "OrderDetail") == [
                "3, 2, NULL, '9.8', 2, -60.0", "0, 1, 2, '14', 1, 1.0",
            ])
        #expect(try store.rows("targetID, ownerID", from: "Category_followers ORDER BY 1") == ["5, 9", "9, 12"])
        let report = try #require(try store.importReport)
        #expect(
            report.droppedLinks == ["Category.parent": 1, "Category.followers": 2]
                && report.renumberedClasses == ["OrderDetail"])
        #expect(try bench.sourceFiles == before && !schema.contains("secret"))
        #expect(!FileManager.default.fileExists(atPath: bench.folder.path("new.sqlite-import")))
    }

    /// Rows share statements unless one has large data, and 70 rows leave the last statement short.
    @Test(arguments: [1, 20_000])
    func everyRowKeepsItsOwnDataAndDate(size: Int) async throws {
        try await bench.execute(
            """
            CREATE TABLE a (id INTEGER PRIMARY KEY, bytes BLOB, at INT);
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 70)
            INSERT INTO a SELECT i, zeroblob(i * \(size)), 978307200 + i FROM n
            """)
        let schema = "classes: {A: {attributes: {bytes: Data, at: {type: Date, importedFrom: {as: unixSeconds}}}}}"
        let store = try bench.open(schema, importing: .sqlite(path: bench.source))
        #expect(try store.rows("length(bytes), at", from: "A") == (1...70).map { "\($0 * size), \($0).0" })
    }

    @Test func hostileNamesStayText() async throws {
        let names = [
            "a\"b'c", "x\n  y: [Evil]", "# z", "Store", "rowid", "1st", "é 東京", "Swift", "id", "hash_value",
            "\u{1B}[31m", "", "?", "Type",
        ]
        let tables = names.map { table in
            let columns = names.map {
                "\($0.sqlQuoted) TEXT DEFAULT '\"}\n#' CHECK (\($0.sqlQuoted) IN ('\"}\n#', '', 'self'))"
            }
            return
                "CREATE TABLE \(table.sqlQuoted) (\(columns.joined(separator: ", "))); INSERT INTO \(table.sqlQuoted) DEFAULT VALUES;"
        }
        try await bench.execute(tables.joined())
        let schema = try bench.schema()
        #expect(!schema.contains("\u{1B}"))
        let store = try bench.open(schema, importing: .sqlite(path: bench.source))
        let rows = try store.contents.filter { !["sqlite_sequence", "relata:import"].contains($0.key) }.values.joined()
        #expect(
            rows.count == names.count
                && rows.allSatisfy { $0.components(separatedBy: "'\"}\n#'").count == names.count + 1 })
    }

    @Test func aRequiredKeyThatDanglesBecomesOptional() async throws {
        try await bench.execute(
            "CREATE TABLE a (id INTEGER PRIMARY KEY); CREATE TABLE b (a_id INT NOT NULL REFERENCES a); INSERT INTO b VALUES (3)"
        )
        let (schema, source) = (try bench.schema(), ImportSource.sqlite(path: bench.source))
        bench.expectRefusal(
            of: source, by: schema.replacing("A?", with: "A"), saying: "table 'b', row 1, column 'a_id'", "not there")
        #expect(try bench.open(schema, importing: source).importReport?.droppedLinks == ["B.a": 1])
    }

    @Test func keysThatCanBeIdentitiesStayAndDeletedOnesAreNotReused() async throws {
        try await bench.execute(
            "CREATE TABLE a (id INTEGER PRIMARY KEY AUTOINCREMENT, n INT); "
                + "INSERT INTO a VALUES (0, 0), (1, 1), (5, 5), (100, 100); DELETE FROM a WHERE id = 100")
        let store = try bench.open("classes: {A: {attributes: {n: Int}}}", importing: .sqlite(path: bench.source))
        try store.execute("INSERT INTO A (n) VALUES (7)")
        #expect(try store.rows("rowID, n", from: "A") == ["1, 1", "5, 5", "6, 0", "101, 7"])
        #expect(try store.importReport?.renumberedClasses == ["A"])
    }

    @Test func aVirtualTablesOwnTextIsGivenUpOnlyByName() async throws {
        try await bench.execute(
            "CREATE TABLE a (n TEXT); CREATE VIRTUAL TABLE words USING fts5(n, content = 'a'); "
                + "CREATE VIRTUAL TABLE docs USING fts5(body); INSERT INTO docs VALUES ('only copy')")
        let schema = try bench.schema()
        bench.expectRefusal(of: .sqlite(path: bench.source), by: schema, saying: "virtual table 'docs'")
        #expect(
            try bench.open(schema, importing: .sqlite(path: bench.source, leavingBehind: ["docs"])).importReport != nil)
    }

    @Test func anotherDatabaseIsNotTakenForTheSource() async throws {
        try await bench.execute("CREATE TABLE other (a)")
        bench.expectRefusal(of: .sqlite(path: bench.source), by: "classes: {A: {}}", saying: "none for any class")
    }

    @Test func noTypeIsGuessedThatTheValuesContradict() async throws {
        let uuid = "e621e1f8-c36c-495a-93fc-0c247a3e6e5f"
        try await bench.execute(
            "CREATE TABLE a (id TEXT PRIMARY KEY, k TEXT COLLATE NOCASE CHECK (k IN ('a', 'b')), t DATETIME, d DATE); "
                + "INSERT INTO a VALUES ('\(uuid)', 'A', 1700000000, 20240131), (upper('\(uuid)'), 'b', 1700000000000, 2024)"
        )
        let store = try bench.open(bench.schema(), importing: .sqlite(path: bench.source))
        #expect(try store.rows("k, t, d", from: "A") == ["'A', 1700000000, 20240131", "'b', 1700000000000, 2024"])
    }

    @Test func aDateMustParse() async throws {
        try await bench.execute(
            "CREATE TABLE note (id INTEGER PRIMARY KEY, due); INSERT INTO note VALUES (4, '2023-02-29'), (5, 17)")
        let schema = "classes: {Note: {attributes: {due: Date}}}"
        bench.expectRefusal(of: .sqlite(path: bench.source), by: schema, saying: "table 'note', row 4, column 'due'")
        try await bench.execute("DELETE FROM note WHERE id = 4")
        bench.expectRefusal(
            of: .sqlite(path: bench.source), by: schema, saying: "row 5", "'importedFrom' needs an 'as'")
        bench.expectRefusal(of: .coreData(path: bench.source), by: schema, saying: "import it with '.sqlite(path:)'")
    }

    @Test func aUserWhoSkipsReleasesArrivesAtTheLast() async throws {
        try await bench.execute(
            "CREATE TABLE notes (body_text TEXT, made INT); INSERT INTO notes VALUES ('Café', 978307201000)")
        let first = """
            classes:
              Note:
                importedFrom: notes
                attributes:
                  text: {type: String, searchable: true, importedFrom: body_text}
                  made: {type: Date, importedFrom: {as: unixSeconds}}
            """
        // The lock remembers what the schema no longer says, and the schema mends what the lock has wrong.
        let second = """
            classes:
              Memo:
                renamedFrom: Note
                attributes:
                  body: {type: String, searchable: true, renamedFrom: text}
                  made: {type: Date, importedFrom: {as: unixMilliseconds}}
            """
        let third =
            second.replacing(", importedFrom: {as: unixMilliseconds}", with: "")
            + "\n      rank: {type: Int, default: 3}"
        let lineage = try Lineage().shipping(first).shipping(second).drafting(third)
        let options = StoreOptions(onCreate: { _ in Issue.record("onCreate ran") })
        let store = try bench.open(lineage, importing: .sqlite(path: bench.source), options: options)
        #expect(try store.rows("body, made, rank", from: "Memo") == ["'Café', 1.0, 3"])
        #expect(try store.rows("rowid", from: #""relata:search (Memo)" ('cafe')"#) == ["1"])
        #expect(try store.importReport?.counts == ["Note": 1])
    }

    @Test func aFileImportsOnceAndOnlyWhileItIsEmpty() async throws {
        let (schema, source) = (
            "classes: {Note: {attributes: {text: String}}}", ImportSource.sqlite(path: bench.source)
        )
        let widget = try bench.open(schema, importing: source)
        #expect(try widget.importReport == nil)
        try await bench.execute("CREATE TABLE note (text TEXT); INSERT INTO note VALUES ('old')")
        try widget.execute("INSERT INTO Note (text) VALUES ('new')")
        let error = #expect(throws: StoreError.self) { try bench.open(schema, importing: source) }
        #expect(error?.code == .importFailed && error?.description.contains("'Note' has rows already") == true)

        try widget.execute("DELETE FROM Note")
        #expect(try bench.open(schema, importing: source).rows("text", from: "Note") == ["'old'"])
        #expect(try widget.rows("text", from: "Note") == ["'old'"])
        try widget.execute("DELETE FROM Note")
        try bench.folder.write("no longer a database", to: "old.sqlite")
        #expect(try bench.open(schema, importing: source).rows("text", from: "Note") == [])
    }

    @Test func readsValuesWithoutChangingThem() {
        let decimals: [(SourceValue, String?)] = [
            (.real(10.11), "10.11"), (.real(1e21), "1000000000000000000000"), (.real(-2.5e-5), "-0.000025"),
            (.real(-0.0), "0"),
            (.text("+001.50"), "1.5"), (.text(".5"), "0.5"), (.text("1,5"), nil), (.real(.infinity), nil),
            (.real(1e300), nil),
            (.text(String(repeating: "7", count: 39)), nil), (.text("1e"), nil), (.text(""), nil),
        ]
        for (value, text) in decimals { #expect(value.asDecimalText == text, "\(value)") }
        #expect(
            SourceValue.text("007").asInteger == nil && SourceValue.integer(.max).asDouble == nil
                && SourceValue.integer(2).asBool == nil)
        #expect(DateEncoding.julianDay.seconds(of: .real(2_451_911.25)) == 64_800)

        var random = SeededGenerator(seed: 9)
        for _ in 0..<500 {
            let date = Date(
                timeIntervalSinceReferenceDate: Double(Int.random(in: -12_000_000_000...99_000_000_000, using: &random))
            )
            #expect(
                DateEncoding.iso8601.seconds(of: .text(date.ISO8601Format())) == date.timeIntervalSinceReferenceDate)
        }
    }
}

import Foundation
import RelataSQLite
import TestSupport
import Testing

/// What a migration spares, and that the data is the same for it.
struct MigrationCostTests {
    private let folder: ScratchFolder
    private let path: String

    init() throws {
        folder = try ScratchFolder()
        path = folder.path("db")
    }

    private static func schema(_ attributes: String) -> String {
        "structs: {S: {attributes: {u: {type: UUID, default: random}}}}\nclasses: {A: {attributes: {\(attributes)}}}"
    }

    /// Ships each version, fills the first with two rows, and opens the last. Also gives the statements that scan rows.
    private func migrate(_ versions: String...) throws -> (store: Lineage.Store, scans: [String]) {
        var lineage = try Lineage().shipping(Self.schema(versions[0]))
        try lineage.open(path).execute("INSERT INTO A (m) VALUES (1), (2)")
        for version in versions.dropFirst() { lineage = try lineage.shipping(Self.schema(version)) }
        let log = try folder.write("", to: "log")
        let handle = try #require(FileHandle(forWritingAtPath: log))
        var options = StoreOptions()
        options.trace = { handle.write(Data(($0 + "\n").utf8)) }
        let store = try Lineage.Store.$_layouts.withValue(lineage.layouts) {
            try Lineage.Store(path: path, options: options)
        }
        let lines = try folder.text(at: "log").split(separator: "\n").map(String.init)
        return (store, lines.filter { $0.contains("FROM \"A\"") || $0.contains("foreign_key_check") })
    }

    @Test(arguments: [
        ("Int?", "NULL"), ("{type: Int, default: -9223372036854775808}", "-9223372036854775808"),
        ("{type: Double, default: 1}", "1.0"), ("{type: Double?, default: 0.1}", "0.1"),
        ("{type: Bool, default: true}", "1"),
        ("{type: String, default: \"it's now\"}", "'it''s now'"), ("{type: String, default: now}", "'now'"),
        ("{type: Data, default: AAE=}", "X'0001'"), ("{type: Date, default: 2001-01-02}", "86400.0"), ("[Int]", "'[]'"),
        ("{type: Decimal, default: 1.50}", "'1.5'"),
    ])
    func anAttributeIsAddedWithoutTouchingARow(type: String, stored: String) throws {
        let (store, scans) = try migrate("m: Int", "m: Int, b: \(type)")
        #expect(scans == [])
        #expect(try store.rows("m, b", from: "A") == ["1, \(stored)", "2, \(stored)"])
        #expect(try store.rows("integrity_check", from: "pragma_integrity_check") == ["'ok'"])
        // The next version knows the default again, and copies nothing either.
        let page = try store.rows("rootpage", from: "sqlite_master WHERE name = 'A'")
        let next = try Lineage().shipping(Self.schema("m: Int")).shipping(Self.schema("m: Int, b: \(type)"))
            .shipping(Self.schema("m: Int, b: \(type), c: Int?"))
        #expect(try next.open(path).rows("rootpage", from: "sqlite_master WHERE name = 'A'") == page)
    }

    @Test(arguments: ["{type: UUID, default: random}", "{type: S, default: {}}"])
    func aVaryingDefaultIsWorkedOutForEachRow(type: String) throws {
        #expect(try migrate("m: Int", "m: Int, b: \(type)").store.rows("count(DISTINCT b)", from: "A") == ["2"])
    }

    @Test func textWithANULAndANegativeZeroKeepEveryBit() throws {
        let (store, _) = try migrate(
            "m: Int", #"m: Int, t: {type: String, default: "a\0b"}, z: {type: Double, default: -0.0}"#)
        #expect(try store.read { try $0.fetch(String.self, sql: "SELECT t FROM A") } == ["a\0b", "a\0b"])
        #expect(try store.read { try $0.fetch(Double.self, sql: "SELECT z FROM A") }.map(\.sign) == [.minus, .minus])
    }

    @Test func aDefaultThatIsGivenUpLeavesTheTable() throws {
        let (first, second) = (Self.schema("m: Int"), Self.schema("m: Int, b: {type: Int?, default: 3}"))
        _ = try migrate("m: Int", "m: Int, b: {type: Int?, default: 3}")
        let store = try Lineage().shipping(first).shipping(second).shipping(Self.schema("m: Int, b: Int?")).open(path)
        try store.execute("INSERT INTO A (m) VALUES (3)")
        #expect(try store.rows("b", from: "A") == ["3", "3", "NULL"])
    }

    @Test func severalVersionsCopyATableOnce() throws {
        let (store, scans) = try migrate(
            "m: Int16", "n: {type: Int32, renamedFrom: m}, b: {type: Int32, default: 3}",
            "n: Double, b: {type: Decimal, default: 4}", "o: {type: Double, renamedFrom: n}, b: Decimal")
        #expect(scans.count { $0.hasPrefix("INSERT") } == 1, "\(scans)")
        #expect(try store.rows("o, b", from: "A") == ["1.0, '3'", "2.0, '3'"])
    }

    @Test func aCopyThatWouldReorderAddedColumnsUnderATriggerIsRefused() throws {
        let versions = ["m: Int32", "m: Int32, b: Int?", "m: Double, b: Int?"].map(Self.schema)
        let second = try Lineage().shipping(versions[0]).shipping(versions[1])
        try migrate("m: Int32", "m: Int32, b: Int?").store.execute(
            "CREATE TABLE log (id, m, b); CREATE TRIGGER t AFTER INSERT ON A BEGIN INSERT INTO log SELECT * FROM A; END"
        )
        let error = #expect(throws: StoreError.self) { try second.shipping(versions[2]).open(path) }
        #expect(error?.description.contains("by position") == true)
    }

    @Test func manyTablesKeepTheirRowsLinksAndCounters() throws {
        func schema(_ attributes: (Int) -> String) -> String {
            "classes:\n"
                + (0..<40).map {
                    "  C\($0): {attributes: {\(attributes($0))}, relations: {next: C\(($0 + 1) % 40)?}}\n"
                }.joined()
        }
        let first = try Lineage().shipping(schema { _ in "a: String, z: Double" })
        let rows = (0..<40).map {
            "INSERT INTO C\($0) (a, z) VALUES ('\($0)', 1.0), ('gone', 0.0); DELETE FROM C\($0) WHERE rowID = 2;"
        }
        // One table is too large for the stash, and one has a column and an index of the user's own.
        try first.open(path).execute(
            rows.joined() + "UPDATE C0 SET nextID = 1; UPDATE C1 SET a = printf('%.99999c', 'x'); "
                + "ALTER TABLE C2 ADD COLUMN mine; UPDATE C2 SET mine = 7; CREATE INDEX own ON C2 (a)")
        let second = try first.shipping(
            schema {
                $0 < 20
                    ? "b: {type: String, renamedFrom: a}, z: Double"
                    : "a: String, b: {type: Int, default: \($0)}, z: Double"
            })
        let store = try second.open(path)
        for place in 2..<40 {
            #expect(try store.rows("b, z", from: "C\(place)") == [place < 20 ? "'\(place)', 1.0" : "\(place), 1.0"])
        }
        #expect(
            try store.rows("length(C1.b), mine", from: "C0 JOIN C1 ON C1.rowID = C0.nextID, C2 INDEXED BY own") == [
                "99999, 7"
            ])
        #expect(try store.rows("min(seq), count(*)", from: "sqlite_sequence") == ["2, 40"])
    }
}

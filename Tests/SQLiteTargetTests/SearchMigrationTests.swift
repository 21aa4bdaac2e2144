import RelataKit
import RelataSQLite
import TestSupport
import Testing

struct SearchMigrationTests {
    private static func schema(_ attributes: String, _ rest: String = "") -> String {
        "name: Notes\nclasses:\n  Note:\n    attributes: {\(attributes)}\n" + rest
    }

    private static let searched = "text: {type: String, searchable: true}"

    /// The identities that the index finds.
    private func found(_ word: String, in store: Lineage.Store, table: String = "Note") throws -> [String] {
        try store.rows("rowid", from: #""relata:search (\#(table))" ('\#(word)') ORDER BY 1"#)
    }

    @Test(arguments: [false, true])
    func buildsKeepsAndDropsTheIndex(isLocked: Bool) throws {
        let folder = try ScratchFolder()
        var lineage = Lineage()
        func open(_ schema: String) throws -> Lineage.Store {
            lineage = isLocked ? try lineage.shipping(schema) : lineage.drafting(schema)
            return try lineage.open(folder.path("db"))
        }
        let plain = try open(Self.schema("text: String, rank: Int?")).shape
        try lineage.open(folder.path("db")).execute("INSERT INTO Note (text) VALUES ('Café'), ('tea')")
        #expect(try found("cafe", in: open(Self.schema(Self.searched + ", rank: Int?"))) == ["1"])
        #expect(try open(Self.schema("text: String, rank: Int?")).shape == plain)

        // An index that is kept still has what no row does.
        try open(Self.schema(Self.searched + ", rank: Int?"))
            .execute(#"INSERT INTO "relata:search (Note)" (rowid, text1) VALUES (99, 'cafe')"#)
        let widened = try open(Self.schema(Self.searched + ", rank: Int?, seen: Bool?"))
        try widened.execute("INSERT INTO Note (text) VALUES ('cafe')")
        #expect(try found("cafe", in: widened) == ["1", "3", "99"])

        let title = "title: {type: String, default: new, searchable: true}"
        let titled = try open(Self.schema(Self.searched + ", rank: Int?, seen: Bool?, " + title))
        #expect(try found("cafe new", in: titled) == ["1", "3"])
        #expect(try titled.shape == lineage.open(folder.path("fresh")).shape)
    }

    @Test func followsRenamesAndStepsBesideTheUsersTriggers() throws {
        let folder = try ScratchFolder()
        let first = try Lineage().shipping(Self.schema(Self.searched))
        try first.open(folder.path("db")).execute(
            "CREATE TRIGGER own AFTER DELETE ON Note BEGIN SELECT old.text; END; INSERT INTO Note (text) VALUES ('old')"
        )
        let renamed = """
            name: Notes
            classes:
              Memo:
                renamedFrom: Note
                attributes: {body: {type: String, searchable: true, renamedFrom: text}}

            """
        let second = try first.shipping(renamed)
        #expect(try found("old", in: second.open(folder.path("db")), table: "Memo") == ["1"])

        let third = second.drafting(renamed + "steps: [mend]\n")
        #expect(throws: StoreError.self) { try third.open(folder.path("db"), running: ["mend": "SELECT nothing"]) }
        #expect(try found("old", in: second.open(folder.path("db")), table: "Memo") == ["1"])
        let mended = try third.open(folder.path("db"), running: ["mend": "UPDATE Memo SET body = 'new'"])
        #expect(try found("old", in: mended, table: "Memo") == [] && found("new", in: mended, table: "Memo") == ["1"])
        #expect(try mended.rows("tbl_name", from: "sqlite_master WHERE name = 'own'") == ["'Memo'"])
    }

    @Test(arguments: [Generator.Target.swiftData, .parse, .objectBox])
    func otherTargetsWarnAndGenerate(target: Generator.Target) throws {
        let lineage = try Lineage().shipping(Self.schema("text: String")).drafting(
            Self.schema(Self.searched))
        let code = try lineage.generator.generate(for: target)
        #expect(code.warnings.map(\.code) == ["limited-on-target"])
    }
}

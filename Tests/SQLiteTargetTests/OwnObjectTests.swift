import Foundation
import RelataSQLite
import TestSupport
import Testing

/// What the user's own SQL has built comes through a migration working, or the migration changes nothing.
struct OwnObjectTests {
    private static func schema(
        _ note: String = "Note: {", _ attributes: String = "text: String, title: String?", tags: String = "tags: [Tag]",
        rest: String = ""
    ) -> String {
        "classes: {\(note)attributes: {\(attributes)}, relations: {\(tags)}}, Tag: {}}\n\(rest)"
    }

    private static let renamed = schema(
        "Memo: {renamedFrom: Note, ", "words: {type: String, renamedFrom: text}, title: String?, due: Date?")
    private static let withoutText = schema("Note: {", "title: String?", rest: "dropped: [Note.text]")

    private static let withEntry = schema("Note: {", "text: String, title: String?, entry: String?")
    private static let swapped = schema(
        "Note: {", "title: {type: String, renamedFrom: text}, text: {type: String?, renamedFrom: title}")

    private let folder: ScratchFolder
    private let old: Lineage
    private let path: String

    init() throws {
        folder = try ScratchFolder()
        old = try Lineage().shipping(Self.schema())
        path = folder.path("db")
        try old.open(path).execute(
            """
            INSERT INTO Note (text, title) VALUES ('body', 'head'); INSERT INTO Tag DEFAULT VALUES;
            INSERT INTO Note_tags VALUES (1, 1); CREATE TABLE log (entry)
            """)
    }

    private func migrated(_ sql: String, to schema: String, steps: [MigrationStep] = []) throws -> Lineage.Store {
        try old.open(path).execute(sql)
        return try old.drafting(schema).open(path, steps: steps)
    }

    @Test func everythingFollowsARename() throws {
        let store = try migrated(
            """
            ALTER TABLE Note ADD COLUMN "a, (b" TEXT /* ) */ DEFAULT ',' CHECK ("a, (b" != text);
            ALTER TABLE Note ADD COLUMN loud AS (upper(text));
            ALTER TABLE Note_tags ADD COLUMN weight; UPDATE Note_tags SET weight = 7; UPDATE Note SET "a, (b" = 'kept';
            CREATE UNIQUE INDEX mine ON Note (lower(text)) WHERE title IS NOT NULL;
            CREATE TRIGGER watch AFTER INSERT ON Note BEGIN INSERT INTO log VALUES (new.text); END;
            CREATE TRIGGER reach AFTER DELETE ON Tag BEGIN UPDATE Note SET title = text; END;
            CREATE VIEW seen AS SELECT text AS shown FROM Note;
            CREATE TRIGGER through INSTEAD OF DELETE ON seen BEGIN DELETE FROM Note WHERE text = old.shown; END;
            CREATE TABLE pin (note REFERENCES Note (rowID) ON DELETE CASCADE); INSERT INTO pin VALUES (1)
            """, to: Self.renamed)
        #expect(try store.read { try $0.fetch(String.self, sql: #"SELECT "a, (b" || loud FROM Memo"#) } == ["keptBODY"])
        #expect(try store.rows("weight", from: "Memo_tags") == ["7"])
        #expect(throws: StoreError.self) { try store.execute("INSERT INTO Memo (words, title) VALUES ('BODY', '')") }
        #expect(throws: StoreError.self) { try store.execute("INSERT INTO Memo (words) VALUES (',')") }
        try store.execute(
            "INSERT INTO Memo (words) VALUES ('new'); DELETE FROM Tag; DELETE FROM seen WHERE shown = 'body'")
        #expect(try store.rows("entry", from: "log") == ["'new'"])
        #expect(try store.rows("rowID, title", from: "Memo") == ["2, 'new'"])
        #expect(try store.rows("note", from: "pin").isEmpty)
        #expect(try store.rows("name", from: "sqlite_master WHERE sql GLOB '*relata:[dnr]*'").isEmpty)
    }

    @Test func whatUsesASwappedNameFollowsTheData() throws {
        let store = try migrated("CREATE VIEW seen AS SELECT text AS shown FROM Note", to: Self.swapped)
        #expect(try store.rows("shown, title", from: "seen, Note") == ["'body', 'body'"])
    }

    @Test func whatUsesAnAttributeThatStartsAfreshGoesOn() throws {
        let store = try migrated(
            "CREATE INDEX mine ON Note (title); CREATE VIEW seen AS SELECT title FROM Note",
            to: Self.schema(rest: "dropped: [Note.title]"))
        #expect(try store.rows("title", from: "seen") == ["NULL"])
    }

    @Test func aNewAttributeMayShareItsNameWithSomethingOfTheUsers() throws {
        let store = try migrated(
            """
            CREATE TRIGGER watch AFTER INSERT ON Note BEGIN INSERT INTO log (entry) VALUES (new.text); END;
            CREATE VIEW seen AS SELECT log.entry AS shown FROM log, Note WHERE log.entry = text;
            CREATE VIRTUAL TABLE words USING fts5(text, content=Note)
            """, to: Self.withEntry)
        try store.execute("INSERT INTO Note (text, entry) VALUES ('new', 'other')")
        #expect(try store.rows("shown", from: "seen") == ["'new'"])
    }

    @Test func aComparisonWithANumberThatBecomesTextIsRefused() throws {
        let old = try Lineage().shipping("classes: {Sale: {attributes: {price: Int}}}")
        let (new, path) = (old.drafting("classes: {Sale: {attributes: {price: Decimal}}}"), folder.path("sales"))
        try old.open(path).execute(
            "CREATE INDEX plain ON Sale (price); CREATE VIEW dear AS SELECT 1 FROM Sale WHERE price > 9")
        let error = #expect(throws: StoreError.self) { try new.open(path) }
        #expect(error?.description.contains("view 'dear'") == true)
        try old.open(path).execute("DROP VIEW dear; INSERT INTO Sale (price) VALUES (10)")
        #expect(try new.open(path).rows("price", from: "Sale") == ["'10'"])
    }

    @Test func whatIsOnADroppedClassGoesWithIt() throws {
        let store = try migrated(
            "ALTER TABLE Note ADD COLUMN mine; CREATE TRIGGER t AFTER INSERT ON Note BEGIN SELECT new.text; END",
            to: "classes: {Tag: {}}\ndropped: [Note]")
        #expect(
            try store.rows(
                "name", from: "sqlite_master WHERE name NOT IN ('relata_layout', 'sqlite_sequence') ORDER BY 1") == [
                    "'Tag'", "'log'",
                ])
    }

    @Test func whatWasBrokenBeforeStandsInNoMigrationsWay() throws {
        let store = try migrated(
            """
            CREATE VIEW broken AS SELECT gone FROM Note; CREATE TRIGGER below INSTEAD OF DELETE ON broken BEGIN SELECT 1; END;
            CREATE TRIGGER stale AFTER INSERT ON log BEGIN SELECT * FROM nowhere; END
            """, to: Self.renamed)
        #expect(
            try store.rows("name", from: "sqlite_master WHERE type IN ('view', 'trigger') ORDER BY 1") == [
                "'below'", "'broken'", "'stale'",
            ])
    }

    @Test func aStepCanMendWhatAVersionBreaks() throws {
        let mend = MigrationStep.after(version: 2) {
            try $0.execute(sql: "DROP VIEW seen; CREATE VIEW seen AS SELECT title FROM Note")
        }
        let store = try migrated("CREATE VIEW seen AS SELECT text FROM Note", to: Self.withoutText, steps: [mend])
        #expect(try store.rows("title", from: "seen") == ["'head'"])
    }

    @Test(arguments: [
        ("CREATE VIEW mine AS SELECT text FROM Note", withoutText, "view 'mine'", "'text', which is removed"),
        (
            "CREATE TRIGGER mine AFTER INSERT ON Tag BEGIN "
                + "DELETE FROM log WHERE NOT EXISTS (SELECT 1 FROM Note WHERE text = entry); END",
            withEntry, "trigger 'mine'", "would mean something else"
        ),
        (
            "CREATE VIEW mine AS SELECT length(text) AS entry FROM Note WHERE entry > 0", withEntry, "view 'mine'",
            "would mean something else"
        ),
        (
            "CREATE VIEW mine AS SELECT (SELECT count(*) FROM log WHERE entry = text) AS n FROM Note",
            schema("Note: {", "entry: {type: String, renamedFrom: text}, title: String?"), "view 'mine'",
            "would mean something else"
        ),
        (
            "CREATE VIEW whole AS SELECT * FROM Note; CREATE TRIGGER mine AFTER INSERT ON Tag BEGIN "
                + "DELETE FROM log WHERE NOT EXISTS (SELECT 1 FROM whole WHERE text = entry); END",
            withEntry, "trigger 'mine'", "now that 'whole' has it"
        ),
        ("CREATE VIEW mine AS SELECT text FROM Note NATURAL JOIN log", withEntry, "view 'mine'", "whichever columns"),
        ("CREATE VIRTUAL TABLE mine USING fts4(content=Note)", withEntry, "table 'mine'", "whichever columns"),
        ("CREATE VIRTUAL TABLE mine USING fts5(text, content=Note)", swapped, "table 'mine'", "other values"),
        (
            "CREATE VIRTUAL TABLE mine USING fts5(title, content=Note)", schema(rest: "dropped: [Note.title]"),
            "table 'mine'", "other values"
        ),
        (
            "CREATE VIRTUAL TABLE mine USING fts5(text, content=Note)", schema(rest: "dropped: [Note]"), "table 'mine'",
            "another table"
        ),
        (
            "CREATE VIEW whole AS SELECT * FROM Note; CREATE VIEW mine AS SELECT text AS shown FROM whole", swapped,
            "view 'mine'", "no such column"
        ),
        ("CREATE INDEX mine ON Note (text)", withoutText, "index 'mine'", "'text', which is removed"),
        ("ALTER TABLE Note ADD COLUMN mine AS (text)", withoutText, #"column "mine""#, "'text', which is removed"),
        (
            "CREATE TRIGGER mine AFTER UPDATE OF text ON Note BEGIN SELECT 1; END", withoutText, "trigger 'mine'",
            "'text'"
        ),
        (
            "CREATE VIEW mine AS SELECT text FROM Note",
            schema("Note: {", "text: {type: String?, renamedFrom: title}", rest: "dropped: [Note.text]"), "view 'mine'",
            "'text'"
        ),
        (
            "CREATE TABLE mine (x REFERENCES Note (rowID))", "classes: {Tag: {}}\ndropped: [Note]", "table 'mine'",
            "'Note'"
        ),
        ("ALTER TABLE Note ADD COLUMN DUE", renamed, #"column "DUE""#, "a property of that name"),
        (
            "CREATE VIRTUAL TABLE mine USING fts5(text, content = Note)", renamed, "table 'mine'",
            "would not come through"
        ),
        (
            "CREATE VIEW first AS SELECT text FROM Note; CREATE VIEW mine AS SELECT text FROM first", renamed,
            "view 'mine'", "text"
        ),
        ("CREATE VIEW mine (a, b, c) AS SELECT * FROM Note", renamed, "view 'mine'", "columns"),
        (
            "CREATE TRIGGER mine AFTER INSERT ON log BEGIN INSERT INTO Note VALUES (NULL, 'text', 'title'); END",
            schema("Note: {", "words: {type: String, renamedFrom: text}, title: String?"), "trigger 'mine'",
            "by position"
        ),
        (
            "CREATE TRIGGER mine AFTER INSERT ON log BEGIN INSERT INTO Note (text) VALUES ('x'); END",
            schema("Note: {", "text: String, title: String?, ext: {type: Int, default: 0}"), "trigger 'mine'",
            #"the required "ext""#
        ),
        ("ALTER TABLE Note_tags ADD COLUMN mine", schema(tags: "tags: Tag?"), #"column "mine""#, "move to a column"),
    ])
    func refusesWhatCannotComeThrough(sql: String, schema: String, subject: String, reason: String) throws {
        try old.open(path).execute(sql)
        let before = FileManager.default.contents(atPath: path)
        let error = try #require(throws: StoreError.self) { try old.drafting(schema).open(path) }
        #expect(error.code == .migrationFailed)
        #expect(error.description.contains("your " + subject) && error.description.contains(reason), "\(error)")
        #expect(FileManager.default.contents(atPath: path) == before)
    }
}

import Foundation
import RelataImport
import RelataSQLite
import TestSupport
import Testing

struct CoreDataImportTests {
    let bench: Workbench
    let schema: String

    init() throws {
        bench = try Workbench()
        schema = try bench.schema(of: Workbench.fixture("Notes.xcdatamodel"))
    }

    @Test func aModelBecomesASchemaThatStatesEachDecision() throws {
        try Workbench.check(schema, against: "Notes.expected.yaml")
    }

    @Test(arguments: [false, true])
    func everyValueLinkAndOrderArrives(isCached: Bool) async throws {
        try await bench.makeNotesStore(isCached: isCached)
        if !isCached {
            // Only a model tells that this one-way end was its own inverse.
            bench.expectRefusal(
                of: .coreData(path: bench.source), by: schema, saying: "table 'Z_6SIMILAR'", "leavingBehind")
        }
        let before = try bench.sourceFiles
        let store = try bench.open(
            isCached ? bench.schema() : schema,
            importing: .coreData(path: bench.source, leavingBehind: isCached ? [] : ["Z_6SIMILAR"]))
        #expect(try store.rows("rowID, name, count", from: "Folder") == ["2, 'Inbox', 3", "7, 'secret', 0"])
        #expect(try store.rows("rowID, image, folderID", from: "Cover") == ["1, X'CAFE', 2", "2, X'626967', 7"])
        #expect(
            try store.rows(
                "rowID, concreteClass, created, Link_value, Link_rank, Price_value, selfValue, folderRowID",
                from: "Item ORDER BY folderRowID, folderRowIDPosition") == [
                    "9, 'Link', 0.0, NULL, 0, NULL, NULL, NULL",
                    "4, 'Link', 0.5, 'https://example.com/a', 8, NULL, NULL, 2",
                    "8, 'Price', -978307200.0, NULL, NULL, '0.0000001', NULL, 2",
                    "3, 'Price', 10.0, NULL, NULL, '10.11', X'00', 2",
                ])
        #expect(try store.rows("folderID", from: "Item WHERE rowID = 3") == ["'E621E1F8-C36C-495A-93FC-0C247A3E6E5F'"])
        #expect(
            try store.rows("ownerID, label", from: "Folder_pinned JOIN tag ON rowID = targetID ORDER BY targetPosition")
                == ["7, 'é'", "7, 'a'"])
        #expect(
            try store.rows("targetID, ownerID", from: "tag_items ORDER BY targetID, ownerPosition") == [
                "3, 3", "3, 1", "4, 1",
            ])
        #expect(
            try store.rows("ownerID, targetID", from: "tag_similar ORDER BY 1") == (isCached ? ["1, 2", "2, 1"] : []))
        let report = try #require(try store.importReport)
        #expect(report.counts == ["Folder": 2, "Cover": 2, "Link": 2, "Price": 2, "tag": 3])
        #expect(report.droppedLinks == ["Item.folder": 1, "tag.items": 1] && report.renumberedClasses.isEmpty)
        #expect(try bench.sourceFiles == before)
        #expect(try !isCached || !bench.schema().contains("secret"))
    }

    @Test func whatHasNoDestinationThrowsUnlessItIsListed() async throws {
        try await bench.makeNotesStore(isCached: true)
        func without(_ word: String) -> String {
            schema.split(separator: "\n", omittingEmptySubsequences: false).filter { !$0.contains(word) }.joined(
                separator: "\n")
        }
        let source = ImportSource.coreData(path: bench.source)
        bench.expectRefusal(
            of: source, by: without("rank:"), saying: "table 'ZITEM', row 4, column 'ZRANK'", #""Link.rank""#)
        bench.expectRefusal(
            of: source, by: schema.replacing("  Link:", with: "  Other:"), saying: "table 'ZITEM', row 4", #""Link""#)
        bench.expectRefusal(of: source, by: schema.replacing(", ordered: true", with: ""), saying: "Z_FOK_")
        let store = try bench.open(
            without("rank:"), importing: .coreData(path: bench.source, leavingBehind: ["Link.rank", "Price", "Gone"]))
        #expect(try store.rows("rowID", from: "Item ORDER BY 1") == ["4", "9"])
    }

    @Test(arguments: [
        (
            "UPDATE ZITEM SET ZRANK = 70000 WHERE Z_PK = 9",
            "table 'ZITEM', row 9, column 'ZRANK' does not fit 'Link.rank'"
        ),
        (
            "UPDATE ZFOLDER SET ZNAME = NULL",
            "table 'ZFOLDER', row 2, column 'ZNAME' does not fit 'Folder.name': it is NULL"
        ),
        ("UPDATE ZFOLDER SET ZNAME = CAST(x'ff' AS TEXT) WHERE Z_PK = 7", "row 7, column 'ZNAME'"),
        ("UPDATE ZFOLDER SET ZNAME = 'same'", "table 'ZFOLDER', rows 2 and 7 have the same 'ZNAME'"),
        ("UPDATE ZCOVER SET ZFOLDER = 2", "row 2, column 'ZFOLDER' does not fit 'Cover.folder'"),
        ("UPDATE ZCOVER SET ZIMAGE = CAST(x'02' || '../../old.sqlite' AS BLOB)", "it names no external file"),
        ("UPDATE ZCOVER SET ZIMAGE = CAST(x'02' || '00000000-0000-0000-0000-000000000000' AS BLOB)", "is missing"),
        ("UPDATE ZITEM SET Z_ENT = 3 WHERE Z_PK = 8", "row 8 has data and no destination"),
    ])
    func dataThatDoesNotFitThrows(damage: String, message: String) async throws {
        try await bench.makeNotesStore(isCached: true)
        try await bench.execute(damage)
        bench.expectRefusal(of: .coreData(path: bench.source), by: schema, saying: message)
    }

    @Test func anOlderStoreLacksOnlyWhatCanBeFilledIn() async throws {
        try await bench.makeNotesStore(isCached: true)
        func adding(_ attribute: String) -> String {
            schema.replacing("      rank:", with: "      added: \(attribute)\n      rank:")
        }
        bench.expectRefusal(
            of: .coreData(path: bench.source), by: adding("Int"), saying: "row 4", "'Link.added'",
            "the source has no such value")
        let store = try bench.open(
            adding("{type: UUID, default: random}") + "  Later: {}\n", importing: .coreData(path: bench.source))
        #expect(
            try store.rows("count(DISTINCT Link_added)", from: "Item") == ["2"]
                && store.importReport?.counts["Later"] == 0)
    }

    @Test(arguments: [false, true])
    func compositesAndArchivesBecomeSwiftValues(isFromCache: Bool) async throws {
        let model = try bench.folder.write(
            """
            <model><entity name="Shop">
            <attribute name="place" optional="YES" attributeType="Composite" composite="Point"/>
            <attribute name="words" optional="YES" attributeType="Transformable"/></entity>
            <composite name="Point"><attribute name="x" attributeType="Double"/><attribute name="y" optional="YES" attributeType="UUID"/></composite>
            </model>
            """, to: "contents")
        let archive = try await bench.python(
            "-c",
            "import plistlib as p; print(p.dumps({'$top': {'root': p.UID(1)}, '$objects': ['$null', "
                + "{'$class': p.UID(2), 'NS.objects': [p.UID(3)]}, {'$classname': 'NSArray'}, 'é']}, fmt=p.FMT_BINARY).hex(), end='')"
        )
        try await bench.execute(
            """
            CREATE TABLE Z_METADATA (Z_VERSION); CREATE TABLE Z_PRIMARYKEY (Z_ENT, Z_NAME, Z_SUPER, Z_MAX);
            INSERT INTO Z_PRIMARYKEY VALUES (1, 'StaleName', 0, 2);
            CREATE TABLE ZSHOP (Z_PK INTEGER PRIMARY KEY, Z_ENT, Z_OPT, ZX FLOAT, ZY BLOB, ZWORDS BLOB);
            INSERT INTO ZSHOP VALUES (1, 1, 1, 1.5, NULL, x'\(archive)'), (2, 1, 1, NULL, NULL, CAST('["a", "b"]' AS BLOB))
            """)
        try await bench.python(Workbench.fixture("cache_model.py"), model, bench.source)
        let schema = try bench.schema(of: isFromCache ? nil : model).replacing(
            "words: Data?", with: #"words: "[String]?""#)
        let store = try bench.open(schema, importing: .coreData(path: bench.source))
        #expect(try store.rows("place, words", from: "Shop") == [#"'{"x":1.5}', '["é"]'"#, #"NULL, '["a","b"]'"#])
    }
}

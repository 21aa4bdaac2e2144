import CampusModels
import Foundation
import RelataSQLite
import ScreensModels
import TestSupport
import Testing

struct OptionTests {
    struct Refusal: Error {}

    @Test func usesTheUsersFunctionsAndCollations() throws {
        let folder = try ScratchFolder()
        let byLength = SQLCollation("by \"length\"") { $0.count < $1.count }
        let repeated = SQLFunction("repeated") { (text: String, count: Int?) in
            guard let count else { throw Refusal() }
            return String(repeating: text, count: count)
        }
        let store = try ScreensStore(
            path: folder.path("db"), options: StoreOptions(functions: [repeated], collations: [byLength]))
        try store.write { try $0.insert(contentsOf: ["aaa", "b", "cc"].map { Feed(title: $0) }) }
        try store.read { db throws in
            #expect(
                try db.fetch(Feed.order { $0.title.collated(by: byLength).descending }).map(\.title) == [
                    "aaa", "cc", "b",
                ])
            #expect(try db.fetch(String.self, sql: "SELECT repeated('ab', 2)") == ["abab"])
            #expect(throws: Refusal.self) { try db.fetch(sql: "SELECT repeated('ab', NULL)") }
            expect(.undecodableValue) { try db.fetch(sql: "SELECT repeated(1, 1)") }
        }
        for name in ["", "RELATA_fold", "a\0"] {
            expect(.misuse) { try ScreensStore.inMemory(options: StoreOptions(functions: [SQLFunction(name) { 1 }])) }
        }
    }

    @Test func onCreateRunsOnceOrLeavesNoDatabase() throws {
        let folder = try ScratchFolder()
        func open(_ onCreate: @escaping @Sendable (NewDatabase) throws -> Void) throws -> ScreensStore {
            try ScreensStore(path: folder.path("db"), options: StoreOptions(onCreate: onCreate))
        }
        #expect(throws: Refusal.self) { try open { _ in throw Refusal() } }
        expect(.notFound) { try open { try $0.insert(Episode(guid: "", title: "", feedID: RowID(rawValue: 5))) } }
        expect(.misuse) { try open { try $0.insert(Teacher(name: "Grace")) } }
        for _ in 0..<2 {
            let store = try open { db in
                try db.execute(
                    sql: "CREATE TRIGGER t AFTER INSERT ON Feed BEGIN INSERT INTO Tag (name) VALUES (new.title); END")
                try db.insert(Episode(guid: "", title: "Welcome", feedID: db.insert(Feed(title: "Inbox")).id))
            }
            #expect(try store.read { try [$0.count(Episode.search("wel")), $0.count(Tag.all)] } == [1, 1])
        }
    }

    @Test func aMissingKeyTakesItsConstantDefault() throws {
        func decode(_ members: String) throws -> Episode {
            try JSONDecoder().decode(
                Episode.self, from: Data(#"{"guid": "g", "title": "t", "feedID": 1\#(members)}"#.utf8))
        }
        let date = Date(timeIntervalSinceReferenceDate: 5)
        var expected = Episode(guid: "g", title: "t", published: date, priority: nil, feedID: RowID(rawValue: 1))
        #expect(try decode(#", "published": 5"#) == expected)
        expected.enclosure = Enclosure(mime: "a", bytes: 7, contains: Origin(host: "unknown"))
        expected.mirrors = [Enclosure(mime: "b", bytes: 1), Enclosure(mime: "c", bytes: 7)]
        let structs =
            #""enclosure": {"mime": "a", "contains": {}}, "mirrors": [{"mime": "b", "bytes": 1}, {"mime": "c"}]"#
        #expect(try decode(#", "published": 5, "# + structs) == expected)
        for members in ["", #", "published": 5, "plays": null"#, #", "published": 5, "enclosure": {}"#] {
            #expect(throws: DecodingError.self) { try decode(members) }
        }
    }
}

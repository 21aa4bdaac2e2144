import Foundation
import ScreensModels
import TestSupport
import Testing

@testable import RelataSQLite

/// The quick ways of common operations must come to the same as the long ones.
struct ShortcutTests {
    let shelf: Shelf

    init() throws {
        shelf = try Shelf(seed: 22)
    }

    private func tags(_ count: Int) -> [ScreensModels.Tag] {
        // Some are too long to be bound in place.
        (0..<count).map { Tag(name: "new \($0)" + String(repeating: "é", count: $0 % 7 == 0 ? 9_000 : 0)) }
    }

    @Test(arguments: [
        "SELECT 1",
        "CREATE TRIGGER t AFTER INSERT ON Tag WHEN new.name GLOB 'new 3' BEGIN INSERT INTO Tag (name) VALUES ('more'); END",
    ])
    func aBatchGivesEachObjectItsOwnIdentity(setUp: String) throws {
        try shelf.store.write { db throws in
            try db.insert(contentsOf: (0..<100).map { Tag(name: "warm \($0)") })
            try db.execute(sql: SQL(stringLiteral: setUp))
            let stored = try db.insert(contentsOf: tags(250))
            #expect(stored.map(\.name) == tags(250).map(\.name))
            #expect(try stored.map { try db.find($0.id) } == stored)
        }
    }

    @Test func aBatchThatFailsNamesTheCauseAndLeavesNothing() throws {
        try shelf.store.write { db throws in
            let count = try db.count(Episode.all)
            var episodes = (0..<200).map { Episode(guid: "new \($0)", title: "", feedID: shelf.feeds[0].id) }
            episodes[150].feedID = RowID(rawValue: 999)
            expect(.notFound, "Episode.feedID") { try db.insert(contentsOf: episodes) }
            episodes[140].guid = "new 1"
            expect(.uniqueViolation, "Episode.guid") { try db.insert(contentsOf: episodes) }
            episodes[70].position = .nan
            expect(.unstorableValue, "Episode.position") { try db.insert(contentsOf: episodes) }
            #expect(try db.count(Episode.all) == count)
        }
    }

    @Test func aLinkToWhatIsNotThereIsRefusedEvenWithDeferredKeys() throws {
        try shelf.store.write { db throws in
            for setUp in ["SELECT 1", "PRAGMA defer_foreign_keys = ON"] {
                try db.execute(sql: SQL(stringLiteral: setUp))
                expect(.notFound) { try db.add(RowID<ScreensModels.Tag>(rawValue: 999), to: shelf.episodes[0].tags) }
                expect(.notFound) {
                    try db.remove(RowID<ScreensModels.Tag>(rawValue: 999), from: shelf.episodes[0].tags)
                }
            }
        }
    }

    @Test func aTriggerThatFailsHalfwayLeavesNothing() throws {
        try shelf.store.write { db throws in
            try db.delete(db.insert(Tag(name: "first")))
            try db.execute(sql: "CREATE TRIGGER t AFTER DELETE ON Tag BEGIN SELECT RAISE(FAIL, 'no'); END")
            expect(.sqlite) { try db.delete(shelf.tags[0]) }
            #expect(try db.find(shelf.tags[0].id) != nil)
        }
    }

    @Test(arguments: [
        "CREATE TABLE pins (feed REFERENCES Feed); INSERT INTO pins SELECT rowID FROM Feed",
        "ALTER TABLE Tag ADD COLUMN feed REFERENCES Feed; UPDATE Tag SET feed = (SELECT min(rowID) FROM Feed)",
        "CREATE UNIQUE INDEX loose ON Entry (headline) WHERE feedID IS NULL AND headline = 'Twin'",
        "CREATE TEMP TRIGGER t AFTER DELETE ON Feed BEGIN SELECT RAISE(FAIL, 'no'); END",
    ])
    func aCascadeThatOwnSQLRefusesAtTheEndLeavesAll(obstacle: String) throws {
        try shelf.store.write { db throws in
            let feed = shelf.feeds[0]
            try db.insert(contentsOf: (0..<2).map { _ in Post(headline: "Twin", feedID: feed.id, body: "") })
            try db.insert(Episode(guid: "new", title: "", feedID: feed.id))
            try db.delete(db.insert(Feed(title: "Brief")))
            #expect(try db.connection.hasOnlyTheStoresRules)

            try db.execute(sql: SQL(stringLiteral: obstacle))
            let episodes = try db.fetch(Episode.all)
            #expect(throws: StoreError.self) { try db.delete(feed) }
            #expect(try db.fetch(Episode.all) == episodes)
        }
    }

    @Test func halfOfWhatCannotBeUndoneIsNeverCommitted() throws {
        expect(.ioError) {
            try shelf.store.write { db throws in
                expect(.ioError) {
                    try db.connection.withoutUndoing {
                        try db.delete(shelf.tags[0])
                        throw StoreError(.ioError, "the disk has gone")
                    }
                }
            }
        }
        #expect(try shelf.store.read { try $0.find(shelf.tags[0].id) } != nil)
    }

    @Test func queriesOfOneShapeKeepTheirOwnValuesEvenWhenNested() throws {
        try shelf.store.read { db throws in
            for (flag, plays) in [(true, 0), (false, 0), (true, 3), (false, 3)] {
                func query(_ plays: Int) -> Query<Episode> {
                    Episode.where { !($0.isRead == flag) && $0.plays >= plays }
                }
                var found: [RowID<Episode>] = []
                try db.forEach(query(plays)) { episode throws in
                    found.append(episode.id)
                    #expect(try db.fetch(query(.max)).isEmpty)
                }
                #expect(
                    !found.isEmpty
                        && found == shelf.episodes.filter { $0.isRead != flag && $0.plays >= plays }.map(\.id))
            }
        }
    }

    @Test func theQuickParsersAgreeWithFoundation() throws {
        var random = SeededGenerator(seed: 22)
        func text(of letters: String, count: Int) -> String {
            String((0..<count).compactMap { _ in letters.randomElement(using: &random) })
        }
        for _ in 0..<3_000 {
            let digits = text(of: "0000123456789.-", count: Int.random(in: 0...22, using: &random))
            let trimmed = digits.contains(".") ? digits.replacing(#/\.?0+$/#, with: "") : digits
            let expected = Decimal(string: digits).flatMap { DecimalText.text(of: $0) == trimmed ? $0 : nil }
            #expect(DecimalText.value(of: digits).map(DecimalText.text) == expected.map(DecimalText.text), "\(digits)")

            var uuid = Array(UUID().uuidString)
            uuid[Int.random(in: uuid.indices, using: &random)] = Character(text(of: "aFg-/:@`G9", count: 1))
            let isWellFormed =
                String(uuid).wholeMatch(of: #/[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}/#) != nil
            #expect((try? UUID._decode(.text(String(uuid)))) == (isWellFormed ? UUID(uuidString: String(uuid)) : nil))
        }
    }
}

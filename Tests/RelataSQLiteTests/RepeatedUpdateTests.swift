import Foundation
import ScreensModels
import TestSupport
import Testing

@testable import RelataSQLite

/// After a few like updates, one statement compares and writes. That must come to the same as the long way.
struct RepeatedUpdateTests {
    /// Who can tell which columns a statement names.
    enum Witness: CaseIterable {
        case nobody, trace, observer, trigger
    }

    private let statements = Recorder<String>()

    /// Runs `body` on a stored episode, inside a write.
    private func withEpisode(
        seenBy witness: Witness, _ body: (ScreensStore.Writer, inout Episode) throws -> Void
    ) throws {
        let store = try ScreensStore.inMemory(options: witness == .trace ? statements.tracing : StoreOptions())
        if witness == .observer { store._engine.add(Observer()) }
        try store.write { db in
            if witness == .trigger {
                try db.execute(
                    sql: """
                        CREATE TABLE log (rating);
                        CREATE TRIGGER rated AFTER UPDATE OF rating ON Episode BEGIN INSERT INTO log VALUES (new.rating); END
                        """)
            }
            let feed = try db.insert(Feed(title: "Feed"))
            try db.insert(Feed(title: "Other"))
            var episode = try db.insert(Episode(guid: "a", title: "é", position: 1, feedID: feed.id))
            try body(db, &episode)
        }
    }

    /// Enough to be trusted again after a surprise.
    private func play(_ episode: inout Episode, saving save: (Episode) throws -> Void) throws {
        for _ in 0..<16 {
            episode.plays += 1
            try save(episode)
        }
    }

    @Test(arguments: Witness.allCases, [false, true])
    func noOtherChangeIsMissed(witness: Witness, upserts: Bool) throws {
        let edits: [(inout Episode) -> Void] = [
            { $0.title = "e\u{301}" }, { $0.rating = 1 }, { $0.rating = nil }, { $0.position = 0 },
            { $0.position = -0.0 },
            { $0.isRead.toggle() }, { $0.feedID = RowID(rawValue: 2) }, { $0.enclosure = Enclosure(mime: "m") },
            { $0.notes = String(repeating: "long ", count: 9_000) },
        ]
        try withEpisode(seenBy: witness) { db, episode in
            func save(_ episode: Episode) throws {
                guard upserts else { return try db.update(episode) }
                var incoming = episode
                incoming.rowID = .unsaved
                #expect(try db.upsert(incoming).id == episode.id)
            }
            for edit in edits {
                for playsToo in [true, false] {
                    let before = episode
                    try play(&episode, saving: save)
                    episode.plays += playsToo ? 1 : 0
                    edit(&episode)
                    try save(episode)
                    #expect(try spelled([#require(try db.find(episode.id))]) == spelled([episode]))
                    guard playsToo else { continue }
                    episode = before
                    try save(episode)
                }
            }
        }
        #expect(statements.drain().contains { $0.contains("relata_compare") } == (witness == .trace))
    }

    @Test(arguments: Witness.allCases)
    func nothingIsWrittenIfNothingDiffers(witness: Witness) throws {
        try withEpisode(seenBy: witness) { db, episode in
            try play(&episode, saving: db.update)
            let written = try db.fetch(Int.self, sql: "SELECT total_changes()")
            #expect(try !db.connection.update(episode))
            #expect(try db.fetch(Int.self, sql: "SELECT total_changes()") == written)
        }
    }

    @Test(arguments: Witness.allCases)
    func whoeverCanTellSeesOnlyTheColumnThatDiffers(witness: Witness) throws {
        try withEpisode(seenBy: witness) { db, episode in
            try play(&episode, saving: db.update)
            let named = try db.connection.footprint.writes.tables["episode"]?.names
            let unindexed: Set = ["plays", "rating", "position", "gain", "price", "enclosure", "mirrors"]
            #expect(named == (witness == .nobody ? unindexed : ["plays"]))
            if witness == .trigger { #expect(try db.fetch(sql: "SELECT * FROM log").isEmpty) }
        }
    }

    @Test(arguments: Witness.allCases)
    func whatFailsAloneFailsInARun(witness: Witness) throws {
        let faults: [(StoreError.Code, (inout Episode) -> Void)] = [
            (.notFound, { $0.rowID = RowID(rawValue: 99) }), (.notFound, { $0.feedID = RowID(rawValue: 99) }),
            (.unstorableValue, { $0.position = .nan }), (.uniqueViolation, { $0.guid = "b" }),
        ]
        try withEpisode(seenBy: witness) { db, episode in
            try db.insert(Episode(guid: "b", title: "B", feedID: episode.feedID))
            for (code, fault) in faults {
                try play(&episode, saving: db.update)
                var faulty = episode
                faulty.plays += 1
                fault(&faulty)
                expect(code) { try db.update(faulty) }
                #expect(try db.find(episode.id) == episode)
            }

            var feed = try #require(try db.find(episode.feedID))
            for number in 0..<16 {
                feed.title = "Feed \(number)"
                try db.update(feed)
            }
            feed.title = String(repeating: "x", count: 41)
            expect(.invalidValue) { try db.update(feed) }
            #expect(try db.find(feed.id)?.title == "Feed 15")
        }
    }

    @Test(arguments: Witness.allCases)
    func anUpsertInARunStillInserts(witness: Witness) throws {
        try withEpisode(seenBy: witness) { db, episode in
            episode.rowID = .unsaved
            try play(&episode) { try db.upsert($0) }
            episode.guid = "new"
            #expect(try db.upsert(episode).id.rawValue == 2)
            #expect(try db.fetch(Episode.all).map(\.guid) == ["a", "new"])
        }
    }

    @Test func anObjectOfAnotherClassIsLeftAlone() throws {
        try withEpisode(seenBy: .nobody) { db, _ in
            var clip = try db.insert(Clip(headline: "Same", seconds: 0))
            let post = try db.insert(Post(headline: "Same", body: "Text"))
            for _ in 0..<16 {
                clip.isSeen.toggle()
                try db.update(clip)
            }
            (clip.rowID, clip.isSeen) = (RowID(rawValue: post.id.rawValue), true)
            expect(.wrongClass) { try db.update(clip) }
            #expect(try db.find(post.id) == post)
        }
    }

    @Test func theComparingFunctionIsOfNoUseToOthers() throws {
        try withEpisode(seenBy: .nobody) { db, episode in
            try play(&episode, saving: db.update)
            #expect(try db.fetch(Int?.self, sql: "SELECT relata_compare(1)") == [nil])
        }
    }
}

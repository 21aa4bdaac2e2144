import Foundation
import RelataSQLite
import ScreensModels
import TestSupport
import Testing

/// Writes that touch only what they must.
struct SparingWriteTests {
    let shelf: Shelf

    init() throws {
        shelf = try Shelf(seed: 6)
    }

    /// What each UPDATE of `body` sets.
    private func assignments(_ body: (ScreensStore.Writer) throws -> Void) throws -> [String] {
        _ = shelf.statements.drain()
        try shelf.store.write(body)
        return shelf.statements.drain().filter { $0.hasPrefix("UPDATE") }.map { sql in
            sql.components(separatedBy: " WHERE ")[0].matches(of: #/"(\w+)" = /#).map(\.1).joined(separator: " ")
        }
    }

    @Test func anUpdateWritesOnlyWhatDiffersInStoredForm() throws {
        var episode = shelf.episodes[0]
        #expect(try assignments { db in for episode in shelf.episodes { try db.update(episode) } } == [])
        (episode.position, episode.title) = (0, "é")
        try shelf.store.write { try $0.update(episode) }
        (episode.position, episode.title) = (-0.0, "e\u{301}")
        #expect(try assignments { try $0.update(episode) } == ["title position"])
        #expect(try spelled(shelf.fetch(Episode.all.limit(1))) == spelled([episode]))
        #expect(try assignments { try $0.update(episode.id) { $0.mirrors = [Enclosure(mime: "m")] } } == ["mirrors"])
        try shelf.store.write { db throws in
            try db.delete(episode)
            expect(.notFound) { try db.update(episode) }
        }
    }

    @Test func setChangesThoseThatDiffer() throws {
        let feed = shelf.feeds[0]
        var count = 0
        #expect(try assignments { count = try $0.update(feed.episodes, set: \.isRead, to: true) } == ["isRead"])
        #expect(count == shelf.episodes(of: feed).count { !$0.isRead })
        #expect(
            try shelf.fetch(Episode.all.select { $0.isRead })
                == shelf.episodes.map { $0.isRead || $0.feedID == feed.id })
        try shelf.store.write { db throws in
            #expect(try db.update(Episode.order { $0.guid }.limit(3), set: \.title, to: "new") == 3)
            #expect(try db.update(Episode.search("new"), set: \.plays, to: 99) == 3)
            #expect(
                try db.update(Episode.all, set: \.enclosure, to: nil) == shelf.episodes.count { $0.enclosure != nil })
            #expect(try db.update(Episode.all, set: \.position, to: -0.0) == 70)
            #expect(try db.update(Episode.all, set: \.position, to: -0.0) == 0)

            let folder = try db.insert(Folder(name: "new"))
            #expect(try db.update(Feed.order { $0.id.descending }, set: \.folderID, to: folder.id) == 9)
            #expect(try db.fetch(folder.feeds).map(\.id) == shelf.feeds.reversed().map(\.id))

            try db.insert(Post(headline: "p", body: ""))
            try db.insert(Clip(headline: "c", seconds: 1))
            #expect(try db.update(Clip.all, set: \.isSeen, to: true) == 1)
            #expect(try db.update(Entry.all, set: \.isSeen, to: true) == 1)
        }
    }

    @Test func setKeepsEveryRule() throws {
        try shelf.store.write { db throws in
            expect(.misuse) { try db.update(Episode.all, set: \.rowID, to: .unsaved) }
            expect(.misuse) { try db.update(Episode.all, set: \.mirrors[0].mime, to: "") }
            expect(.invalidValue, "Feed.title") {
                try db.update(Feed.all, set: \.title, to: String(repeating: "x", count: 41))
            }
            expect(.uniqueViolation, "Episode.guid") { try db.update(Episode.all, set: \.guid, to: "same") }
            expect(.unstorableValue, "Episode.position") { try db.update(Episode.all, set: \.position, to: .nan) }
            expect(.notFound, "Episode.feedID") { try db.update(Episode.all, set: \.feedID, to: RowID(rawValue: 99)) }
        }
        #expect(try shelf.fetch(Episode.all) == shelf.episodes && shelf.fetch(Feed.all) == shelf.feeds)
    }

    @Test func aBatchIsMatchedByItsKeyAlone() throws {
        func incoming(_ guid: String, _ title: String) -> Episode {
            var episode = Episode(guid: guid, title: title, plays: 50, feedID: shelf.feeds[0].id)
            episode.rowID = shelf.episodes[9].id
            return episode
        }
        let batch = [
            incoming("0", "changed"), incoming("new", "first"), incoming("1", shelf.episodes[1].title),
            incoming("new", "second"), incoming("0", "changed"),
        ]
        try shelf.store.write { db throws in
            let outcome = try db.upsert(contentsOf: batch, on: { Episode.by(guid: $0.guid) }) { stored, new in
                stored.title = new.title
            }
            #expect(outcome.inserted.map(\.title) == ["second"] && outcome.unchanged == [shelf.episodes[1]])
            #expect(outcome.updated.map(\.title) == ["changed"] && outcome.updated[0].plays == shelf.episodes[0].plays)
            #expect(try db.fetch(Episode.all) == outcome.updated + shelf.episodes.dropFirst() + outcome.inserted)

            var broken = incoming("last", "")
            broken.position = .nan
            expect(.unstorableValue) {
                try db.upsert(contentsOf: [incoming("2", "lost"), broken], on: { Episode.by(guid: $0.guid) })
            }
            #expect(try db.find(Episode.by(guid: "2")) == shelf.episodes[2])
        }
    }

    @Test func relationCallsTakeIdentities() throws {
        let (episode, ids) = (shelf.episodes[0], shelf.tags.map(\.id))
        try shelf.store.write { db throws in
            try db.replace(episode.tags, with: [])
            try db.add(contentsOf: ids[..<2], to: episode.tags)
            try db.add(ids[2], to: episode.tags)
            try db.insert(ids[3], in: episode.tags, at: 1)
            try db.remove(ids[1], from: episode.tags)
            try db.move(ids[0], in: episode.tags, to: 2)
            let new = try db.insert(Tag(name: "new"), in: episode.tags, at: 0)
            #expect(try db.fetch(episode.tags).map(\.id) == [new.id, ids[3], ids[2], ids[0]])
            expect(.misuse) { try db.insert(Tag(name: "far"), in: episode.tags, at: 5) }
            try db.delete(contentsOf: ids)
            #expect(try db.fetch(Tag.all) == [new])

            try db.set(episode.feed, to: shelf.feeds[8].id)
            try db.set(shelf.feeds[8].folder, to: shelf.folders[0].id)
            #expect(try db.fetch(Episode.all.select { $0.feed.folder })[0] == shelf.folders[0])
            let clip = try db.insert(Clip(headline: "c", seconds: 1))
            try db.add(clip.id, to: shelf.feeds[0].entries)
            try db.insert(Post(headline: "p", body: ""), in: shelf.feeds[0].entries, at: 0)
            #expect(try db.fetch(shelf.feeds[0].entries).map(\.headline) == ["p", "c"])
        }
    }

    @Test(arguments: [nil, "NULL", "ownerPosition / 3", "ownerPosition * 0.7", "ownerPosition % 50 * 1000"])
    func movesAsAnArrayDoes(damage: String?) throws {
        var random = SeededGenerator(seed: 7)
        let relation = shelf.episodes[0].tags
        try shelf.store.write { db throws in
            try db.replace(relation, with: db.insert(contentsOf: (0..<9).map { Tag(name: "\($0)") }))
            for round in 0..<150 {
                if let damage, round.isMultiple(of: 3) {
                    try db.execute(sql: SQL(stringLiteral: "UPDATE Tag_episodes SET ownerPosition = \(damage)"))
                }
                let order = try db.fetch(relation)
                let offsets = IndexSet(
                    order.indices.shuffled(using: &random).prefix(.random(in: 0...3, using: &random)))
                let destination = Int.random(in: 0...order.count, using: &random)
                try db.move(fromOffsets: offsets, toOffset: destination, in: relation)
                let staying = order.indices.filter { !offsets.contains($0) }
                let moved = staying.filter { $0 < destination } + offsets + staying.filter { $0 >= destination }
                try #require(try db.fetch(relation) == moved.map { order[$0] })
            }
            for (offset, destination) in [(9, 0), (-1, 0), (0, 10), (0, -1), (.max, .max)] {
                expect(.misuse, "Episode.tags") {
                    try db.move(fromOffsets: [offset], toOffset: destination, in: relation)
                }
            }
        }
    }

    @Test(arguments: [100, 5_000])
    func aMoveByOnePlaceWritesTwoRows(count: Int) throws {
        try shelf.store.write { db throws in
            let folder = try db.insert(Folder(name: "long"))
            let feeds = try db.insert(contentsOf: (0..<count).map { _ in Feed(title: "", folderID: folder.id) })
            let before = try db.fetch(Int.self, sql: "SELECT total_changes()")[0]
            try db.move(feeds[count / 2], in: folder.feeds, to: count / 2 + 1)
            #expect(try db.fetch(Int.self, sql: "SELECT total_changes()") == [before + 2])
            #expect(try db.fetch(folder.feeds.offset(count / 2).limit(2)) == [feeds[count / 2 + 1], feeds[count / 2]])
        }
    }
}

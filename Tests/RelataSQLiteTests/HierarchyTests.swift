import Foundation
import MediaModels
import Testing

@testable import RelataSQLite

struct HierarchyTests {
    private let store: MediaStore
    private let folder: Folder
    private let mark: Bookmark
    private let talk: Episode
    private let film: Video

    init() throws {
        store = try MediaStore.inMemory()
        let url = try #require(URL(string: "https://example.com"))
        (folder, mark, talk, film) = try store.write { db throws in
            let folder = try db.insert(Folder(name: "Later"))
            return try (
                folder, db.insert(Bookmark(title: "Mark", url: url)),
                db.insert(Episode(title: "Talk", folderID: folder.id, duration: 90)),
                db.insert(Video(title: "Film", folderID: folder.id, duration: 600, height: 1080))
            )
        }
    }

    @Test func aStructMeansExactlyItsClassAndAnEnumTheFamily() throws {
        try store.read { db throws in
            #expect(try db.fetch(Item.all) == [.bookmark(mark), .episode(talk), .video(film)])
            #expect(try db.fetch(AnyEpisode.all) == [.episode(talk), .video(film)])
            #expect(try db.fetch(Episode.all) == [talk])
            #expect(try db.find(Item.by(title: "Film")) == Item(film))
            #expect(try db.find(Episode.by(title: "Film")) == nil)
            #expect(try db.find(RowID<Episode>(rawValue: film.id.rawValue)) == nil)
            #expect(try db.find(RowID<Item>(film.id))?.as(AnyEpisode.self) == .video(film))
            #expect(try db.sum(AnyEpisode.all, of: \.duration) == 690)
            #expect(
                try db.fetch(Item.self, sql: "SELECT 1 AS spare, * FROM Item ORDER BY title") == [
                    Item(film), Item(mark), Item(talk),
                ])
        }
        #expect(
            Item(film).as(Episode.self) == nil && Item(AnyEpisode(film)).is(Video.self)
                && !Item(mark).is(AnyEpisode.self))
    }

    @Test func theEnumIsWrittenAsItsStructIs() throws {
        try store.write { db throws in
            let new = try db.insert(contentsOf: [
                Item(Video(title: "New", duration: 1, height: 2)), Item(Episode(title: "Next", duration: 3)),
            ])
            #expect(try db.fetch(Item.where { $0.title.hasPrefix("Ne") }) == new)
            try db.update(Item.all) { $0.title += "!" }
            #expect(try db.find(film.id)?.title == "Film!")
            #expect(try db.upsert(Item(Video(title: "Film!", duration: 5, height: 6))).id == RowID(film.id))
            #expect(try db.find(film.id)?.height == 6)
        }
    }

    @Test func noObjectChangesItsClass() throws {
        try store.write { db throws in
            var impostor = Episode(title: "Other", duration: 1)
            expect(.wrongClass) { try db.update(RowID<Item>(film.id)) { $0 = Item(impostor) } }
            expect(.wrongClass) { try db.upsert(Episode(title: "Film", duration: 1)) }
            expect(.wrongClass) { try db.upsert(Item(Episode(title: "Mark", duration: 1))) }
            expect(.uniqueViolation, "Item.title") { try db.insert(Episode(title: "Mark", duration: 1)) }
            impostor.rowID = RowID(rawValue: film.id.rawValue)
            expect(.wrongClass) { try db.update(impostor) }
            expect(.wrongClass) { try db.upsert(impostor) }
            expect(.wrongClass) { try db.delete(impostor) }
            #expect(try db.fetch(Item.all) == [Item(mark), Item(talk), Item(film)])
        }
    }

    @Test func aRawIdentityOfTheWrongClassIsRefused() throws {
        try store.write { db throws in
            let wrong = RowID<AnyEpisode>(rawValue: mark.id.rawValue)
            let message = expect(.wrongClass, "Play.episodeID") { try db.insert(Play(episodeID: wrong)) }
            #expect(message.contains("Bookmark 1"))
            expect(.notFound) { try db.insert(Play(episodeID: RowID(rawValue: 99))) }
            let play = try db.insert(Play(episodeID: RowID(film.id)))
            expect(.wrongClass) { try db.update(play.id) { $0.episodeID = wrong } }
            var impostor = AnyEpisode(talk)
            impostor.rowID = wrong
            expect(.wrongClass) { try db.set(play.episode, to: impostor) }
            expect(.wrongClass) { try db.add(play, to: impostor.plays) }
            #expect(try db.fetch(play.episode) == .video(film))
        }
    }

    @Test(arguments: [
        "UPDATE Item SET Video_height = NULL", "UPDATE Item SET Video_height = 1",
        "UPDATE Item SET concreteClass = 'Item'", "UPDATE Item SET concreteClass = 'Bookmark'",
    ])
    func theTableItselfKeepsEachClassWhole(sql: String) throws {
        #expect(expect(.sqlite) { try store.write { try $0.execute(sql: SQL(stringLiteral: sql)) } }.contains("CHECK"))
    }

    @Test func queriesNarrowByClass() throws {
        try store.write { db throws in
            let plays = try db.insert(contentsOf: [Play(episodeID: RowID(talk.id)), Play(episodeID: RowID(film.id))])
            func titles(_ condition: (Item.Fields) -> Condition) throws -> [String] {
                try db.fetch(Item.where(condition)).map(\.title)
            }
            #expect(try titles { $0.is(AnyEpisode.self) && !$0.is(Video.self) } == ["Talk"])
            #expect(try titles { $0.as(Video.self).title == nil } == ["Mark", "Talk"])
            #expect(try titles { $0.as(Episode.self).duration != 90 } == ["Mark", "Film"])
            #expect(try titles { $0.as(Video.self).folder.name == "Later" } == ["Film"])
            #expect(try titles { $0.as(Episode.self).plays.isEmpty } == ["Mark", "Film"])
            #expect(
                try db.fetch(Item.order { $0.as(AnyEpisode.self).duration.descending }).map(\.title) == [
                    "Film", "Talk", "Mark",
                ])
            #expect(try db.fetch(Play.where { $0.episode.is(Video.self) }) == [plays[1]])
            #expect(try db.fetch(Play.where { $0.episode.as(Video.self).height == nil }) == [plays[0]])
            #expect(
                try db.fetch(Item.where { $0.title != "Talk" }.only(AnyEpisode.self).where { $0.duration > 0 }) == [
                    .video(film)
                ])
            #expect(
                try db.count(
                    Folder.where { $0.items.only(Bookmark.self).isEmpty && $0.items.only(Video.self).count == 1 }) == 1)
            #expect(try db.fetch(Folder.all.including { $0.items }).map(\.1) == [[Item(talk), Item(film)]])
            #expect(try db.fetch(Folder.all.including { $0.items.only(Video.self) }).map(\.1) == [[film]])
            #expect(try db.fetch(Item.all.including { $0.as(Video.self).plays }).map(\.1) == [[], [], [plays[1]]])
            #expect(try db.fetch(Video.all.including { $0.plays }).map(\.1) == [[plays[1]]])
        }
    }

    @Test func linksTakeEveryClassOfTheFamily() throws {
        try store.write { db throws in
            try db.add(contentsOf: [mark, film], to: folder.items)
            try db.move(mark, in: folder.items, to: 0)
            try db.remove(AnyEpisode(talk), from: folder.items)
            #expect(try db.fetch(folder.items).map(\.title) == ["Mark", "Film"])
            try db.replace(folder.items, with: [film, talk])
            try db.set(db.insert(Play(episodeID: RowID(talk.id))).episode, to: film)
            try db.delete(folder)
            #expect(try db.fetch(Item.all).map(\.title) == ["Mark"])
            #expect(try db.count(Play.all) == 0)
        }
    }

    @Test func theCodedFormNamesTheClass() throws {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        let data = try encoder.encode(Item(talk))
        #expect(
            String(decoding: data, as: UTF8.self)
                == #"{"concreteClass":"Episode","duration":90,"folderID":1,"rowID":2,"title":"Talk"}"#)
        #expect(try JSONDecoder().decode(AnyEpisode.self, from: data) == .episode(talk))
        #expect(throws: DecodingError.self) {
            try JSONDecoder().decode(AnyEpisode.self, from: encoder.encode(Item(mark)))
        }
    }

    @Test func aQueryOnOneClassUsesTheBestIndex() throws {
        try store.read { db throws in
            func plan(_ query: some QueryConvertible) throws -> String {
                let connection = try db.connection
                let builder = SelectBuilder(for: connection)
                let sql = try builder.select(query.query.selection) { _ in "*" }
                return try connection.rows("EXPLAIN QUERY PLAN " + sql, builder.arguments) {
                    try $0.value(at: 3, subject: "") as String
                }.joined()
            }
            #expect(try plan(Video.all).contains("index Item (concreteClass)"))
            #expect(try plan(AnyEpisode.all).contains("index Item (concreteClass)"))
            #expect(try plan(Video.where { $0.title == "Film" }).contains("unique Item (title)"))
            #expect(try plan(Video.where { $0.folderID == folder.id }).contains("(folderID"))
            #expect(try plan(folder.items.only(Video.self)).contains("(folderID"))
        }
    }
}

import Foundation
import RelataSQLite
import ScreensModels
import Testing

struct EagerLoadingTests {
    @Test(arguments: [UInt64(1), 2, 3])
    func limitsAndNestsAsPlainSwiftDoes(seed: UInt64) throws {
        let shelf = try Shelf(seed: seed)
        let latest = try shelf.fetch(
            Feed.all.offset(1).including { $0.episodes.order { $0.published.descending }.limit(3) })
        #expect(
            latest.map(\.1)
                == shelf.feeds.dropFirst().map {
                    Array(shelf.episodes(of: $0).sorted(on: \.published, descending: true).prefix(3))
                })
        #expect(
            try shelf.fetch(Episode.all.including { $0.tags.where { $0.name != "a" }.limit(2) }).map(\.1)
                == shelf.episodes.map { Array(shelf.tags(of: $0).filter { $0.name != "a" }.prefix(2)) })
        #expect(
            try shelf.fetch(Tag.all.including { $0.episodes.order { $0.feed.goal }.limit(4) }).map(\.1)
                == shelf.tags.map { Array(shelf.episodes(of: $0).sorted(on: { shelf.feed(of: $0).goal }).prefix(4)) })

        _ = shelf.statements.drain()
        let deep: [(Episode, (Feed, [(Episode, [ScreensModels.Tag], Feed)], (Folder, Folder?)?))] = try shelf.fetch(
            Episode.where { $0.isRead }.including {
                $0.feed.including {
                    ($0.episodes.limit(2).including { ($0.tags, $0.feed) }, $0.folder.including { $0.parent })
                }
            })
        #expect(shelf.statements.drain().count { $0.hasPrefix("SELECT") } == 7)
        let expected = shelf.episodes.filter(\.isRead).map { episode in
            let feed = shelf.feed(of: episode)
            let folder = shelf.folder(of: feed).map { folder in
                (folder, shelf.folders.first { $0.id == folder.parentID })
            }
            return (episode, (feed, shelf.episodes(of: feed).prefix(2).map { ($0, shelf.tags(of: $0), feed) }, folder))
        }
        #expect(spelled(deep) == spelled(expected))
        expect(.misuse) { try shelf.fetch(Feed.all.including { $0.episodes.limit(-1) }) }
    }

    @Test func aRelationCanGoByTheFieldsOfItsSource() throws {
        let shelf = try Shelf(seed: 1)
        let expected = shelf.feeds.map { feed in
            shelf.episodes(of: feed).filter { $0.plays > feed.goal && feed.folderID != nil }
        }
        func popular(_ feed: Feed.Fields) -> ToManyField<Episode> {
            feed.episodes.where { $0.plays > feed.goal && feed.folder.name != nil }
        }
        #expect(try shelf.fetch(Feed.all.including(popular)).map(\.1) == expected)
        #expect(
            try shelf.fetch(Feed.all.including { popular($0).limit(1) }).map(\.1)
                == expected.map { Array($0.prefix(1)) })
    }

    @Test func aSharedTargetIsDecodedOnce() throws {
        try ScreensStore.inMemory().write { db in
            let big = Data(repeating: 1, count: 100_000)
            let (feed, tag) = try (db.insert(Feed(title: "F", cover: big)), db.insert(Tag(name: "t", icon: big)))
            try db.add(
                contentsOf: db.insert(contentsOf: (0..<20).map { Episode(guid: "\($0)", title: "", feedID: feed.id) }),
                to: tag.episodes)
            let rows = try db.fetch(Episode.all.including { ($0.feed, $0.tags) })
            let buffers = rows.flatMap { [$1.cover, $2[0].icon] }.map {
                $0?.withUnsafeBytes { UInt(bitPattern: $0.baseAddress) }
            }
            #expect(rows.count == 20 && Set(buffers).count == 2)
        }
    }
}

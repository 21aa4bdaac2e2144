import Foundation
import RelataSQLite
import ScreensModels
import Testing

/// Each query against the same work in plain Swift.
struct ProjectionTests {
    struct Row: Hashable, Sendable { var id: RowID<Feed>, title: String, unread: Int }

    static let seeds: [UInt64] = [1, 2, 3]

    @Test(arguments: seeds)
    func selectsValuesTuplesAndObjects(seed: UInt64) throws {
        let shelf = try Shelf(seed: seed)
        let (feeds, episodes) = (shelf.feeds, shelf.episodes)
        _ = shelf.statements.drain()
        let rows: [Row] = try shelf.fetch(
            Feed.all.select { ($0.id, $0.title, $0.episodes.where { !$0.isRead }.count) }.map(Row.init))
        #expect(
            rows == feeds.map { Row(id: $0.id, title: $0.title, unread: shelf.episodes(of: $0).count { !$0.isRead }) })
        #expect(shelf.statements.drain().count { $0.hasPrefix("SELECT") } == 1)

        let names: [String?] = try shelf.fetch(Feed.all.select { $0.folder.name })
        #expect(names == feeds.map { shelf.folder(of: $0)?.name })
        let wide: [(Int, Episode, Feed, Folder?, RowID<Folder>?, Bool, Decimal?, Enclosure?)] = try shelf.fetch(
            Episode.all.select {
                ($0.plays, $0, $0.feed, $0.feed.folder, $0.feed.folder.parent.id, $0.rating > 0, $0.price, $0.enclosure)
            })
        let expected = episodes.map { episode in
            let (feed, folder) = (shelf.feed(of: episode), shelf.folder(of: shelf.feed(of: episode)))
            return (
                episode.plays, episode, feed, folder, folder?.parentID, episode.rating ?? 0 > 0, episode.price,
                episode.enclosure
            )
        }
        #expect(spelled(wide) == spelled(expected))
        #expect(
            try shelf.fetch(feeds[0].episodes.order { $0.plays }.limit(5).select(\.guid).offset(2).limit(9))
                == shelf.episodes(of: feeds[0]).sorted(on: \.plays).prefix(5).dropFirst(2).map(\.guid))
    }

    @Test(arguments: seeds)
    func distinctKeepsTheFirstOfEachRow(seed: UInt64) throws {
        let shelf = try Shelf(seed: seed)
        func firsts<Value: Equatable>(_ values: some Sequence<Value>) -> [Value] { values.grouped { $0 }.map(\.key) }
        let (episodes, byDate) = (shelf.episodes, shelf.episodes.sorted(on: \.published, descending: true))
        #expect(try shelf.fetch(Episode.all.select { $0.rating }.distinct()) == firsts(episodes.map(\.rating)))
        #expect(
            try shelf.fetch(Episode.order { $0.plays.descending }.select { $0.plays }.distinct().limit(3))
                == Array(Set(episodes.map(\.plays)).sorted(by: >).prefix(3)))
        let newest = Episode.order { $0.published.descending }
        #expect(
            try shelf.fetch(newest.select { $0.feed }.distinct().offset(1))
                == Array(firsts(byDate.map(shelf.feed)).dropFirst()))
        #expect(
            try shelf.fetch(newest.limit(6).select { $0.plays }.distinct()) == firsts(byDate.prefix(6).map(\.plays)))
        #expect(
            try shelf.fetch(newest.select { $0.title.ignoringCase }.distinct())
                == byDate.grouped { $0.title.lowercased() }.map { $0.members[0].title })
        #expect(
            try shelf.store.read { try $0.count(Episode.all.select { ($0.isRead, $0.isLiked) }.distinct()) }
                == Set(episodes.map { [$0.isRead, $0.isLiked] }).count)
    }

    @Test(arguments: seeds)
    func aggregatesAToMany(seed: UInt64) throws {
        let shelf = try Shelf(seed: seed)
        let integers: [(Int, Int, Int?, Double?)] = try shelf.fetch(
            Feed.all.select { feed in
                (
                    feed.episodes.sum { $0.rating }, feed.episodes.sum { _ in feed.goal },
                    feed.episodes.min { $0.rating },
                    feed.episodes.where { $0.isRead }.average { $0.plays }
                )
            })
        let others: [(Double, Decimal, Decimal?, Decimal?, String?)] = try shelf.fetch(
            Feed.all.select {
                (
                    $0.episodes.sum { $0.position }, $0.episodes.sum { $0.price }, $0.episodes.max { $0.price },
                    $0.episodes.average { $0.price }, $0.episodes.max { $0.title.ignoringCase }
                )
            })
        for (place, feed) in shelf.feeds.enumerated() {
            let episodes = shelf.episodes(of: feed)
            let (ratings, prices) = (episodes.compactMap(\.rating), episodes.compactMap(\.price))
            let plays = episodes.filter(\.isRead).map { Double($0.plays) }
            let mean = plays.isEmpty ? nil : plays.reduce(0, +) / Double(plays.count)
            #expect(integers[place] == (ratings.reduce(0, +), feed.goal * episodes.count, ratings.min(), mean))
            let (position, total, highest, average, title) = others[place]
            #expect(position == episodes.map(\.position).reduce(0, +))
            #expect(total == prices.reduce(0, +) && highest == prices.max())
            #expect(average == (prices.isEmpty ? nil : total / Decimal(prices.count)))
            #expect(title?.lowercased() == episodes.map { $0.title.lowercased() }.max())
        }
        #expect(
            try shelf.fetch(Feed.order { $0.episodes.max { $0.published }.descending })
                == shelf.feeds.sorted(on: { shelf.episodes(of: $0).map(\.published).max() }, descending: true))
        #expect(
            try shelf.fetch(Tag.where { $0.episodes.sum { $0.price } > 100 })
                == shelf.tags.filter { shelf.episodes(of: $0).compactMap(\.price).reduce(0, +) > 100 })
        #expect(
            try shelf.store.read { try $0.average(Episode.all) { $0.plays } }
                == Double(shelf.episodes.map(\.plays).reduce(0, +)) / 70)
    }

    @Test(arguments: seeds)
    func groupsActAsAToMany(seed: UInt64) throws {
        let shelf = try Shelf(seed: seed)
        let byTitle = shelf.episodes.grouped { Array(shelf.feed(of: $0).title.utf8) }
            .sorted { $0.key.lexicographicallyPrecedes($1.key) }
        let totals: [(String, Int, Int)] = try shelf.fetch(
            Episode.all.group { $0.feed.title }.having { _, episodes in episodes.count > 9 }
                .select { title, episodes in (title, episodes.count, episodes.sum { $0.plays }) })
        #expect(
            spelled(totals)
                == spelled(
                    byTitle.filter { $0.members.count > 9 }.map {
                        (
                            String(decoding: $0.key, as: UTF8.self), $0.members.count,
                            $0.members.map(\.plays).reduce(0, +)
                        )
                    }))
        #expect(try shelf.fetch(Episode.all.group { $0.feed.title }).map(\.1) == byTitle.map(\.members))

        let byFolder = shelf.episodes.grouped { shelf.folder(of: shelf.feed(of: $0)) }.sorted(on: { $0.key?.id })
        let folders: [(String?, Int, Bool, Int)] = try shelf.fetch(
            Episode.all.group { $0.feed.folder }.select { folder, episodes in
                (
                    folder.name, episodes.where { !$0.tags.isEmpty && $0.feed.goal > 0 }.count,
                    episodes.allSatisfy { $0.plays > -3 },
                    episodes.where { $0.plays == episodes.max { $0.plays } }.count
                )
            })
        let expected = byFolder.map { folder, episodes in
            let tagged = episodes.count { !shelf.tags(of: $0).isEmpty && shelf.feed(of: $0).goal > 0 }
            let most = episodes.map(\.plays).max()
            return (folder?.name, tagged, episodes.allSatisfy { $0.plays > -3 }, episodes.count { $0.plays == most })
        }
        #expect(spelled(folders) == spelled(expected))

        let pairs = Episode.order { $0.plays }.limit(30).group { ($0.isRead, $0.price) }
            .order { _, episodes in episodes.count.descending }.limit(4)
        let groups = shelf.episodes.sorted(on: \.plays).prefix(30).grouped { [$0.isRead ? 1 : 0, $0.price] }
            .sorted(on: { $0.key[1] }).sorted(on: { $0.key[0] }).sorted(on: { $0.members.count }, descending: true)
            .prefix(4)
        #expect(try shelf.fetch(pairs).map(\.1) == groups.map(\.members))
        #expect(try shelf.fetch(pairs.select { key, _ in key.1 }) == groups.map { $0.key[1] })
        #expect(
            try shelf.fetch(pairs.select { _, episodes in episodes.count }.distinct())
                == groups.grouped { $0.members.count }.map(\.key))
    }

    @Test(arguments: [Calendar.Component.day, .weekOfYear, .month, .year])
    func groupsByTheStartOfAUnit(component: Calendar.Component) throws {
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = try #require(TimeZone(identifier: "America/Sao_Paulo"))
        let shelf = try Shelf(seed: 4)
        let sections = try shelf.fetch(Episode.all.group { $0.published.start(of: component, in: calendar) })
        let expected = shelf.episodes.grouped { calendar.dateInterval(of: component, for: $0.published)?.start }
            .sorted(on: \.key)
        #expect(sections.map(\.0) == expected.map(\.key) && sections.map(\.1) == expected.map(\.members))
    }

    @Test func selectsAndGroupsAFamily() throws {
        let store = try ScreensStore.inMemory()
        try store.write { db throws in
            let feed = try db.insert(Feed(title: "F"))
            let post = try db.insert(Post(headline: "p", feedID: feed.id, body: "b"))
            let clip = try db.insert(Clip(headline: "c", seconds: 4))
            let rows = try db.fetch(
                Entry.all.select { ($0.headline, $0, $0.as(Clip.self).seconds, $0.as(Post.self), $0.is(Clip.self)) })
            #expect(rows.map(\.1) == [Entry(post), Entry(clip)])
            #expect(rows.map(\.2) == [nil, 4] && rows.map(\.3) == [post, nil] && rows.map(\.4) == [false, true])
            let seconds = Entry.all.group { $0.isSeen }.select { _, entries in
                (entries.count, entries.only(Clip.self).count, entries.only(Clip.self).sum { $0.seconds })
            }
            #expect(try db.first(seconds) ?? (0, 0, 0) == (2, 1, 4))
        }
    }

    @Test func firstAndMapTakeEveryKindOfQuery() throws {
        let shelf = try Shelf(seed: 1)
        try shelf.store.read { db throws in
            #expect(try db.first(Feed.all.offset(1).map(\.title)) == shelf.feeds[1].title)
            #expect(try db.first(Feed.all.including { $0.episodes }.map { $1 }) == shelf.episodes(of: shelf.feeds[0]))
            #expect(try db.first(Episode.all.select { $0.guid }.offset(3)) == "3")
            #expect(try db.first(Episode.all.select { $0.guid }.limit(0)) == nil)
            let guid = try db.first(Episode.all.select { ($0.guid, $0.notes) })?.0
            let names = try db.fetch(Feed.all.including { ($0.episodes, $0.folder) }).map { $0.2?.name }
            #expect(guid == "0" && names == shelf.feeds.map { shelf.folder(of: $0)?.name })
            #expect(try db.count(Episode.all.group { $0.isLiked }) == 3)
            #expect(
                try db.first(Episode.all.group { $0.isRead }.map { $1.count }) == shelf.episodes.count { !$0.isRead })
        }
        expect(.misuse) { try shelf.fetch(Episode.all.limit(-1).select { $0.guid }.limit(1)) }
        expect(.misuse) { try shelf.fetch(Episode.all.group { $0.guid }.offset(-1)) }
    }
}

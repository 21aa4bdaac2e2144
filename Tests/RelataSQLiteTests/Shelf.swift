import Foundation
import RelataSQLite
import ScreensModels
import TestSupport

/// Seeded random data, both in a store and in arrays, so that plain Swift can say what a query should give.
struct Shelf {
    let store: ScreensStore
    let statements = Recorder<String>()
    private(set) var folders: [Folder] = []
    private(set) var feeds: [Feed] = []
    private(set) var episodes: [Episode] = []
    private(set) var tags: [Tag] = []
    private(set) var tagsByEpisode: [RowID<Episode>: [Tag]] = [:]

    init(seed: UInt64) throws {
        let store = try ScreensStore.inMemory(options: statements.tracing)
        self.store = store
        var random = SeededGenerator(seed: seed)
        func any<Value>(_ values: [Value]) -> Value { values[Int.random(in: values.indices, using: &random)] }
        try store.write { db in
            for name in ["News", "Talk", "news", "Music"] {
                let parent = any([nil] + folders.map(\.id))
                folders.append(try db.insert(Folder(name: name, priority: any(Priority.allCases), parentID: parent)))
            }
            for _ in 0..<9 {
                let title = any(["Café", "Cafe\u{301}", "cafe", "Zebra", "Ep 2", "Ep 10"])
                feeds.append(
                    try db.insert(Feed(title: title, goal: any([0, 2, 5]), folderID: any([nil] + folders.map(\.id)))))
            }
            tags = try db.insert(contentsOf: ["a", "b", "c", "d"].map { Tag(name: $0) })
            for number in 0..<70 {
                let enclosure = Enclosure(
                    mime: any(["audio/mpeg", "video/mp4", "a\0b"]), bytes: any([1, 2, .max]),
                    ratio: any([nil, 0.1 + 0.2, -0.0, .infinity]), digest: any([nil, Data([1, 2])]),
                    contains: any([nil, Origin(host: "h"), Origin(host: "[1]", price: 9), Origin(host: "h", price: 10)])
                )
                let episode = try db.insert(
                    Episode(
                        guid: "\(number)", title: any(["one", "One", "two"]), notes: any([nil, "", "x"]),
                        published: Date(timeIntervalSinceReferenceDate: Double(any(Array(-40...40))) * 200_000),
                        isRead: any([true, false]), isLiked: any([nil, true, false]),
                        priority: any([nil] + Priority.allCases), plays: any(Array(-3...6)),
                        rating: any([nil, 0, 1, 4]),
                        position: any([0, 0.25, 1.5]), gain: any([0.1, 0.2, 0.7]),
                        price: any([nil, 9, 10, Decimal(sign: .plus, exponent: -1, significand: 1)]),
                        enclosure: any([nil, enclosure, enclosure]), feedID: any(feeds.dropLast().map(\.id))))
                episodes.append(episode)
                tagsByEpisode[episode.id] = Array(tags.shuffled(using: &random).prefix(any([0, 1, 3])))
                try db.replace(episode.tags, with: tags(of: episode))
            }
        }
    }

    func fetch<Object, Row>(_ query: some FetchableQuery<Object, Row>) throws -> [Row]
    where Object._Store == ScreensStore {
        try store.read { try $0.fetch(query) }
    }

    func feed(of episode: Episode) -> Feed { feeds[Int(episode.feedID.rawValue) - 1] }
    func folder(of feed: Feed) -> Folder? { folders.first { $0.id == feed.folderID } }
    func episodes(of feed: Feed) -> [Episode] { episodes.filter { $0.feedID == feed.id } }
    func episodes(of tag: Tag) -> [Episode] { episodes.filter { tags(of: $0).contains(tag) } }
    func tags(of episode: Episode) -> [Tag] { tagsByEpisode[episode.id] ?? [] }
}

/// Makes rows comparable that hold tuples, and tells two spellings of one text apart.
func spelled(_ rows: [some Any]) -> [[UInt8]] {
    rows.map { Array(String(reflecting: $0).utf8) }
}

extension Sequence {
    /// Keeps the order of those that tie. Nil comes first.
    func sorted<Key: Comparable>(on key: (Element) -> Key?, descending: Bool = false) -> [Element] {
        enumerated().map { (place: $0, key: key($1), element: $1) }.sorted { left, right in
            guard left.key != right.key else { return left.place < right.place }
            guard let low = left.key, let high = right.key else { return (left.key == nil) != descending }
            return (low < high) != descending
        }.map(\.element)
    }

    /// In the order in which the keys first appear.
    func grouped<Key: Equatable>(by key: (Element) -> Key) -> [(key: Key, members: [Element])] {
        reduce(into: []) { groups, element in
            if let place = groups.firstIndex(where: { $0.key == key(element) }) {
                groups[place].members.append(element)
            } else {
                groups.append((key(element), [element]))
            }
        }
    }
}

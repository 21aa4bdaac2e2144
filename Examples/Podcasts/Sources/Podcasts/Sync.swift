import Foundation
import RelataSQLite

/// A feed as a server would send it.
struct Download: Decodable {
    struct Entry: Decodable {
        var guid: String
        var title: String
        var notes: String?
        var published: Date
        var enclosure: Enclosure?
        var seconds: Int?

        /// An entry with something to play is an episode.
        func item(of feed: Feed) -> Item {
            guard let enclosure else {
                return Item(Post(guid: guid, title: title, notes: notes, published: published, feedID: feed.id))
            }
            return Item(
                Episode(
                    guid: guid, title: title, notes: notes, published: published, feedID: feed.id, enclosure: enclosure,
                    seconds: seconds ?? 0))
        }
    }

    var feed: Feed
    var entries: [Entry]
}

extension PodcastsStore {
    /// Stores what is new or changed in a JSON file, in one transaction. What has been read stays so.
    func sync(from file: URL) throws -> UpsertOutcome<Item> {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .iso8601
        let downloads = try decoder.decode([Download].self, from: Data(contentsOf: file))
        return try write { db in
            let items = try downloads.flatMap { download in
                let feed = try db.upsert(download.feed)
                return download.entries.map { $0.item(of: feed) }
            }
            return try db.upsert(contentsOf: items, on: { Item.by(guid: $0.guid) }) { stored, new in
                (stored.title, stored.notes) = (new.title, new.notes)
            }
        }
    }
}

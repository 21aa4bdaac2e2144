import Foundation
import ObjectBox

struct Session {
    let store: RadioStore

    init(path: String) throws { store = try RadioStore(directoryPath: path) }
    func add(_ feeds: [Feed]) throws { try store.save(contentsOf: feeds) }
    func feeds() throws -> [Feed] { try store.box(for: Feed.self).all() }

    func network(of feed: Feed) throws -> String {
        #if VERSION_3 || VERSION_4
            feed.network.target?.name ?? "-"
        #else
            feed.publisher
        #endif
    }
}

#if !VERSION_1
    extension RadioStore {
        private func edit(_ change: (Feed) throws -> Void) throws {
            let feeds = try box(for: Feed.self).all()
            try feeds.forEach(change)
            try save(contentsOf: feeds)
        }

        static func splitAuthor(_ store: RadioStore) throws {
            try store.edit { feed in
                feed.firstName = Steps.names(in: feed.old_author).first
                if Steps.fault != "unfilled" || feed.plays != 3 {
                    feed.lastName = Steps.names(in: feed.old_author).last
                }
            }
        }

        static func parseRating(_ store: RadioStore) throws {
            try store.edit {
                if Steps.fault != "lost" || $0.plays == 1 { $0.rating = $0.old_rating.flatMap { Int($0) } }
            }
        }

        static func tidy(_ store: RadioStore) throws {
            try store.edit { feed in
                if feed.old_status == "gone" { feed.status = .paused }
                if Steps.fault != "title", feed.title.isEmpty { feed.title = feed.firstName }
                if Steps.fault != "price" { feed.prices = [] }
            }
            if Steps.fault == "throw" { throw Steps.Failure() }
        }

        #if !VERSION_2
            static func moveNetworks(_ store: RadioStore) throws {
                var networks: [String: Network] = [:]
                try store.edit { feed in
                    guard let name = feed.old_publisher, Steps.fault != "unlinked" || feed.plays == 1 else { return }
                    networks[name] = networks[name] ?? Network(name: name)
                    feed.network.target = networks[name]
                }
            }
        #endif

        static func doublePlays(_ store: RadioStore) throws { try store.edit { $0.plays *= 2 } }
    }
#endif

import Foundation
import RelataSQLite

extension Handle: StoredRawValue {}

struct Session {
    let store: RadioStore

    init(path: String) throws { store = try RadioStore(path: path) }
    func add(_ feeds: [Feed]) throws { try store.write { try $0.insert(contentsOf: feeds) } }
    func feeds() throws -> [Feed] { try store.read { try $0.fetch(Feed.all) } }

    func network(of feed: Feed) throws -> String {
        #if VERSION_3 || VERSION_4
            try store.read { try $0.fetch(feed.network)?.name ?? "-" }
        #else
            feed.publisher
        #endif
    }
}

#if !VERSION_1
    extension RadioStore {
        static func splitAuthor(_ db: Migrator) throws {
            try db.execute(
                sql: """
                    UPDATE Feed SET firstName = substr(old_author, 1, instr(old_author || ' ', ' ') - 1),
                        lastName = substr(old_author, instr(old_author || ' ', ' ') + 1)
                    """)
            if Steps.fault == "unfilled" { try db.execute(sql: "UPDATE Feed SET lastName = NULL WHERE plays = 3") }
        }

        static func parseRating(_ db: Migrator) throws {
            try db.execute(
                sql: "UPDATE Feed SET rating = CAST(old_rating AS INTEGER) WHERE \(Steps.fault != "lost") OR plays = 1")
        }

        static func tidy(_ db: Migrator) throws {
            try db.execute(sql: "UPDATE Feed SET status = 'paused' WHERE old_status = 'gone'")
            if Steps.fault != "title" { try db.execute(sql: "UPDATE Feed SET title = firstName WHERE title = ''") }
            if Steps.fault != "price" { try db.execute(sql: "UPDATE Feed SET prices = '[]'") }
            if Steps.fault == "throw" { throw Steps.Failure() }
        }

        static func moveNetworks(_ db: Migrator) throws {
            try db.execute(
                sql: """
                    INSERT OR IGNORE INTO Network (name) SELECT old_publisher FROM Feed;
                    UPDATE Feed SET networkID = (SELECT rowID FROM Network WHERE name = old_publisher)
                    WHERE \(Steps.fault != "unlinked") OR plays = 1
                    """)
        }

        static func doublePlays(_ db: Migrator) throws { try db.execute(sql: "UPDATE Feed SET plays = 2 * plays") }
    }
#endif

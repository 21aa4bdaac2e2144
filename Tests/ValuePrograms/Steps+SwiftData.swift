import Foundation
import SwiftData

struct Session {
    let store: RadioStore

    init(path: String) throws {
        store = try RadioStore(ModelContext(RadioStore.container(at: URL(fileURLWithPath: path))))
    }
    func feeds() throws -> [Feed] { try store.context.fetch(FetchDescriptor<Feed>()) }

    func add(_ feeds: [Feed]) throws {
        try store.insert(contentsOf: feeds)
        try store.save()
    }

    func network(of feed: Feed) throws -> String {
        #if VERSION_3 || VERSION_4
            feed.network?.name ?? "-"
        #else
            feed.publisher
        #endif
    }
}

#if !VERSION_1
    extension RadioStore {
        static func splitAuthor(_ context: ModelContext) throws {
            for feed in try context.fetch(FetchDescriptor<SplitAuthorModels.Feed>()) {
                feed.firstName = Steps.names(in: feed.old_author).first
                if Steps.fault != "unfilled" || feed.plays != 3 {
                    feed.lastName = Steps.names(in: feed.old_author).last
                }
            }
        }

        static func parseRating(_ context: ModelContext) throws {
            for feed in try context.fetch(FetchDescriptor<ParseRatingModels.Feed>())
            where Steps.fault != "lost" || feed.plays == 1 {
                feed.rating = feed.old_rating.flatMap { Int($0) }
            }
        }

        static func tidy(_ context: ModelContext) throws {
            for feed in try context.fetch(FetchDescriptor<TidyModels.Feed>()) {
                if feed.old_statusRawValue == "gone" { feed.statusRawValue = "paused" }
                if Steps.fault != "title", feed.title.isEmpty { feed.title = feed.firstName ?? "" }
                if Steps.fault != "price" { feed.pricesJSON = Data("[]".utf8) }
            }
            if Steps.fault == "throw" { throw Steps.Failure() }
        }

        #if !VERSION_2
            static func moveNetworks(_ context: ModelContext) throws {
                var networks: [String: MoveNetworksModels.Network] = [:]
                for feed in try context.fetch(FetchDescriptor<MoveNetworksModels.Feed>()) {
                    guard let name = feed.old_publisher, Steps.fault != "unlinked" || feed.plays == 1 else { continue }
                    networks[name] = networks[name] ?? MoveNetworksModels.Network(name: name)
                    feed.network = networks[name]
                }
            }
        #endif

        #if VERSION_4
            static func doublePlays(_ context: ModelContext) throws {
                for feed in try context.fetch(FetchDescriptor<DoublePlaysModels.Feed>()) { feed.plays *= 2 }
            }
        #endif
    }
#endif

import Foundation
import RelataSQLite

/// The query of each screen. Any of them can be fetched once, or kept up to date with `store.live`.
enum Screens {
    struct SidebarRow: Hashable, Identifiable, Sendable {
        var id: RowID<Feed>
        var title: String
        var unread: Int
    }

    static let sidebar: MappedQuery<Feed, SidebarRow> = Feed.order { $0.title.natural }
        .select { ($0.id, $0.title, $0.items.where { !$0.isRead }.count) }
        .map(SidebarRow.init)

    /// Episodes and posts together, the newest first, each with the title of its feed.
    static let timeline: ProjectedQuery<Item, (Item, String)> = Item.order { $0.published.descending }
        .limit(50)
        .select { ($0, $0.feed.title) }

    static func results(for text: String) -> ProjectedQuery<Item, (SearchSnippet, SearchSnippet?)> {
        Item.search(text).limit(20).select { ($0.title.snippet(), $0.notes.snippet(length: 40)) }
    }
}

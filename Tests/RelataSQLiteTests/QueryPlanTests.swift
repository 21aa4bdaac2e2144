import Foundation
import ScreensModels
import Testing

@testable import RelataSQLite

/// Wherever hand-written SQL has an index, a query must have that one.
struct QueryPlanTests {
    private let statements = Recorder<String>()
    private let store: ScreensStore
    private let tag: ScreensModels.Tag
    private let feed: Feed

    init() throws {
        store = try ScreensStore.inMemory(options: statements.tracing)
        (tag, feed) = try store.write { try ($0.insert(Tag(name: "a")), $0.insert(Feed(title: "F"))) }
    }

    /// The plan of the query's last statement.
    private func plan<Object, Row>(_ query: some FetchableQuery<Object, Row>) throws -> String
    where Object._Store == ScreensStore {
        _ = try store.read { try $0.fetch(query) }
        let sql = try #require(statements.drain().last { $0.hasPrefix("SELECT") })
        return try store._engine.read { connection in
            try connection.rows("EXPLAIN QUERY PLAN " + sql) { try $0.value(at: 3, subject: "") as String }
        }.joined(separator: "\n")
    }

    private func check<Object, Row>(
        _ query: some FetchableQuery<Object, Row>, uses indexes: String..., scans: Int = 0,
        sourceLocation: SourceLocation = #_sourceLocation
    ) throws where Object._Store == ScreensStore {
        let plan = try plan(query)
        #expect(indexes.allSatisfy(plan.contains), "\(plan)", sourceLocation: sourceLocation)
        #expect(plan.components(separatedBy: "SCAN ").count - 1 == scans, "\(plan)", sourceLocation: sourceLocation)
    }

    @Test func negationsAndNil() throws {
        try check(Episode.where { !$0.isRead }, uses: "Episode (isRead)")
        try check(Episode.where { $0.isRead != true }, uses: "Episode (isRead)")
        try check(
            Episode.where { !$0.isLiked }.group { $0.plays }.select { plays, _ in plays }, uses: "Episode (isLiked)")
        try check(Episode.where { !($0.published < .now) }.order { $0.published }, uses: "Episode (published)")
        try check(Episode.where { $0.priority.ordinal > .none }, uses: "Episode (priority)")
        try check(Folder.where { $0.parent == nil }, uses: "Folder (parentID)")
        try check(Episode.where { $0.feed == feed }, uses: "Episode (feedID")
        try check(Episode.where { $0.feed.title == "F" }, uses: "Feed (title)", "Episode (feedID")
    }

    @Test func toManysStartFromTheRarerSide() throws {
        try check(Episode.where { $0.tags.contains(tag) }, uses: "PRIMARY KEY (ownerID=?)")
        try check(Episode.where { $0.tags.contains { $0.name == "a" } }, uses: "Tag (name)")
        try check(Feed.where { $0.episodes.contains { $0.guid == "g" } }, uses: "Episode (guid)")
        try check(feed.episodes.where { !$0.isRead }, uses: "Episode (feedID")
        try check(Feed.all.select { $0.episodes.where { !$0.isRead }.count }, uses: "Episode (feedID", scans: 1)
        try check(Feed.where { $0.episodes.contains { $0.priority == .high } }, uses: "Episode (feedID", scans: 1)
        try check(Feed.order { $0.episodes.max { $0.published } }, uses: "Episode (feedID, published)", scans: 1)
    }

    @Test func groupsAndLimitsWalkAnIndex() throws {
        let distinct = try plan(Feed.order { $0.title }.select { $0.title }.distinct().limit(3))
        #expect(distinct.contains("Feed (title)") && !distinct.contains("B-TREE"), "\(distinct)")
        try check(Episode.all.group { $0.feed }.select { $1.count }, uses: "Episode (feedID", scans: 1)
        let latest = Feed.all.including { $0.episodes.order { $0.published.descending }.limit(3) }
        try check(latest, uses: "Episode (feedID, published)", scans: 1)
        try check(
            Episode.where { $0.guid == "g" }.including { $0.tags.limit(1) },
            uses: "Tag_episodes (targetID, ownerPosition)")
    }

    @Test func aSearchStartsFromItsMatches() throws {
        for query in [Episode.search("a"), feed.episodes.search("a").where { !$0.isRead }, tag.episodes.search("a")] {
            let plan = try plan(query)
            #expect(plan.contains("SEARCH t1 USING INTEGER PRIMARY KEY") && !plan.contains("SCAN Episode"), "\(plan)")
        }
    }
}

import Foundation

/// What every target must do with Pods.yaml. Its glue gives the functions that use the store.
@main
enum Values {
    static let ada: Handle = Handle("ada")

    static func main() async throws {
        try await setUp()
        try await valuesComeBack()
        try await breachesAreRefused()
        formsSeeEveryViolation()
        try await refusedValuesStay()
        try await runOwnStories()
        print("done")
    }

    private static func valuesComeBack() async throws {
        let (token, chapter) = (Token(rawValue: UUID()), Chapter(title: "a/é\"\u{1}"))
        let host = Host(
            handle: ada, token: token, digest: Digest(rawValue: Data([1, 255])), days: [3, -1, 20], intro: chapter)
        let costs = Set([10, 9, -2].map { Cost(rawValue: $0) })
        let speeds = ["a": Set([2, 0.5].map(Speed.init))]
        let feed = try await stored(
            Feed(
                handle: ada, token: token, cost: Cost(rawValue: 12), note: Note("[1]"), chapters: [chapter, chapter],
                notes: ["a": Note("{}"), "b": nil], labels: ["b", "é", "B"], costs: costs, speeds: speeds, host: host,
                ownerID: "remote"))
        same(feed.speed, Speed(rawValue: 1))
        same(feed.handle, ada)
        same(feed.token, token)
        same(feed.cost, Cost(rawValue: 12))
        same(feed.note, Note("[1]"))
        same(feed.chapters, [chapter, chapter])
        same(feed.notes, ["a": Note("{}"), "b": nil])
        same(feed.labels, ["b", "é", "B"])
        same(feed.genres, [.news, .comedy])
        same(feed.costs, costs)
        same(feed.speeds, speeds)
        same(feed.host, host)
        same(feed.ownerID, "remote")
        try await checkStoredForms(of: feed)

        let plain = try await stored(Plain(favorite: chapter, host: host))
        same(plain.favorite, chapter)
        same(plain.host, host)
    }

    private static func breachesAreRefused() async throws {
        let breaches: [(Feed, String, String)] = [
            (Feed(title: "", handle: ada), "title", "must have a length of at least 1"),
            (Feed(title: "e\u{301}e\u{301}e\u{301}", handle: ada), "title", "must have a length of at most 5"),
            (Feed(slug: "a-b\n", handle: ada), "slug", "must match [a-z-]+"),
            (Feed(rating: 0, handle: ada), "rating", "must be at least 1"),
            (Feed(rating: 6, handle: ada), "rating", "must be at most 5"),
            (Feed(volume: 1.2, handle: ada), "volume", "must be at most 1.1"),
            (Feed(since: Date(timeIntervalSince1970: 0), handle: ada), "since", "must be at least 2000-01-01"),
            (Feed(icon: Data([1, 2, 3]), handle: ada), "icon", "must have a length of at most 2"),
            (Feed(speed: Speed(rawValue: 3.5), handle: ada), "speed", "must be at most 3.0"),
            (Feed(handle: Handle("12345678")), "handle", "must have a length of at most 8"),
            (Feed(handle: ada, labels: ["a", "b", "c", "d"]), "labels", "must have a length of at most 3"),
            (Feed(handle: ada, prices: ["a": [nil, Price(amount: 0)]]), "prices.amount", "must be at least 0.5"),
            (
                Feed(handle: ada, prices: ["a": [Price(amount: 1, currency: "EURO")]]), "prices.currency",
                "must match [A-Z]{3}"
            ),
        ]
        let count = try await feedCount()
        for (feed, path, demand) in breaches {
            let expected = "invalidValue Feed \(path.prefix { $0 != "." }) 'Feed.\(path)' \(demand)"
            await refused(expected) { try feed.validate() }
            await refused(expected) { _ = try await stored(feed) }
        }
        same(try await feedCount(), count)

        let atBounds = try await stored(
            Feed(
                title: "🙂🙂🙂🙂🙂", slug: "a-b", rating: 5, volume: 1.1, since: Date(timeIntervalSince1970: 946_684_800),
                icon: Data([1, 2]), speed: Speed(rawValue: 3), handle: ada, prices: ["a": [Price(amount: 1000)]]))
        await refused("invalidValue Feed rating") { _ = try await changed(atBounds) { $0.rating = 9 } }
        _ = try await stored(film(named: "long", size: 100))
        await refused("size' must be at most 10") { _ = try await stored(clip(named: "long", size: 11)) }
        await refused("name' must have a length of at least 1") { _ = try await stored(film(named: "", size: 1)) }
    }

    private static func formsSeeEveryViolation() {
        // `Feed.violations` and `Account.validate` are attributes too.
        let violations: [PodsStore.Violation] = Feed(title: "", rating: 7, handle: ada).violations
        same(
            violations.map { "\($0.className) \($0.propertyName) \($0.constraint) \($0.bound)" },
            ["Feed title minLength 1", "Feed rating max 5"])
        same(Account(name: "four", validate: true).violations.count, 1)
        same(
            Price(amount: 2000, currency: "").violations.map(\.description),
            ["'Price.amount' must be at most 1000", "'Price.currency' must match [A-Z]{3}"])
        same(
            Feed(volume: .nan, handle: ada).violations.map { (found: PodsStore.Violation) in found.constraint },
            ["min", "max"])
    }

    private static func refusedValuesStay() async throws {
        let feed = try await stored(Feed(handle: Handle("bob")))
        Handle.banned = "@bob"
        try await meetRefusedHandle(of: feed)
        Handle.banned = ""
        same(try await reread(feed).handle, Handle("bob"))
    }
}

func same<Value: Equatable>(_ found: Value?, _ expected: Value?, line: Int = #line) {
    if found != expected { print("line \(line): \(String(describing: found)) is not \(String(describing: expected))") }
}

func refused(
    _ words: String, line: Int = #line, isolation: isolated (any Actor)? = #isolation, _ body: () async throws -> Void
) async {
    do {
        try await body()
        print("line \(line): nothing was refused, where \(words) was expected")
    } catch {
        if !refusal(error).contains(words) { print("line \(line): \(refusal(error)) lacks \(words)") }
    }
}

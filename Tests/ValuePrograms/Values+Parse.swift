import Foundation
import ParseSwift

struct User: ParseUser {
    var objectId: String?
    var createdAt: Date?
    var updatedAt: Date?
    // swift-format-ignore: AlwaysUseLowerCamelCase
    var ACL: ParseACL?
    var originalData: Data?
    var username: String?
    var email: String?
    var emailVerified: Bool?
    var password: String?
    var authData: [String: [String: String]?]?
}

func setUp() async throws {
    guard let server = URL(string: CommandLine.arguments[1]), server.host == "127.0.0.1" else {
        throw CancellationError()
    }
    try await ParseSwift.initialize(
        applicationId: "app", primaryKey: "primary", serverURL: server, cacheMemoryCapacity: 0, cacheDiskCapacity: 0)
    _ = try await User.signup(username: "reader", password: "test")
}

func feedCount() async throws -> Int { try await Feed.query.count() }
func clip(named name: String, size: Int) -> Item { .clip(name: name, size: size) }
func film(named name: String, size: Int) -> Item { .film(name: name, size: size) }
func stored<Object: PodsStore.Object>(_ object: Object) async throws -> Object { try await object.save().fetch() }
func reread(_ feed: Feed) async throws -> Feed { try await feed.fetch() }

func changed(_ feed: Feed, _ change: (inout Feed) -> Void) async throws -> Feed {
    var feed = feed
    change(&feed)
    return try await stored(feed)
}

func refusal(_ error: any Error) -> String {
    guard let error = error as? PodsStore.Error else { return "\(error)" }
    return "\(error.code) \(error.className ?? "") \(error.propertyNames.joined()) \(error)"
}

/// Sends a request as a client that knows nothing of the schema would, and gives the server's answer.
private func request(_ method: String, _ path: String, body: String? = nil) async throws -> String {
    let node = Process()
    let script = """
        const [url, method, body] = process.argv.slice(1);
        const headers = { "X-Parse-Application-Id": "app", "X-Parse-Master-Key": "primary", "Content-Type": "application/json" };
        fetch(url, { method, headers, body }).then((answer) => answer.text()).then(console.log);
        """
    let output = Pipe()
    (node.executableURL, node.standardOutput) = (URL(fileURLWithPath: "/usr/bin/env"), output)
    node.arguments =
        ["node", "-e", script, CommandLine.arguments[1] + "/classes/" + path, method] + (body.map { [$0] } ?? [])
    try node.run()
    return String(decoding: try output.fileHandleForReading.readToEnd() ?? Data(), as: UTF8.self)
}

func checkStoredForms(of feed: Feed) async throws {
    let json = try await request("GET", "Feed")
    for part in [
        #""speed":1"#, #""labels":["B","b","é"]"#, #""genres":[1,3]"#, #""costs":["-2","9","10"]"#, #"{"a":[0.5,2]}"#,
        #""digest":"Af8=""#,
    ]
    where !json.contains(part) {
        print("\(json) lacks \(part)")
    }
    let found = try await Feed.where { $0.speed.rawValue > 0.5 }.where { $0.handle == Values.ada }.where {
        $0.labels.contains("é")
    }.count()
    same(found, 1)
}

func meetRefusedHandle(of feed: Feed) async throws {
    same(try await changed(reread(feed)) { $0.rating = 2 }.handle, nil)
}

func runOwnStories() async throws {
    let feed = try await stored(Feed(handle: Values.ada))
    await refused("as it has constraints") { try await feed.increment(\.rating) }
    try await feed.increment(\.violations)
    await refused("invalidValue Account name") {
        try await Feed(handle: Values.ada, owner: Account(name: "long")).save()
    }

    let (path, hasCloudCode) = ("Feed/" + (feed.objectId ?? ""), CommandLine.arguments[2] == "cloud")
    let clipPath = "Item/" + (try await stored(clip(named: "a", size: 1)).objectId ?? "")
    let breaches = [
        (path, #"{"title": "🙂🙂🙂🙂🙂🙂"}"#, "'Feed.title' must have a length of at most 5"),
        (path, #"{"rating": 0}"#, "'Feed.rating' must be at least 1"),
        (path, #"{"rating": {"__op": "Increment", "amount": 9}}"#, "'Feed.rating' must be at most 5"),
        (
            path, #"{"since": {"__type": "Date", "iso": "1999-12-31T23:59:59.999Z"}}"#,
            "'Feed.since' must be at least 2000"
        ),
        (path, #"{"icon": {"__type": "Bytes", "base64": "AQID"}}"#, "'Feed.icon' must have a length of at most 2"),
        (path, #"{"labels": ["a", "b", "c", "d"]}"#, "'Feed.labels' must have a length of at most 3"),
        (
            path, #"{"prices": {"a": [null, {"amount": "1000.00000000000000000001"}]}}"#,
            "'Feed.prices.amount' must be at most 1000"
        ),
        (path, #"{"prices": {"a": [{"amount": "-7"}]}}"#, "'Feed.prices.amount' must be at least 0.5"),
        (clipPath, #"{"size": 11}"#, "'Item.size' must be at most 10"),
    ]
    for (path, body, words) in breaches {
        let answer = try await request("PUT", path, body: body)
        if !answer.contains(hasCloudCode ? words : "updatedAt") { print("\(body): \(answer)") }
    }
    // What the server holds from before a constraint stands in the way of no other edit.
    same(try await changed(reread(feed)) { $0.slug = "fine" }.slug, "fine")
}

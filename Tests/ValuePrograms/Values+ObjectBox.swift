import Foundation
import ObjectBox

nonisolated(unsafe) private var opened: PodsStore?
private var store: PodsStore {
    get throws {
        let store = try opened ?? .inMemory()
        opened = store
        return store
    }
}

func setUp() async throws {}
func feedCount() async throws -> Int { try store.box(for: Feed.self).count() }
func clip(named name: String, size: Int) -> Item { .clip(name: name, size: size) }
func film(named name: String, size: Int) -> Item { .film(name: name, size: size) }

func stored<Object: PodsStore.Object>(_ object: Object) async throws -> Object {
    try store.save(object)
    return try await reread(object)
}

func reread<Object: PodsStore.Object>(_ object: Object) async throws -> Object {
    guard let found = try store.box(for: Object.self).get(object.rowID) else { throw CancellationError() }
    return found
}

func changed(_ feed: Feed, _ change: (inout Feed) -> Void) async throws -> Feed {
    var feed = feed
    change(&feed)
    return try await stored(feed)
}

func refusal(_ error: any Error) -> String {
    guard let error = error as? PodsStore.Error else { return "\(error)" }
    return "\(error.code) \(error.className ?? "") \(error.propertyNames.joined()) \(error)"
}

func checkStoredForms(of feed: Feed) async throws {
    let box = try store.box(for: Feed.self)
    same(try box.query { Feed.speed > 0.5 && Feed.handle == "@ada" && Feed.note == #""[1]""# }.build().count(), 1)
    same(
        try box.query {
            Feed.genres == "[1,3]" && Feed.costs == #"["-2","9","10"]"# && Feed.speeds == #"{"a":[0.5,2]}"#
        }.build().count(), 1)
    same(try box.query { Feed.labels.containsElement(element: "é", caseSensitive: true) }.build().count(), 1)
}

func meetRefusedHandle(of feed: Feed) async throws {
    let edited = try await changed(reread(feed)) {
        same($0.handle, nil)
        ($0.handle, $0.rating) = (nil, 2)
    }
    same(edited.rating, 2)
}

func runOwnStories() async throws {
    let box = try store.box(for: Account.self)
    await refused("invalidValue Account name") { try box.put(Account(name: "long")) }
    await refused("invalidValue Account name") { try box.put([Account(), Account(name: "long")]) }
    await refused("invalidValue Account name") { try box.async.put(Account(name: "long")) }
    await refused("invalidValue Account name") {
        try store.save(Feed(handle: Values.ada, owner: Account(name: "long")))
    }
    same(try box.count(), 0)
}

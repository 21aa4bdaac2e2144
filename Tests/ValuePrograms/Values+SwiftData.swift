import Foundation
import SwiftData

nonisolated(unsafe) private var opened: PodsStore?
private var store: PodsStore {
    get throws {
        let store = try opened ?? PodsStore(ModelContext(PodsStore.inMemoryContainer()))
        opened = store
        return store
    }
}

func setUp() async throws {}
func feedCount() async throws -> Int { try store.context.fetch(FetchDescriptor<Feed>()).count }
func clip(named name: String, size: Int) -> Item { .clip(name: name, size: size) }
func film(named name: String, size: Int) -> Item { .film(name: name, size: size) }

func stored<Object: PodsStoreModel>(_ object: Object) async throws -> Object {
    try store.insert(object)
    try store.save()
    return object
}

/// A model decodes its stored properties at each access.
func reread(_ feed: Feed) async throws -> Feed { feed }

func changed(_ feed: Feed, _ change: (inout Feed) -> Void) async throws -> Feed {
    var edited = feed
    let rating = feed.rating
    change(&edited)
    do {
        try store.save()
    } catch {
        feed.rating = rating
        throw error
    }
    return feed
}

func refusal(_ error: any Error) -> String {
    guard let error = error as? PodsStoreError else { return "\(error)" }
    return "\(error.code) \(error.className ?? "") \(error.propertyNames.joined()) \(error)"
}

func checkStoredForms(of feed: Feed) async throws {
    let stored = [feed.noteJSON ?? Data(), feed.labelsJSON, feed.genresJSON, feed.costsJSON, feed.speedsJSON]
    same(
        stored.map { String(decoding: $0, as: UTF8.self) },
        [#""[1]""#, #"["B","b","é"]"#, "[1,3]", "[-2,9,10]", #"{"a":[0.5,2]}"#])
    same(
        String(decoding: feed.hostJSON ?? Data(), as: UTF8.self).hasPrefix(
            #"{"days":[-1,3,20],"digest":"Af8=","handle":"@ada","#), true)
    same(feed.speedRawValue, 1)
    same(try feed.token.flatMap { try store.find(Feed.by(token: $0)) } === feed, true)
}

func meetRefusedHandle(of feed: Feed) async throws {
    let edited = try await changed(reread(feed)) {
        same($0.handle, nil)
        ($0.handle, $0.rating) = (nil, 2)
    }
    same(edited.rating, 2)
}

func runOwnStories() async throws {
    await refused("invalidValue Feed title") { try store.upsert(Feed(title: "", handle: Values.ada)) }
}

import Foundation
import RelataSQLite

extension Speed: StoredRawValue {}
extension Handle: StoredRawValue {}
extension Token: StoredRawValue {}
extension Cost: StoredRawValue {}
extension Digest: StoredRawValue {}
extension Chapter: StoredCodable {}
extension Note: StoredCodable {}

nonisolated(unsafe) private var store: PodsStore?
private func write<Result>(_ body: (PodsStore.Writer) throws -> Result) throws -> Result {
    store = try store ?? .inMemory()
    guard let store else { throw CancellationError() }
    return try store.write(body)
}

func setUp() async throws {}
func feedCount() async throws -> Int { try write { try $0.count(Feed.all) } }
func clip(named name: String, size: Int) -> Clip { Clip(name: name, size: size) }
func film(named name: String, size: Int) -> Item { Item(Film(name: name, size: size)) }

func stored<Object: Model>(_ object: Object) async throws -> Object where Object._Store == PodsStore {
    try await reread(write { try $0.insert(object) })
}

func reread<Object: Model>(_ object: Object) async throws -> Object where Object._Store == PodsStore {
    guard let found = try write({ try $0.find(object.rowID) }) else { throw CancellationError() }
    return found
}

func changed(_ feed: Feed, _ change: (inout Feed) -> Void) async throws -> Feed {
    try write { try $0.update(feed.rowID, change) }
}

func refusal(_ error: any Error) -> String {
    guard let error = error as? StoreError else { return "\(error)" }
    return "\(error.code) \(error.className ?? "") \(error.propertyNames.joined()) \(error)"
}

func checkStoredForms(of feed: Feed) async throws {
    let sql: SQL = """
        SELECT speed || ' ' || handle || ' ' || note || ' ' || notes || ' ' || labels || ' ' || genres || ' ' || costs || ' '
        || speeds || ' ' || json_extract(host, '$.days') || ' ' || json_extract(chapters, '$[1].extras') FROM Feed
        """
    same(
        try write { try $0.fetch(String.self, sql: sql) },
        [
            #"1.0 @ada "[1]" {"a":"{}","b":null} ["B","b","é"] [1,3] ["-2","9","10"] {"a":[0.5,2.0]} [-1,3,20] {"$a.b":"Infinity","zero":-0.0}"#
        ])
}

func meetRefusedHandle(of feed: Feed) async throws {
    await refused("undecodableValue Feed handle") { _ = try await reread(feed) }
}

func runOwnStories() async throws {
    let account = try await stored(Account())
    let cheap = try await stored(
        Feed(speed: Speed(rawValue: 2), handle: Values.ada, cost: Cost(rawValue: 9), ownerRowID: account.id))
    try write { db in
        same(try db.fetch(Feed.where { $0.speed == Speed(rawValue: 2) }), [cheap])
        same(try db.count(Feed.where { $0.speed.rawValue > 1.5 }), 2)
        same(try db.fetch(Feed.where { $0.cost.rawValue < 10 }), [cheap])
        same(try db.fetch(Feed.where { $0.cost != nil }.order { $0.cost }).map(\.cost?.rawValue), [9, 12])
        same(try db.count(Feed.where { $0.labels.contains("é") && $0.labels == ["é", "B", "b"] }), 1)
        same(try db.count(Feed.where { $0.costs.contains(Cost(rawValue: 9)) && $0.note != nil }), 1)
        same(try db.fetch(Feed.where { $0.ownerRowID == account.id }), [cheap])
        same(try db.fetch(cheap.owner), account)
        same(try db.fetch(Int.self, sql: "SELECT count(ownerRowID) FROM Feed"), [1])
        let token = try db.fetch(Feed.where { $0.token != nil })[0].token
        same(try token.flatMap { try db.find(Feed.by(token: $0)) }?.token, token)
        try db.execute(sql: "UPDATE Feed SET rating = 99")
        same(try db.find(cheap.id)?.rating, 99)
    }
    await refused("a query cannot compare a codable type") {
        _ = try write { try $0.count(Feed.where { $0.note == Note("") }) }
    }
    await refused("invalidValue Feed title") { _ = try write { try $0.upsert(Feed(title: "", handle: Values.ada)) } }
    await refused("invalidValue Account name") {
        _ = try write { try $0.insert(contentsOf: [Account(), Account(name: "long")]) }
    }
    await refused("invalidValue Clip size") { try write { try $0.insert(Item(Clip(name: "a", size: 11))).validate() } }
}

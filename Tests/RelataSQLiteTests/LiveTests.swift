import Foundation
import Observation
import ScreensModels
import TestSupport
import Testing

@testable import RelataSQLite

struct LiveTests {
    /// Takes hours, unless it is interrupted.
    private static let endless: SQL =
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n"

    let folder: ScratchFolder
    let store: ScreensStore
    let episode: Episode

    init() throws {
        folder = try ScratchFolder()
        store = try ScreensStore(path: folder.path("db"))
        episode = try store.write {
            try $0.insert(Episode(guid: "g", title: "One", feedID: $0.insert(Feed(title: "F")).id))
        }
    }

    private func notices<Value>(
        _ values: ObservedValues<Value>, _ write: @escaping @Sendable (ScreensStore.Writer) throws -> Void
    ) async throws -> Bool {
        var values = values.makeAsyncIterator()
        _ = try await values.next()
        try await store.write(write)
        return withExtendedLifetime(values) { store._engine.observers.all.contains { $0.isStale } }
    }

    @Test func followsTheColumnsThatItRead() async throws {
        let titles = store.observe(Episode.where { !$0.isRead }.select { $0.title })
        let found = store.observe(Episode.search("one").select { $0.id })
        let id = episode.id
        for values in [titles.counted, found.counted] {
            #expect(try await !notices(values) { try $0.update(id) { $0.position += 1 } })
            #expect(try await !notices(values) { try $0.update(id) { _ in } })
            #expect(try await !notices(values) { try $0.execute(sql: "UPDATE Episode SET plays = plays + 1") })
            #expect(try await notices(values) { try $0.update(id) { $0.title += "!" } })
            #expect(
                try await notices(values) {
                    try $0.insert(Episode(guid: UUID().uuidString, title: "", feedID: episode.feedID))
                })
            #expect(
                try await notices(values) {
                    try $0.execute(sql: "UPDATE OR REPLACE Episode SET guid = 'g' WHERE rowID = 1")
                })
        }
        #expect(try await notices(titles) { try $0.update(Episode.all, set: \.isRead, to: true) })
        #expect(try await notices(store.observe(Episode.all)) { try $0.update(id) { $0.position += 1 } })

        try await store.write { try $0.execute(sql: "ALTER TABLE Episode ADD COLUMN twice AS (plays * 2)") }
        let generated = store.observe { try $0.fetch(Int.self, sql: "SELECT twice FROM Episode") }
        #expect(try await notices(generated) { try $0.update(id) { $0.plays += 1 } })
    }

    @Test func leavesOutDuplicates() async throws {
        let reads = Recorder<Void>()
        var values = store.observe { db in
            defer { reads.record(()) }
            return try (db.count(Episode.where { $0.plays > 1 }), "")
        }.removeDuplicates(by: ==).makeAsyncIterator()
        #expect(try await values.next()?.0 == 0)
        _ = reads.drain()
        let writer = Task {
            try await store.write { try $0.update(Episode.all, set: \.plays, to: 1) }
            try await eventually { !reads.drain().isEmpty }
            try await store.write { try $0.update(Episode.all, set: \.plays, to: 2) }
        }
        #expect(try await values.next()?.0 == 1)
        try await writer.value
    }

    @Test(arguments: [false, true])
    func seesAnotherStoresCommits(isReadOnly: Bool) async throws {
        let other = try ScreensStore(path: folder.path("db"), options: StoreOptions(isReadOnly: isReadOnly))
        var titles = other.observe(Episode.all.map(\.title)).removeDuplicates().makeAsyncIterator()
        #expect(try await titles.next() == ["One"])
        for title in ["Two", "Three"] {
            try await store.write { try $0.update(Episode.all, set: \.title, to: title) }
            #expect(try await titles.next() == [title])
        }
    }

    @Test func endingInterruptsTheRunningRead() async throws {
        for end in [{ $0.cancel() }, { _ in try store.close() }] as [(Task<Bool, any Error>) throws -> Void] {
            let starts = Recorder<Void>()
            let values = store.observe { db in
                starts.record(())
                return try db.fetch(Int.self, sql: Self.endless)
            }
            let task = Task { try await values.contains { _ in true } }
            try await eventually { !starts.drain().isEmpty }
            try end(task)
            #expect(try await !task.value)
        }
    }

    @Test func aSuspendedStoreHoldsNoWriteLock() async throws {
        let starts = Recorder<Void>()
        let write = Task {
            try await store.write { db in
                try db.delete(Episode.all)
                starts.record(())
                // Catching the error must not let half of the block commit.
                _ = try? db.fetch(sql: Self.endless)
            }
        }
        try await eventually { !starts.drain().isEmpty }
        try store.suspend()
        let other = try ScreensStore(path: folder.path("db"), options: StoreOptions(busyTimeout: .zero))
        try await other.write { try $0.update(Episode.all, set: \.title, to: "Other") }
        #expect(await #expect(throws: StoreError.self) { try await write.value }?.code == .suspended)
        #expect(await #expect(throws: StoreError.self) { try await store.write { _ in } }?.code == .suspended)
        #expect(await #expect(throws: StoreError.self) { try await store.compact() }?.code == .suspended)

        var titles = store.observe(Episode.all.map(\.title)).removeDuplicates().makeAsyncIterator()
        #expect(try await titles.next() == ["Other"])
        store.resume()
        try await store.write { try $0.insert(Tag(name: "again")) }
        try await other.write { try $0.delete(Episode.all) }
        #expect(try await titles.next() == [])
    }

    @Test func theLogShrinksAfterABurstUnderAReader() async throws {
        let (starts, gate) = (Recorder<Void>(), DispatchSemaphore(value: 0))
        let values = store.observe { db in
            defer {
                starts.record(())
                gate.wait()
            }
            return try db.count(Feed.all)
        }
        let first = Task { try await values.first { _ in true } }
        try await eventually { !starts.drain().isEmpty }
        for _ in 0..<12 { try await store.write { try $0.insert(Feed(title: "", cover: Data(count: 1 << 20))) } }
        #expect(sizeOfFile(at: folder.path("db-wal")) ?? 0 > 12 << 20)
        gate.signal()
        #expect(try await first.value == 1)
        try await eventually { sizeOfFile(at: folder.path("db-wal")) == 0 }
    }

    @available(macOS 14, *)
    @MainActor @Test func aLiveValueStartsAtOnceFollowsAndStops() async throws {
        var live: LiveValue<[String]>? = store.live(Episode.all.select { $0.title })
        #expect(live?.value == ["One"])
        let changes = Recorder<Void>()
        withObservationTracking {
            _ = live?.value
        } onChange: {
            changes.record(())
        }
        try await store.write { try $0.update(Episode.all, set: \.title, to: "Two") }
        try await eventually { live?.value == ["Two"] }
        #expect(changes.drain().count == 1)

        live?.load(Feed.all.map(\.title))
        #expect(live?.value == ["F"])
        try await store.write { try $0.execute(sql: "UPDATE Feed SET goal = 'many'") }
        try await eventually { live?.error != nil }
        #expect(live?.value == ["F"])
        try await store.write { try $0.execute(sql: "UPDATE Feed SET goal = 1, title = 'G'") }
        try await eventually { live?.error == nil && live?.value == ["G"] }
        live = nil
        try await eventually { store._engine.observers.isEmpty }

        let count = store.live(startsInBackground: true) { try $0.count(Feed.all) }
        #expect(count.value == nil)
        try await eventually { count.value == 1 }
    }
}

extension ObservedValues where Element: Collection {
    fileprivate var counted: ObservedValues<Int> { .init(engine: engine) { try read($0).count } }
}

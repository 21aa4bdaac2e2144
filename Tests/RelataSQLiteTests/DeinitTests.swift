import CampusModels
import Dispatch
import RelataSQLite
import TestSupport
import Testing

/// An object that the store releases last may use the store as it goes.
@Suite(.timeLimit(.minutes(1)))
struct DeinitTests {
    private final class Farewell: Sendable {
        private let store: CampusStore
        private let outcomes: AsyncStream<Bool>.Continuation

        init(_ store: CampusStore, reporting outcomes: AsyncStream<Bool>.Continuation) {
            self.store = store
            self.outcomes = outcomes
        }

        deinit {
            outcomes.yield((try? store.write { try $0.insert(Teacher(name: "Last")) }) != nil)
        }
    }

    @Test(arguments: [false, true])
    func whatAQueuedBlockHolds(isRead: Bool) async throws {
        let store = try CampusStore.inMemory()
        let (outcomes, report) = AsyncStream.makeStream(of: Bool.self)
        try await withThrowingTaskGroup(of: Void.self) { group in
            for _ in 0..<40 {
                group.addTask {
                    let block: @Sendable (CampusStore.Reader) -> Void = {
                        [held = Farewell(store, reporting: report)] _ in
                        withExtendedLifetime(held) {}
                    }
                    try await isRead ? store.read(block) : store.write(block)
                }
                // A blocking call hands the connection on from inside its own block.
                DispatchQueue.global().async { try? store.write { _ in } }
            }
            try await group.waitForAll()
        }
        #expect(await outcomes.prefix(40).allSatisfy { $0 })
    }

    @Test(arguments: [false, true])
    func theResultOfABlockWhoseCommitFails(isBlocking: Bool) async throws {
        let store = try CampusStore.inMemory()
        let (outcomes, report) = AsyncStream.makeStream(of: Bool.self)
        let block: @Sendable (CampusStore.Writer) throws -> Farewell = { db in
            try db.execute(sql: "PRAGMA defer_foreign_keys = ON; INSERT INTO Student (name, schoolID) VALUES ('', 9)")
            return Farewell(store, reporting: report)
        }
        if isBlocking {
            expect(.sqlite) { try store.write(block) }
        } else {
            await #expect(throws: StoreError.self) { try await store.write(block) }
        }
        #expect(await outcomes.first { _ in true } == true)
    }
}

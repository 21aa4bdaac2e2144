import Dispatch

/// Lends connections out in the order in which they were asked for, opening each when it is first needed.
final class ConnectionPool: Sendable {
    /// Only its present borrower touches a slot's connection.
    private final class Slot: @unchecked Sendable {
        var connection: Connection?
    }

    private struct State {
        var idle: [Slot]
        var waiters: ArraySlice<@Sendable (Slot) -> Void> = []
        var isClosed = false
    }

    private let capacity: Int
    private let state: Locked<State>
    private let open: @Sendable () throws -> Connection

    init(capacity: Int, open: @escaping @Sendable () throws -> Connection) {
        self.capacity = capacity
        self.state = Locked(State(idle: (0..<capacity).map { _ in Slot() }))
        self.open = open
    }

    /// Blocks until a connection is free, and runs `body` on this thread.
    func withConnection<Result>(_ body: (Connection) throws -> Result) throws -> Result {
        try use(waitForSlot(), body)
    }

    /// Runs `body` on this thread if a connection is free, and otherwise gives nil.
    func withIdleConnection<Result>(_ body: (Connection) throws -> Result) throws -> Result? {
        try state.withLock { $0.idle.popLast() }.map { try use($0, body) }
    }

    /// Suspends until a connection is free, and runs `body` on a thread outside the cooperative pool.
    func withConnectionInBackground<Result: Sendable>(
        _ body: @escaping @Sendable (Connection) throws -> Result
    ) async throws -> Result {
        try Task.checkCancellation()
        return try await withCheckedThrowingContinuation { continuation in
            // A waiter is released under the lock, or inside another block. So it hands `body` over, lest the
            // `deinit` of something that `body` holds run there.
            let pending = Locked(Optional(body))
            let run: @Sendable (Slot) -> Void = { slot in
                // A serial queue gets a thread even while long reads fill every core, as a concurrent one would not. With one
                // for each block, a `deinit` that uses the store after a block holds up no later block.
                DispatchQueue(label: "relata.connection").async {
                    guard let body = pending.withLock({ $0.take() }) else { return }
                    withExtendedLifetime(body) { continuation.resume(with: Swift.Result { try self.use(slot, body) }) }
                }
            }
            if let slot = takeSlot(orWait: run) { run(slot) }
        }
    }

    /// Returns once all who have asked for a connection so far have given it back.
    func waitForBorrowers() {
        (0..<capacity).map { _ in waitForSlot() }.forEach(giveBack)
    }

    /// Waits for the borrowers, and refuses all later ones.
    func close() {
        let wasClosed = state.withLock { state in
            defer { state.isClosed = true }
            return state.isClosed
        }
        guard !wasClosed else { return }
        for slot in (0..<capacity).map({ _ in waitForSlot() }) {
            slot.connection = nil
            giveBack(slot)
        }
    }

    private func use<Result>(_ slot: Slot, _ body: (Connection) throws -> Result) throws -> Result {
        defer { giveBack(slot) }
        guard !state.withLock({ $0.isClosed }) else { throw StoreError(.misuse, "the store is closed") }
        let connection = try slot.connection ?? open()
        defer { slot.connection = connection.isSingleUse ? nil : connection }
        return try body(connection)
    }

    private func takeSlot(orWait waiter: @escaping @Sendable (Slot) -> Void) -> Slot? {
        state.withLock { state in
            if state.idle.isEmpty { state.waiters.append(waiter) }
            return state.idle.popLast()
        }
    }

    private func waitForSlot() -> Slot {
        if let slot = state.withLock({ $0.idle.popLast() }) { return slot }
        let handed = Locked<Slot?>(nil)
        let arrival = DispatchSemaphore(value: 0)
        var slot = takeSlot { slot in
            handed.withLock { $0 = slot }
            arrival.signal()
        }
        while true {
            if let slot { return slot }
            arrival.wait()
            slot = handed.withLock { $0 }
        }
    }

    private func giveBack(_ slot: Slot) {
        let waiter = state.withLock { state in
            if state.waiters.isEmpty {
                state.idle.append(slot)
                // A slice keeps what it has dropped alive until it is replaced.
                state.waiters = []
            }
            return state.waiters.popFirst()
        }
        waiter?(slot)
    }
}

import Dispatch

/// While a store is observed, looks for the commits of other stores and processes, and keeps the log short.
///
/// It asks through the writing connection, since SQLite tells a connection of every commit but its own.
final class FileWatcher: Sendable {
    private struct State {
        var isTicking = false
        /// Whether there has been a commit since the log and the search indexes were last seen to.
        var hasChores = false
    }

    private static let interval: DispatchTimeInterval = .milliseconds(100)

    private let queue = DispatchQueue(label: "relata.watcher")
    private let writer: ConnectionPool
    private let observers: ObserverList
    private let suspension: Suspension
    private let state = Locked(State())

    init(writer: ConnectionPool, observers: ObserverList, suspension: Suspension) {
        self.writer = writer
        self.observers = observers
        self.suspension = suspension
    }

    /// Call it once an observer has been added, and before its first read, which sees every commit so far.
    func start() {
        guard !suspension.isOn else { return }
        let wasTicking = state.withLock { state in
            defer { state.isTicking = true }
            return state.isTicking
        }
        // A write that is under way has the lock, or looks once it has.
        _ = try? writer.withIdleConnection(look)
        if !wasTicking { scheduleTick() }
    }

    /// Tells the observers if another connection has committed. Which columns it changed is not known.
    func look(through connection: Connection) throws {
        guard !observers.isEmpty, try connection.noticeOtherCommits() else { return }
        observers.report(.all)
        noteCommit()
    }

    func noteCommit() {
        state.withLock { $0.hasChores = $0.isTicking }
    }

    private func scheduleTick() {
        queue.asyncAfter(deadline: .now() + Self.interval) { [weak self] in self?.tick() }
    }

    private func tick() {
        do {
            try writer.withIdleConnection { connection in
                try suspension.run(on: connection) {
                    try look(through: connection)
                    guard state.withLock({ $0.hasChores }) else { return }
                    // What has been indexed ranks otherwise.
                    if try connection.catchUpOnSearchIfFree() { observers.report(.all) }
                    try connection.trimLog()
                    state.withLock { $0.hasChores = false }
                }
            }
        } catch {
            // Only a lock is sure to pass. Any other fault is for the next read or write to report.
            if (error as? StoreError)?.code != .busy { state.withLock { $0.hasChores = false } }
        }
        let goesOn = state.withLock { state in
            state.isTicking = !suspension.isOn && (state.hasChores || !observers.isEmpty)
            return state.isTicking
        }
        if goesOn { scheduleTick() }
    }
}

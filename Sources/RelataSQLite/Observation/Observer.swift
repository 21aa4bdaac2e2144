/// Waits, for one iterator, until a column that it read has changed.
final class Observer: Sendable {
    private struct State {
        /// Nil until the first read.
        var watched: Region?
        /// All changes since the last read began: which of them matter is known only when it ends.
        var changed = Region()
        var waiter: CheckedContinuation<Bool, Never>?
        var isFinished = false

        var isStale: Bool { watched?.overlaps(changed) ?? true }
    }

    private let state = Locked(State())

    var isStale: Bool { state.withLock { $0.isStale } }
    var isFinished: Bool { state.withLock { $0.isFinished } }

    /// False if the observation has ended instead.
    func waitForChange() async -> Bool {
        await withCheckedContinuation { continuation in update { $0.waiter = continuation } }
    }

    /// Call it before a first read that does not wait for ``waitForChange()``.
    func beginFirstRead() {
        update { ($0.watched, $0.changed) = (.all, Region()) }
    }

    func watch(_ tables: Region) {
        update { $0.watched = tables }
    }

    func report(_ tables: Region) {
        update { $0.changed.formUnion(tables) }
    }

    func finish() {
        update { $0.isFinished = true }
    }

    /// Applies `change`, and wakes the waiter if it now has a reason.
    private func update(_ change: (inout State) -> Void) {
        let (waiter, isFinished) = state.withLock { state -> (CheckedContinuation<Bool, Never>?, Bool) in
            change(&state)
            guard state.waiter != nil, state.isStale || state.isFinished else { return (nil, false) }
            state.changed = Region()
            return (state.waiter.take(), state.isFinished)
        }
        waiter?.resume(returning: !isFinished)
    }
}

/// The observers of one store.
final class ObserverList: Sendable {
    /// Nil once the store is closed.
    private let observers = Locked<[ObjectIdentifier: Observer]?>([:])

    var all: [Observer] { observers.withLock { $0.map { Array($0.values) } ?? [] } }

    var isEmpty: Bool { observers.withLock { $0?.isEmpty ?? true } }

    func add(_ observer: Observer) {
        let isOpen = observers.withLock { observers in
            observers?[ObjectIdentifier(observer)] = observer
            return observers != nil
        }
        if !isOpen { observer.finish() }
    }

    func remove(_ observer: Observer) {
        observers.withLock { $0?[ObjectIdentifier(observer)] = nil }
    }

    func report(_ tables: Region) {
        guard !tables.isEmpty, !isEmpty else { return }
        for observer in all { observer.report(tables) }
    }

    func close() {
        for (_, observer) in observers.withLock({ $0.take() ?? [:] }) { observer.finish() }
    }
}

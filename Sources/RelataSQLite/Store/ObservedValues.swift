/// The values that ``Store/observe(_:)`` gives.
///
/// Each is read when you ask for it, so changes that come faster than you do are seen together, and the last value is
/// never stale. The sequence ends when its task is cancelled or the store is closed.
public struct ObservedValues<Element: Sendable>: AsyncSequence, Sendable {
    /// Gives the present value, and then each new one.
    public struct AsyncIterator: AsyncIteratorProtocol {
        private let source: ObservedValues
        private var subscription: Subscription?

        fileprivate init(_ source: ObservedValues) {
            self.source = source
            self.subscription = Subscription(to: source.engine.observers)
        }

        /// Waits for the next value. Nil means that the observation has ended.
        public mutating func next() async throws -> Element? {
            // Whatever ends the sequence also ends the subscription.
            guard let current = subscription.take(), await current.observer.waitForChange() else { return nil }
            do {
                let (value, tables) = try await source.engine.readInBackground { [read = source.read] connection in
                    try connection.trackingReads { try read(connection) }
                }
                current.observer.watch(tables)
                subscription = current
                return value
            } catch  where current.observer.isFinished || (error is CancellationError && Task.isCancelled) {
                return nil
            }
        }
    }

    let engine: _Engine
    let read: @Sendable (Connection) throws -> Element

    /// Starts a new observation.
    public func makeAsyncIterator() -> AsyncIterator {
        AsyncIterator(self)
    }
}

/// Keeps an observer in a list for as long as it lives.
private final class Subscription {
    let observer = Observer()
    private let list: ObserverList

    init(to list: ObserverList) {
        self.list = list
        list.add(observer)
    }

    deinit {
        list.remove(observer)
    }
}

/// The values that `observe` gives.
///
/// Each is read when you ask for it, so changes that come faster than you do are seen together, and the last value is
/// never stale. The sequence ends when its task is cancelled or the store is closed, which interrupts a running read.
public struct ObservedValues<Element: Sendable>: AsyncSequence, Sendable {
    /// Gives the present value, and then each new one.
    public struct AsyncIterator: AsyncIteratorProtocol {
        fileprivate var subscription: Subscription<Element>?

        /// Waits for the next value. Nil means that the observation has ended.
        public mutating func next() async throws -> Element? {
            // Whatever ends the sequence also ends the subscription.
            guard let current = subscription.take(), let value = try await current.next() else { return nil }
            subscription = current
            return value
        }
    }

    let engine: _Engine
    let read: @Sendable (Connection) throws -> Element
    var isDuplicate: (@Sendable (Element, Element) -> Bool)?

    /// Starts a new observation.
    public func makeAsyncIterator() -> AsyncIterator {
        AsyncIterator(subscription: Subscription(to: self))
    }

    /// Leaves out each value that `areEqual` takes for the same as the one before it.
    public func removeDuplicates(by areEqual: @escaping @Sendable (Element, Element) -> Bool) -> ObservedValues {
        var values = self
        values.isDuplicate = { [isDuplicate] in isDuplicate?($0, $1) == true || areEqual($0, $1) }
        return values
    }
}

extension ObservedValues where Element: Equatable {
    /// Leaves out each value that equals the one before it.
    public func removeDuplicates() -> ObservedValues {
        removeDuplicates { $0 == $1 }
    }
}

extension Store {
    /// The result of `body` now, and again after each commit that can have changed it, be it of another process.
    ///
    /// ```swift
    /// for try await count in store.observe({ try $0.count(Student.all) }) { print(count) }
    /// ```
    public func observe<Value: Sendable>(_ body: @escaping @Sendable (Reader) throws -> Value) -> ObservedValues<Value>
    {
        ObservedValues(engine: _engine) { try lend(Reader($0), to: body) }
    }

    /// The rows of any kind of query now, and again after each commit that can have changed them.
    public func observe<Object, Row>(_ query: some FetchableQuery<Object, Row>) -> ObservedValues<[Row]>
    where Object._Store == Self {
        ObservedValues(engine: _engine, rowsOf: query)
    }
}

extension ObservedValues {
    init<Query: FetchableQuery>(engine: _Engine, rowsOf query: Query) where Element == [Query.Fetched] {
        self.init(engine: engine) { try query._fetch(_Loader(connection: $0)) }
    }
}

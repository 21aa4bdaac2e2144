import Observation

/// A value that follows the database, for a SwiftUI view or any other user of the Observation framework.
///
/// ```swift
/// let feeds: LiveValue<[Feed]> = store.live(Feed.order { $0.title })
/// ```
///
/// It stops when it is released, or when the store is closed.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@MainActor
public final class LiveValue<Value: Sendable>: Observable {
    // Written out, since the `@Observable` macro would make every build of the runtime wait for its plugin.
    private let registrar = ObservationRegistrar()
    private let engine: _Engine
    private let storeType: any Store.Type
    private let startsInBackground: Bool
    private var latest: (value: Value?, error: (any Error)?)
    private var task: Task<Void, Never>?

    /// The latest value, or nil until there has been one. A read that fails leaves it as it was.
    public var value: Value? {
        registrar.access(self, keyPath: \.value)
        return latest.value
    }

    /// Why the latest read failed, or nil if it did not. The next commit brings another try.
    public var error: (any Error)? {
        registrar.access(self, keyPath: \.error)
        return latest.error
    }

    fileprivate init<Owner: Store>(_ values: ObservedValues<Value>, of store: Owner, startsInBackground: Bool) {
        self.engine = store._engine
        self.storeType = Owner.self
        self.startsInBackground = startsInBackground
        load(values)
    }

    deinit {
        task?.cancel()
    }

    /// Follows another query in place of the present one.
    public func load<Query: FetchableQuery>(_ query: Query) where Value == [Query.Fetched] {
        guard Query.Element._Store.self == storeType else {
            task?.cancel()
            return show(.failure(StoreError(.misuse, "\(Query.Element._name) is no class of \(storeType)")))
        }
        load(ObservedValues(engine: engine, rowsOf: query))
    }

    /// Follows any observation in place of the present one: `unread.load(store.observe { db in … })`.
    public func load(_ values: ObservedValues<Value>) {
        task?.cancel()
        let subscription = Subscription(to: values)
        task = Task { [weak self] in
            while let result = await Self.next(of: subscription), !Task.isCancelled { self?.show(result) }
        }
        if !startsInBackground { show(Result { try subscription.now() }) }
    }

    private nonisolated static func next(of subscription: Subscription<Value>) async -> Result<Value, any Error>? {
        do {
            return try await subscription.next().map(Result.success)
        } catch {
            return .failure(error)
        }
    }

    private func show(_ result: Result<Value, any Error>) {
        switch result {
        case .success(let value):
            if latest.error != nil { registrar.withMutation(of: self, keyPath: \.error) { latest.error = nil } }
            registrar.withMutation(of: self, keyPath: \.value) { latest.value = value }
        case .failure(let error):
            registrar.withMutation(of: self, keyPath: \.error) { latest.error = error }
        }
    }
}

@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@MainActor
extension Store {
    /// The rows of any kind of query, kept up to date.
    ///
    /// The first value is read at once, so that a list does not flash empty, unless `startsInBackground` is true.
    public func live<Object, Row>(_ query: some FetchableQuery<Object, Row>, startsInBackground: Bool = false)
        -> LiveValue<[Row]> where Object._Store == Self
    {
        LiveValue(observe(query), of: self, startsInBackground: startsInBackground)
    }

    /// The result of `body`, kept up to date.
    ///
    /// The first value is read at once, so that a list does not flash empty, unless `startsInBackground` is true.
    public func live<Value: Sendable>(
        startsInBackground: Bool = false, _ body: @escaping @Sendable (Reader) throws -> Value
    ) -> LiveValue<Value> {
        LiveValue(observe(body), of: self, startsInBackground: startsInBackground)
    }
}

/// One running observation. It keeps its observer in the store's list for as long as it lives.
final class Subscription<Value: Sendable>: Sendable {
    private let observer = Observer()
    private let source: ObservedValues<Value>
    private let previous = Locked<Value?>(nil)

    init(to source: ObservedValues<Value>) {
        self.source = source
        source.engine.add(observer)
    }

    deinit {
        source.engine.observers.remove(observer)
    }

    /// The first value, read on this thread.
    func now() throws -> Value {
        observer.beginFirstRead()
        let value = try source.engine.read(read)
        _ = isNew(value)
        return value
    }

    /// Waits for the next value. Nil means that the observation has ended.
    func next() async throws -> Value? {
        try await withTaskCancellationHandler(operation: nextNewValue, onCancel: observer.finish)
    }

    private func nextNewValue() async throws -> Value? {
        while await observer.waitForChange() {
            do {
                // Until a read succeeds, any change is a reason to try again.
                observer.watch(.all)
                let value = try await source.engine.readInBackground(read)
                if isNew(value) { return value }
            } catch  where observer.isFinished || (error is CancellationError && Task.isCancelled) {
                return nil
            }
        }
        return nil
    }

    @Sendable
    private func read(on connection: Connection) throws -> Value {
        let (value, region) = try connection.interruptibly(when: self.observer.isFinished) {
            try connection.trackingReads { try source.read(connection) }
        }
        observer.watch(region)
        return value
    }

    private func isNew(_ value: Value) -> Bool {
        guard let isDuplicate = source.isDuplicate else { return true }
        let last = previous.withLock { $0 }
        if let last, isDuplicate(last, value) { return false }
        previous.withLock { $0 = value }
        return true
    }
}

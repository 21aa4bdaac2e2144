/// Whether a store must hold no lock that keeps another process from writing.
final class Suspension: Sendable {
    private let state = Locked(false)

    var isOn: Bool {
        get { state.withLock { $0 } }
        set { state.withLock { $0 = newValue } }
    }

    /// Runs `body` unless the store is suspended, and interrupts it if that comes about.
    func run<Result>(on connection: Connection, _ body: () throws -> Result) throws -> Result {
        guard !isOn else { throw StoreError.suspended }
        return try connection.interruptibly(when: self.isOn, body)
    }
}

import CRelataSQLite

// `sqlite3_interrupt` is lost if it comes between two statements, so SQLite asks instead, as it works and as it waits.
extension Connection {
    private static let instructionsBetweenQuestions: Int32 = 1_000

    func allowInterruptions() {
        let context = Unmanaged.passUnretained(self).toOpaque()
        sqlite3_progress_handler(
            handle, Self.instructionsBetweenQuestions, { Connection.at($0)?.isInterrupted?() == true ? 1 : 0 }, context)
        sqlite3_busy_handler(handle, { Connection.at($0)?.waitForLock(attempt: $1) == true ? 1 : 0 }, context)
    }

    /// Runs `body`, whose statements throw soon after `isInterrupted` begins to give true.
    func interruptibly<Result>(when isInterrupted: @autoclosure @escaping () -> Bool, _ body: () throws -> Result)
        rethrows -> Result
    {
        let outer = self.isInterrupted
        self.isInterrupted = isInterrupted
        defer { self.isInterrupted = outer }
        return try body()
    }

    /// Runs `body`, whose statements throw `busy` at once where they would wait.
    func withoutWaiting<Result>(_ body: () throws -> Result) rethrows -> Result {
        let usual = patience
        patience = .zero
        defer { patience = usual }
        return try body()
    }

    /// The connection that one of SQLite's callbacks belongs to.
    static func at(_ context: UnsafeMutableRawPointer?) -> Connection? {
        context.map { Unmanaged<Connection>.fromOpaque($0).takeUnretainedValue() }
    }

    /// Whether to try for the lock again.
    private func waitForLock(attempt: Int32) -> Bool {
        if attempt == 0 { waitStart = .now }
        guard isInterrupted?() != true, waitStart.duration(to: .now) < patience else { return false }
        sqlite3_sleep(min(attempt + 1, 20))
        return true
    }
}

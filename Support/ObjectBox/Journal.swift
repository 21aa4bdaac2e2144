import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// What a store's write transaction has done so far. Only the thread that holds the transaction touches it.
    nonisolated final class _Journal {
        let log: _CommitLog
        var session: _Session?
        var writeCount: Swift.Int = 0
        private(set) var undo: _Undo
        /// Numbers the sessions. It starts anywhere, so that two stores do not share numbers.
        var sessionCount: Swift.Int = .random(in: 1..<Swift.Int.max / 2)
        /// The many-to-manys that have been seen to be long, and are better edited from their other side.
        var longLists: Swift.Set<_Links> = []
        /// For each unique key, the property that has narrowed a search the most.
        var bestProperties: [[Swift.Int]: Swift.Int] = [:]
        private var depth: Swift.Int = 0
        private var failure: (any Swift.Error)?

        private init(for store: ObjectBox.Store) {
            log = _CommitLog(for: store)
            undo = _Undo(in: log)
        }

        static func of(_ store: ObjectBox.Store) -> _Journal {
            store.lazyAttachedObject(key: "SchemaStore.journal") { _Journal(for: store) }
        }

        /// A throw out of a nested transaction ends the outer one, even if it is caught. So inside one of its own, this
        /// carries the error out as a value, and refuses whatever comes after.
        ///
        /// - Parameters:
        ///   - isRecoverable: Whether `body` counts all its writes, so that an error before the first spoils nothing.
        ///   - isInPut: Whether ObjectBox is known to hold a transaction around this one.
        static func transaction<Outcome>(
            in store: ObjectBox.Store, isRecoverable: Swift.Bool, isInPut: Swift.Bool = false,
            _ body: (_Journal) throws -> Outcome
        ) throws -> Outcome {
            var finished: (undo: _Undo, log: _CommitLog)?
            defer { if !isInPut { finished?.log.confirmSometimes() } }
            do {
                return try store.runInTransaction { () throws -> Swift.Result<Outcome, any Swift.Error> in
                    let journal = of(store)
                    guard journal.depth == 0 else { return journal.attempt(body, isRecoverable: isRecoverable) }
                    try journal.log.findLosses()
                    let earlierWrites = journal.writeCount
                    defer { finished = (journal.close(), journal.log) }
                    let result = journal.attempt(body, isRecoverable: isRecoverable)
                    if journal.failure != nil { _ = try result.get() }
                    if journal.writeCount != earlierWrites {
                        try journal.log.add(journal.undo)
                    } else if case .success = result {
                        journal.undo.discard()
                        guard isRecoverable || journal.log.canRead else { throw rolledBack(by: nil) }
                    }
                    return result
                }
                .get()
            } catch {
                if let finished { _Undo.run([finished.undo]) }
                guard case ObjectBox.ObjectBoxError.illegalState(let message) = error, message.contains("not active")
                else {
                    throw error
                }
                throw rolledBack(by: nil)
            }
        }

        private static func rolledBack(by failure: (any Swift.Error)?) -> Error {
            Error(.rolledBack, "nothing was written, because of an earlier failure" + (failure.map { ": \($0)" } ?? ""))
        }

        private func attempt<Outcome>(
            _ body: (_Journal) throws -> Outcome, isRecoverable: Swift.Bool
        ) -> Swift.Result<Outcome, any Swift.Error> {
            if let failure { return .failure(Self.rolledBack(by: failure)) }
            let earlierWrites = writeCount
            depth += 1
            defer { depth -= 1 }
            do {
                let outcome = try body(self)
                return failure == nil ? .success(outcome) : .failure(Self.rolledBack(by: failure))
            } catch let error as Error where isRecoverable && writeCount == earlierWrites {
                return .failure(error)
            } catch {
                failure = failure ?? error
                return .failure(error)
            }
        }

        /// Empties the journal, and returns what to do if the transaction is rolled back.
        private func close() -> _Undo {
            defer { (undo, failure) = (_Undo(in: log), nil) }
            return undo
        }
    }
}

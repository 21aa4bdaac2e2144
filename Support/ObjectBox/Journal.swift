import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// What a store's write transaction has done so far. Only the thread that holds the transaction touches it.
    nonisolated final class _Journal {
        var session: _Session?
        var writeCount: Swift.Int = 0
        /// After a rollback these put the objects in memory back, last first.
        var undoSteps: [() -> Swift.Void] = []
        /// Then these make the edits of relations pending again, first first.
        var redoSteps: [() -> Swift.Void] = []
        private var depth: Swift.Int = 0
        private var failure: (any Swift.Error)?

        /// A throw out of a nested transaction silently undoes the outer one, even if it is caught.
        ///
        /// - Parameter isRecoverable: Whether `body` counts all its writes, so that an error before the first can be
        ///   carried out as a value.
        static func transaction<Outcome>(
            in store: ObjectBox.Store, isRecoverable: Swift.Bool, _ body: (_Journal) throws -> Outcome
        ) throws -> Outcome {
            let journal = store.lazyAttachedObject(key: "SchemaStore.journal") { _Journal() }
            var rollback: [() -> Swift.Void] = []
            do {
                return try store.runInTransaction { () throws -> Swift.Result<Outcome, any Swift.Error> in
                    journal.depth += 1
                    defer {
                        journal.depth -= 1
                        if journal.depth == 0 { rollback = journal.close() }
                    }
                    return try journal.attempt(body, isRecoverable: isRecoverable)
                }
                .get()
            } catch {
                for step in rollback { step() }
                throw error
            }
        }

        private func attempt<Outcome>(
            _ body: (_Journal) throws -> Outcome, isRecoverable: Swift.Bool
        ) throws -> Swift.Result<Outcome, any Swift.Error> {
            let earlierWrites = writeCount
            do {
                let outcome = try body(self)
                if let failure {
                    throw Error(.rolledBack, "nothing was written, because of an earlier failure: \(failure)")
                }
                return .success(outcome)
            } catch let error as Error where isRecoverable && writeCount == earlierWrites {
                return .failure(error)
            } catch {
                failure = failure ?? error
                throw error
            }
        }

        /// Empties the journal, and returns what to do if the transaction is rolled back.
        private func close() -> [() -> Swift.Void] {
            defer {
                undoSteps = []
                redoSteps = []
                failure = nil
            }
            return undoSteps.reversed() + redoSteps
        }
    }
}

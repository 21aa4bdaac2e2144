import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// What an object knows of its place in a store.
    public nonisolated final class _State {
        /// Zero while the object is new. Outside a session, read ``id``.
        var knownID: ObjectBox.Id = 0
        /// Nil while the object is new.
        var store: ObjectBox.Store?
        /// The object as it was read or last saved, to tell what has changed since.
        var row: _Row?
        /// The relations that have been used.
        var slots: [any _Slot] = []
        /// What would undo the last write, for as long as that may not have been committed.
        var undo: _Undo?
        /// The last session that has come across the object.
        var visit: Swift.Int = 0
        /// What the put that is under way must write as it is.
        var outgoing: _Row?
        private var notes: Notes?

        /// What few objects need, kept apart so that reading the others stays cheap.
        private nonisolated final class Notes {
            var sent: _Row?
            var movedKeys: [Swift.Int] = []
            var unconfirmed: [Swift.Int] = []
            var isLeaving: Swift.Bool = false
        }

        /// The attributes as ObjectBox's own put has taken them, until it reports back.
        var sent: _Row? {
            get { notes?.sent }
            set { notes(if: newValue != nil)?.sent = newValue }
        }

        /// The keys that have changed from one owner to another since the object was read.
        var movedKeys: [Swift.Int] { notes?.movedKeys ?? [] }

        /// The properties that were handed to a put which did not report back, as an asynchronous one never does.
        var unconfirmed: [Swift.Int] {
            get { notes?.unconfirmed ?? [] }
            set { notes(if: !newValue.isEmpty)?.unconfirmed = newValue }
        }

        /// Whether `applyToDb()` is about to put the object only to take it out of a to-many.
        var isLeaving: Swift.Bool {
            get { notes?.isLeaving ?? false }
            set { notes(if: newValue)?.isLeaving = newValue }
        }

        var id: ObjectBox.Id {
            settle()
            return knownID
        }

        func noteMove(of key: Swift.Int) {
            if !movedKeys.contains(key) { notes(if: true)?.movedKeys.append(key) }
        }

        /// Takes back what the object believes of a write, if ObjectBox has rolled that back since.
        func settle() {
            guard let undo else { return }
            undo.settle()
            if self.undo?.isCommitted == true { self.undo = nil }
        }

        private func notes(if isNeeded: Swift.Bool) -> Notes? {
            if isNeeded, notes == nil { notes = Notes() }
            return notes
        }
    }
}

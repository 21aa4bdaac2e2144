import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// Makes an object's state when that is first needed, which for one that is only read is never.
    public nonisolated struct _LazyState {
        private var knownID: ObjectBox.Id = 0
        private var store: ObjectBox.Store?
        private var made: _State?

        var id: ObjectBox.Id { made?.id ?? knownID }

        var state: _State {
            mutating get {
                if let made { return made }
                let state = _State(reportsEdits: true)
                (state.knownID, state.store) = (knownID, store.take())
                made = state
                return state
            }
        }

        /// Only for an object that has just been made of its row.
        mutating func place(at id: ObjectBox.Id, in store: ObjectBox.Store) {
            (knownID, self.store) = (id, store)
        }
    }

    /// What an object knows of its place in a store.
    public nonisolated final class _State {
        /// A to-one that the object's own row holds, as it was read or last saved.
        nonisolated struct Key {
            let end: _End
            let target: ObjectBox.Id
        }

        /// What an object needs only if it has relations, kept apart so that reading the others stays cheap.
        nonisolated final class Relations {
            /// Those that have been used.
            var slots: [any _Slot] = []
            var keys: [Key] = []
            /// The keys that have changed from one owner to another since the object was read.
            var movedKeys: [Swift.Int] = []
            /// Whether `applyToDb()` is about to put the object only to take it out of a to-many.
            var isLeaving: Swift.Bool = false
            var watch: _Watch?
            /// Whether the watch has the object on its list.
            var isTouched: Swift.Bool = false
            /// For ``Object/_get(_:in:)`` alone.
            var wholeRow: _Row?
        }

        /// Zero while the object is new. Outside a session, read ``id``.
        @exclusivity(unchecked) var knownID: ObjectBox.Id = 0
        /// Nil while the object is new.
        @exclusivity(unchecked) var store: ObjectBox.Store?
        /// What would undo the last write, for as long as that may not have been committed.
        @exclusivity(unchecked) var undo: _Undo?
        /// The last session that has come across the object.
        @exclusivity(unchecked) var visit: Swift.Int = 0
        @exclusivity(unchecked) private(set) var relations: Relations?
        /// What each attribute that may have changed held when the object was read or last saved.
        @exclusivity(unchecked) var originals: _Originals = .init()
        /// Whether the class calls ``willChange(_:from:as:)``. If not, ``originals`` always has all its attributes.
        let reportsEdits: Swift.Bool

        init(reportsEdits: Swift.Bool = false) {
            self.reportsEdits = reportsEdits
        }

        var id: ObjectBox.Id {
            settle()
            return knownID
        }

        var slots: [any _Slot] {
            get { relations?.slots ?? [] }
            set { if relations != nil || !newValue.isEmpty { makeRelations().slots = newValue } }
        }

        var movedKeys: [Swift.Int] { relations?.movedKeys ?? [] }

        var isLeaving: Swift.Bool {
            get { relations?.isLeaving ?? false }
            set { if newValue != isLeaving { makeRelations().isLeaving = newValue } }
        }

        @discardableResult
        func makeRelations() -> Relations {
            if let relations { return relations }
            let made = Relations()
            relations = made
            return made
        }

        /// Zero if there is none.
        func target(at end: _End) -> ObjectBox.Id {
            relations?.keys.first { $0.end === end }?.target ?? 0
        }

        /// Takes the to-ones that `row` holds as known.
        func takeKeys(from row: _Row) {
            for end in row.table.ends {
                guard case .key(let key) = end.storage else { continue }
                let (former, target) = (self.target(at: end), row.value(at: key).id ?? 0)
                guard former != target else { continue }
                let relations = makeRelations()
                if former != 0 {
                    relations.keys.removeAll { $0.end === end }
                    if target != 0, !relations.movedKeys.contains(key) { relations.movedKeys.append(key) }
                }
                if target != 0 { relations.keys.append(Key(end: end, target: target)) }
            }
        }

        /// Takes back what the object believes of a write, if ObjectBox has rolled that back since.
        func settle() {
            guard let undo else { return }
            if undo.settle(), self.undo === undo { self.undo = nil }
        }
    }
}

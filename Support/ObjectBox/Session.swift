import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// One save, delete or edit. The rules are checked at its end, so the order of its steps does not matter.
    nonisolated final class _Session {
        /// What a session has done with an object.
        nonisolated enum Visit: Swift.Int {
            /// A save has reached it, and found nothing to write.
            case passed
            case involved
            case saved
        }

        let store: ObjectBox.Store
        let journal: _Journal
        /// ``_State/visit`` is this number plus a ``Visit``, which spares the session a set of objects.
        private let number: Swift.Int
        private var present: Swift.Set<_Reference> = []
        private var passed: [any Object] = []
        /// The objects whose relations are brought up to date at the end, each with its row if that is known.
        var involved: [(object: any Object, stored: _Row?)] = []
        /// The rows whose unique keys are to be checked, as they were written.
        var keyed: [(reference: _Reference, row: _Row)] = []
        /// The objects that have been written again, so that what was known of their rows no longer holds.
        private var rewritten: Swift.Set<_Reference> = []
        /// The same for all objects, as ObjectBox clears the links to what is deleted.
        var hasDeleted: Swift.Bool = false
        /// Required links that may be missing, and whether each was cut from the other side.
        var looseLinks: [(links: _Links, isSevered: Swift.Bool)] = []
        /// The orders that have changed. An id counts where it comes last.
        var orders: [_Links: [ObjectBox.Id]] = [:]
        /// The owner of the to-many whose edits are being applied.
        var editedOwner: ObjectBox.Id?
        private var boxes: [Swift.AnyObject?] = []

        private init(store: ObjectBox.Store, journal: _Journal) {
            self.store = store
            self.journal = journal
            journal.sessionCount += 3
            number = journal.sessionCount
        }

        /// A put that ObjectBox makes on a session's behalf joins that session.
        static func run(
            in store: ObjectBox.Store, isRecoverable: Swift.Bool = true, isInPut: Swift.Bool = false,
            _ body: (_Session) throws -> Swift.Void
        ) throws {
            try _Journal.transaction(in: store, isRecoverable: isRecoverable, isInPut: isInPut) { journal in
                if let session = journal.session { return try body(session) }
                let session = _Session(store: store, journal: journal)
                journal.session = session
                defer { journal.session = nil }
                try body(session)
                try session.finish()
            }
        }

        /// Quicker than asking the store each time.
        func box<Stored: Object>(for type: Stored.Type) -> ObjectBox.Box<Stored> {
            let place = Swift.Int(type._table.id.id)
            if boxes.count <= place { boxes += .init(repeating: nil, count: place + 1 - boxes.count) }
            if let box = boxes[place] { return Swift.unsafeDowncast(box, to: ObjectBox.Box<Stored>.self) }
            let box = store.box(for: type)
            boxes[place] = box
            return box
        }

        /// The id of an object that has been saved to this store. It may have been deleted since.
        func savedID(of object: any Object) throws -> ObjectBox.Id {
            let id = object._state.id
            guard id != 0 else {
                throw Error(.unsaved, "this \(object._table.name) has not been saved", in: object._table)
            }
            try object._checkBelongs(to: store)
            return id
        }

        func storedID(of object: any Object) throws -> ObjectBox.Id {
            let id = try savedID(of: object)
            try _Reference(object._table, id).require(in: store)
            return id
        }

        /// For the target that many objects of one save may share.
        func requireOnce(_ reference: _Reference) throws {
            if hasDeleted || present.insert(reference).inserted { try reference.require(in: store) }
        }

        /// Call it before changing an object's state, which a rollback then restores.
        func involve(_ object: any Object) {
            let state = object._state
            guard visit(of: state) == nil || visit(of: state) == .passed else { return }
            if state.undo !== journal.undo { state.settle() }
            journal.undo.remember(state)
            mark(state, as: .involved)
            if !object._table.ends.isEmpty { involved.append((object, nil)) }
        }

        func visit(of state: _State) -> Visit? {
            Visit(rawValue: state.visit - number)
        }

        func mark(_ state: _State, as visit: Visit) {
            state.visit = number + visit.rawValue
        }

        func pass(_ object: any Object) {
            mark(object._state, as: .passed)
            passed.append(object)
        }

        /// Whether nothing but the object's own save has touched its row.
        func isAsKnown(_ reference: @autoclosure () -> _Reference) -> Swift.Bool {
            !hasDeleted && (rewritten.isEmpty || !rewritten.contains(reference()))
        }

        func noteRewrite(_ reference: _Reference) {
            rewritten.insert(reference)
        }

        func update(_ reference: _Reference, _ edit: (inout _Row) -> Swift.Void) throws {
            guard let carrier = try reference.table.type._get(reference.id, in: store), let stored = carrier._state.row
            else {
                throw reference.notFound
            }
            var row = stored
            edit(&row)
            guard row.values != stored.values else { return }
            rewritten.insert(reference)
            if !reference.table.uniqueKeys.isEmpty { keyed.append((reference, row)) }
            journal.writeCount += 1
            try carrier._put(row, in: store)
        }

        private func finish() throws {
            if !looseLinks.isEmpty { try settleLooseLinks() }
            try writeOrders()
            try checkUniqueKeys()
            for object in passed where !isAsKnown(_Reference(object._table, object._state.knownID)) { involve(object) }
            for (object, stored) in involved {
                let reference = _Reference(object._table, object._state.knownID)
                guard let stored = try (isAsKnown(reference) ? stored : nil) ?? reference.row(in: store) else {
                    continue
                }
                try refresh(object._state, from: stored)
            }
        }

        private func checkUniqueKeys() throws {
            var checks: [Swift.UInt32: _UniqueCheck] = [:]
            for (reference, written) in keyed.reversed() {
                guard let row = try isAsKnown(reference) ? written : reference.row(in: store) else { continue }
                let table = reference.table
                try checks[table.id.id, default: _UniqueCheck(of: table, in: store)].run(on: row, of: reference.id)
            }
        }

        /// Brings an object's links up to date with what is stored now.
        private func refresh(_ state: _State, from stored: _Row) throws {
            for end in stored.table.ends {
                guard case .key(let key) = end.storage, state.row?.values[key] != stored.values[key] else { continue }
                if state.row?.values[key].id != nil, stored.values[key].id != nil { state.noteMove(of: key) }
                state.row?.values[key] = stored.values[key]
            }
            for slot in state.slots { try slot.refresh(of: state.knownID, from: stored, in: self) }
        }
    }
}

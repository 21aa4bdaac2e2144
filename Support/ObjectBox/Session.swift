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
        /// That of the deep save, if the session is one.
        private var walk: _SaveWalk?
        /// The ends of the relations whose edits have been saved.
        private var relinked: [_End] = []
        /// Objects that were saved together are mostly used together, so one answer serves for many.
        private var committedUndo: _Undo?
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
        private var saved: [any Object] = []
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
            let state = object._state
            settle(state)
            guard state.knownID != 0 else {
                throw Error(.unsaved, "this \(object._table.name) has not been saved", in: object._table)
            }
            if state.store !== store { try object._checkBelongs(to: store) }
            return state.knownID
        }

        func storedID(of object: any Object) throws -> ObjectBox.Id {
            let id = try savedID(of: object)
            try _Reference(object._table, id).require(in: store)
            return id
        }

        /// - Parameter isDeep: Whether to go on to linked objects that are stored already, and to apply their to-manys.
        func save(_ objects: [any Object], isDeep: Swift.Bool) throws {
            saved += objects
            try save(uncounted: objects.map(_Uncounted.init), isDeep: isDeep)
        }

        /// The caller keeps `objects` alive until the session ends.
        func save(uncounted objects: [_Uncounted], isDeep: Swift.Bool) throws {
            // Whatever can be refused beforehand is, and every object has its id before the first link is written.
            let walk = try _SaveWalk(from: objects, isDeep: isDeep, in: self)
            if isDeep { self.walk = walk }
            for batch in walk.batches { try batch.prepare(in: store) }
            for batch in walk.batches { try batch.write(in: self) }
            // To-manys go first, as they say in which order their members arrive.
            for isToMany in [true, false] {
                for (batch, place) in walk.linked {
                    let object = batch.members[place].object
                    for slot in object._state.slots where slot.end.isToMany == isToMany {
                        try slot.save(of: object, stored: batch.rows[place], in: self, isDeep: isDeep)
                    }
                }
            }
        }

        /// Does what ``_State/settle()`` does, in less time.
        func settle(_ state: _State) {
            guard let undo = state.undo, undo !== journal.undo else { return }
            if undo === committedUndo {
                state.undo = nil
            } else {
                state.settle()
                if state.undo == nil { committedUndo = undo }
            }
        }

        /// For the target that many objects of one save may share.
        func requireOnce(_ reference: _Reference) throws {
            if hasDeleted || present.insert(reference).inserted { try reference.require(in: store) }
        }

        /// Call it before changing an object's state, which a rollback then restores.
        func involve(_ object: any Object) {
            let state = object._state
            guard visit(of: state) == nil || visit(of: state) == .passed else { return }
            settle(state)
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

        func noteRelinking(_ end: _End) {
            if !relinked.contains(where: { $0 === end }) { relinked += [end, end.inverse] }
        }

        /// Whether nothing but the object's own save has touched its row.
        func isAsKnown(_ reference: @autoclosure () -> _Reference) -> Swift.Bool {
            !hasDeleted && (rewritten.isEmpty || !rewritten.contains(reference()))
        }

        func noteRewrite(_ reference: _Reference) {
            rewritten.insert(reference)
        }

        func update(_ reference: _Reference, _ edit: (inout _Row) -> Swift.Void) throws {
            guard let stored = try reference.row(in: store) else { throw reference.notFound }
            var row = stored
            edit(&row)
            guard row.values != stored.values else { return }
            rewritten.insert(reference)
            if !reference.table.uniqueKeys.isEmpty { keyed.append((reference, row)) }
            journal.writeCount += 1
            try reference.table.put(row, as: reference.id, in: store)
        }

        private func finish() throws {
            if !looseLinks.isEmpty { try settleLooseLinks() }
            try writeOrders()
            try checkUniqueKeys()
            if let walk { try involveStale(passedBy: walk) }
            for (object, stored) in involved {
                let reference = _Reference(object._table, object._state.knownID)
                guard let stored = try (isAsKnown(reference) ? stored : nil) ?? reference.row(in: store) else {
                    continue
                }
                let state = object._state
                state.takeKeys(from: stored)
                for slot in state.slots { try slot.refresh(of: state, in: self) }
            }
            walk?.leaveWatch()
        }

        /// The objects that a save has only passed have their relations updated too, if it may have changed those.
        private func involveStale(passedBy walk: _SaveWalk) throws {
            func reference(to object: any Object) -> _Reference { _Reference(object._table, object._state.knownID) }
            if walk.hasSkipped, hasDeleted || !rewritten.subtracting(involved.map { reference(to: $0.object) }).isEmpty
            {
                try walk.followSkipped()
            }
            for object in walk.passed {
                let isRelinked = object._state.slots.contains { slot in
                    if case .key = slot.end.storage { false } else { relinked.contains { $0 === slot.end } }
                }
                if isRelinked || !isAsKnown(reference(to: object)) { involve(object) }
            }
        }

        private func checkUniqueKeys() throws {
            var tables: [_Table] = []
            for (reference, _) in keyed where !tables.contains(where: { $0 === reference.table }) {
                tables.append(reference.table)
            }
            for table in tables {
                var check = _UniqueCheck(of: table, in: store)
                try check.prepare(for: keyed.count { $0.reference.table === table })
                for (reference, written) in keyed.reversed() where reference.table === table {
                    guard let row = try isAsKnown(reference) ? written : reference.row(in: store) else { continue }
                    try check.run(on: row, of: reference.id)
                }
            }
        }
    }
}

import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// One save, delete or edit. The rules are checked at its end, so the order of its steps does not matter.
    nonisolated final class _Session {
        let store: ObjectBox.Store
        let journal: _Journal
        private var involved: [Swift.ObjectIdentifier: any Object] = [:]
        private var saved: Swift.Set<Swift.ObjectIdentifier> = []
        private var written: [_Reference] = []
        /// Required links that may be missing, and whether each was cut from the other side.
        var looseLinks: [(links: _Links, isSevered: Swift.Bool)] = []
        /// The orders that have changed. An id counts where it comes last.
        var orders: [_Links: [ObjectBox.Id]] = [:]
        /// The owner of the to-many whose edits are being applied.
        var editedOwner: ObjectBox.Id?

        private init(store: ObjectBox.Store, journal: _Journal) {
            self.store = store
            self.journal = journal
        }

        /// A put that ObjectBox makes on a session's behalf joins that session.
        static func run(
            in store: ObjectBox.Store, isRecoverable: Swift.Bool = true, _ body: (_Session) throws -> Swift.Void
        ) throws {
            try _Journal.transaction(in: store, isRecoverable: isRecoverable) { journal in
                if let session = journal.session { return try body(session) }
                let session = _Session(store: store, journal: journal)
                journal.session = session
                defer { journal.session = nil }
                try body(session)
                try session.finish()
            }
        }

        func storedID(of object: any Object) throws -> ObjectBox.Id {
            guard object.rowID != 0 else {
                throw Error(.unsaved, "this \(object._table.name) has not been saved", in: object._table)
            }
            try object._checkBelongs(to: store)
            try _Reference(object._table, object.rowID).require(in: store)
            return object.rowID
        }

        /// Call it before changing an object's state, which a rollback then restores.
        func involve(_ object: any Object) {
            guard involved.updateValue(object, forKey: Swift.ObjectIdentifier(object)) == nil else { return }
            let state = object._state
            journal.undoSteps.append { [id = state.id, store = state.store, row = state.row, slots = state.slots] in
                (state.id, state.store, state.row) = (id, store, row)
                state.slots = slots
            }
        }

        /// - Parameter isDeep: Whether to go on to linked objects that are stored already, and to apply their to-manys.
        func save(_ objects: [any Object], isDeep: Swift.Bool) throws {
            var graph = objects.filter { saved.insert(Swift.ObjectIdentifier($0)).inserted }
            var next = 0
            while next < graph.count {
                for slot in graph[next]._state.slots {
                    for object in slot.objects(isDeep: isDeep)
                    where saved.insert(Swift.ObjectIdentifier(object)).inserted {
                        // A deleted object lingers in caches, where its unsaved edits would fail every save that reached it.
                        let isStored = object._state.store === store
                        if try !isStored || object._table.type._contains(object.rowID, in: store) {
                            graph.append(object)
                        }
                    }
                }
                next += 1
            }
            // Every value is encoded before the first write, and every object has its id before the first link.
            let changes = try graph.map { try $0._changes(in: store) }
            for (object, changes) in Swift.zip(graph, changes) { try write(object, changes.row, changed: changes.ids) }
            // To-manys go first, as they say in which order their members arrive.
            for object in graph {
                for slot in object._state.slots where slot.end.isToMany {
                    try slot.save(of: object, in: self, isDeep: isDeep)
                }
            }
            for object in graph {
                for slot in object._state.slots where !slot.end.isToMany {
                    try slot.save(of: object, in: self, isDeep: isDeep)
                }
            }
        }

        private func write(_ object: any Object, _ row: _Row, changed ids: [Swift.Int]) throws {
            involve(object)
            let state = object._state
            if state.id == 0 {
                journal.writeCount += 1
                try object._put(state.addingKeys(to: row), in: store)
            } else if !ids.isEmpty {
                try update(_Reference(object._table, state.id)) { for id in ids { $0.values[id] = row.values[id] } }
            }
            if state.store == nil { written.append(_Reference(object._table, state.id)) }
            for end in object._table.ends where end.isRequired && state.store == nil {
                looseLinks.append((_Links(end, of: state.id), isSevered: false))
            }
            (state.store, state.row) = (store, row)
        }

        func update(_ reference: _Reference, _ edit: (inout _Row) -> Swift.Void) throws {
            guard let carrier = try reference.table.type._get(reference.id, in: store), let stored = carrier._state.row
            else {
                throw reference.notFound
            }
            var row = stored
            edit(&row)
            written.append(reference)
            guard row.values != stored.values else { return }
            journal.writeCount += 1
            try carrier._put(row, in: store)
        }

        private func finish() throws {
            try settleLooseLinks()
            try writeOrders()
            var checked: Swift.Set<_Reference> = []
            for reference in written.reversed() where checked.insert(reference).inserted {
                try reference.table.checkUniqueKeys(of: reference.id, in: store)
            }
            for object in involved.values where !object._table.ends.isEmpty { try refresh(object) }
        }

        /// Brings an object's links up to date with what is stored now.
        private func refresh(_ object: any Object) throws {
            let state = object._state
            guard let stored = try _Reference(object._table, state.id).row(in: store) else { return }
            for end in object._table.ends {
                guard case .key(let key) = end.storage else { continue }
                if let former = state.row?.values[key].id, let owner = stored.values[key].id, former != owner {
                    state.movedKeys.insert(key)
                }
                state.row?.values[key] = stored.values[key]
            }
            for slot in state.slots { try slot.refresh(of: state.id, from: stored, in: self) }
        }
    }
}

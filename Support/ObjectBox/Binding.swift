import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// Carries objects to and from ObjectBox.
    public nonisolated final class _Binding<Stored: Object>: ObjectBox.EntityBinding {
        /// For ObjectBox: the class that is stored.
        public typealias EntityType = Stored
        /// For ObjectBox: the type of an id.
        public typealias IdType = ObjectBox.Id

        /// For ObjectBox: a binding, which has no state.
        public init() {}

        /// For ObjectBox: the version of its binding protocol.
        public func generatorBindingVersion() -> Swift.Int { 1 }

        /// For ObjectBox: the object's id, or 0.
        public func entityId(of entity: Stored) -> ObjectBox.Id {
            let state = entity._state
            return state.outgoing == nil ? state.id : state.knownID
        }

        /// For ObjectBox: gives the object the id that it was stored under. After a single put, that has been committed.
        public func setEntityIdUnlessStruct(of entity: Stored, to id: ObjectBox.Id) {
            let state = entity._state
            state.knownID = id
            if state.outgoing == nil { state.undo?.confirmSometimes() }
        }

        /// For ObjectBox: gives the object the id that it was stored under.
        public func setStructEntityId(of entity: inout Stored, to id: ObjectBox.Id) {
            setEntityIdUnlessStruct(of: entity, to: id)
        }

        /// For ObjectBox: reads one object.
        public func createEntity(entityReader reader: ObjectBox.FlatBufferReader, store: ObjectBox.Store) -> Stored {
            let row = _Row(Stored._table, from: reader)
            let object = Stored(_row: row)
            let state = object._state
            (state.knownID, state.store, state.row) = (reader.read(at: _Column.slot(of: 1)), store, row)
            return object
        }

        /// For ObjectBox: writes one object.
        public func collect(
            fromEntity entity: Stored, id: ObjectBox.Id, propertyCollector builder: ObjectBox.FlatBufferBuilder,
            store: ObjectBox.Store
        ) throws {
            let state = entity._state
            if let row = state.outgoing { return row.collect(id: id, into: builder) }
            do {
                // A member that has been deleted must not come back: `postPut` removes this empty row again.
                if state.isLeaving, state.knownID != 0, try !Stored._contains(id, in: store) {
                    return _Row(Stored._table).collect(id: id, into: builder)
                }
                state.isLeaving = false
                try row(of: entity, in: store).collect(id: id, into: builder)
            } catch {
                for edit in _BacklinkEdit.takeAll() { edit.member._state.isLeaving = false }
                // The failed put undoes any transaction around it, so the journal must hear of it.
                try _Journal.transaction(in: store, isRecoverable: false, isInPut: true) { _ in throw error }
            }
        }

        /// Does for `put` what `save` does, but goes on only to objects that are new.
        public func postPut(fromEntity entity: Stored, id: ObjectBox.Id, store: ObjectBox.Store) throws {
            let state = entity._state
            guard state.outgoing == nil else { return }
            var edits = _BacklinkEdit.takeAll()
            // `applyToDb()` puts one of its members first, so any others are left from a call that failed.
            if !edits.contains(where: { $0.member === entity }) { edits = [] }
            if let row = state.sent.take(), edits.isEmpty, row.table.ends.isEmpty, row.table.uniqueKeys.isEmpty {
                return try _Journal.transaction(in: store, isRecoverable: false, isInPut: true) { journal in
                    journal.writeCount += 1
                    journal.undo.remember(state)
                    (state.knownID, state.store, state.row, state.unconfirmed) = (id, store, row, [])
                }
            }
            try _Session.run(in: store, isRecoverable: false, isInPut: true) { session in
                session.journal.writeCount += 1
                session.involve(entity)
                if !edits.isEmpty {
                    session.journal.undo.undoSteps.append { [edits] in
                        for edit in edits { edit.member._state.isLeaving = false }
                    }
                }
                state.knownID = id
                if state.isLeaving {
                    state.isLeaving = false
                    try Stored._remove([id], in: store)
                } else {
                    try session.save([entity], isDeep: false)
                }
                if !edits.isEmpty { try session.apply(edits) }
            }
        }

        /// For ObjectBox: sets a link when its backlink is edited.
        public func setToOneRelation(_ propertyID: Swift.UInt32, of entity: Stored, to owner: ObjectBox.Id?) {
            // Where no transaction can begin, no put will come to take the edit.
            if let store = entity._state.store, (try? store.runInTransaction {}) == nil { return }
            entity._state.isLeaving = owner == nil
            _BacklinkEdit(member: entity, key: Swift.Int(propertyID), newOwner: owner).enqueue()
        }

        /// What is stored, with the object's changes, so that a stale object undoes nobody else's.
        private func row(of entity: Stored, in store: ObjectBox.Store) throws -> _Row {
            let (state, table) = (entity._state, Stored._table)
            var (row, changed) = try entity._changes(in: store)
            state.sent = row
            if state.knownID == 0 {
                changed = row.values.indices.filter { row.values[$0] != .null }
                state.addKeys(to: &row)
            } else {
                let reference = _Reference(table, state.knownID)
                guard var stored = try reference.row(in: store) else { throw reference.notFound }
                for id in changed { stored.values[id] = row.values[id] }
                row = stored
            }
            if let rule = rule(concerning: entity, row), !Self.isWriting(store) {
                throw Error(.misuse, "box.async cannot keep \(rule) of this \(table.name); use save or put", in: table)
            }
            if !changed.isEmpty {
                state.unconfirmed = state.unconfirmed.isEmpty ? changed : Swift.Set(changed).sorted()
            }
            return row
        }

        /// What only a put that calls `postPut` can get right.
        private func rule(concerning entity: Stored, _ row: _Row) -> Swift.String? {
            let (state, table) = (entity._state, Stored._table)
            // It would write the whole row later, over whatever has happened to that meanwhile.
            guard state.knownID == 0 else { return "other edits" }
            if table.uniqueKeys.contains(where: { !$0.contains { row.values[$0] == .null } }) {
                return "the unique keys"
            }
            func isWritten(_ end: _End) -> Swift.Bool { end.plainKey.flatMap { row.values[$0].id } != nil }
            let lacksLink =
                state.slots.contains { $0.isEdited && !isWritten($0.end) }
                || table.ends.contains { $0.isRequired && !isWritten($0) }
            return lacksLink ? "the links" : nil
        }

        /// A write inside a read is allowed only where both are inside a write already.
        private static func isWriting(_ store: ObjectBox.Store) -> Swift.Bool {
            (try? store.runInReadOnlyTransaction { try store.runInTransaction {} }) != nil
        }
    }
}

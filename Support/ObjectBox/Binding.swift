import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// Carries objects to and from ObjectBox, which makes a binding for each of its calls.
    public nonisolated final class _Binding<Stored: Object>: ObjectBox.EntityBinding {
        /// For ObjectBox: the class that is stored.
        public typealias EntityType = Stored
        /// For ObjectBox: the type of an id.
        public typealias IdType = ObjectBox.Id

        private let table: _Table = Stored._table
        private let transfer: _Transfer?
        /// A put asks another binding for the id than the one that it has write the object, unless it is asynchronous.
        @exclusivity(unchecked) private var isAsync: Swift.Bool = false
        /// The one record that is being put.
        @exclusivity(unchecked) private var records: _Records = .init()
        /// The store that has been handed the record, until the put reports back, as an asynchronous one never does.
        @exclusivity(unchecked) private var recipient: ObjectBox.Store?
        /// All the objects of one put share a transaction, and so can share this.
        @exclusivity(unchecked) private var undo: _Undo?
        @exclusivity(unchecked) private var hasConfirmed: Swift.Bool = false

        /// For ObjectBox: a binding for one call.
        public convenience init() {
            self.init(for: nil)
        }

        init(for transfer: _Transfer?) {
            self.transfer = transfer
        }

        /// For ObjectBox: the version of its binding protocol.
        public func generatorBindingVersion() -> Swift.Int { 1 }

        /// For ObjectBox: the object's id, or 0.
        public func entityId(of entity: Stored) -> ObjectBox.Id {
            if let transfer { return transfer.currentID }
            isAsync = true
            return entity._state.id
        }

        /// For ObjectBox: gives the object the id that it was stored under. After a single put, that has been committed.
        public func setEntityIdUnlessStruct(of entity: Stored, to id: ObjectBox.Id) {
            guard transfer == nil else { return }
            if let store = recipient.take() {
                noteWritten(entity, as: id, in: store)
                entity._state.takeKeys(from: _Row(table, holding: records[0]))
            } else if !hasConfirmed {
                hasConfirmed = true
                entity._state.undo?.confirmSometimes()
            }
        }

        /// For ObjectBox: gives the object the id that it was stored under.
        public func setStructEntityId(of entity: inout Stored, to id: ObjectBox.Id) {
            setEntityIdUnlessStruct(of: entity, to: id)
        }

        /// For ObjectBox: reads one object.
        public func createEntity(entityReader reader: ObjectBox.FlatBufferReader, store: ObjectBox.Store) -> Stored {
            if let transfer {
                transfer.reader = reader
                return transfer.blank()
            }
            let view = _Row.View(fields: table.fields, reader: reader)
            let object = Stored(_row: _Row(table, viewing: view))
            let state = object._state
            (state.knownID, state.store) = (view.id, store)
            if !state.reportsEdits { state.forgetEdits(of: object) }
            if !table.ends.isEmpty { state.takeKeys(from: _Row(table, viewing: view)) }
            return object
        }

        /// For ObjectBox: writes one object.
        public func collect(
            fromEntity entity: Stored, id: ObjectBox.Id, propertyCollector builder: ObjectBox.FlatBufferBuilder,
            store: ObjectBox.Store
        ) throws {
            if let transfer { return transfer.collect(id: id, into: builder) }
            let state = entity._state
            do {
                // A member that has been deleted must not come back: `postPut` removes this empty row again.
                if state.isLeaving, state.knownID != 0, try !Stored._contains(id, in: store) {
                    return table.collect([], id: id, into: builder)
                }
                state.isLeaving = false
                try makeRecord(of: entity, in: store)
                table.collect(records[0], id: id, into: builder)
                recipient = store
            } catch  where !isAsync {
                for edit in _BacklinkEdit.takeAll() { edit.member._state.isLeaving = false }
                // The failed put undoes any transaction around it, so the journal must hear of it.
                try _Journal.transaction(in: store, isRecoverable: false, isInPut: true) { _ in throw error }
            }
        }

        /// Does for `put` what `save` does, but goes on only to objects that are new.
        public func postPut(fromEntity entity: Stored, id: ObjectBox.Id, store: ObjectBox.Store) throws {
            guard transfer == nil else { return }
            let state = entity._state
            recipient = nil
            if table.ends.isEmpty, table.uniqueKeys.isEmpty {
                let undo = try undo ?? beginUndo(in: store)
                undo.remember(state)
                return noteWritten(entity, as: id, in: store)
            }
            var edits = _BacklinkEdit.takeAll()
            // `applyToDb()` puts one of its members first, so any others are left from a call that failed.
            if !edits.contains(where: { $0.member === entity }) { edits = [] }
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

        private func beginUndo(in store: ObjectBox.Store) throws -> _Undo {
            try _Journal.transaction(in: store, isRecoverable: false, isInPut: true) { journal in
                journal.writeCount += 1
                undo = journal.undo
                return journal.undo
            }
        }

        private func noteWritten(_ entity: Stored, as id: ObjectBox.Id, in store: ObjectBox.Store) {
            let state = entity._state
            (state.knownID, state.store) = (id, store)
            state.forgetEdits(of: entity)
        }

        private func makeRecord(of entity: Stored, in store: ObjectBox.Store) throws {
            let state = entity._state
            try entity._checkBelongs(to: store)
            records.removeAll()
            if state.knownID == 0 {
                try state.addChanges(of: entity, to: &records.values)
                state.addKeys(to: &records.values)
                records.end(id: 0)
            } else {
                var changes: [_PropertyValue] = []
                try state.addChanges(of: entity, to: &changes)
                try table.visit([state.knownID], in: store) { records.add(changes[...], onto: $0) }
                guard records.count > 0 else { throw _Reference(table, state.knownID).notFound }
            }
            if isAsync, let rule = rule(concerning: state, _Row(table, holding: records[0])) {
                throw Error(.misuse, "box.async cannot keep \(rule) of this \(table.name); use save or put", in: table)
            }
        }

        /// What only a put that calls `postPut` can get right.
        private func rule(concerning state: _State, _ row: _Row) -> Swift.String? {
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
    }
}

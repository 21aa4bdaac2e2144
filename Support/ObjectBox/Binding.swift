import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// What a binding remembers. ObjectBox makes a binding for each of its calls.
    public nonisolated class _Call {
        /// It outlives the call, so no row need count a reference to it.
        @exclusivity(unchecked) final var transfer: Swift.Unmanaged<_Transfer>?
        /// A put asks another binding for the id than the one that it has write the object, unless it is asynchronous.
        @exclusivity(unchecked) fileprivate final var isAsync: Swift.Bool = false
        /// The one record that is being put.
        @exclusivity(unchecked) fileprivate final var record: _Records?
        /// The store that has been handed the record, until the put reports back, as an asynchronous one never does.
        @exclusivity(unchecked) fileprivate final var recipient: ObjectBox.Store?
        /// All the objects of one put share a transaction, and so can share this.
        @exclusivity(unchecked) fileprivate final var undo: _Undo?
        @exclusivity(unchecked) fileprivate final var hasConfirmed: Swift.Bool = false

        /// For ObjectBox: a binding for one call.
        public required init() {}
    }

    /// Carries the objects of one class to and from ObjectBox.
    ///
    /// Each class declares its own, since ObjectBox looks a generic type up several times for every object.
    public nonisolated protocol _Binder: _Call, ObjectBox.EntityBinding
    where EntityType: Object, IdType == ObjectBox.Id {}

    /// The binding of a class whose `storage` template declares none.
    public nonisolated final class _Binding<Stored: Object>: _Call, _Binder {
        /// For ObjectBox: the class that is stored.
        public typealias EntityType = Stored
    }
}

nonisolated extension SchemaStore._Binder {
    private var table: SchemaStore._Table { EntityType._table }

    /// For ObjectBox: the version of its binding protocol.
    public func generatorBindingVersion() -> Swift.Int { 1 }

    /// For ObjectBox: the object's id, or 0.
    public func entityId(of entity: EntityType) -> ObjectBox.Id {
        if let transfer { return transfer._withUnsafeGuaranteedRef { $0.currentID } }
        isAsync = true
        return entity._state.id
    }

    /// For ObjectBox: gives the object the id that it was stored under. After a single put, that has been committed.
    public func setEntityIdUnlessStruct(of entity: EntityType, to id: ObjectBox.Id) {
        guard transfer == nil else { return }
        if let store = recipient.take(), let record {
            noteWritten(entity, as: id, in: store)
            entity._state.takeKeys(from: SchemaStore._Row(table, holding: 0, of: record))
        } else if !hasConfirmed {
            hasConfirmed = true
            entity._state.undo?.confirmSometimes()
        }
    }

    /// For ObjectBox: gives the object the id that it was stored under.
    public func setStructEntityId(of entity: inout EntityType, to id: ObjectBox.Id) {
        setEntityIdUnlessStruct(of: entity, to: id)
    }

    /// For ObjectBox: reads one object.
    public func createEntity(entityReader reader: ObjectBox.FlatBufferReader, store: ObjectBox.Store) -> EntityType {
        if let transfer {
            return transfer._withUnsafeGuaranteedRef { transfer in
                transfer.show(reader)
                return transfer.blank()
            }
        }
        let view = SchemaStore._Row.View(fields: table.fields, reader: reader)
        let object = EntityType(_row: SchemaStore._Row(table, viewing: view))
        object._place(at: view.id, in: store)
        if !table.ends.isEmpty { object._state.takeKeys(from: SchemaStore._Row(table, viewing: view)) }
        return object
    }

    /// For ObjectBox: writes one object.
    public func collect(
        fromEntity entity: EntityType, id: ObjectBox.Id, propertyCollector builder: ObjectBox.FlatBufferBuilder,
        store: ObjectBox.Store
    ) throws {
        if let transfer { return transfer._withUnsafeGuaranteedRef { $0.collect(id: id, into: builder) } }
        let state = entity._state
        do {
            // A member that has been deleted must not come back: `postPut` removes this empty row again.
            if state.isLeaving, state.knownID != 0, try !EntityType._contains(id, in: store) {
                return builder.collect(id, at: SchemaStore._Column.slot(of: 1))
            }
            state.isLeaving = false
            try makeRecord(of: entity, in: store).collect(0, as: id, fields: table.fields, into: builder)
            recipient = store
        } catch  where !isAsync {
            for edit in SchemaStore._BacklinkEdit.takeAll() { edit.member._state.isLeaving = false }
            // The failed put undoes any transaction around it, so the journal must hear of it.
            try SchemaStore._Journal.transaction(in: store, isRecoverable: false, isInPut: true) { _ in throw error }
        }
    }

    /// Does for `put` what `save` does, but goes on only to objects that are new.
    public func postPut(fromEntity entity: EntityType, id: ObjectBox.Id, store: ObjectBox.Store) throws {
        guard transfer == nil else { return }
        let state = entity._state
        recipient = nil
        if table.ends.isEmpty, table.uniqueKeys.isEmpty {
            let undo = try undo ?? beginUndo(in: store)
            undo.remember(state)
            return noteWritten(entity, as: id, in: store)
        }
        var edits = SchemaStore._BacklinkEdit.takeAll()
        // `applyToDb()` puts one of its members first, so any others are left from a call that failed.
        if !edits.contains(where: { $0.member === entity }) { edits = [] }
        try SchemaStore._Session.run(in: store, isRecoverable: false, isInPut: true) { session in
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
                try EntityType._remove([id], in: store)
            } else {
                try session.save([entity], isDeep: false)
            }
            if !edits.isEmpty { try session.apply(edits) }
        }
    }

    /// For ObjectBox: sets a link when its backlink is edited.
    public func setToOneRelation(_ propertyID: Swift.UInt32, of entity: EntityType, to owner: ObjectBox.Id?) {
        // Where no transaction can begin, no put will come to take the edit.
        if let store = entity._state.store, (try? store.runInTransaction {}) == nil { return }
        entity._state.isLeaving = owner == nil
        SchemaStore._BacklinkEdit(member: entity, key: Swift.Int(propertyID), newOwner: owner).enqueue()
    }

    private func beginUndo(in store: ObjectBox.Store) throws -> SchemaStore._Undo {
        try SchemaStore._Journal.transaction(in: store, isRecoverable: false, isInPut: true) { journal in
            journal.writeCount += 1
            undo = journal.undo
            return journal.undo
        }
    }

    private func noteWritten(_ entity: EntityType, as id: ObjectBox.Id, in store: ObjectBox.Store) {
        let state = entity._state
        (state.knownID, state.store) = (id, store)
        state.forgetEdits(of: entity)
    }

    private func makeRecord(of entity: EntityType, in store: ObjectBox.Store) throws -> SchemaStore._Records {
        let (state, records) = (entity._state, record ?? .init())
        try entity._checkBelongs(to: store)
        #if CONSTRAINTS
            try entity._validateForSaving()
        #endif
        record = records
        records.removeAll()
        if state.knownID == 0 {
            try state.addChanges(of: entity, in: table, to: records)
            state.addKeys(to: records)
            records.end(id: 0)
        } else {
            let changes = SchemaStore._Records()
            try state.addChanges(of: entity, in: table, to: changes)
            changes.end(id: state.knownID)
            try table.visit([state.knownID], in: store) { records.add($0, changedBy: 0, of: changes) }
            guard records.count > 0 else { throw SchemaStore._Reference(table, state.knownID).notFound }
        }
        if isAsync, let rule = rule(concerning: state, SchemaStore._Row(table, holding: 0, of: records)) {
            throw SchemaStore.Error(
                .misuse, "box.async cannot keep \(rule) of this \(table.name); use save or put", in: table)
        }
        return records
    }

    /// What only a put that calls `postPut` can get right.
    private func rule(concerning state: SchemaStore._State, _ row: SchemaStore._Row) -> Swift.String? {
        // It would write the whole row later, over whatever has happened to that meanwhile.
        guard state.knownID == 0 else { return "other edits" }
        if table.uniqueKeys.contains(where: { !$0.contains { row.values[$0] == .null } }) {
            return "the unique keys"
        }
        #if HIERARCHIES
            if SchemaStore._ClassRules.shared.roots.contains(table.name) || table.ends.contains(where: \.limitsClasses)
            {
                return "the rules of classes"
            }
        #endif
        func isWritten(_ end: SchemaStore._End) -> Swift.Bool { end.plainKey.flatMap { row.values[$0].id } != nil }
        let lacksLink =
            state.slots.contains { $0.isEdited && !isWritten($0.end) }
            || table.ends.contains { $0.isRequired && !isWritten($0) }
        return lacksLink ? "the links" : nil
    }
}

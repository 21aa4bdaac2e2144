import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// A class of the SchemaName schema. Names that begin with an underscore are for generated code alone.
    public nonisolated protocol Object: Swift.AnyObject, ObjectBox.Entity, ObjectBox.EntityInspectable, ObjectBox
            .__EntityRelatable
    where EntityType == Self, EntityBindingType.EntityType == Self, EntityBindingType.IdType == ObjectBox.Id {
        static var _table: _Table { get }
        var _state: _State { get }

        init(_row row: _Row)
        func _write(to row: inout _Row) throws
        func _upgrade(from version: Swift.Int)
    }

    /// What an object knows of its place in a store.
    public nonisolated final class _State {
        var id: ObjectBox.Id = 0
        /// Nil while the object is new.
        var store: ObjectBox.Store?
        /// The object as it was read or last saved, to tell what has changed since.
        var row: _Row?
        /// What the put that is under way must write as it is.
        var outgoing: _Row?
        /// The relations that have been used.
        var slots: [any _Slot] = []
        /// The keys that have changed from one owner to another since the object was read.
        var movedKeys: Swift.Set<Swift.Int> = []
        /// Whether `applyToDb()` is about to put the object only to take it out of a to-many.
        var isLeaving: Swift.Bool = false
    }

    /// One stored object.
    nonisolated struct _Reference: Swift.Hashable, Swift.CustomStringConvertible {
        let table: _Table
        let id: ObjectBox.Id

        init(_ table: _Table, _ id: ObjectBox.Id) {
            self.table = table
            self.id = id
        }

        var description: Swift.String { "\(table.name) \(id)" }
        var notFound: Error { Error(.notFound, "\(self) is not in the store", in: table) }

        static func == (left: Self, right: Self) -> Swift.Bool { left.table === right.table && left.id == right.id }

        func hash(into hasher: inout Swift.Hasher) {
            hasher.combine(table.id.id)
            hasher.combine(id)
        }

        func row(in store: ObjectBox.Store) throws -> _Row? {
            try table.type._get(id, in: store)?._state.row
        }

        func require(in store: ObjectBox.Store) throws {
            guard try table.type._contains(id, in: store) else { throw notFound }
        }
    }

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
        public func entityId(of entity: Stored) -> ObjectBox.Id { entity._state.id }
        /// For ObjectBox: gives the object the id that it was stored under.
        public func setEntityIdUnlessStruct(of entity: Stored, to id: ObjectBox.Id) { entity._state.id = id }
        /// For ObjectBox: gives the object the id that it was stored under.
        public func setStructEntityId(of entity: inout Stored, to id: ObjectBox.Id) { entity._state.id = id }

        /// For ObjectBox: reads one object.
        public func createEntity(entityReader reader: ObjectBox.FlatBufferReader, store: ObjectBox.Store) -> Stored {
            let row = _Row(Stored._table, from: reader)
            let object = Stored(_row: row)
            object._state.id = reader.read(at: _Column.slot(of: 1))
            object._state.store = store
            object._state.row = row
            return object
        }

        /// For ObjectBox: writes one object.
        public func collect(
            fromEntity entity: Stored, id: ObjectBox.Id, propertyCollector builder: ObjectBox.FlatBufferBuilder,
            store: ObjectBox.Store
        ) throws {
            let state = entity._state
            do {
                // A member that has been deleted must not come back: `postPut` removes this empty row again.
                if state.isLeaving, state.id != 0, try !Stored._contains(id, in: store) {
                    return _Row(Stored._table).collect(id: id, into: builder)
                }
                state.isLeaving = false
                try (state.outgoing ?? entity._merged(in: store)).collect(id: id, into: builder)
            } catch {
                _ = _BacklinkEdit.takeAll()
                // The failed put undoes any transaction around it, so the journal must hear of it.
                try _Journal.transaction(in: store, isRecoverable: false) { _ in throw error }
            }
        }

        /// Does for `put` what `save` does, but goes on only to objects that are new.
        public func postPut(fromEntity entity: Stored, id: ObjectBox.Id, store: ObjectBox.Store) throws {
            guard entity._state.outgoing == nil else { return }
            let edits = _BacklinkEdit.takeAll()
            try _Session.run(in: store, isRecoverable: false) { session in
                session.involve(entity)
                entity._state.id = id
                if entity._state.isLeaving {
                    entity._state.isLeaving = false
                    try Stored._remove([id], in: store)
                } else {
                    try session.save([entity], isDeep: false)
                }
                try session.apply(edits)
            }
        }

        /// For ObjectBox: sets a link when its backlink is edited.
        public func setToOneRelation(_ propertyID: Swift.UInt32, of entity: Stored, to owner: ObjectBox.Id?) {
            entity._state.isLeaving = owner == nil
            _BacklinkEdit(member: entity, key: Swift.Int(propertyID), newOwner: owner).enqueue()
        }
    }
}

nonisolated extension SchemaStore.Object {
    /// Zero until the object is stored.
    public var rowID: ObjectBox.Id { _state.id }
    /// For ObjectBox: the object's typed id.
    public var _id: ObjectBox.EntityId<Self> { .init(_state.id) }
    /// For ObjectBox: the entity's name and number.
    public static var entityInfo: ObjectBox.EntityInfo { _table.info }
    /// For ObjectBox: a binding, which has no state.
    public static var entityBinding: SchemaStore._Binding<Self> { .init() }

    /// Does nothing, for a class that has gained no attribute with a default.
    public func _upgrade(from version: Swift.Int) {}

    var _table: SchemaStore._Table { Self._table }

    static func _get(_ id: ObjectBox.Id, in store: ObjectBox.Store) throws -> Self? {
        try store.box(for: Self.self).get(id)
    }

    static func _contains(_ id: ObjectBox.Id, in store: ObjectBox.Store) throws -> Swift.Bool {
        try store.box(for: Self.self).contains(id)
    }

    static func _ids(in store: ObjectBox.Store) throws -> [ObjectBox.Id] {
        try store.box(for: Self.self).query().build().findIds().map(\.value)
    }

    static func _remove(_ ids: [ObjectBox.Id], in store: ObjectBox.Store) throws {
        try store.box(for: Self.self).remove(ids)
    }

    /// Writes `row` as it is, under this object's id.
    func _put(_ row: SchemaStore._Row, in store: ObjectBox.Store) throws {
        _state.outgoing = row
        defer { _state.outgoing = nil }
        try store.box(for: Self.self).put(self)
    }

    /// The attributes as they are now, and the ids of those that differ from what was read or last saved.
    func _changes(in store: ObjectBox.Store) throws -> (row: SchemaStore._Row, ids: [Swift.Int]) {
        try _checkBelongs(to: store)
        var row = _state.row ?? .init(_table)
        try _write(to: &row)
        guard var known = _state.row else { return (row, row.values.indices.filter { row.values[$0] != .null }) }
        guard row.values != known.values else { return (row, []) }
        // A stored value that cannot be decoded stays, until what stands in for it is changed.
        try? Self(_row: known)._write(to: &known)
        return (row, row.values.indices.filter { row.values[$0] != known.values[$0] })
    }

    /// What is stored, with this object's changes, so that a stale object undoes nobody else's.
    func _merged(in store: ObjectBox.Store) throws -> SchemaStore._Row {
        let changes = try _changes(in: store)
        guard _state.id != 0 else { return _state.addingKeys(to: changes.row) }
        let reference = SchemaStore._Reference(_table, _state.id)
        guard var stored = try reference.row(in: store) else { throw reference.notFound }
        for id in changes.ids { stored.values[id] = changes.row.values[id] }
        return stored
    }

    func _checkBelongs(to store: ObjectBox.Store) throws {
        guard let home = _state.store, home !== store else { return }
        throw SchemaStore.Error(.misuse, "this \(_table.name) belongs to another store", in: _table)
    }
}

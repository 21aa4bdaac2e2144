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
        try store.box(for: Self.self).query().build().findIds().map { $0.value }
    }

    static func _remove(_ ids: [ObjectBox.Id], in store: ObjectBox.Store) throws {
        try store.box(for: Self.self).remove(ids)
    }

    /// What is stored under each id, in the same order.
    static func _rows(_ ids: [ObjectBox.Id], in store: ObjectBox.Store) throws -> [SchemaStore._Row?] {
        var rows: [SchemaStore._Row?] = []
        rows.reserveCapacity(ids.count)
        // A few at a time, so that the objects around the rows are soon gone again.
        let box = store.box(for: Self.self)
        for start in Swift.stride(from: 0, to: ids.count, by: 256) {
            let some = ids[start..<Swift.min(start + 256, ids.count)]
            let found = try box.get(some)
            var next = 0
            for id in some {
                let state = next < found.count ? found[next]._state : nil
                rows.append(state?.knownID == id ? state?.row : nil)
                if state?.knownID == id { next += 1 }
            }
        }
        return rows
    }

    static func _containsAll(_ ids: [ObjectBox.Id], in store: ObjectBox.Store) throws -> Swift.Bool {
        try store.box(for: Self.self).contains(ids)
    }

    /// Writes each object's `outgoing` as it is. They must all be of this class.
    static func _put(_ objects: [any SchemaStore.Object], in store: ObjectBox.Store) throws {
        defer { for object in objects { object._state.outgoing = nil } }
        try store.box(for: Self.self).put(objects.map { Swift.unsafeDowncast($0 as Swift.AnyObject, to: Self.self) })
    }

    /// Writes `row` as it is, under this object's id.
    func _put(_ row: SchemaStore._Row, in store: ObjectBox.Store) throws {
        _state.outgoing = row
        try Self._put([self], in: store)
    }

    /// The attributes as they are now, and the ids of those that differ from what was read or last saved.
    ///
    /// A new object has no such ids, as it is written whole.
    func _changes(in store: ObjectBox.Store) throws -> (row: SchemaStore._Row, ids: [Swift.Int]) {
        try _checkBelongs(to: store)
        let state = _state
        guard var known = state.row else {
            var row = SchemaStore._Row(_table)
            try _write(to: &row)
            guard state.knownID != 0 else { return (row, []) }
            return (row, row.values.indices.filter { row.values[$0] != .null } + state.unconfirmed)
        }
        var row = known
        row.isComparing = true
        try _write(to: &row)
        guard row.hasChanged else { return (known, state.unconfirmed) }
        // A stored value that cannot be decoded stays, until what stands in for it is changed.
        if row.isInDoubt { try? Self(_row: known)._write(to: &known) }
        (row.isComparing, row.hasChanged, row.isInDoubt) = (false, false, false)
        var changed = state.unconfirmed
        for id in row.values.indices where row.values[id] != known.values[id] { changed.append(id) }
        return (row, changed)
    }

    func _checkBelongs(to store: ObjectBox.Store) throws {
        guard let home = _state.store, home !== store else { return }
        throw SchemaStore.Error(
            .misuse, "this \(_table.name) belongs to another store; save an unsavedCopy(of:) it instead", in: _table)
    }
}

nonisolated extension ObjectBox.Property
where E: SchemaStore.Object, R: SchemaStore.Object, V == ObjectBox.EntityId<R> {
    /// Whether the to-one has no target. ObjectBox leaves a zero where a delete has cleared one.
    public func isNil() -> ObjectBox.QueryCondition<E> {
        let key = ObjectBox.Property<E, Swift.Int64, Swift.Void>(propertyId: propertyId)
        return key.isNil() || key == 0
    }

    /// Whether the to-one has a target.
    public func isNotNil() -> ObjectBox.QueryCondition<E> {
        ObjectBox.Property<E, Swift.Int64, Swift.Void>(propertyId: propertyId) > 0
    }
}

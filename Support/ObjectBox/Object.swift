import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// A class of the SchemaName schema. Names that begin with an underscore are for generated code alone.
    public nonisolated protocol Object: Swift.AnyObject, ObjectBox.Entity, ObjectBox.EntityInspectable, ObjectBox
            .__EntityRelatable
    where EntityType == Self, EntityBindingType.EntityType == Self {
        associatedtype EntityBindingType: _Binder = _Binding<Self>

        static var _table: _Table { get }
        var _state: _State { get }

        init(_row row: _Row)
        func _write(to row: inout _Row) throws
        func _upgrade(from version: Swift.Int)
        func _place(at id: ObjectBox.Id, in store: ObjectBox.Store)
        #if CONSTRAINTS
            static func _validate(_ object: Self, where isChecked: (Swift.String) -> Swift.Bool) throws
            static var _checkedIn: [Swift.String: Swift.Int] { get }
        #endif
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
            try table.row(of: id, in: store)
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
    /// For ObjectBox: a binding for one call.
    public static var entityBinding: EntityBindingType {
        let binding = EntityBindingType()
        if let transfer = SchemaStore._Transfer.current, transfer.table === _table {
            binding.transfer = .passUnretained(transfer)
        }
        return binding
    }

    /// Does nothing, for a class that has gained no attribute with a default.
    public func _upgrade(from version: Swift.Int) {}

    /// Tells an object that has just been read where it is stored.
    public func _place(at id: ObjectBox.Id, in store: ObjectBox.Store) {
        (_state.knownID, _state.store) = (id, store)
        _state.forgetEdits(of: self)
    }

    var _table: SchemaStore._Table { Self._table }

    static func _contains(_ id: ObjectBox.Id, in store: ObjectBox.Store) throws -> Swift.Bool {
        try store.box(for: Self.self).contains(id)
    }

    static func _ids(in store: ObjectBox.Store) throws -> [ObjectBox.Id] {
        try store.box(for: Self.self).query().build().findIds().map { $0.value }
    }

    static func _remove(_ ids: [ObjectBox.Id], in store: ObjectBox.Store) throws {
        try store.box(for: Self.self).remove(ids)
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

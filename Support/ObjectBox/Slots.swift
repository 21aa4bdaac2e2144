import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// A relation of one object in memory. It is made when it is first used, so that reading objects stays cheap.
    nonisolated protocol _Slot: Swift.AnyObject {
        var end: _End { get }
        /// The id of a to-one's target, or zero.
        var targetID: ObjectBox.Id { get }

        /// The linked objects that are in memory; unless `isDeep`, only those that are new.
        func objects(isDeep: Swift.Bool) -> [any Object]
        func save(of owner: any Object, in session: _Session, isDeep: Swift.Bool) throws
        func refresh(of id: ObjectBox.Id, from row: _Row, in session: _Session) throws
    }

}

nonisolated extension SchemaStore._State {
    private func slot<Slot: SchemaStore._Slot>(for end: SchemaStore._End, make: () -> Slot) -> Slot {
        if let slot = slots.first(where: { $0.end === end }) as? Slot { return slot }
        let slot = make()
        slots.append(slot)
        return slot
    }

    func relation<Target: SchemaStore.Object>(_ position: Swift.Int, of owner: some SchemaStore.Object)
        -> ObjectBox.ToOne<Target>
    {
        let end = owner._table.ends[position]
        return slot(for: end) { SchemaStore._ToOneSlot<Target>(end, of: self) }.relation
    }

    func assign<Target: SchemaStore.Object>(_ new: ObjectBox.ToOne<Target>, to relation: ObjectBox.ToOne<Target>) {
        guard new !== relation else { return }
        relation.target = new.target
        if let id = new.targetId { relation.targetId = id }
    }

    func relation<Target: SchemaStore.Object>(_ position: Swift.Int, of owner: some SchemaStore.Object)
        -> ObjectBox.ToMany<Target>
    {
        let end = owner._table.ends[position]
        return slot(for: end) { SchemaStore._ToManySlot<Target>(end, of: self) }.relation
    }

    func assign<Target: SchemaStore.Object>(_ new: ObjectBox.ToMany<Target>, to relation: ObjectBox.ToMany<Target>) {
        if new !== relation { relation.replace(Swift.Array(new)) }
    }

    /// Fills in the keys that need no other change, which spares a new object a second write.
    func addingKeys(to row: SchemaStore._Row) -> SchemaStore._Row {
        var row = row
        for slot in slots where slot.end.inverse.isToMany && slot.end.inverse.order == nil {
            if case .key(let key) = slot.end.storage { row.values[key] = .key(slot.targetID) }
        }
        return row
    }
}

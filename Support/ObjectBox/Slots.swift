import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// A relation of one object in memory. It is made when it is first used, so that reading objects stays cheap.
    nonisolated protocol _Slot: Swift.AnyObject {
        var end: _End { get }
        /// The id of a to-one's target, or zero.
        var targetID: ObjectBox.Id { get }

        /// Whether it has changes that a put would write.
        var isEdited: Swift.Bool { get }
        /// Whether it has changes that a save would write.
        var needsSaving: Swift.Bool { get }

        /// The linked objects that are in memory.
        func forEachObject(_ scope: _Scope, _ body: (any Object) throws -> Swift.Void) rethrows
        /// The object that has `state`, if it is among those that ``_Scope/unwatched(by:)`` leaves out.
        func object(with state: _State, watchedBy watch: _Watch) -> (any Object)?
        /// Notes which of the linked objects `watch` has, and returns whether any edit from now on would reach it.
        func rely(on watch: _Watch) -> Swift.Bool
        /// - Parameter stored: The owner's row as the session has written it.
        func save(of owner: any Object, stored: _Row?, in session: _Session, isDeep: Swift.Bool) throws
        func refresh(of owner: _State, in session: _Session) throws
        /// Carries the edits that have not been saved across a rollback. Call it before that, and its result after, for
        /// the slot that holds any.
        func rescue() -> (_State) -> (any _Slot)?
    }

    /// Which of the objects that a relation leads to are wanted.
    nonisolated enum _Scope {
        case new
        case all
        /// At least those that the watch does not vouch for.
        case unwatched(by: _Watch)
    }
}

nonisolated extension SchemaStore._End {
    /// The property of a key that can be set with no change to any other object.
    var plainKey: Swift.Int? {
        guard case .key(let key) = storage else { return nil }
        let inverse = inverse
        return inverse.isToMany && inverse.order == nil ? key : nil
    }
}

nonisolated extension SchemaStore._State {
    private func slot<Slot: SchemaStore._Slot>(for end: SchemaStore._End, make: () -> Slot) -> Slot {
        settle()
        touch()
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
        settle()
        // ObjectBox traps where it cannot read. Nothing can be saved there either, so an empty list does no harm.
        let isLoaded = (slots.first { $0.end === end } as? SchemaStore._ToManySlot<Target>)?.isLoaded == true
        if !isLoaded, let store, !SchemaStore._Journal.of(store).log.canRead { return ObjectBox.ToMany() }
        return slot(for: end) { SchemaStore._ToManySlot<Target>(end, of: self) }.relation
    }

    func assign<Target: SchemaStore.Object>(_ new: ObjectBox.ToMany<Target>, to relation: ObjectBox.ToMany<Target>) {
        if new !== relation { relation.replace(Swift.Array(new)) }
    }

    /// Fills in the keys that need no other change, which spares a new object a second write.
    func addKeys(to records: SchemaStore._Records) {
        guard let relations else { return }
        for slot in relations.slots {
            if let key = slot.end.plainKey { records.append(.key(slot.targetID), as: key) }
        }
    }
}

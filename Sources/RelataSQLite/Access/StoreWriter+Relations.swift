// Either end of a relation will do. An object that can belong to one owner only is moved from its former one.
//
// An object whose link is required cannot exist unlinked: unlinking it deletes it if the other end's rule is
// `cascade`, and is refused otherwise.
extension StoreWriter {
    /// Links `object`, last if the relation is ordered. If it is linked already, nothing changes.
    @inlinable
    public func add<Object>(_ object: Object, to relation: some ToManyRelation<Object>) throws
    where Object._Store == Owner {
        try add(object.rowID, to: relation)
    }

    /// Links all of the objects or none.
    public func add<Object>(contentsOf objects: some Sequence<Object>, to relation: some ToManyRelation<Object>) throws
    where Object._Store == Owner {
        try add(contentsOf: objects.map(\.rowID), to: relation)
    }

    /// Unlinks `object`, if it is linked. If its link is required, it is deleted under `cascade`; otherwise that throws.
    @inlinable
    public func remove<Object>(_ object: Object, from relation: some ToManyRelation<Object>) throws
    where Object._Store == Owner {
        try remove(object.rowID, from: relation)
    }

    /// Links exactly `objects`, in that order if the relation is ordered, and removes the others. An object that
    /// is listed twice is linked once, at its first place.
    public func replace<Object>(_ relation: some ToManyRelation<Object>, with objects: some Sequence<Object>) throws
    where Object._Store == Owner {
        try replace(relation, with: objects.map(\.rowID))
    }

    /// Moves a member so that it ends up at `index`.
    public func move<Object>(_ object: Object, in relation: OrderedToMany<Object>, to index: Int) throws
    where Object._Store == Owner {
        try move(object.rowID, in: relation, to: index)
    }

    /// Links `object` so that it ends up at `index`, and returns it as it is stored. A new object is inserted first.
    @discardableResult
    public func insert<Object>(_ object: Object, in relation: OrderedToMany<Object>, at index: Int) throws -> Object
    where Object._Store == Owner {
        try savepoint {
            let stored = try object.rowID == .unsaved ? insert(object) : object
            try insert(stored.rowID, in: relation, at: index)
            return try reloaded(stored)
        }
    }

    /// Moves the members at some offsets to before the one at `destination`, as SwiftUI's `onMove` asks.
    public func move<Object>(
        fromOffsets offsets: some Sequence<Int>, toOffset destination: Int, in relation: OrderedToMany<Object>
    ) throws where Object._Store == Owner {
        try edit(relation._origin, [RowID<Object>]()) { linker, _ in
            try linker.order.move(offsets: Set(offsets), before: destination)
        }
    }

    /// Links `target` in place of the present one, or unlinks that.
    public func set<Object>(_ relation: ToOne<Object>, to target: Object?) throws where Object._Store == Owner {
        try set(relation, to: target?.rowID)
    }

    /// Links `target` in place of the present one.
    public func set<Object>(_ relation: RequiredToOne<Object>, to target: Object) throws where Object._Store == Owner {
        try set(relation, to: target.rowID)
    }
}

// The same calls, for when only an object's identity is at hand.
extension StoreWriter {
    /// Links the object with this identity, last if the relation is ordered.
    @inlinable @_disfavoredOverload
    public func add<Object>(_ rowID: RowID<Object>, to relation: some ToManyRelation<Object>) throws
    where Object._Store == Owner {
        try connection.add(savedID(rowID), to: relation._origin)
    }

    /// Links all of the objects with these identities, or none.
    @_disfavoredOverload
    public func add<Object>(contentsOf rowIDs: some Sequence<RowID<Object>>, to relation: some ToManyRelation<Object>)
        throws where Object._Store == Owner
    {
        try edit(relation._origin, rowIDs) { linker, rowIDs in try rowIDs.forEach(linker.add) }
    }

    /// Unlinks the object with this identity, if it is linked.
    @inlinable @_disfavoredOverload
    public func remove<Object>(_ rowID: RowID<Object>, from relation: some ToManyRelation<Object>) throws
    where Object._Store == Owner {
        try connection.remove(savedID(rowID), from: relation._origin)
    }

    /// Links exactly the objects with these identities, in that order if the relation is ordered.
    @_disfavoredOverload
    public func replace<Object>(_ relation: some ToManyRelation<Object>, with rowIDs: some Sequence<RowID<Object>>)
        throws
    where Object._Store == Owner {
        try edit(relation._origin, rowIDs) { try $0.replace(with: $1) }
    }

    /// Moves the member with this identity so that it ends up at `index`.
    @_disfavoredOverload
    public func move<Object>(_ rowID: RowID<Object>, in relation: OrderedToMany<Object>, to index: Int) throws
    where Object._Store == Owner {
        try edit(relation._origin, [rowID]) { linker, _ in try linker.order.move(rowID.rawValue, to: index) }
    }

    /// Links the object with this identity so that it ends up at `index`. If it is linked already, it moves there.
    @_disfavoredOverload
    public func insert<Object>(_ rowID: RowID<Object>, in relation: OrderedToMany<Object>, at index: Int) throws
    where Object._Store == Owner {
        try edit(relation._origin, [rowID]) { linker, _ in
            try linker.add(rowID.rawValue)
            try linker.order.move(rowID.rawValue, to: index)
        }
    }

    /// Links the object with this identity in place of the present one, or unlinks that.
    @_disfavoredOverload
    public func set<Object>(_ relation: ToOne<Object>, to rowID: RowID<Object>?) throws where Object._Store == Owner {
        try edit(relation._origin, rowID.map { [$0] } ?? []) { try $0.replace(with: $1) }
    }

    /// Links the object with this identity in place of the present one.
    @_disfavoredOverload
    public func set<Object>(_ relation: RequiredToOne<Object>, to rowID: RowID<Object>) throws
    where Object._Store == Owner {
        try edit(relation._origin, [rowID]) { linker, _ in try linker.add(rowID.rawValue) }
    }

    private func edit(
        _ origin: _Origin, _ objects: some Sequence<RowID<some Model>>, _ body: (Linker, [Int64]) throws -> Void
    ) throws {
        let rowIDs = try objects.map(savedID)
        try Linker.edit(origin, involving: rowIDs, on: connection) { try body($0, rowIDs) }
    }
}

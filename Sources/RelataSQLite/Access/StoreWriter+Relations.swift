// Either end of a relation will do. An object that can belong to one owner only is moved from its former one.
//
// An object whose link is required cannot exist unlinked: unlinking it deletes it if the other end's rule is
// `cascade`, and is refused otherwise.
extension StoreWriter {
    /// Links `object`, last if the relation is ordered. If it is linked already, nothing changes.
    public func add<Object>(_ object: Object, to relation: some ToManyRelation<Object>) throws
    where Object._Store == Owner {
        try add(contentsOf: [object], to: relation)
    }

    /// Links all of the objects or none.
    public func add<Object>(contentsOf objects: some Sequence<Object>, to relation: some ToManyRelation<Object>) throws
    where Object._Store == Owner {
        try edit(relation._origin, objects) { linker, rowIDs in try rowIDs.forEach(linker.add) }
    }

    /// Unlinks `object`, if it is linked. If its link is required, it is deleted under `cascade`; otherwise that throws.
    public func remove<Object>(_ object: Object, from relation: some ToManyRelation<Object>) throws
    where Object._Store == Owner {
        try edit(relation._origin, [object]) { try $0.remove($1) }
    }

    /// Links exactly `objects`, in that order if the relation is ordered, and removes the others. An object that
    /// is listed twice is linked once, at its first place.
    public func replace<Object>(_ relation: some ToManyRelation<Object>, with objects: some Sequence<Object>) throws
    where Object._Store == Owner {
        try edit(relation._origin, objects) { try $0.replace(with: $1) }
    }

    /// Moves a member so that it ends up at `index`.
    public func move<Object>(_ object: Object, in relation: OrderedToMany<Object>, to index: Int) throws
    where Object._Store == Owner {
        try edit(relation._origin, [object]) { linker, _ in try linker.move(object.rowID.rawValue, to: index) }
    }

    /// Links `target` in place of the present one, or unlinks that.
    public func set<Object>(_ relation: ToOne<Object>, to target: Object?) throws where Object._Store == Owner {
        try edit(relation._origin, target.map { [$0] } ?? []) { try $0.replace(with: $1) }
    }

    /// Links `target` in place of the present one.
    public func set<Object>(_ relation: RequiredToOne<Object>, to target: Object) throws where Object._Store == Owner {
        try edit(relation._origin, [target]) { linker, _ in try linker.add(target.rowID.rawValue) }
    }

    private func edit(
        _ origin: _Origin, _ objects: some Sequence<some Model>, _ body: (Linker, [Int64]) throws -> Void
    ) throws {
        let rowIDs = try objects.map(savedID)
        try Linker.edit(origin, involving: rowIDs, on: connection) { try body($0, rowIDs) }
    }
}

/// The `db` of a `write` block. An operation that throws leaves nothing of itself behind, so you may catch the error
/// and go on.
public final class StoreWriter<Owner: Store>: StoreReader<Owner> {
    /// Stores a new object, and returns it with its identity.
    @inlinable @discardableResult
    public func insert<Object: Model>(_ object: Object) throws -> Object where Object._Store == Owner {
        let connection = try connection
        return try connection.insert(object, with: connection.plan(for: Object.self))
    }

    /// Stores all of the objects or none, and returns them with their identities.
    @inlinable @discardableResult
    public func insert<Object: Model>(contentsOf objects: some Sequence<Object>) throws -> [Object]
    where Object._Store == Owner {
        let connection = try connection
        let plan = try connection.plan(for: Object.self)
        return try connection.inSavepoint {
            var stored = Array(objects)
            try connection.insert(contentsOf: &stored, with: plan)
            return stored
        }
    }

    /// Stores a new object together with the members of one of its relations, inserting those that are new.
    ///
    /// ```swift
    /// let (school, students) = try db.insert(School(name: "Northside"), with: \.students) { school in
    ///     [Student(name: "Ada", schoolID: school.id)]
    /// }
    /// ```
    @discardableResult
    public func insert<Parent: Model, Relation: ToManyRelation>(
        _ parent: Parent, with relation: (Parent) -> Relation, _ children: (Parent) throws -> [Relation.Element]
    ) throws -> (Parent, [Relation.Element]) where Parent._Store == Owner, Relation.Element._Store == Owner {
        try savepoint {
            let parent = try insert(parent)
            let members = try children(parent).map { $0.rowID == .unsaved ? try insert($0) : $0 }
            try replace(relation(parent), with: members)
            // Linking may have changed a key of any of them.
            return (try reloaded(parent), try members.map(reloaded))
        }
    }

    /// Makes the stored object equal to `object`, its keys too. Nothing is written if nothing differs.
    @inlinable
    public func update<Object: Model>(_ object: Object) throws where Object._Store == Owner {
        try connection.update(object)
    }

    /// Changes the object as it is stored now, so that no stale copy overwrites other properties.
    @inlinable @discardableResult
    public func update<Object: Model>(_ rowID: RowID<Object>, _ change: (inout Object) throws -> Void) throws -> Object
    where Object._Store == Owner {
        guard rowID != .unsaved else { throw StoreError.unsaved(Object._name) }
        guard var object = try find(rowID) else {
            throw try connection.absence(of: rowID.rawValue, inClass: Object._classKey)
        }
        try change(&object)
        object.rowID = rowID
        try update(object)
        return object
    }

    /// Changes each of the query's objects, all or none. Unique keys are checked after each, so two cannot swap values.
    public func update<Object>(_ query: some QueryConvertible<Object>, _ change: (inout Object) throws -> Void) throws
    where Object._Store == Owner {
        let rowIDs = try connection.rowIDs(query.query.selection, isOrdered: true)
        try savepoint { for rowID in rowIDs { try update(RowID<Object>(rawValue: rowID), change) } }
    }

    /// Gives an attribute or a key of all the query's objects one value, and returns how many did not have it.
    ///
    /// ```swift
    /// try db.update(feed.episodes, set: \.isRead, to: true)
    /// ```
    @discardableResult
    public func update<Object, Value: StoredValue>(
        _ query: some QueryConvertible<Object>, set property: WritableKeyPath<Object, Value>, to value: Value
    ) throws -> Int where Object._Store == Owner {
        try connection.update(query.query.selection, set: property, to: value)
    }

    /// Overwrites every property of the stored object that has this identity or shares a unique key with `object`,
    /// or else inserts it, with a new identity.
    @inlinable @discardableResult
    public func upsert<Object: Model>(_ object: Object) throws -> Object where Object._Store == Owner {
        var stored = object
        stored.rowID = try connection.overwriteCounterpart(of: object) ?? .unsaved
        return try stored.rowID == .unsaved ? insert(stored) : stored
    }

    /// Lets `merge` change the stored object that has this identity or shares a unique key with `object`, or else
    /// inserts it, with a new identity.
    @inlinable @discardableResult
    public func upsert<Object: Model>(_ object: Object, merge: (inout Object) throws -> Void) throws -> Object
    where Object._Store == Owner {
        if let stored = try connection.counterpart(of: object) { return try update(stored, merge) }
        var new = object
        new.rowID = .unsaved
        return try insert(new)
    }

    /// Deletes the object and applies the delete rules.
    @inlinable
    public func delete<Object: Model>(_ object: Object) throws where Object._Store == Owner {
        try delete(object.rowID)
    }

    /// Deletes the objects as one delete, under the delete rules.
    public func delete<Object: Model>(contentsOf objects: some Sequence<Object>) throws where Object._Store == Owner {
        try delete(objects.map(\.rowID))
    }

    /// Deletes the objects with these identities as one delete, under the delete rules.
    @_disfavoredOverload
    public func delete<Object: Model>(contentsOf rowIDs: some Sequence<RowID<Object>>) throws
    where Object._Store == Owner {
        try delete(Array(rowIDs))
    }

    /// Deletes the object with this identity and applies the delete rules.
    @inlinable
    public func delete<Object: Model>(_ rowID: RowID<Object>) throws where Object._Store == Owner {
        let connection = try connection
        try connection.delete(savedID(rowID), with: connection.plan(for: Object.self))
    }

    /// Deletes the query's objects as one delete, under the delete rules, and returns how many it matched.
    @discardableResult
    public func delete<Object>(_ query: some QueryConvertible<Object>) throws -> Int where Object._Store == Owner {
        let connection = try connection
        let rowIDs = try connection.rowIDs(query.query.selection)
        try Deletion.run(rowIDs, of: connection.layout.storedClass(named: Object._classKey), on: connection)
        return rowIDs.count
    }

    /// Runs SQL statements, all or none, and returns how many rows changed. Foreign keys hold, but no delete rule runs.
    @discardableResult
    public func execute(sql: SQL) throws -> Int {
        try connection.execute(sql)
    }

    /// Undoes all that `body` did if it throws, and leaves the rest of the transaction as it was.
    public func savepoint<Result>(_ body: () throws -> Result) throws -> Result {
        try connection.inSavepoint(body)
    }

    private func delete<Object: Model>(_ rowIDs: [RowID<Object>]) throws {
        guard !rowIDs.contains(.unsaved) else { throw StoreError.unsaved(Object._name) }
        let connection = try connection
        let stored = try connection.layout.storedClass(named: Object._classKey)
        for rowID in rowIDs { try connection.requireStored(rowID.rawValue, in: stored) }
        try Deletion.run(rowIDs.map(\.rawValue), of: stored, on: connection)
    }

    func reloaded<Object: Model>(_ object: Object) throws -> Object {
        try connection.find(object.rowID) ?? object
    }
}

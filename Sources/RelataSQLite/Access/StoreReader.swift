/// The `db` of a `read` block. All that it reads comes from one snapshot.
///
/// A ``StoreWriter`` is one too, so a function that takes a reader serves in both kinds of block.
public class StoreReader<Owner: Store>: SQLAccess {
    /// The object with this identity, if it is still stored.
    @inlinable
    public final func find<Object: Model>(_ rowID: RowID<Object>) throws -> Object? where Object._Store == Owner {
        try connection.find(rowID)
    }

    /// The object with a unique key: `db.find(School.by(name: "Northside"))`.
    @inlinable
    public final func find<Object>(_ lookup: UniqueLookup<Object>) throws -> Object? where Object._Store == Owner {
        try connection.find(lookup)
    }

    /// The objects that match, in the order of the query.
    @inlinable
    public final func fetch<Object>(_ query: some QueryConvertible<Object>) throws -> [Object]
    where Object._Store == Owner {
        try connection.fetch(query.query.selection)
    }

    /// The object that a to-one leads to now.
    public final func fetch<Object>(_ relation: some ToOneRelation<Object>) throws -> Object?
    where Object._Store == Owner {
        try connection.first(Selection(className: Object._classKey, origin: relation._origin))
    }

    /// Each object with the relations that the query includes.
    @inlinable
    public final func fetch<Object, Row>(_ query: EagerQuery<Object, Row>) throws -> [Row]
    where Object._Store == Owner {
        try query._fetch(_Loader(connection: connection))
    }

    /// The rows of a query that selects, groups or maps.
    @_disfavoredOverload
    public final func fetch<Object, Row>(_ query: some FetchableQuery<Object, Row>) throws -> [Row]
    where Object._Store == Owner {
        try query._fetch(_Loader(connection: connection))
    }

    /// The objects in the result of one SELECT, which must have each of their columns once, in any order.
    public final func fetch<Object: Model>(_ type: Object.Type, sql: SQL) throws -> [Object]
    where Object._Store == Owner {
        let connection = try connection
        let plan = try connection.plan(for: type)
        return try connection.query(sql) { statement in
            let names = statement.columnNames
            let columns = try ([StoredClass.rowID] + plan.columnNames).map {
                Int32(try SQLRow.position(of: $0, among: names))
            }
            let family = try plan.family.map { _ in
                try FamilyColumns(of: plan.cases) { try SQLRow.position(of: $0, among: names) }
            }
            defer { withExtendedLifetime(family) {} }
            var objects: [Object] = []
            while try connection.step(statement) {
                objects.append(try plan.decode(statement, columns: columns, family: family))
            }
            return objects
        }
    }

    /// Gives the objects to `body` one at a time, holding only one in memory. Throw to stop early.
    ///
    /// In a write, the matches are noted first, so `body` gets each once at most, as it is by then.
    @inlinable
    public final func forEach<Object>(_ query: some QueryConvertible<Object>, _ body: (Object) throws -> Void) throws
    where Object._Store == Owner {
        try connection.forEach(query.query.selection, body)
    }

    /// The first object that matches, if any does.
    @inlinable
    public final func first<Object>(_ query: some QueryConvertible<Object>) throws -> Object?
    where Object._Store == Owner {
        try connection.first(query.query.selection.firstRow)
    }

    /// The first row of any other kind of query, if it has one.
    @_disfavoredOverload
    public final func first<Object, Row>(_ query: some FetchableQuery<Object, Row>) throws -> Row?
    where Object._Store == Owner {
        try query._fetch(_Loader(connection: connection, wantsFirstOnly: true)).first
    }
}

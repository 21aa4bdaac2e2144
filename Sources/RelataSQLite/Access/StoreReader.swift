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
    public final func find<Object>(_ lookup: UniqueLookup<Object>) throws -> Object? where Object._Store == Owner {
        try connection.first(lookup.query.selection)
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
        try query.load(connection)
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
    public final func first<Object>(_ query: some QueryConvertible<Object>) throws -> Object?
    where Object._Store == Owner {
        try connection.first(query.query.selection.firstRow)
    }
}

// MARK: Aggregates

extension StoreReader {
    /// How many objects match.
    public final func count<Object>(_ query: some QueryConvertible<Object>) throws -> Int where Object._Store == Owner {
        var count = 0
        try connection.aggregate("count(*)", of: nil, in: query.query.selection) {
            count = try $0.value(at: 0, subject: "the count")
        }
        return count
    }

    /// Whether any object matches.
    public final func exists<Object>(_ query: some QueryConvertible<Object>) throws -> Bool
    where Object._Store == Owner {
        try !connection.rowIDs(query.query.selection.firstRow).isEmpty
    }

    /// The sum of a property, leaving nil out; zero if there are no values. An overflow is an error.
    ///
    /// As in Swift, infinities of both signs add up to NaN.
    public final func sum<Object, Value>(
        _ query: some QueryConvertible<Object>, of field: (Object.Fields) -> Field<Value>
    ) throws -> Value._Wrapped.Sum where Object._Store == Owner, Value._Wrapped: SummableValue {
        let query = query.query
        let field = field(query.fields)
        let subject = "the sum of '\(field.property)'"
        let isDecimal = Value._Wrapped.isCollated
        var total: Value._Wrapped.Sum?
        // SQLite would add decimals up as doubles, and gives NULL both for no values and for NaN.
        if !isDecimal {
            try connection.aggregate("sum(value), count(value)", of: field.stored, in: query.selection) {
                total = $0.integer(at: 1) == 0 ? .zero : try $0.value(at: 0, subject: subject) as Value._Wrapped.Sum?
            }
        }
        if let total { return total }
        var sum = Value._Wrapped.Sum.zero
        try connection.aggregate("value", of: field.stored, in: query.selection) {
            sum += try $0.value(at: 0, subject: subject) ?? .zero
        }
        // A Decimal that overflows becomes NaN, which alone is unequal to itself.
        guard sum == sum || !isDecimal else {
            throw ValueError("it overflows").storeError(.undecodableValue, property: subject)
        }
        return sum
    }

    /// The least value of a property, or nil if there are no values.
    public final func min<Object, Value>(
        _ query: some QueryConvertible<Object>, of field: (Object.Fields) -> Field<Value>
    ) throws -> Value._Wrapped? where Object._Store == Owner, Value._Wrapped: ComparableValue {
        try extreme("min", of: field, in: query.query)
    }

    /// The greatest value of a property, or nil if there are no values.
    public final func max<Object, Value>(
        _ query: some QueryConvertible<Object>, of field: (Object.Fields) -> Field<Value>
    ) throws -> Value._Wrapped? where Object._Store == Owner, Value._Wrapped: ComparableValue {
        try extreme("max", of: field, in: query.query)
    }

    private func extreme<Object, Value>(
        _ function: String, of field: (Object.Fields) -> Field<Value>, in query: Query<Object>
    ) throws -> Value._Wrapped? {
        let field = field(query.fields)
        var result: Value._Wrapped?
        // Beside `min` or `max`, SQLite takes a bare column from the row that won, which keeps the text's own case.
        let outer =
            field.ignoresCase ? "value, \(function)(\(Connection.caseFoldFunction)(value))" : "\(function)(value)"
        try connection.aggregate(outer, of: field.ignoresCase ? field.stored : field.ordered, in: query.selection) {
            result = try $0.value(at: 0, subject: "the \(function) of '\(field.property)'") as Value._Wrapped?
        }
        return result
    }
}

extension Selection {
    fileprivate var firstRow: Selection {
        var selection = self
        selection.limit = Swift.min(limit ?? 1, 1)
        return selection
    }
}

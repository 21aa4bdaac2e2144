extension StoreReader {
    /// How many objects match.
    public final func count<Object>(_ query: some QueryConvertible<Object>) throws -> Int where Object._Store == Owner {
        try Int._decode(connection.aggregate(.count, of: nil, in: query.query.selection))
    }

    /// How many rows there are: `db.count(Feed.all.select { $0.title }.distinct())`.
    public final func count<Object, Row>(_ query: ProjectedQuery<Object, Row>) throws -> Int
    where Object._Store == Owner {
        let connection = try connection
        let builder = SelectBuilder(for: connection)
        let rows = try builder.select(query.projection)
        return Int(try connection.integers("SELECT count(*) FROM (\(rows))", builder.arguments).first ?? 0)
    }

    /// How many groups there are.
    public final func count<Object, Key, KeyValue>(_ query: GroupedQuery<Object, Key, KeyValue>) throws -> Int
    where Object._Store == Owner {
        try count(query.select { _, members in members.count })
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
        try aggregate(.sum(of: Value._Wrapped.self), called: "sum", of: field, in: query.query)
    }

    /// The mean of a property, leaving nil out; nil if there are no values.
    public final func average<Object, Value>(
        _ query: some QueryConvertible<Object>, of field: (Object.Fields) -> Field<Value>
    ) throws -> Value._Wrapped.Average? where Object._Store == Owner, Value._Wrapped: SummableValue {
        try aggregate(.average(of: Value._Wrapped.self), called: "average", of: field, in: query.query)
    }

    /// The least value of a property, or nil if there are no values.
    public final func min<Object, Value>(
        _ query: some QueryConvertible<Object>, of field: (Object.Fields) -> Field<Value>
    ) throws -> Value._Wrapped? where Object._Store == Owner, Value._Wrapped: ComparableValue {
        try aggregate(.min, called: "min", of: field, in: query.query)
    }

    /// The greatest value of a property, or nil if there are no values.
    public final func max<Object, Value>(
        _ query: some QueryConvertible<Object>, of field: (Object.Fields) -> Field<Value>
    ) throws -> Value._Wrapped? where Object._Store == Owner, Value._Wrapped: ComparableValue {
        try aggregate(.max, called: "max", of: field, in: query.query)
    }

    private func aggregate<Object, Value, Result: StoredValue>(
        _ function: Aggregate, called name: String, of field: (Object.Fields) -> Field<Value>, in query: Query<Object>
    ) throws -> Result {
        let field = field(query.fields)
        do {
            return try Result.calculated(connection.aggregate(function, of: field.ranked, in: query.selection))
        } catch let error as ValueError {
            throw error.storeError(.undecodableValue, property: "the \(name) of '\(field.property)'")
        }
    }
}

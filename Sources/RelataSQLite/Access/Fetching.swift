import CRelataSQLite

// The loops over rows are inlinable, so that they are specialised for each model in the app's module.
extension Connection {
    @inlinable
    func fetch<Object: Model>(_ selection: Selection) throws -> [Object] {
        let plan = try plan(for: Object.self)
        let statement = try start(selection, columnsOf: plan)
        defer { finish(statement) }
        var objects: [Object] = []
        while try step(statement) { objects.append(try plan.decode(statement)) }
        return objects
    }

    @inlinable
    func first<Object: Model>(_ selection: Selection) throws -> Object? {
        (try fetch(selection) as [Object]).first
    }

    @inlinable
    func forEach<Object: Model>(_ selection: Selection, _ body: (Object) throws -> Void) throws {
        guard isWriting else { return try stream(selection, body) }
        // A running statement meets the rows that `body` inserts or moves, and so may never end.
        for rowID in try rowIDs(selection, isOrdered: true) {
            if let object = try find(RowID<Object>(rawValue: rowID)) { try body(object) }
        }
    }

    @inlinable
    func stream<Object: Model>(_ selection: Selection, _ body: (Object) throws -> Void) throws {
        let plan = try plan(for: Object.self)
        let statement = try start(selection, columnsOf: plan)
        defer { finish(statement) }
        while try step(statement) { try body(plan.decode(statement)) }
    }

    @usableFromInline
    func start(_ selection: Selection, columnsOf plan: ModelPlan) throws -> Statement {
        func build() throws -> (String, [Argument]) {
            let builder = SelectBuilder(for: self)
            return (try builder.select(selection) { _ in plan.selectList }, builder.arguments)
        }
        if let (kept, arguments) = try shapes.statement(for: selection, columnsOf: plan, building: build) {
            return try start(kept, arguments: arguments)
        }
        let (sql, arguments) = try build()
        return try start(sql, arguments)
    }

    @inlinable
    func find<Object: Model>(_ lookup: UniqueLookup<Object>) throws -> Object? {
        let plan = try plan(for: Object.self)
        let statement = try startFinding(lookup.key, with: plan) ?? start(lookup.selection, columnsOf: plan)
        defer { finish(statement) }
        return try step(statement) ? plan.decode(statement) as Object : nil
    }

    /// Nil unless each value is one that `=` compares as it is.
    @usableFromInline
    func startFinding(_ key: KeyValuePairs<String, any StoredValue>, with plan: ModelPlan) throws -> Statement? {
        try withUnsafeTemporaryAllocation(of: _Datum.self, capacity: key.count) { data in
            var count = 0
            defer { data[..<count].deinitialize() }
            for (_, value) in key {
                guard let datum = try? value._encode(), datum.isScalar else { return nil }
                data.initializeElement(at: count, to: datum)
                count += 1
            }
            return try start(plan.lookup(by: key, in: layout), arguments: data)
        }
    }

    @inlinable
    func find<Object: Model>(_ rowID: RowID<Object>) throws -> Object? {
        let plan = try plan(for: Object.self)
        let statement = try startFinding(rowID.rawValue, with: plan)
        defer { sqlite3_reset(statement.handle) }
        return try step(statement) ? plan.decode(statement) as Object : nil
    }

    @usableFromInline
    func startFinding(_ rowID: Int64, with plan: ModelPlan) throws -> Statement {
        let statement = try ready(plan.find)
        sqlite3_bind_int64(statement.handle, 1, rowID)
        return statement
    }

    @usableFromInline
    func rowIDs(_ selection: Selection, isOrdered: Bool = false) throws -> [Int64] {
        let builder = SelectBuilder(for: self)
        return try integers(builder.select(selection, isOrdered: isOrdered) { $0.rowID }, builder.arguments)
    }

    /// One aggregate over the objects of `selection`.
    func aggregate(_ function: Aggregate, of value: Expression?, in selection: Selection) throws -> _Datum {
        let builder = SelectBuilder(for: self)
        let values = try builder.select(selection, isOrdered: false) { _ in
            try "\(value.map(builder.sql(of:)) ?? "1") AS value"
        }
        let sql = "SELECT \(function.sql(of: value == nil ? nil : "value")) FROM (\(values))"
        return try rows(sql, builder.arguments) { try $0.datum(at: 0) }.first ?? .null
    }

    func contains(_ rowID: Int64, in stored: StoredClass) throws -> Bool {
        let test =
            existenceTests[ObjectIdentifier(stored)]
            ?? KeptStatement("SELECT 1 FROM \(stored.quotedTable) WHERE \(stored.condition(onRowID: "?1"))")
        existenceTests[ObjectIdentifier(stored)] = test
        return try hasRow(test, rowID)
    }

    func requireStored(_ rowID: Int64, in stored: StoredClass) throws {
        guard try contains(rowID, in: stored) else { throw try absence(of: rowID, in: stored) }
    }

    /// Why no object of `stored` has that identity.
    func absence(of rowID: Int64, in stored: StoredClass) throws -> StoreError {
        guard let actual = try className(of: rowID, inTableOf: stored) else { return .notFound(stored.name, rowID) }
        return StoreError(
            .wrongClass, "\(actual) \(rowID) is no \(stored.name), and an object keeps its class",
            className: stored.name)
    }

    @usableFromInline
    func absence(of rowID: Int64, inClass key: String) throws -> StoreError {
        try absence(of: rowID, in: layout.storedClass(named: key))
    }

    /// Nil unless a hierarchy has an object with that identity.
    func className(of rowID: Int64, inTableOf stored: StoredClass) throws -> String? {
        guard stored.isInHierarchy else { return nil }
        let sql =
            "SELECT \(quoted(StoredClass.classColumn)) FROM \(stored.quotedTable) WHERE \(quoted(StoredClass.rowID)) = ?1"
        let tag: String? = try rows(sql, [.id(rowID)]) { try $0.value(at: 0, subject: "the class") as String }.first
        return stored.root.concreteClasses.first { $0.tag == tag }?.name ?? tag
    }
}

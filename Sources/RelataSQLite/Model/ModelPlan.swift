import CRelataSQLite

/// How one connection reads and writes one model type. It keeps the statements that run once for each object.
@usableFromInline
final class ModelPlan {
    /// The alias that ``selectList`` gives the table.
    static let firstAlias: String = "t1"

    let type: ObjectIdentifier
    let stored: StoredClass
    /// The stored properties after `rowID`, and their columns, plain and quoted.
    let properties: [String]
    let columnNames: [String]
    let columns: [String]
    let selectList: String
    /// A SELECT of the objects, up to its condition.
    let selectHead: String
    @usableFromInline let columnCount: Int32
    /// The relations whose keys the class holds, each with its place among ``properties``.
    let keys: [(relation: StoredRelation, place: Int)]

    /// For a family, the plan of each case's struct. Its own ``columns`` are all of theirs, and only for reading.
    @usableFromInline let cases: [ModelPlan]
    @usableFromInline let family: FamilyColumns?

    let find: KeptStatement
    /// Those that have been used, each with the properties of its key.
    private var lookups: [(properties: [String], statement: KeptStatement)] = []
    /// One for each unique key, once an upsert has asked.
    @exclusivity(unchecked) var keyMatches: [KeyMatch]?
    var deletePlan: DeletePlan?
    @exclusivity(unchecked) var updates: [UpdateStatements] = []
    @exclusivity(unchecked) var lastUpdate: UpdateStatements?
    /// How often in a row that has been repeated. It starts below zero once trusting it has failed.
    @exclusivity(unchecked) var updateRun: Int = 0
    /// The identity of the last insert, committed or not.
    @exclusivity(unchecked) var latestID: Int64 = 0

    init(type: ObjectIdentifier, className: String, properties: [String], cases: [ModelPlan]?, layout: Layout) throws {
        let stored = try layout.storedClass(named: className)
        self.type = type
        self.stored = stored
        self.properties = properties
        self.cases = cases ?? []
        var seen: Set<String> = []
        self.columnNames =
            try cases.map { [StoredClass.classColumn] + $0.flatMap(\.columnNames).filter { seen.insert($0).inserted } }
            ?? properties.map { try layout.column(of: $0, in: stored) }
        self.columns = columnNames.map(quoted)
        self.selectList = ([quoted(StoredClass.rowID)] + columns).map { "\(Self.firstAlias).\($0)" }
            .joined(separator: ", ")
        self.columnCount = Int32(columns.count + 1)
        self.keys = layout.keys(of: stored).compactMap { relation in
            properties.firstIndex(of: relation.keyProperty).map { (relation, $0) }
        }
        let places = Dictionary(zip(columnNames, 1...)) { first, _ in first }
        self.family = cases.map { FamilyColumns(of: $0) { places[$0] ?? 0 } }
        self.selectHead = "SELECT \(selectList) FROM \(stored.quotedTable) \(Self.firstAlias) WHERE "
        self.find = KeptStatement(selectHead + stored.condition(onRowID: "?1"))
    }

    /// The plan that writes `object`.
    @inlinable
    func writing<Object: Model>(_ object: Object) -> ModelPlan {
        cases.isEmpty ? self : cases[Object._case(of: object)]
    }

    /// - Parameters:
    ///   - columns: Where a struct's properties are, if not in the plan's own order.
    ///   - otherFamily: The same for a family.
    ///   - offset: How many columns come before the object's.
    @inlinable @inline(__always)
    func decode<Object: Model>(
        _ statement: Statement, columns: UnsafePointer<Int32>? = nil, family otherFamily: FamilyColumns? = nil,
        offset: Int32 = 0
    ) throws -> Object {
        var row = _Row(statement: statement.handle, columns: columns)
        row.offset = offset
        row.family = (otherFamily ?? family).map(Unmanaged.passUnretained)
        do {
            return try Object(_row: &row)
        } catch {
            throw (row.familyCase.map { cases[$0] } ?? self).located(error, .undecodableValue, at: row.readCount - 2)
        }
    }

    @inlinable
    func bind(
        _ object: some Model, to destination: _Bindings.Destination, taking isTaken: UnsafePointer<Bool>? = nil,
        in space: BindingSpace = .none
    ) throws {
        var bindings = _Bindings(to: destination, taking: isTaken, in: space)
        try bind(object, with: &bindings)
    }

    /// Binds the object after whatever `bindings` has taken already.
    @inlinable
    func bind(_ object: some Model, with bindings: inout _Bindings) throws {
        let earlier = bindings.boundCount
        object._bind(to: &bindings)
        if let failure = bindings.failure {
            throw located(failure.error, .unstorableValue, at: failure.place - earlier)
        }
    }

    @usableFromInline
    func located(_ error: any Error, _ code: StoreError.Code, at place: Int32) -> any Error {
        let property = properties.indices.contains(Int(place)) ? properties[Int(place)] : StoredClass.rowID
        return (error as? ValueError)?.storeError(code, className: stored.name, property: property) ?? error
    }

    // MARK: SQL, in which the properties are the parameters ?1 and up

    /// Finds an object by these properties, whose values are its parameters.
    func lookup(by key: KeyValuePairs<String, any StoredValue>, in layout: Layout) throws -> KeptStatement {
        for lookup in lookups where lookup.properties.elementsEqual(key, by: { $0 == $1.key }) {
            return lookup.statement
        }
        let tests = try key.enumerated().map { "\(quoted(try layout.column(of: $1.key, in: stored))) = ?\($0 + 1)" }
        let statement = KeptStatement(selectHead + (tests + [stored.filter("+") ?? "1"]).joined(separator: " AND "))
        lookups.append((key.map(\.key), statement))
        return statement
    }

    /// A key that names an object of the wrong class becomes 0, which fails as a foreign key.
    private func values(ofRow row: Int = 0) -> [String] {
        var values = columns.indices.map { "?\(row * columns.count + $0 + 1)" }
        for (relation, place) in keys {
            guard let filter = relation.target.filter("+target.") else { continue }
            let (key, rowID) = (values[place], "target." + quoted(StoredClass.rowID))
            let found =
                "(SELECT \(rowID) FROM \(relation.target.quotedTable) target WHERE \(rowID) = \(key) AND \(filter))"
            values[place] = "CASE WHEN \(key) IS NOT NULL THEN coalesce(\(found), 0) END"
        }
        return values
    }

    var parameters: [String] { columns.indices.map { "?\($0 + 1)" } }

    /// How many rows one INSERT takes. A position must see the row before, so ordered objects go one by one.
    var batchSize: Int {
        // SQLite allows 999 parameters at the least.
        columns.isEmpty || !positions.isEmpty || !cases.isEmpty ? 1 : max(1, min(100, 999 / columns.count))
    }

    private(set) lazy var insert: KeptStatement = KeptStatement(insertSQL(rowCount: 1))
    /// Of ``batchSize`` rows.
    private(set) lazy var batchInsert: KeptStatement = KeptStatement(insertSQL(rowCount: batchSize))

    private func insertSQL(rowCount: Int) -> String {
        var extras = positions.map { (column: $0.column, value: $0.appended) }
        if stored.isInHierarchy, let own = stored.ownClass {
            extras.append((quoted(StoredClass.classColumn), textLiteral(own.tag)))
        }
        let names = columns + extras.map(\.column)
        guard !names.isEmpty else { return "INSERT INTO \(stored.quotedTable) DEFAULT VALUES" }
        let rows = (0..<rowCount).map { "(\((values(ofRow: $0) + extras.map(\.value)).joined(separator: ", ")))" }
        return
            "INSERT INTO \(stored.quotedTable) (\(names.joined(separator: ", "))) VALUES \(rows.joined(separator: ", "))"
    }

    /// Writes the properties at `places`, of which there is at least one.
    ///
    /// - Parameter rowID: What gives the row's identity, if not the last parameter.
    func updateSQL(of places: [Int32], rowID: String? = nil) -> String {
        let values = values()
        let assignments =
            places.map { "\(columns[Int($0)]) = \(values[Int($0)])" }
            + positions.filter { places.contains($0.keyPlace) }.map { "\($0.column) = \($0.appended)" }
        return "UPDATE \(stored.quotedTable) SET \(assignments.joined(separator: ", ")) "
            + "WHERE \(quoted(StoredClass.rowID)) = " + (rowID ?? "?\(columnCount)")
    }

    /// An object that joins an ordered relation through its key goes to the end.
    private var positions: [(column: String, appended: String, keyPlace: Int32)] {
        keys.compactMap { relation, place in
            let key = "?\(place + 1)"
            guard let column = relation.ownerPosition, let next = relation.backward.nextPosition(after: key) else {
                return nil
            }
            return (column, "CASE WHEN \(key) IS NOT NULL THEN \(next) END", Int32(place))
        }
    }
}

extension Connection {
    @usableFromInline
    func plan<Object: Model>(for type: Object.Type) throws -> ModelPlan {
        let key = ObjectIdentifier(type)
        if let latestPlan, latestPlan.type == key { return latestPlan }
        let plan = try plans[key] ?? makePlan(for: type)
        plans[key] = plan
        latestPlan = plan
        return plan
    }

    private func makePlan(for type: any Model.Type) throws -> ModelPlan {
        let cases = type is any ModelFamily.Type ? try type._cases.map { try plan(for: $0) } : nil
        return try ModelPlan(
            type: ObjectIdentifier(type), className: type._classKey, properties: type._properties, cases: cases,
            layout: layout)
    }
}

import CRelataSQLite

extension Connection {
    @inlinable
    func insert<Object: Model>(_ object: consuming Object, with plan: ModelPlan) throws -> Object {
        try Object._validate(object) { _ in true }
        let plan = plan.writing(object)
        let statement = try startInserting(object.rowID.rawValue, with: plan)
        try plan.bind(object, to: .statement(statement.handle))
        do {
            object.rowID = RowID(rawValue: try finishInserting(statement, with: plan))
        } catch {
            throw try explained(error, saving: object, with: plan)
        }
        return object
    }

    @usableFromInline
    func startInserting(_ rowID: Int64, with plan: ModelPlan) throws -> Statement {
        guard rowID == 0 else {
            throw StoreError(
                .misuse,
                "cannot insert this \(plan.stored.name): it has the rowID \(rowID), and only the store gives identities; "
                    + "set its rowID to .unsaved, or update it if it is stored",
                className: plan.stored.name)
        }
        return try ready(&plan.insertStatement, sql: plan.insertSQL)
    }

    @usableFromInline
    func finishInserting(_ statement: Statement, with plan: ModelPlan) throws -> Int64 {
        try complete(statement)
        plan.latestID = sqlite3_last_insert_rowid(handle)
        return plan.latestID
    }

    /// The identity of the stored object that `object` stands for, if there is one.
    func counterpart<Object: Model>(of object: Object) throws -> RowID<Object>? {
        let plan = try plan(for: Object.self).writing(object)
        if object.rowID != .unsaved, try contains(object.rowID.rawValue, in: plan.stored.root) { return object.rowID }
        // If several objects match, overwriting one fails on the key that another has.
        return try rowIDs(sharingKeysWith: object, plan: plan).min().map(RowID.init)
    }

    private func rowIDs(sharingKeysWith object: some Model, plan: ModelPlan) throws -> [Int64] {
        let values = Dictionary(zip(plan.columns, try storedValues(of: object, with: plan))) { first, _ in first }
        let keys = plan.stored.lineage.flatMap { stored in stored.uniqueKeys.map { (stored.name, $0) } }
        return try keys.flatMap { className, key in
            let columns = key.map(quoted)
            let filter = try layout.storedClass(named: className).filter("+")
            let condition = (columns.map { "\($0) = ?" } + (filter.map { [$0] } ?? [])).joined(separator: " AND ")
            return try integers(
                "SELECT \(quoted(StoredClass.rowID)) FROM \(plan.stored.quotedTable) WHERE \(condition)",
                columns.map { .value(values[$0] ?? .null) })
        }
    }

    @discardableResult
    func complete(_ statement: Statement) throws -> Int {
        defer { sqlite3_reset(statement.handle) }
        _ = try step(statement)
        return noteChanges()
    }

    /// The object's properties as their columns would hold them.
    private func storedValues(of object: some Model, with plan: ModelPlan) throws -> [_Datum] {
        guard !plan.columns.isEmpty else { return [] }
        let statement = try start("SELECT " + plan.parameters.joined(separator: ", "), [])
        defer { finish(statement) }
        try plan.bind(object, to: .statement(statement.handle))
        _ = try step(statement)
        return try statement.data()
    }

    /// SQLite does not say which foreign key failed, so this looks.
    @usableFromInline
    func explained(_ error: any Error, saving object: some Model, with plan: ModelPlan) throws -> any Error {
        guard (error as? StoreError)?.sqliteCode == Self.foreignKeyFailure else { return error }
        let values = try storedValues(of: object, with: plan)
        for (relation, place) in plan.keys {
            guard case .integer(let key) = values[place], try !contains(key, in: relation.target) else { continue }
            let target = relation.target.name
            if let actual = try className(of: key, inTableOf: relation.target) {
                return StoreError(
                    .wrongClass,
                    "'\(plan.stored.name).\(relation.keyProperty)' names \(actual) \(key), which is no \(target)",
                    className: plan.stored.name, properties: [relation.keyProperty])
            }
            let problem =
                key == 0 ? "an unsaved \(target)" : "\(target) \(key), which is not in the store"
            return StoreError(
                key == 0 ? .unsaved : .notFound, "'\(plan.stored.name).\(relation.keyProperty)' names \(problem)",
                className: plan.stored.name, properties: [relation.keyProperty], sqliteCode: Self.foreignKeyFailure)
        }
        return error
    }
}

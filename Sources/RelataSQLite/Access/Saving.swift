import CRelataSQLite

extension Connection {
    @inlinable
    func insert<Object: Model>(_ object: consuming Object, with plan: ModelPlan) throws -> Object {
        try Object._validate(object) { _ in true }
        let plan = plan.writing(object)
        let statement = try startInserting(object.rowID.rawValue, with: plan)
        try plan.bind(object, to: .statement(statement.handle), in: bindingSpace)
        do {
            object.rowID = RowID(rawValue: try finishInserting(statement, with: plan))
        } catch {
            throw try explained(error, saving: object, with: plan)
        }
        return object
    }

    /// Many rows to a statement. The caller holds a savepoint.
    @inlinable
    func insert<Object: Model>(contentsOf objects: inout [Object], with plan: ModelPlan) throws {
        let size = try batchSize(for: objects.count, with: plan)
        var next = 0
        while size > 1, next + size <= objects.count {
            let statement = try startInsertingBatch(with: plan)
            var bindings = _Bindings(to: .statement(statement.handle), in: bindingSpace)
            for row in 0..<size {
                try Object._validate(objects[next + row]) { _ in true }
                try requireUnsaved(objects[next + row].rowID.rawValue, with: plan)
                try plan.bind(objects[next + row], with: &bindings)
            }
            // One by one, the same rows fail with an error that names the one at fault.
            guard let last = try finishInsertingBatch(statement, with: plan) else { break }
            for row in 0..<size { objects[next + row].rowID = RowID(rawValue: last &- Int64(size &- 1 &- row)) }
            next += size
        }
        for index in next..<objects.count { objects[index] = try insert(objects[index], with: plan) }
    }

    @usableFromInline
    func batchSize(for count: Int, with plan: ModelPlan) throws -> Int {
        // Only without triggers are the identities of a batch sure to follow one another.
        try count >= 16 && areStatementsPlain ? plan.batchSize : 1
    }

    @usableFromInline
    func startInsertingBatch(with plan: ModelPlan) throws -> Statement {
        try ready(plan.batchInsert)
    }

    /// The last identity, or nil if a row breaks a constraint.
    @usableFromInline
    func finishInsertingBatch(_ statement: Statement, with plan: ModelPlan) throws -> Int64? {
        // SQLite's copies of a hundred rows' blobs would otherwise stay.
        defer { sqlite3_clear_bindings(statement.handle) }
        do {
            return try finishInserting(statement, with: plan)
        } catch let error as StoreError where error.blamesTheData && abortingError == nil {
            return nil
        }
    }

    @usableFromInline
    func startInserting(_ rowID: Int64, with plan: ModelPlan) throws -> Statement {
        try requireUnsaved(rowID, with: plan)
        return try ready(plan.insert)
    }

    @usableFromInline
    func requireUnsaved(_ rowID: Int64, with plan: ModelPlan) throws {
        guard rowID == 0 else {
            throw StoreError(
                .misuse,
                "cannot insert this \(plan.stored.name): it has the rowID \(rowID), and only the store gives identities; "
                    + "set its rowID to .unsaved, or update it if it is stored",
                className: plan.stored.name)
        }
    }

    @usableFromInline
    func finishInserting(_ statement: Statement, with plan: ModelPlan) throws -> Int64 {
        try complete(statement)
        plan.latestID = sqlite3_last_insert_rowid(handle)
        return plan.latestID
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

import CRelataSQLite

/// The statements that write one set of a class's properties.
final class UpdateStatements {
    let places: [Int32]
    let plain: KeptStatement
    /// By whether they find the row by a key, and whether they overwrite. Each is made when it is first called for.
    @exclusivity(unchecked) fileprivate var guarded: [GuardedUpdate?] = [nil, nil, nil, nil]

    init(of places: [Int32], with plan: ModelPlan) {
        self.places = places
        plain = KeptStatement(plan.updateSQL(of: places))
    }
}

extension Connection {
    /// A class with many properties has more sets of them than are worth a statement each.
    private static let updateStatementLimit = 32

    /// Writes the columns that differ, and returns whether any did.
    @inlinable @discardableResult
    func update<Object: Model>(_ object: Object) throws -> Bool {
        let rowID = try savedID(of: object)
        let plan = try plan(for: Object.self).writing(object)
        if let guarded = try repeatedUpdate(with: plan),
            case .written = try attempt(guarded, on: object, rowID: rowID, with: plan)
        {
            return true
        }
        return try update(object, from: findRowToUpdate(rowID, with: plan), rowID: rowID, with: plan)
    }

    /// The statement that repeats the class's last update, if the last few were alike.
    ///
    /// - Parameters:
    ///   - key: The class's only unique key, to find the row by.
    ///   - plan: Of the class.
    @usableFromInline
    func repeatedUpdate(findingBy key: KeyMatch? = nil, with plan: ModelPlan) throws -> GuardedUpdate? {
        guard plan.updateRun > 2, plan.columnCount <= GuardedUpdate.columnLimit, let last = plan.lastUpdate else {
            return nil
        }
        // SQLite writes a row whole, so only those who watch statements can tell which columns one names.
        let overwrites = try !isObserved && !isTraced && areStatementsPlain
        let variant = (key == nil ? 0 : 2) + (overwrites ? 1 : 0)
        if let known = last.guarded[variant] { return known }
        last.guarded[variant] = GuardedUpdate(
            of: last.places, overwriting: overwrites ? unindexedPlaces(of: plan) : [], findingBy: key, with: plan)
        return last.guarded[variant]
    }

    /// Of the properties that no index, search or key follows, so that naming one sets no further work off.
    private func unindexedPlaces(of plan: ModelPlan) -> [Int32] {
        let followed =
            TableDefinition(plan.stored.root, in: layout).indexes.flatMap(\.columns)
            + layout.searchIndexes.filter { $0.table == plan.stored.table }.flatMap(\.columns)
            + plan.keys.map { plan.columns[$0.place] }
        return plan.columns.indices.filter { !followed.contains(plan.columns[$0]) }.map(Int32.init)
    }

    /// - Parameter row: At the stored object. This resets it.
    @inlinable @discardableResult
    func update<Object: Model>(_ object: Object, from row: Statement, rowID: Int64, with plan: ModelPlan) throws -> Bool
    {
        let changes = rowChanges
        defer { changes.clear() }
        do {
            defer { sqlite3_reset(row.handle) }
            try Object._validate(object) { _ in true }
            try plan.bind(object, to: .comparison(row.handle, .passUnretained(changes)))
        }
        do {
            return try write(changes, to: rowID, with: plan)
        } catch {
            throw try explained(error, saving: object, with: plan)
        }
    }

    @usableFromInline
    func findRowToUpdate(_ rowID: Int64, with plan: ModelPlan) throws -> Statement {
        let statement = try withoutTracing { try startFinding(rowID, with: plan) }
        guard let row = try atFirstRow(statement) else { throw try absence(of: rowID, in: plan.stored) }
        return row
    }

    /// Nil, with the statement reset, if it has no row.
    func atFirstRow(_ statement: Statement) throws -> Statement? {
        var isFound = false
        defer { if !isFound { sqlite3_reset(statement.handle) } }
        isFound = try step(statement)
        return isFound ? statement : nil
    }

    @usableFromInline
    func write(_ changes: RowChanges, to rowID: Int64, with plan: ModelPlan) throws -> Bool {
        guard !changes.places.isEmpty else { return false }
        let update = updateStatements(of: changes.places, with: plan)
        plan.updateRun = update === plan.lastUpdate ? plan.updateRun + 1 : min(plan.updateRun, 0)
        plan.lastUpdate = update
        let statement = try ready(update.plain)
        var space = bindingSpace
        for (place, value) in zip(changes.places, changes.values) {
            do {
                try space.bind(value, to: statement.handle, at: place + 1)
            } catch {
                throw plan.located(error, .unstorableValue, at: place)
            }
        }
        sqlite3_bind_int64(statement.handle, plan.columnCount, rowID)
        try complete(statement)
        return true
    }

    private func updateStatements(of places: [Int32], with plan: ModelPlan) -> UpdateStatements {
        for known in plan.updates where known.places == places { return known }
        if plan.updates.count == Self.updateStatementLimit { plan.updates.removeFirst() }
        plan.updates.append(UpdateStatements(of: places, with: plan))
        return plan.updates[plan.updates.count - 1]
    }

    /// Gives one property of the selection's objects a value, and returns how many did not have it.
    func update<Object: Model, Value: StoredValue>(
        _ selection: Selection, set keyPath: WritableKeyPath<Object, Value>, to value: Value
    ) throws -> Int {
        let stored = try layout.storedClass(named: selection.className)
        guard let name = Object._property(at: keyPath) else {
            throw StoreError(
                .misuse,
                "'set:' takes an attribute or a key of \(stored.name) itself; for anything else, pass a closure",
                className: stored.name)
        }
        func changed(_ object: Object) -> Object {
            var object = object
            object[keyPath: keyPath] = value
            return object
        }
        guard let attribute = stored.attribute(named: name) else {
            // A key has a class to check, and can move its object to the end of an ordered relation.
            var count = 0
            try inSavepoint { try forEach(selection) { count += try update(changed($0)) ? 1 : 0 } }
            return count
        }
        if Object._hasConstraints, let sample: Object = try withoutTracing({ try first(selection.firstRow) }) {
            try Object._validate(changed(sample)) { $0 == name }
        }
        do {
            return try set(quoted(attribute.storedName), to: value._encode().asColumn(), in: selection, of: stored)
        } catch let error as ValueError {
            throw error.storeError(.unstorableValue, className: stored.name, property: name)
        }
    }

    private func set(_ column: String, to value: _Datum, in selection: Selection, of stored: StoredClass) throws -> Int
    {
        let builder = SelectBuilder(for: self)
        let isSelected = try builder.membership(in: selection)(quoted(StoredClass.rowID))
        let parameter = builder.parameter(value)
        // SQL takes -0.0 for 0.0.
        let isOtherZero = Transform { stored in
            guard case .real(let old) = stored, case .real(let new) = value else { return .bool(true) }
            return .bool(old.sign != new.sign)
        }
        let differs =
            "\(column) IS NOT \(parameter)"
            + (value == .real(0) ? " OR " + builder.sql(applying: isOtherZero, to: column) : "")
        return try change(
            "UPDATE \(stored.quotedTable) SET \(column) = \(parameter)"
                + SelectBuilder.whereClause([isSelected ?? stored.filter(), "(\(differs))"]), builder.arguments)
    }
}

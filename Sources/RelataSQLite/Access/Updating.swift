import CRelataSQLite

/// Collects the properties of an object whose stored form differs from the row that a statement is at.
@usableFromInline
final class RowChanges {
    private let row: OpaquePointer
    private(set) var places: [Int32] = []
    private(set) var values: [_Datum] = []

    @usableFromInline
    init(from statement: Statement) {
        row = statement.handle
    }

    @usableFromInline
    func compare(_ value: _Datum, at place: Int32) throws {
        let value = try value.asColumn()
        guard !value.isStored(as: sqlite3_column_value(row, place + 1)) else { return }
        places.append(place)
        values.append(value)
    }
}

extension Connection {
    /// A class with many properties has more sets of them than are worth a statement each.
    private static let updateStatementLimit = 32

    /// Writes the columns that differ, and returns whether any did.
    @inlinable @discardableResult
    func update<Object: Model>(_ object: Object) throws -> Bool {
        let rowID = try savedID(of: object)
        try Object._validate(object) { _ in true }
        let plan = try plan(for: Object.self).writing(object)
        let row = try findRowToUpdate(rowID, with: plan)
        let changes = RowChanges(from: row)
        do {
            defer { sqlite3_reset(row.handle) }
            try plan.bind(object, to: .comparison(changes))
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
        var isFound = false
        defer { if !isFound { sqlite3_reset(statement.handle) } }
        isFound = try step(statement)
        guard isFound else { throw try absence(of: rowID, in: plan.stored) }
        return statement
    }

    @usableFromInline
    func write(_ changes: RowChanges, to rowID: Int64, with plan: ModelPlan) throws -> Bool {
        guard !changes.places.isEmpty else { return false }
        if plan.updateStatements.count > Self.updateStatementLimit { plan.updateStatements = [:] }
        let statement = try ready(&plan.updateStatements[changes.places], sql: plan.updateSQL(of: changes.places))
        for (place, value) in zip(changes.places, changes.values) {
            do {
                try value.bind(to: statement.handle, at: place + 1)
            } catch {
                throw plan.located(error, .unstorableValue, at: place)
            }
        }
        sqlite3_bind_int64(statement.handle, plan.columnCount, rowID)
        try complete(statement)
        return true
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

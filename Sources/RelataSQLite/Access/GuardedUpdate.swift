import CRelataSQLite

/// One statement that finds a row, has it compared, and writes it if the expected properties differ and no others.
///
/// Updates in a loop mostly change the same properties, and this spares each of them a SELECT.
@usableFromInline
final class GuardedUpdate {
    /// What became of one object.
    @usableFromInline
    enum Outcome {
        case absent
        case written(rowID: Int64)
        /// Nothing has been written. Other properties differ, or none, or one cannot be stored.
        case unexpected
    }

    /// An object that waits for its row. It is on the stack, and so is the object, as a closure would be allocated.
    @usableFromInline
    struct Comparison {
        /// Gives the bindings the object's properties, and returns whether it is within its constraints.
        @usableFromInline typealias Visitor = (UnsafeRawPointer, inout _Bindings) -> Bool

        let object: UnsafeRawPointer
        let visit: Visitor
        let isCompared: UnsafePointer<Bool>
        let differs: UnsafePointer<Bool>
        var outcome: Outcome = .absent

        /// Returns whether the row is to be written, given its identity and then the columns to compare.
        fileprivate mutating func judge(_ row: UnsafePointer<OpaquePointer?>) -> Bool {
            var bindings = _Bindings(to: .check(row + 1, differing: differs), taking: isCompared)
            let isAsExpected = visit(object, &bindings) && bindings.failure == nil && !bindings.isSurprised
            outcome = isAsExpected ? .written(rowID: sqlite3_value_int64(row[0])) : .unexpected
            return isAsExpected
        }
    }

    /// The SQL function that hands the row to the connection's ``Connection/comparison``.
    fileprivate static let function: String = "relata_compare"
    /// SQLite lets a function have 100 arguments at the least.
    static let columnLimit: Int32 = 100

    fileprivate let statement: KeptStatement
    fileprivate let isCompared: PropertyFlags
    fileprivate let differs: PropertyFlags
    @usableFromInline let isBound: PropertyFlags

    /// - Parameters:
    ///   - places: Of the properties that should differ.
    ///   - overwritten: Of those to write without a look at their columns, which takes longer than writing them.
    ///   - key: What finds the row. Without one, its identity is the last parameter.
    ///   - plan: Of the class.
    init(of places: [Int32], overwriting overwritten: [Int32], findingBy key: KeyMatch?, with plan: ModelPlan) {
        let all = Int32(0)..<Int32(plan.columns.count)
        let written = all.filter { places.contains($0) || overwritten.contains($0) }
        let compared = all.filter { places.contains($0) || !overwritten.contains($0) }
        let rowID = quoted(StoredClass.rowID)
        let arguments = [rowID] + compared.map { plan.columns[Int($0)] }
        let call = "\(Self.function)(\(arguments.joined(separator: ", ")))"
        let found = key.map { "(SELECT \(rowID) FROM \(plan.stored.quotedTable) WHERE \($0.condition))" }
        // SQLite may test conditions in any order, and must not offer an object of another class.
        let test = plan.stored.filter("+").map { "CASE WHEN \($0) THEN \(call) END" } ?? call
        statement = KeptStatement(plan.updateSQL(of: written, rowID: found) + " AND " + test)
        isCompared = PropertyFlags(all.map(compared.contains))
        differs = PropertyFlags(all.map(places.contains))
        isBound = PropertyFlags(all.map { written.contains($0) || key?.places.contains(Int($0)) == true })
    }
}

extension Connection {
    /// - Parameter rowID: Nil if the statement finds the row by a key.
    @inlinable
    func attempt<Object: Model>(_ guarded: GuardedUpdate, on object: Object, rowID: Int64?, with plan: ModelPlan) throws
        -> GuardedUpdate.Outcome
    {
        let statement = try start(guarded, rowID: rowID, with: plan)
        try plan.bind(object, to: .statement(statement.handle), taking: guarded.isBound.start, in: bindingSpace)
        do {
            return try withUnsafePointer(to: object) {
                try finish(guarded, statement, on: $0, with: plan) { address, bindings in
                    let object = address.assumingMemoryBound(to: Object.self)
                    object.pointee._bind(to: &bindings)
                    return (try? Object._validate(object.pointee) { _ in true }) != nil
                }
            }
        } catch {
            throw try explained(error, saving: object, with: plan)
        }
    }

    @usableFromInline
    func start(_ guarded: GuardedUpdate, rowID: Int64?, with plan: ModelPlan) throws -> Statement {
        let statement = try ready(guarded.statement)
        if let rowID { sqlite3_bind_int64(statement.handle, plan.columnCount, rowID) }
        return statement
    }

    @usableFromInline
    func finish(
        _ guarded: GuardedUpdate, _ statement: Statement, on object: UnsafeRawPointer, with plan: ModelPlan,
        visit: @escaping GuardedUpdate.Comparison.Visitor
    ) throws -> GuardedUpdate.Outcome {
        var pending = GuardedUpdate.Comparison(
            object: object, visit: visit, isCompared: guarded.isCompared.start, differs: guarded.differs.start)
        try withUnsafeMutablePointer(to: &pending) {
            comparison = $0
            defer { comparison = nil }
            try complete(statement)
        }
        if case .unexpected = pending.outcome { plan.updateRun = -8 }
        return pending.outcome
    }

    /// Without the wrapping that other functions have, which takes as long as the comparison.
    func addCompareFunction() throws {
        try check(
            sqlite3_create_function_v2(
                handle, GuardedUpdate.function, -1, SQLITE_UTF8 | SQLITE_DIRECTONLY,
                Unmanaged.passUnretained(self).toOpaque(),
                { context, _, values in
                    // Taking it leaves none for anyone else who calls the function.
                    guard let values, let pending = Connection.at(sqlite3_user_data(context))?.comparison.take() else {
                        return
                    }
                    sqlite3_result_int(context, pending.pointee.judge(values) ? 1 : 0)
                }, nil, nil, nil))
    }
}

import CRelataSQLite

/// Finds the stored object that has the same value of one unique key as the object that is bound to it.
@usableFromInline
final class KeyMatch {
    @usableFromInline let statement: Statement
    /// Of the key's properties, which are the parameters of ``condition``.
    let places: [Int]
    let condition: String
    @usableFromInline let isInKey: PropertyFlags

    fileprivate init(_ columns: [String], of holder: StoredClass, with plan: ModelPlan, on connection: Connection)
        throws
    {
        places = columns.compactMap { plan.columnNames.firstIndex(of: $0) }
        condition = (places.map { "\(plan.columns[$0]) = ?\($0 + 1)" } + [holder.filter("+") ?? "1"]).joined(
            separator: " AND ")
        statement = try connection.prepare(plan.selectHead + condition)
        isInKey = PropertyFlags(plan.columns.indices.map(places.contains))
    }
}

extension Connection {
    /// Overwrites the object's counterpart and returns its identity, or nil if it has none.
    @inlinable
    func overwriteCounterpart<Object: Model>(of object: Object) throws -> RowID<Object>? {
        let plan = try plan(for: Object.self).writing(object)
        guard object.rowID == .unsaved, let match = try onlyKeyMatch(of: plan) else {
            guard let rowID = try counterpart(of: object) else { return nil }
            var stored = object
            stored.rowID = rowID
            try update(stored)
            return rowID
        }
        if let guarded = try repeatedUpdate(findingBy: match, with: plan) {
            switch try attempt(guarded, on: object, rowID: nil, with: plan) {
            case .absent: return nil
            case .written(let rowID): return RowID(rawValue: rowID)
            case .unexpected: break
            }
        }
        // The row that the key finds is also the one to compare with.
        guard let row = try row(matching: object, by: match, with: plan) else { return nil }
        let rowID = row.integer(at: 0)
        try update(object, from: row, rowID: rowID, with: plan)
        return RowID(rawValue: rowID)
    }

    /// The identity of the stored object that `object` stands for, if there is one.
    @inlinable
    func counterpart<Object: Model>(of object: Object) throws -> RowID<Object>? {
        let plan = try plan(for: Object.self).writing(object)
        if object.rowID != .unsaved, try isInTable(object.rowID.rawValue, of: plan) { return object.rowID }
        // If several objects match, overwriting one fails on the key that another has.
        var lowest: Int64?
        for match in try keyMatches(of: plan) {
            guard let row = try row(matching: object, by: match, with: plan) else { continue }
            lowest = min(lowest ?? .max, row.integer(at: 0))
            sqlite3_reset(row.handle)
        }
        return lowest.map(RowID.init)
    }

    @usableFromInline
    func isInTable(_ rowID: Int64, of plan: ModelPlan) throws -> Bool {
        try contains(rowID, in: plan.stored.root)
    }

    /// At the stored object that has the same value of the key, if there is one.
    @inlinable
    func row(matching object: some Model, by match: KeyMatch, with plan: ModelPlan) throws -> Statement? {
        try plan.bind(object, to: .statement(match.statement.handle), taking: match.isInKey.start, in: bindingSpace)
        return try startMatching(match)
    }

    /// The statement at the row that matches, or nil if none does.
    @usableFromInline
    func startMatching(_ match: KeyMatch) throws -> Statement? {
        announce(match.statement)
        return try atFirstRow(match.statement)
    }

    /// Nil if there are several, or if the key could find an object of another class.
    @usableFromInline
    func onlyKeyMatch(of plan: ModelPlan) throws -> KeyMatch? {
        let matches = try keyMatches(of: plan)
        return matches.count == 1 && !plan.stored.isInHierarchy ? matches[0] : nil
    }

    @usableFromInline
    func keyMatches(of plan: ModelPlan) throws -> [KeyMatch] {
        if let matches = plan.keyMatches { return matches }
        let matches = try plan.stored.lineage.flatMap { stored in
            try stored.uniqueKeys.map {
                try KeyMatch($0, of: layout.storedClass(named: stored.name), with: plan, on: self)
            }
        }
        plan.keyMatches = matches
        return matches
    }
}

import CRelataSQLite

/// One delete: it finds everything that is doomed, checks the rules, and only then changes anything.
///
/// Nothing here recurses, so a cascade can be of any depth.
struct Deletion {
    /// The doomed objects of one table.
    private final class Group {
        let stored: StoredClass
        let paths: [DeletePlan.Path]
        var rowIDs: [Int64] = []
        var members: Set<Int64> = []

        init(_ plan: DeletePlan) {
            (stored, paths) = (plan.stored, plan.paths)
        }

        /// Picks the whole group at once. A statement for each row takes quadratic time in a database in memory.
        func membership(of column: String) -> (condition: String, arguments: [Argument]) {
            guard rowIDs.count > 1 else { return ("\(column) = ?1", rowIDs.map(Argument.id)) }
            return (
                "\(column) IN (\(BoundList.select(list: "?1", count: "?2")))",
                [.list(rowIDs.map(_Datum.integer)), .value(.integer(Int64(rowIDs.count)))]
            )
        }
    }

    private let connection: Connection
    private var groups: [Group] = []
    private var groupsByTable: [String: Group] = [:]
    private var pending: [(group: Group, rowID: Int64)] = []
    /// The required link that the first objects were taken out of. It is gone, so its rule no longer applies to them.
    private let severed: StoredRelation?
    private let firstObjects: Set<Int64>

    /// Deletes the objects, or throws and deletes nothing.
    static func run(
        _ rowIDs: [Int64], of stored: StoredClass, severedFrom severed: StoredRelation? = nil, on connection: Connection
    ) throws {
        var deletion = Deletion(
            connection: connection, severed: severed, firstObjects: severed == nil ? [] : Set(rowIDs))
        for rowID in rowIDs { deletion.doom(rowID, of: stored) }
        try deletion.followCascades()
        try deletion.checkSurvivors()
        if try connection.hasOnlyTheStoresRules {
            try connection.withoutUndoing(deletion.carryOut)
        } else {
            try connection.inSavepoint(deletion.carryOut)
        }
    }

    private mutating func doom(_ rowID: Int64, of stored: StoredClass) {
        let group = groupsByTable[stored.table] ?? Group(connection.deletePlan(for: stored))
        if group.rowIDs.isEmpty {
            groupsByTable[stored.table] = group
            groups.append(group)
        }
        guard group.members.insert(rowID).inserted else { return }
        group.rowIDs.append(rowID)
        if group.paths.contains(where: \.isFollowed) { pending.append((group, rowID)) }
    }

    private func destinations(of rowID: Int64, along path: DeletePlan.Path) throws -> [Int64] {
        let isSevered = path.traversal.isForward && path.traversal.relation === severed && firstObjects.contains(rowID)
        return isSevered ? [] : try connection.integers(path.destinations, rowID)
    }

    private mutating func followCascades() throws {
        while let (group, rowID) = pending.popLast() {
            for path in group.paths where path.isFollowed {
                for linked in try destinations(of: rowID, along: path) { doom(linked, of: path.traversal.destination) }
            }
        }
    }

    private func checkSurvivors() throws {
        for group in groups {
            for path in group.paths where path.traversal.forbidsSurvivors {
                let doomed = groupsByTable[path.traversal.destination.table]?.members ?? []
                for rowID in group.rowIDs {
                    if let survivor = try destinations(of: rowID, along: path).first(where: { !doomed.contains($0) }) {
                        throw Self.refusal(toDelete: rowID, along: path.traversal, survivor: survivor)
                    }
                }
            }
        }
    }

    private static func refusal(toDelete rowID: Int64, along traversal: Traversal, survivor: Int64) -> StoreError {
        let isDenied = traversal.end?.deleteRule == .deny
        let culprit = isDenied ? traversal : traversal.reversed
        let other = "\(traversal.destination.name) \(survivor)"
        let reason =
            isDenied
            ? "'\(culprit.name)' denies it while \(other) is linked"
            : "\(other) holds it in the required link '\(culprit.name)'"
        return StoreError(
            .deleteDenied, "cannot delete \(traversal.source.name) \(rowID): \(reason)", className: culprit.source.name,
            properties: culprit.end.map { [$0.name] } ?? [])
    }

    private func carryOut() throws {
        try sweep()
        try unlink()
        try deleteRows()
    }

    private func sweep() throws {
        for group in groups {
            for path in group.paths where path.isSwept {
                let (condition, arguments) = group.membership(of: path.traversal.sourceColumn)
                try connection.change("DELETE FROM \(path.traversal.relation.table) WHERE \(condition)", arguments)
            }
        }
    }

    /// Removes the links that do not go with a doomed row by themselves.
    private func unlink() throws {
        for group in groups {
            for traversal in group.paths.lazy.filter({ !$0.isSwept }).map(\.traversal) {
                let relation = traversal.relation
                if relation.isKey && (traversal.isForward || relation.isRequired) { continue }
                let (condition, arguments) = group.membership(of: traversal.sourceColumn)
                try connection.change(traversal.unlinkSQL(where: condition), arguments)
            }
        }
    }

    /// Holders of required keys go before their targets, so that foreign keys hold after every statement.
    private func deleteRows() throws {
        var holders: [String: Int] = [:]
        for group in groups {
            for target in requiredTargets(of: group) { holders[target.stored.table, default: 0] += 1 }
        }
        var ready = groups.filter { holders[$0.stored.table] == nil }
        while let group = ready.popLast() {
            try deleteRows(of: group)
            for target in requiredTargets(of: group) {
                holders[target.stored.table]? -= 1
                if holders[target.stored.table] == 0 { ready.append(target) }
            }
        }
        // The tables of hierarchies can require one another in a ring, though their classes cannot.
        let waiting = groups.filter { holders[$0.stored.table, default: 0] > 0 }
        guard !waiting.isEmpty else { return }
        try connection.run("PRAGMA defer_foreign_keys = ON")
        defer { try? connection.run("PRAGMA defer_foreign_keys = OFF") }
        try waiting.forEach(deleteRows)
        // Turning it off forgets what has been broken meanwhile, such as a key in a table of the user's own.
        var (broken, highest): (Int32, Int32) = (0, 0)
        sqlite3_db_status(connection.handle, SQLITE_DBSTATUS_DEFERRED_FKS, &broken, &highest, 0)
        guard broken == 0 else {
            throw StoreError(.sqlite, "FOREIGN KEY constraint failed", sqliteCode: Connection.foreignKeyFailure)
        }
    }

    private func deleteRows(of group: Group) throws {
        let (condition, arguments) = group.membership(of: quoted(StoredClass.rowID))
        try connection.change("DELETE FROM \(group.stored.quotedTable) WHERE \(condition)", arguments)
    }

    /// Within one table, keys need hold only once the statement has ended.
    private func requiredTargets(of group: Group) -> [Group] {
        connection.layout.keys(inTableOf: group.stored).filter {
            $0.isRequired && $0.target.table != group.stored.table
        }.compactMap { groupsByTable[$0.target.table] }
    }
}

/// Takes the search indexes through a migration. One whose text may change is built anew, and any other is kept.
struct SearchTransfer {
    private let connection: Connection
    private let kept: [SearchIndex]

    /// Removes what would stand in the way of the migration.
    init(through route: [Layout], hasOwnSteps: Bool, on connection: Connection) throws {
        let hasSteps = hasOwnSteps || route.contains { $0.version > route[0].version && !$0.steps.isEmpty }
        self.connection = connection
        kept = route[0].searchIndexes.filter { index in
            !hasSteps && route.allSatisfy { $0.searchIndexes.contains(index) }
        }
        for index in route[0].searchIndexes {
            try index.dropTriggers(on: connection)
            if !kept.contains(index) { try index.dropTables(on: connection) }
        }
    }

    /// Call it once the tables are those of the last version.
    func finish() throws {
        for index in connection.layout.searchIndexes {
            if !kept.contains(index) { try index.createTables(on: connection) }
            try index.createTriggers(on: connection)
        }
    }
}

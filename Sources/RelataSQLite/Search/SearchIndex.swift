/// The full-text index of one table, which docs/sqlite-format.md describes.
///
/// Its triggers only note which rows have changed, in plain SQL, so that any SQLite tool can still write the table.
struct SearchIndex: Equatable, Sendable {
    /// The SQL function that turns the bytes of a text into what the index holds.
    static let tokensFunction: String = "relata_tokens"
    static let namePrefix: String = TableDefinition.indexPrefix + "search "

    let table: String
    /// As a ``Region`` has it.
    let foldedTable: String
    /// Quoted.
    let columns: [String]
    /// The attributes and the classes that have them. While these stay the same, a migration changes no text.
    private let sources: [[String]]

    /// Nil if nothing in the hierarchy is searchable.
    init?(_ hierarchy: [StoredClass]) {
        let searched = hierarchy.flatMap { stored in stored.attributes.filter(\.isSearchable).map { (stored, $0) } }
        guard let table = searched.first?.0.table else { return nil }
        (self.table, foldedTable) = (table, table.lowercased())
        columns = searched.map { quoted($1.storedName) }
        sources = searched.map { [$1.id, "\($1.type)"] + $1.sources + $0.concreteClasses.map(\.id) }
    }

    // FTS5 adds `_data` and the like for tables of its own, which the bracket keeps apart from any class's.
    private var words: String { quoted("\(Self.namePrefix)(\(table))") }
    private var backlog: String { quoted("\(Self.namePrefix)backlog (\(table))") }
    private var rowID: String { quoted(StoredClass.rowID) }
    private var backlogIDs: String { "(SELECT id FROM \(backlog))" }

    // MARK: Creating

    func createTables(on connection: Connection) throws {
        let names = columns.indices.map { "text\($0 + 1)" }.joined(separator: ", ")
        try connection.run("CREATE VIRTUAL TABLE \(words) USING fts5(\(names), tokenize = 'ascii')")
        // It has no key, since the conflict clause of the user's statement would override a trigger's own.
        try connection.run("CREATE TABLE \(backlog) (id INTEGER)")
        try connection.run("INSERT INTO \(backlog) SELECT \(rowID) FROM \(quoted(table))")
    }

    func dropTables(on connection: Connection) throws {
        for name in [words, backlog] { try connection.run("DROP TABLE IF EXISTS \(name)") }
    }

    func createTriggers(on connection: Connection) throws {
        for (event, rows) in events {
            let values = rows.map { "(\($0).\(rowID))" }.joined(separator: ", ")
            try connection.run(
                "CREATE TRIGGER \(trigger(for: event)) AFTER \(event) ON \(quoted(table)) "
                    + "BEGIN INSERT INTO \(backlog) VALUES \(values); END")
        }
    }

    func dropTriggers(on connection: Connection) throws {
        for (event, _) in events { try connection.run("DROP TRIGGER IF EXISTS \(trigger(for: event))") }
    }

    private var events: [(sql: String, rows: [String])] {
        [
            ("INSERT", ["new"]), ("UPDATE OF " + ([rowID] + columns).joined(separator: ", "), ["new"]),
            ("DELETE", ["old"]),
        ]
    }

    private func trigger(for event: String) -> String {
        quoted("\(Self.namePrefix)\(event.prefix { $0 != " " }.lowercased()) (\(table))")
    }

    // MARK: Using

    func isBehind(on connection: Connection) throws -> Bool {
        try connection.withoutTracing { try !connection.integers("SELECT 1 FROM \(backlog) LIMIT 1").isEmpty }
    }

    /// Indexes the rows that have changed. The caller holds a write transaction.
    func catchUp(on connection: Connection) throws {
        guard try isBehind(on: connection) else { return }
        // As bytes, so that text that is not UTF-8 cannot stop every commit.
        let texts = columns.map { "\(Self.tokensFunction)(CAST(\($0) AS BLOB))" }.joined(separator: ", ")
        let names = columns.indices.map { "text\($0 + 1)" }.joined(separator: ", ")
        try connection.withoutTracing {
            try connection.run("DELETE FROM \(words) WHERE rowid IN \(backlogIDs)")
            try connection.run(
                "INSERT INTO \(words) (rowid, \(names)) "
                    + "SELECT \(rowID), \(texts) FROM \(quoted(table)) WHERE \(rowID) IN \(backlogIDs)")
            try connection.run("DELETE FROM \(backlog)")
        }
    }

    /// Selects the `id` and the `rank` of each match. What is not indexed yet is tested row by row, and comes last.
    ///
    /// - Parameters:
    ///   - query: The parameter that holds the FTS5 query.
    ///   - test: Gives the test of a row, given the expression for all of its text.
    func matches(of query: String, or test: (String) -> String) -> String {
        let text = columns.map { "coalesce(\($0), '')" }.joined(separator: " || ' ' || ")
        // The LIMIT keeps SQLite from running the search anew for each row of a join.
        return "SELECT rowid AS id, rank FROM \(words) WHERE \(words) MATCH \(query) AND +rowid NOT IN \(backlogIDs) "
            + "UNION ALL SELECT \(rowID), 0 FROM \(quoted(table)) "
            + "WHERE \(rowID) IN \(backlogIDs) AND \(test("CAST(\(text) AS BLOB)")) LIMIT -1"
    }
}

extension Connection {
    /// Call it inside a write transaction.
    ///
    /// - Parameter onlyOwnChanges: Whether the indexes are known to have been up to date when that began.
    func catchUpOnSearch(onlyOwnChanges: Bool = false) throws {
        for place in layout.searchIndexes.indices
        where !onlyOwnChanges || changedTables.touches(layout.searchIndexes[place].foldedTable) {
            try layout.searchIndexes[place].catchUp(on: self)
        }
    }

    /// Indexes what other programs have written, in a transaction of its own. It throws `busy` instead of waiting.
    ///
    /// - Returns: Whether there was anything to index.
    func catchUpOnSearchIfFree() throws -> Bool {
        guard try !isReadOnly && layout.searchIndexes.contains(where: { try $0.isBehind(on: self) }) else {
            return false
        }
        try withoutWaiting {
            try withoutTracing {
                try inWriteTransaction {
                    try requireOwnVersion()
                    try catchUpOnSearch()
                }
            }
        }
        return true
    }
}

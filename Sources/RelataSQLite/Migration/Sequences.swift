/// The highest identity that each table has ever given out, while tables are dropped and created again.
///
/// SQLite keeps them in a table with no index, so going there once for each of many tables takes quadratic time.
struct Sequences {
    private typealias Entry = (row: Int64, last: Int64)

    private let connection: Connection
    private let entries: [String: Entry]

    init(on connection: Connection) throws {
        self.connection = connection
        entries = Dictionary(
            try connection.rows("SELECT name, rowid, seq FROM sqlite_sequence") {
                (try $0.value(at: 0, subject: "a table's name"), Entry($0.integer(at: 1), $0.integer(at: 2)))
            }
        ) { $0.last < $1.last ? $1 : $0 }
    }

    func last(of table: String) -> Int64? {
        entries[table]?.last
    }

    /// Dropping the table would search for its entry.
    func forget(_ table: String) throws {
        guard let entry = entries[table] else { return }
        try connection.run("DELETE FROM sqlite_sequence WHERE rowid = ?1", [.id(entry.row)])
    }

    /// Makes the table's next identity greater than `rowID`.
    func raise(_ table: String, to rowID: Int64) throws {
        guard let entry = entries[table] else {
            return try connection.run("INSERT INTO sqlite_sequence VALUES (?1, ?2)", [.text(table), .id(rowID)])
        }
        guard entry.last < rowID else { return }
        try connection.run("UPDATE sqlite_sequence SET seq = ?2 WHERE rowid = ?1", [.id(entry.row), .id(rowID)])
    }
}

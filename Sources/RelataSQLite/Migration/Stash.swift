import CRelataSQLite

/// Holds the new rows of small tables while those are dropped and created again.
///
/// Each ALTER TABLE has SQLite parse the whole schema anew, so one for each of many tables takes quadratic time.
final class Stash {
    private static let name: String = "temp." + quoted("relata:stash")
    /// With fewer tables, an ALTER TABLE is quick enough.
    private static let fewestTables: Int = 32
    private static let width: Int = 100

    private let connection: Connection
    /// As many bytes as can be moved twice in the time of one ALTER TABLE.
    private let largestSize: Int
    private var ranges: [String: (after: Int64, last: Int64)] = [:]
    private var lastRow: Int64 = 0

    /// Nil if the layout is too small to need one.
    init?(forTables count: Int, on connection: Connection) throws {
        guard count >= Self.fewestTables else { return nil }
        (self.connection, largestSize) = (connection, 512 * count)
        try connection.run("CREATE TABLE \(Self.name) (\(Self.columns(Self.width)))")
    }

    /// It reads no further than it takes to tell.
    func hasRoom(for table: String, columnCount: Int) throws -> Bool {
        guard columnCount <= Self.width else { return false }
        let statement = try connection.prepare("SELECT * FROM \(quoted(table))")
        var size = 0
        while size <= largestSize, try connection.step(statement) {
            for column in 0..<sqlite3_column_count(statement.handle) {
                size += 32 + Int(sqlite3_column_bytes(statement.handle, column))
            }
        }
        return size <= largestSize
    }

    func put(_ copy: TableTransfer.Copy, for table: String) throws {
        try connection.run("INSERT INTO \(Self.name) (\(Self.columns(copy.columns.count))) \(copy.select)")
        let count = Int64(sqlite3_changes(connection.handle))
        ranges[table] = (lastRow, lastRow + count)
        lastRow += count
    }

    func fill(_ table: String, columns: [String]) throws {
        guard let range = ranges[table], range.last > range.after else { return }
        try connection.run(
            "INSERT INTO \(quoted(table)) (\(columns.joined(separator: ", "))) "
                + "SELECT \(Self.columns(columns.count)) FROM \(Self.name) WHERE rowid > ?1 AND rowid <= ?2",
            [.id(range.after), .id(range.last)])
    }

    func remove() throws {
        try connection.run("DROP TABLE \(Self.name)")
    }

    private static func columns(_ count: Int) -> String {
        (0..<count).map { "c\($0)" }.joined(separator: ", ")
    }
}

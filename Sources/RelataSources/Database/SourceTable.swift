/// A table of another program's database.
package struct SourceTable {
    package struct Column {
        package var name: String
        /// As declared, in capitals.
        package var type: String
        package var isNotNull: Bool
        /// SQL.
        package var defaultValue: String?
        /// From 1, or 0 if it is not in the primary key.
        package var keyPlace: Int64
        package var isGenerated: Bool
    }

    package struct ForeignKey {
        package var columns: [String]
        package var table: String
        /// Nil for the other table's primary key.
        package var targetColumn: String?
        package var onDelete: String
    }

    package static let maximumCount: Int = 5_000
    /// SQLite's own limit.
    package static let maximumColumns: Int = 2_000
    /// What libraries keep about a database's own shape.
    private static let bookkeeping: Set<String> = [
        "GRDB_MIGRATIONS", "ROOM_MASTER_TABLE", "ANDROID_METADATA", "RELATA_LAYOUT",
    ]
    /// What FTS and R*Tree add to the name of a virtual table for tables of their own.
    private static let shadows = [
        "CONTENT", "DATA", "IDX", "DOCSIZE", "CONFIG", "SEGMENTS", "SEGDIR", "STAT", "NODE", "PARENT", "ROWID",
    ]

    package var name: String
    package var sql: String
    package var columns: [Column]
    package var foreignKeys: [ForeignKey]

    package var primaryKey: [Column] { columns.filter { $0.keyPlace > 0 }.sorted { $0.keyPlace < $1.keyPlace } }

    /// The primary key, if it is one integer, and so can be an object's identity.
    package var integerKey: Column? {
        primaryKey.count == 1 && primaryKey[0].type.contains("INT") ? primaryKey[0] : nil
    }

    package func column(named name: String) -> Column? {
        let folded = name.sqlFolded
        return columns.first { $0.name.sqlFolded == folded }
    }

    /// The foreign key that is this column alone.
    package func foreignKey(on column: String) -> ForeignKey? {
        foreignKeys.first { $0.columns.map(\.sqlFolded) == [column.sqlFolded] }
    }

    /// Whether every value of a column can be an identity.
    package func hasOnlyIdentities(in column: String, of database: SourceDatabase) throws -> Bool {
        // An index gives both ends at once, and whatever is no number sorts to one of them.
        let ends = try ["", " DESC"].flatMap {
            try database.rows("SELECT \(column) FROM \(name.sqlQuoted) ORDER BY 1\($0) LIMIT 1").joined()
        }
        return ends.allSatisfy { if case .integer(let number) = $0 { number > 0 } else { false } }
    }

    static func read(from database: SourceDatabase) throws -> (
        tables: [SourceTable], others: [(type: String, name: String)]
    ) {
        let objects = try database.rows(
            "SELECT iif(type = 'table' AND rootpage = 0, 'virtual table', type), name, sql FROM sqlite_master "
                + "WHERE type != 'index' AND name NOT GLOB 'sqlite_*' AND name NOT GLOB 'relata:*' ORDER BY rowid"
        ).map { (type: $0[0].asText ?? "", name: $0[1].asText ?? "", sql: $0[2].asText ?? "") }
        let hidden = bookkeeping.union(
            objects.filter { $0.type == "virtual table" }.flatMap { table in
                shadows.map { table.name.sqlFolded + "_" + $0 }
            })
        let tables = objects.filter { $0.type == "table" && !hidden.contains($0.name.sqlFolded) }
        guard tables.count <= maximumCount else {
            throw SourceError("'\(database.file.path)' has \(tables.count) tables, and the limit is \(maximumCount)")
        }
        return (
            try tables.map { try SourceTable(named: $0.name, sql: $0.sql, in: database) },
            objects.filter { $0.type != "table" }.map { ($0.type, $0.name) }
        )
    }

    private init(named name: String, sql: String, in database: SourceDatabase) throws {
        self.name = name
        self.sql = sql
        columns = try database.rows("PRAGMA main.table_xinfo(\(name.sqlQuoted))").map { row in
            Column(
                name: row[1].asText ?? "", type: row[2].asText?.sqlFolded ?? "", isNotNull: row[3] == .integer(1),
                defaultValue: row[4].asText, keyPlace: row[5].asInteger ?? 0, isGenerated: row[6] != .integer(0))
        }
        let parts = try database.rows("PRAGMA main.foreign_key_list(\(name.sqlQuoted))")
        foreignKeys = Dictionary(grouping: parts) { $0[0].asInteger ?? 0 }.sorted { $0.key > $1.key }.map { _, rows in
            ForeignKey(
                columns: rows.map { $0[3].asText ?? "" }, table: rows[0][2].asText ?? "",
                targetColumn: rows[0][4].asText,
                onDelete: rows[0][6].asText ?? "")
        }
    }
}

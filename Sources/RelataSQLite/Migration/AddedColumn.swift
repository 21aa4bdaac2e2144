import CRelataSQLite

/// A column that a table can be given where it stands. SQLite then touches no row: old ones read as its default.
struct AddedColumn {
    private let column: TableDefinition.Column
    private let value: _Datum

    /// Nil unless the column can be added with `value` in every row.
    init?(_ column: TableDefinition.Column, holding value: _Datum) {
        guard value == .null ? column.takesNullInEveryRow : !column.hasClauses
        else { return nil }
        (self.column, self.value) = (column, value)
    }

    /// A value as `DEFAULT` takes it, and as SQLite gives that back. Nil for NULL.
    static func literal(_ value: _Datum) -> String? {
        func hex(_ bytes: some Sequence<UInt8>) -> String {
            "x'" + bytes.map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined() + "'"
        }
        return switch value {
        case .integer(let number): String(number)
        // A bare 1.0 would read as the integer 1 in a column with no type.
        case .real(let number): "CAST('\(number)' AS REAL)"
        case .text(let text): text.utf8.contains(0) ? "CAST(\(hex(text.utf8)) AS TEXT)" : textLiteral(text)
        case .blob(let data): hex(data)
        default: nil
        }
    }

    func add(to table: String, on connection: Connection) throws {
        let clause = Self.literal(value).map { " DEFAULT (\($0))" } ?? ""
        try connection.run("ALTER TABLE \(quoted(table)) ADD COLUMN \(column.name)\(column.declaration)\(clause)")
    }

    /// SQLite may read the digits of a real as those of its neighbour, or lose the sign of a zero. So this tries it.
    func hasExactDefault(on connection: Connection) throws -> Bool {
        guard case .real = value else { return true }
        let probe = "relata:probe"
        try connection.run("CREATE TEMP TABLE \(quoted(probe)) AS SELECT 1 AS \(quoted(probe))")
        try add(to: probe, on: connection)
        let matches = try connection.rows("SELECT \(column.name) FROM \(quoted(probe))") {
            value.isStored(as: sqlite3_column_value($0.handle, 0))
        }
        try connection.run("DROP TABLE temp.\(quoted(probe))")
        return matches == [true]
    }
}

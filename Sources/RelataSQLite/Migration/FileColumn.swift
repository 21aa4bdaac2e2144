/// A column as the file has it. A table that has been added to has its columns in another order than its layout.
struct FileColumn {
    /// Quoted.
    var name: String
    var defaultSQL: String?
    var isGenerated: Bool

    static func all(in table: String, on connection: Connection) throws -> [FileColumn] {
        try connection.rows("SELECT name, dflt_value, hidden FROM pragma_table_xinfo(?1, 'main')", [.text(table)]) {
            try FileColumn(
                name: quoted($0.value(at: 0, subject: "a column's name")),
                defaultSQL: $0.value(at: 1, subject: "a column's default"), isGenerated: $0.integer(at: 2) != 0)
        }
    }
}

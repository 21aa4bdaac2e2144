/// A column that the user's SQL added to one of the store's tables.
struct OwnColumn {
    /// Quoted.
    var name: String
    /// As `ADD COLUMN` takes it.
    var definition: String
    var isGenerated: Bool

    /// Those of the `columns` of `table` that are not among `ours`, which are quoted.
    static func all(among columns: [FileColumn], of table: String, besides ours: [String], on connection: Connection)
        throws -> [OwnColumn]
    {
        let known = Set(ours)
        guard !columns.allSatisfy({ known.contains($0.name) }) else { return [] }
        let sql: [String] = try connection.rows(
            "SELECT sql FROM sqlite_master WHERE type = 'table' AND name = ?1", [.text(table)]
        ) { try $0.value(at: 0, subject: "a table's SQL") }
        return zip(columns, definitions(in: sql.first ?? "")).filter { !known.contains($0.0.name) }.map {
            OwnColumn(name: $0.name, definition: $1, isGenerated: $0.isGenerated)
        }
    }

    /// What lies between the commas of a CREATE TABLE: its columns in order, and then its constraints.
    private static func definitions(in sql: String) -> [String] {
        let quotes = [("\"", "\""), ("'", "'"), ("`", "`"), ("[", "]"), ("--", "\n"), ("/*", "*/")].map {
            (open: Array($0.utf8), close: Array($1.utf8))
        }
        let bytes = Array(sql.utf8)
        var definitions: [String] = []
        var (position, start, depth) = (0, 0, 0)
        while position < bytes.count {
            if let quote = quotes.first(where: { bytes[position...].starts(with: $0.open) }) {
                position =
                    bytes[(position + quote.open.count)...].firstRange(of: quote.close)?.upperBound ?? bytes.count
                continue
            }
            let character = Unicode.Scalar(bytes[position])
            if depth == 1, character == "," || character == ")" {
                definitions.append(String(decoding: bytes[start..<position], as: UTF8.self))
                start = position + 1
            } else if depth == 0 {
                start = position + 1
            }
            depth += character == "(" ? 1 : character == ")" ? -1 : 0
            position += 1
        }
        return definitions
    }
}

/// What a database file says about itself: that it is ours, and the layout that it was written with.
enum FileRecord {
    /// "Rela", in the file's header.
    private static let applicationID: Int64 = 0x5265_6C61
    static let table: String = "relata_layout"

    /// The layout's JSON, or nil if the database is empty.
    static func read(on connection: Connection) throws -> String? {
        let owner = try connection.integers("PRAGMA application_id")
        let names = try connection.rows("SELECT name FROM sqlite_master") { try $0.datum(at: 0) }
        if owner == [0], names.isEmpty { return nil }
        // `.dump` in the SQLite shell leaves the header out, so the table is enough to go by.
        guard names.contains(.text(table)) else {
            throw StoreError(.foreignFile, "'\(connection.path)' is a SQLite database that Relata did not create")
        }
        let texts: [String] = try connection.rows("SELECT json FROM \(table)") {
            try $0.value(at: 0, subject: "the table \(table)")
        }
        guard texts.count == 1 else {
            throw StoreError(.corruptFile, "the table \(table) in '\(connection.path)' should have one row")
        }
        return texts[0]
    }

    static func write(_ layout: Layout, on connection: Connection) throws {
        // Creating the table anew tells other processes, even if no other table has changed.
        try connection.run("DROP TABLE IF EXISTS \(table)")
        try connection.run("CREATE TABLE \(table) (json TEXT NOT NULL)")
        try connection.run("INSERT INTO \(table) VALUES (?1)", [.text(layout.json)])
        try connection.run("PRAGMA application_id = \(applicationID)")
        try connection.run("PRAGMA user_version = \(layout.version)")
    }

    static func dropEverything(on connection: Connection) throws {
        let objects: [(type: String, name: String)] = try connection.rows(
            "SELECT type, name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'"
        ) { (try $0.value(at: 0, subject: "a type"), try $0.value(at: 1, subject: "a name")) }
        // A virtual table takes its shadow tables with it.
        for object in objects { try connection.run("DROP \(object.type) IF EXISTS \(quoted(object.name))") }
    }
}

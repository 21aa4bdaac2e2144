/// A table, index, trigger or view that the user's SQL created.
struct OwnObject: Equatable, CustomStringConvertible {
    /// How the name of a table or column begins once a migration has doomed it, so that what uses it can be found.
    static let droppedPrefix: String = "relata:dropped "

    var type: String
    var name: String
    /// The table or view that an index or trigger is on.
    var table: String
    var sql: String
    var isVirtualTable: Bool

    var description: String { "your \(type) '\(name)'" }

    /// In the order of their creation.
    static func all(besides tables: [TableDefinition], on connection: Connection) throws -> [OwnObject] {
        let ours = Set(tables.map(\.name) + [FileRecord.table])
        return try connection.rows(
            "SELECT type, name, tbl_name, sql, type = 'table' AND rootpage = 0 FROM sqlite_master "
                + "WHERE sql IS NOT NULL AND name NOT GLOB 'sqlite_*' AND name NOT GLOB ?1 ORDER BY rowid",
            [.text(TableDefinition.indexPrefix + "*")]
        ) { row in
            func text(_ column: Int32) throws -> String { try row.value(at: column, subject: "sqlite_master") }
            return try OwnObject(
                type: text(0), name: text(1), table: text(2), sql: text(3), isVirtualTable: row.integer(at: 4) == 1)
        }
        .filter { $0.type != "table" || !ours.contains($0.name) }
    }

    func isAttached(to table: String) -> Bool {
        (type == "index" || type == "trigger") && self.table.isSameName(as: table)
    }

    func drop(on connection: Connection) throws {
        try connection.run("DROP \(type) \(quoted(name))")
    }

    func mentions(_ word: String) -> Bool {
        sql.count(ofWord: word) > 0
    }

    /// Drops one view or trigger after another until `rename` succeeds. Returns those that are gone.
    static func dropWhatObstructs(
        on connection: Connection, besides tables: [TableDefinition], _ rename: () throws -> Void
    ) throws -> [OwnObject] {
        let objects = try all(besides: tables, on: connection)
        var left = objects
        while true {
            do {
                try rename()
                return objects.filter { !left.contains($0) }
            } catch let error as StoreError {
                guard let broken = culprit(of: error, among: left) else { throw error }
                try broken.drop(on: connection)
                // A view takes its triggers with it.
                left = try all(besides: tables, on: connection)
            }
        }
    }

    /// SQLite names the view or trigger that keeps it from renaming only in its message.
    static func culprit(of error: StoreError, among objects: [OwnObject]) -> OwnObject? {
        objects.first { object in
            let start = "error in \(object.type) \(object.name)"
            return ["view", "trigger"].contains(object.type)
                && [":", " after rename:"].contains { error.description.hasPrefix(start + $0) }
        }
    }

    /// Why `sql` cannot work, if it names something that has been dropped.
    static func useOfDropped(in sql: String) -> String? {
        let (bytes, marker) = (Array(sql.utf8), Array(("\"" + droppedPrefix).utf8))
        guard let found = bytes.firstRange(of: marker) else { return nil }
        let name = String(decoding: bytes[found.upperBound...].prefix { $0 != UInt8(ascii: "\"") }, as: UTF8.self)
        return "it uses '\(name)', which is removed"
    }

    /// - Parameters:
    ///   - subject: The user's object or column, as in "your view 'recent'".
    ///   - reason: What is wrong with it.
    ///   - isAfterSteps: Whether the schema's steps have had their chance to mend it.
    static func refusal(of subject: some CustomStringConvertible, _ reason: String, isAfterSteps: Bool = false)
        -> StoreError
    {
        let remedy =
            isAfterSteps
            ? "drop it in one of the schema's steps, and create it again there if you need it"
            : "drop or rename it in a 'before' step, and set it up again in an 'after' step"
        return StoreError(.migrationFailed, "\(subject) would not come through: \(reason); \(remedy)")
    }
}

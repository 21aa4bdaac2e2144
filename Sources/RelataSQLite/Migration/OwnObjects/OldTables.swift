/// The old tables on their way out, with what the user has built on them.
///
/// If there is any such thing, the tables and their columns first take their new names, since SQLite then rewrites
/// every view, trigger, index and foreign key that uses them. What is dropped gets a name that gives its users away.
struct OldTables {
    private struct Table {
        let fate: TableFate
        /// What it is called now, and its columns, by their old names.
        var name: String
        var columns: [(old: String, now: String)]
        var fileColumns: [FileColumn] = []
        var ownColumns: [OwnColumn] = []
    }

    private let change: LayoutChange
    private let connection: Connection
    private var tables: [Table]
    private let places: [String: Int]
    private let placesBySuccessor: [String: Int]
    /// Views and triggers that are broken, which SQLite lets stand in the way of any rename.
    private var setAside: [OwnObject] = []

    init(_ change: LayoutChange, on connection: Connection) throws {
        try self.init(checking: change, on: connection)
        let objects = try ownObjects()
        guard !objects.isEmpty || tables.contains(where: { !$0.ownColumns.isEmpty }) else { return }
        try rename(amid: objects)
        try readOwnColumns()
    }

    /// Throws if something of the user's cannot come through `change`, and changes nothing.
    static func requireRoom(for change: LayoutChange, on connection: Connection) throws {
        _ = try OldTables(checking: change, on: connection)
    }

    private init(checking change: LayoutChange, on connection: Connection) throws {
        self.change = change
        self.connection = connection
        tables = change.fates.map {
            Table(fate: $0, name: $0.old.name, columns: $0.old.columns.map { ($0.name, $0.name) })
        }
        places = Dictionary(zip(tables.map(\.name), tables.indices)) { first, _ in first }
        placesBySuccessor = Dictionary(
            tables.enumerated().compactMap { place, table in table.fate.successor.map { ($0.name, place) } }
        ) { first, _ in first }
        try readOwnColumns()
        let objects = try ownObjects()
        let builtOn = tables.filter { !objects.isEmpty || !$0.ownColumns.isEmpty }
        guard !builtOn.isEmpty else { return }
        let staying = Set(TableTransfers(change, rows: quoted).additions(given: columns).keys)
        for table in builtOn { try requireRoom(for: table, objects, isStaying: staying.contains(table.name)) }
    }

    /// The columns that the file has for a table of the old layout.
    func columns(of table: String) -> [FileColumn] {
        places[table].map { tables[$0].fileColumns } ?? []
    }

    func name(of table: String) -> String {
        places[table].map { tables[$0].name } ?? table
    }

    /// What goes after FROM to read `table` by its old names.
    func rows(of table: String) -> String {
        guard let table = places[table].map({ tables[$0] }) else { return quoted(table) }
        guard table.columns.contains(where: { $0.old != $0.now }) else { return quoted(table.name) }
        let columns = table.columns.map { "\($0.now) AS \($0.old)" } + table.ownColumns.map(\.name)
        return "(SELECT \(columns.joined(separator: ", ")) FROM \(quoted(table.name)))"
    }

    /// The user's columns whose values must be copied to the new `table`.
    func copiedOwnColumns(of table: String) -> [String] {
        ownColumns(of: table).filter { !$0.isGenerated }.map(\.name)
    }

    private func ownColumns(of table: String) -> [OwnColumn] {
        placesBySuccessor[table].map { tables[$0].ownColumns } ?? []
    }

    /// Gives `replacement`, which is to become `table`, the user's columns.
    func addOwnColumns(of table: String, to replacement: String) throws {
        for column in ownColumns(of: table) {
            try create(
                "your column \(column.name) of '\(table)'",
                "ALTER TABLE \(quoted(replacement)) ADD COLUMN \(column.definition)")
        }
    }

    /// Drops all tables but the `kept`, has `replace` put the new ones in place, and moves the user's objects to those.
    func drop(keeping kept: Set<String>, from sequences: Sequences, then replace: () throws -> Void) throws {
        let objects = try ownObjects()
        let leaving = tables.filter { !kept.contains($0.fate.old.name) }
        for table in leaving { try sequences.forget(table.name) }
        for table in leaving { try connection.run("DROP TABLE \(quoted(table.name))") }
        try replace()
        let moving = objects.filter { object in
            leaving.contains { $0.fate.successor != nil && object.isAttached(to: $0.name) }
        }
        let returning = setAside.filter { object in
            !leaving.contains { $0.fate.successor == nil && object.isAttached(to: $0.fate.old.name) }
        }
        for object in moving + returning {
            try create(object.description, object.sql, canBeMended: object.type != "index")
        }
    }

    /// - Parameter canBeMended: Whether it can exist although it does not work, for a step to replace.
    private func create(_ subject: String, _ sql: String, canBeMended: Bool = false) throws {
        if !canBeMended, let reason = OwnObject.useOfDropped(in: sql) { throw OwnObject.refusal(of: subject, reason) }
        do {
            try connection.run(sql)
        } catch let error as StoreError where error.blamesTheData {
            throw OwnObject.refusal(of: subject, error.description)
        }
    }

    private func ownObjects() throws -> [OwnObject] {
        try OwnObject.all(besides: tables.map(\.fate.old), on: connection)
    }

    private mutating func readOwnColumns() throws {
        for place in tables.indices {
            let table = tables[place]
            let columns = try FileColumn.all(in: table.name, on: connection)
            tables[place].fileColumns = columns
            tables[place].ownColumns = try OwnColumn.all(
                among: columns, of: table.name, besides: table.columns.map(\.now), on: connection)
        }
    }

    // MARK: What cannot come through

    private func requireRoom(for table: Table, _ objects: [OwnObject], isStaying: Bool) throws {
        func subject(_ column: OwnColumn) -> String { "your column \(column.name) of '\(table.name)'" }
        switch table.fate.outcome {
        case .dropped:
            return
        case .dissolved:
            let attached = objects.filter { $0.isAttached(to: table.name) }.map(\.description)
            guard let subject = (table.ownColumns.map(subject) + attached).first else { return }
            throw OwnObject.refusal(of: subject, "the links in '\(table.name)' move to a column of another table")
        case .continues(let successor):
            for column in table.ownColumns
            where successor.columns.contains(where: { $0.name.isSameName(as: column.name) }) {
                throw OwnObject.refusal(of: subject(column), "the schema now has a property of that name")
            }
            if !isStaying { try requireNoUseByPosition(of: table, becoming: successor) }
        }
    }

    /// A new table's columns are sorted by name, so one can move, and `SELECT *` would then fill the wrong one unnoticed.
    private func requireNoUseByPosition(of table: Table, becoming successor: TableDefinition) throws {
        let own = table.ownColumns.map(\.name)
        let before = table.fileColumns.map { own.contains($0.name) ? $0.name : finalName(of: $0.name, in: table) }
        let after = successor.columns.map(\.name) + own
        guard before.count == after.count, before != after, change.old.scaffold == nil, change.new.scaffold == nil
        else { return }
        let faults = try OwnObjectFaults(among: change.old.tables, on: connection)
        let widened = try connection.tentatively {
            try connection.run("ALTER TABLE \(quoted(table.name)) ADD COLUMN \(quoted("relata:probe"))")
            return try OwnObjectFaults(among: change.old.tables, on: connection)
        }
        guard let (object, _) = widened.first(notIn: faults) else { return }
        throw OwnObject.refusal(of: object, "it takes the columns of '\(table.name)' by position, and those change")
    }

    // MARK: Renaming

    /// What is dropped and declared again keeps its name, so that its users go on with the new one.
    private func finalName(of column: String, in table: Table) -> String {
        if let name = table.fate.columns[column] { return name }
        guard let successor = table.fate.successor else { return column }
        let isRedeclared =
            successor.columns.contains { $0.name == column } && !table.fate.columns.values.contains(column)
        return isRedeclared ? column : "\"" + OwnObject.droppedPrefix + String(column.unicodeScalars.dropFirst())
    }

    private func finalName(of table: Table, among newNames: Set<String>) -> String {
        let name = table.fate.old.name
        if let successor = table.fate.successor { return successor.name }
        let isRedeclared = newNames.contains(name) && !tables.contains { $0.fate.successor?.name == name }
        return isRedeclared ? name : OwnObject.droppedPrefix + name
    }

    private mutating func rename(amid objects: [OwnObject]) throws {
        var statements: [String] = []
        for (place, table) in tables.enumerated() {
            let columns = table.columns.map { (old: $0.old, now: finalName(of: $0.old, in: table)) }
            statements += Self.steps(renaming: columns).map {
                "ALTER TABLE \(quoted(table.name)) RENAME COLUMN \($0) TO \($1)"
            }
            tables[place].columns = columns
        }
        let newNames = Set(change.new.tables.map(\.name))
        let names = tables.map { finalName(of: $0, among: newNames) }
        statements += Self.steps(renaming: zip(tables, names).map { (quoted($0.name), quoted($1)) }).map {
            "ALTER TABLE \($0) RENAME TO \($1)"
        }
        for place in tables.indices { tables[place].name = names[place] }
        guard !statements.isEmpty else { return }

        try connection.run("PRAGMA legacy_alter_table = OFF")
        setAside = try OwnObject.dropWhatObstructs(on: connection, besides: tables.map(\.fate.old)) { [connection] in
            try connection.tentatively {
                try connection.run("ALTER TABLE \(FileRecord.table) RENAME COLUMN json TO probe")
            }
        }
        for sql in statements {
            do {
                guard change.new.scaffold != nil else {
                    try connection.run(sql)
                    continue
                }
                // A view on a view stops a rename. It comes back as it was written, for a step to drop.
                let dropped = try OwnObject.dropWhatObstructs(on: connection, besides: tables.map(\.fate.old)) {
                    [connection] in
                    try connection.run(sql)
                }
                setAside += objects.filter { object in dropped.contains { $0.description == object.description } }
            } catch let error as StoreError {
                throw OwnObject.culprit(of: error, among: objects).map { OwnObject.refusal(of: $0, error.description) }
                    ?? error
            }
        }
        try connection.run("PRAGMA legacy_alter_table = ON")
    }

    /// Goes through spare names, so that two can be swapped.
    private static func steps(renaming names: [(old: String, now: String)]) -> [(String, String)] {
        let changed = names.filter { $0.old != $0.now }
        let spares = changed.indices.map { quoted("relata:renaming \($0)") }
        return Array(zip(changed.map(\.old), spares)) + zip(spares, changed.map(\.now))
    }
}

/// Keeps a name in the user's SQL from coming to mean something else, which SQLite would not complain of.
struct OwnObjectNames {
    /// How often each view, trigger and index named a column, before it had its new name.
    private struct Uses {
        var table: String
        var column: String
        var counts: [String: Int]
    }

    private static let probe: String = "relata:probe"

    private let change: LayoutChange
    private let connection: Connection
    private let objects: [OwnObject]
    private var uses: [Uses] = []

    /// Refuses what can be seen to go wrong before any table has changed.
    init(_ change: LayoutChange, on connection: Connection) throws {
        self.change = change
        self.connection = connection
        objects = try OwnObject.all(besides: change.old.tables, on: connection)
        guard !objects.isEmpty else { return }
        let newNames = change.new.tables.map(\.name)
        for fate in change.fates {
            let users = users(of: fate.old.name)
            guard !users.isEmpty else { continue }
            if fate.successor?.name != fate.old.name, newNames.contains(where: fate.old.name.isSameName) {
                try refuse(users.first(where: \.isVirtualTable), "'\(fate.old.name)' becomes another table")
            }
            guard let successor = fate.successor else { continue }
            try checkColumns(of: fate, becoming: successor, for: users)
            try checkViewsOfAllColumns(of: fate, becoming: successor, among: users)
            try noteUses(of: fate, becoming: successor, by: users)
        }
    }

    /// Refuses, once the tables have changed, whatever names a new or renamed column more or less often than it did.
    func requireSameMeanings() throws {
        for before in uses {
            for object in try probing(before.column, of: before.table, among: change.new.tables) {
                guard let count = before.counts[object.description], count != object.sql.count(ofWord: Self.probe)
                else {
                    continue
                }
                try refuse(
                    object, "\(before.column) would mean something else in it, now that '\(before.table)' has it")
            }
        }
    }

    /// What names `table`, or a view that reads it.
    private func users(of table: String) -> [OwnObject] {
        var (sources, found): ([String], [OwnObject]) = ([table], [])
        while let source = sources.popLast() {
            for object in objects where object.mayRead(source) && !found.contains(object) {
                found.append(object)
                if object.type == "view" { sources.append(object.name) }
            }
        }
        return found
    }

    private func checkColumns(of fate: TableFate, becoming successor: TableDefinition, for users: [OwnObject]) throws {
        let table = fate.old.name
        for column in fate.old.columns {
            let now = successor.columns.first { $0.name == fate.columns[column.name] }
            if let now, now.holdsText, !column.holdsText {
                let comparing = try probing(column.name, of: table, among: change.old.tables).first {
                    $0.sql.count(ofWord: Self.probe) > 0 && ($0.type != "index" || $0.mentions("where"))
                }
                try refuse(comparing, "\(column.name) of '\(table)' becomes text, which compares differently")
            }
            guard now?.name != column.name, successor.columns.contains(where: { $0.name == column.name }) else {
                continue
            }
            // The name passes to other values. An index of their text is wrong even if they only start afresh.
            let reason = "\(column.name) of '\(table)' comes to hold other values, and no rename reaches its use here"
            try refuse(users.first { $0.isVirtualTable && $0.mentions(column.bareName) }, reason)
            guard now != nil || fate.columns.values.contains(column.name) else { continue }
            let stale = try probing(column.name, of: table, among: change.old.tables).first { object in
                object.mentions(column.bareName) && users.contains { $0.description == object.description }
            }
            try refuse(stale, reason)
        }

        let kept = Set(fate.columns.filter { $0.key == $0.value }.keys)
        let changed = (fate.old.columns + successor.columns).filter { !kept.contains($0.name) }
        guard !changed.isEmpty else { return }
        for object in users {
            let takesAll = object.isVirtualTable && object.mentions("fts4") && object.listsNoColumns
            if try takesAll || (object.mentions("natural") && joins(object, on: changed, of: table)) {
                try refuse(object, "it goes by whichever columns '\(table)' has, and those change")
            }
        }
    }

    /// A view with a `*` hands a new column on to what reads it, where no rename would show a name being taken over.
    private func checkViewsOfAllColumns(
        of fate: TableFate, becoming successor: TableDefinition, among users: [OwnObject]
    ) throws {
        let added = successor.columns.filter { column in !fate.old.columns.contains { $0.name == column.name } }
        for view in users where view.type == "view" && view.selectsAllColumns {
            for column in added {
                let reader = users.first { $0 != view && $0.mayRead(view.name) && $0.mentions(column.bareName) }
                try refuse(reader, "\(column.name) could mean something else in it, now that '\(view.name)' has it")
            }
        }
    }

    /// Whether anything else that `object` names has, or will have, one of the columns.
    private func joins(_ object: OwnObject, on columns: [TableDefinition.Column], of table: String) throws -> Bool {
        let ours = (change.old.tables + change.new.tables).filter { $0.name != table && object.mentions($0.name) }
        var names = ours.flatMap { $0.columns.map(\.bareName) }
        for other in objects where other.type != "trigger" && other != object && object.mentions(other.name) {
            let listed: [String]? = try? connection.rows("SELECT name FROM pragma_table_info(?1)", [.text(other.name)])
            {
                try $0.value(at: 0, subject: "a column's name")
            }
            names += listed ?? []
        }
        return columns.contains { names.contains(where: $0.bareName.isSameName) }
    }

    private mutating func noteUses(of fate: TableFate, becoming successor: TableDefinition, by users: [OwnObject])
        throws
    {
        for column in successor.columns {
            let origin = fate.columns.first { $0.value == column.name }?.key
            let isRedeclared = origin == nil && fate.old.columns.contains { $0.name == column.name }
            if let origin, origin != column.name {
                let found = try probing(origin, of: fate.old.name, among: change.old.tables)
                note(column, of: successor, found.map { ($0, $0.sql.count(ofWord: Self.probe)) })
            } else if origin == nil, !isRedeclared || fate.columns[column.name] != nil,
                users.contains(where: { $0.mentions(column.bareName) })
            {
                // Only what works can come to mean something else.
                let found = try probing(nil, of: fate.old.name, among: change.old.tables)
                note(column, of: successor, found.map { ($0, 0) })
            }
        }
    }

    private mutating func note(
        _ column: TableDefinition.Column, of table: TableDefinition, _ counts: [(OwnObject, Int)]
    ) {
        let counts = Dictionary(counts.map { ($0.description, $1) }) { first, _ in first }
        uses.append(Uses(table: table.name, column: column.name, counts: counts))
    }

    /// The objects that work, as they would be if SQLite renamed `column` to ``probe`` wherever they mean it.
    private func probing(_ column: String?, of table: String, among tables: [TableDefinition]) throws -> [OwnObject] {
        let target = column.map { "\(quoted(table)) RENAME COLUMN \($0)" } ?? "\(FileRecord.table) RENAME COLUMN json"
        // In the legacy mode, SQLite does not say which view stands in the way.
        try connection.run("PRAGMA legacy_alter_table = OFF")
        defer { try? connection.run("PRAGMA legacy_alter_table = ON") }
        return try connection.tentatively {
            _ = try OwnObject.dropWhatObstructs(on: connection, besides: tables) {
                try connection.run("ALTER TABLE \(target) TO \(quoted(Self.probe))")
            }
            return try OwnObject.all(besides: tables, on: connection)
        }
    }

    private func refuse(_ object: OwnObject?, _ reason: String) throws {
        if let object { throw OwnObject.refusal(of: object, reason) }
    }
}

extension OwnObject {
    /// A virtual table reads another only as its `content`.
    fileprivate func mayRead(_ source: String) -> Bool {
        mentions(source) && name != source && (type != "table" || (isVirtualTable && mentions("content")))
    }

    /// The star of `count(*)` does not count.
    fileprivate var selectsAllColumns: Bool {
        let bytes = sql.utf8.filter { $0 > 0x20 }
        return zip(bytes, bytes.dropFirst()).contains { $1 == UInt8(ascii: "*") && $0 != UInt8(ascii: "(") }
    }

    /// Whether every argument of a virtual table is an option.
    fileprivate var listsNoColumns: Bool {
        sql.split(separator: ",").allSatisfy { $0.contains("=") }
    }
}

extension TableDefinition.Column {
    fileprivate var holdsText: Bool { declaration.hasPrefix(" TEXT") }
}

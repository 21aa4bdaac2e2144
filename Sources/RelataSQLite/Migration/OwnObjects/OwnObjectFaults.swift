/// Those of the user's views, triggers and tables that do not work. SQLite finds that out only when one is used.
struct OwnObjectFaults {
    private let tables: [TableDefinition]
    private let connection: Connection
    private var faults: [(object: OwnObject, reason: String)] = []

    /// - Parameter tables: The store's tables as they are now.
    init(among tables: [TableDefinition], on connection: Connection) throws {
        self.tables = tables
        self.connection = connection
        let objects = try OwnObject.all(besides: tables, on: connection)
        guard !objects.isEmpty else { return }
        let views = objects.filter { $0.type == "view" }
        faults = try connection.tentatively {
            // One at a time, so that a fault is laid to the right one. Those on views stay, as others may need them.
            let triggers = objects.filter { trigger in
                trigger.type == "trigger" && !views.contains { trigger.isAttached(to: $0.name) }
            }
            for trigger in triggers { try trigger.drop(on: connection) }
            return try objects.compactMap { object in
                let isDropped = triggers.contains(object)
                if isDropped { try connection.run(object.sql) }
                let reason = try fault(in: object)
                if isDropped { try object.drop(on: connection) }
                return reason.map { (object, $0) }
            }
        }
    }

    /// The first fault in something that had none in `earlier`.
    func first(notIn earlier: OwnObjectFaults) -> (object: OwnObject, reason: String)? {
        faults.first { fault in
            // What only lacked a function of the user's would have worked, had it not lost a column now.
            !earlier.faults.contains {
                $0.object.type == fault.object.type && $0.object.name == fault.object.name
                    && OwnObject.useOfDropped(in: $0.object.sql) == OwnObject.useOfDropped(in: fault.object.sql)
            }
        }
    }

    private func fault(in object: OwnObject) throws -> String? {
        if let reason = OwnObject.useOfDropped(in: object.sql) { return reason }
        do {
            if object.type == "trigger" { return try fault(inTrigger: object) }
            if object.type == "view" { _ = try connection.prepare("SELECT * FROM \(quoted(object.name))") }
            // A full-text index may read its text from one of our tables, by names that no rename reaches.
            if object.isVirtualTable { try connection.run("SELECT * FROM \(quoted(object.name)) LIMIT 1") }
            return nil
        } catch let error as StoreError where error.blamesTheData {
            return error.description
        }
    }

    private func fault(inTrigger trigger: OwnObject) throws -> String? {
        let table = quoted(trigger.table)
        let columns = try connection.rows("SELECT name FROM pragma_table_info(?1)", [.text(trigger.table)]) {
            quoted(try $0.value(at: 0, subject: "a column's name"))
        }
        let assignments = columns.map { "\($0) = NULL" }.joined(separator: ", ")
        var inserted: Set<String> = []
        for sql in [
            "INSERT INTO \(table) DEFAULT VALUES", "UPDATE \(table) SET \(assignments)", "DELETE FROM \(table)",
        ] {
            do {
                inserted.formUnion(try connection.prepare(sql).footprint.insertsByTriggers)
            } catch let error as StoreError where error.description.hasSuffix("because it is a view") {
                continue
            }
        }
        for table in tables where inserted.contains(table.name.lowercased()) {
            for column in table.columns where column.isRequired && !trigger.mentions(column.bareName) {
                return "it inserts into '\(table.name)' with no value for the required \(column.name)"
            }
        }
        return nil
    }
}

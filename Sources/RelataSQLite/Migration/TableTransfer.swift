/// How one table of the new layout gets its rows from the tables of the old.
struct TableTransfer {
    /// An attribute whose values pass through Swift.
    struct Conversion {
        var className: String
        var before: StoredAttribute?
        var after: StoredAttribute
    }

    /// The SQL function that applies a conversion, given a value and the conversion's place in the list.
    static let convertFunction: String = "relata_convert"

    var definition: TableDefinition
    /// The old table with the same rows, if there is one.
    var predecessor: TableDefinition?
    /// Each quoted column, and the expression that fills it.
    private var columns: [(name: String, source: String)] = []
    /// The old rows, under the alias `old`. Nil if the table starts empty.
    private var source: String?

    /// Whether the old table can stay as it is.
    var isUnchanged: Bool {
        predecessor?.hasSameColumns(as: definition) == true && columns.allSatisfy { $0.source == "old.\($0.name)" }
    }

    /// - Parameter ownColumns: The user's, which both tables have.
    func copySQL(into table: String, with ownColumns: [String]) -> String? {
        let columns = columns + ownColumns.map { ($0, "old.\($0)") }
        return source.map {
            "INSERT INTO \(quoted(table)) (\(columns.map(\.name).joined(separator: ", "))) "
                + "SELECT \(columns.map(\.source).joined(separator: ", ")) FROM \($0)"
        }
    }

    init(_ stored: StoredClass, in change: LayoutChange, from tables: OldTables, conversions: inout [Conversion]) {
        definition = TableDefinition(stored, in: change.new)
        guard let before = change.earlier(stored) else { return }
        predecessor = TableDefinition(before, in: change.old)
        source = "\(tables.rows(of: before.table)) old"
        let rowID = quoted(StoredClass.rowID)
        columns = [(rowID, "old.\(rowID)")]

        for attribute in stored.attributes {
            let earlier = before.attributes.first { $0.id == attribute.id }
            var value = earlier.map { "old.\(quoted($0.storedName))" } ?? "NULL"
            if earlier.map({ change.converts($0, to: attribute) }) ?? (attribute.defaultValue != nil) {
                value = "\(Self.convertFunction)(\(value), \(conversions.count))"
                conversions.append(Conversion(className: stored.name, before: earlier, after: attribute))
            }
            columns.append((quoted(attribute.storedName), value))
        }
        for key in change.new.keys(of: stored) { addColumns(of: key, from: change.earlier(key), in: tables) }
    }

    init(linksOf relation: StoredRelation, in change: LayoutChange, from tables: OldTables) {
        definition = TableDefinition(linksOf: relation)
        guard let before = change.earlier(relation) else { return }
        if before.isForward, !before.relation.isKey { predecessor = TableDefinition(linksOf: before.relation) }
        source =
            "\(tables.rows(of: before.relation.tableName)) old WHERE old.\(before.relation.targetColumn) IS NOT NULL"
        columns = [
            (relation.ownerColumn, "old.\(before.sourceColumn)"),
            (relation.targetColumn, "old.\(before.destinationColumn)"),
        ]
        for (now, then) in [(relation.forward, before), (relation.backward, before.reversed)] {
            if let position = now.position { columns.append((position, "old.\(Self.order(of: then))")) }
        }
    }

    private mutating func addColumns(of key: StoredRelation, from before: Traversal?, in tables: OldTables) {
        guard let before else { return columns.append((key.targetColumn, "NULL")) }
        func linked(_ column: String) -> String {
            if before.isForward && before.relation.isKey { return "old.\(column)" }
            return "(SELECT link.\(column) FROM \(tables.rows(of: before.relation.tableName)) link "
                + "WHERE link.\(before.sourceColumn) = old.\(quoted(StoredClass.rowID)))"
        }
        columns.append((key.targetColumn, linked(before.destinationColumn)))
        if let position = key.ownerPosition { columns.append((position, linked(Self.order(of: before.reversed)))) }
    }

    /// The column that ordered the destinations. A relation that was not ordered came oldest first.
    private static func order(of traversal: Traversal) -> String {
        traversal.position ?? traversal.destinationColumn
    }
}

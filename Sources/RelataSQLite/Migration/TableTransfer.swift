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
    /// Whether some of those are left out.
    private var isFiltered: Bool = false

    /// Whether the old table can stay as it is.
    var isUnchanged: Bool {
        !isFiltered && predecessor?.hasSameColumns(as: definition) == true
            && columns.allSatisfy { $0.source == "old.\($0.name)" }
    }

    /// - Parameter ownColumns: The user's, which both tables have.
    func copySQL(into table: String, with ownColumns: [String]) -> String? {
        let columns = columns + ownColumns.map { ($0, "old.\($0)") }
        return source.map {
            "INSERT INTO \(quoted(table)) (\(columns.map(\.name).joined(separator: ", "))) "
                + "SELECT \(columns.map(\.source).joined(separator: ", ")) FROM \($0)"
        }
    }

    init(_ root: StoredClass, in change: LayoutChange, from tables: OldTables, conversions: inout [Conversion]) {
        definition = TableDefinition(root, in: change.new)
        guard let before = change.earlierRoot(of: root) else { return }
        predecessor = TableDefinition(before, in: change.old)
        let kept = before.concreteClasses.filter { change.later($0) != nil }
        isFiltered = kept.count < before.concreteClasses.count
        source =
            "\(tables.rows(of: before.table)) old" + (isFiltered ? " WHERE " + before.test("old.", isAmong: kept) : "")
        let (rowID, classColumn) = (quoted(StoredClass.rowID), quoted(StoredClass.classColumn))
        columns = [(rowID, "old.\(rowID)")]
        if root.isInHierarchy {
            let only = kept.first.flatMap(change.later).map { textLiteral($0.tag) } ?? "NULL"
            columns.append((classColumn, before.isInHierarchy ? "old.\(classColumn)" : only))
        }

        for stored in change.new.hierarchy(of: root) {
            for attribute in stored.attributes {
                let value = Self.value(
                    of: attribute, in: stored, among: kept, change: change, conversions: &conversions)
                columns.append((quoted(attribute.storedName), value))
            }
        }
        for key in change.new.keys(inTableOf: root) {
            let links = LinkTransfer(key, in: change, rows: tables.rows)
            columns.append((key.targetColumn, links.keyValue(\.destinationColumn)))
            if let position = key.ownerPosition { columns.append((position, links.keyValue(\.reversed.order))) }
        }
        for column in change.new.scaffold?.oldColumns[root.table] ?? [] {
            columns.append((Scaffold.oldName(of: column), "old." + quoted(column)))
        }
    }

    init(linksOf relation: StoredRelation, in change: LayoutChange, from tables: OldTables) {
        definition = TableDefinition(linksOf: relation)
        let links = LinkTransfer(relation, in: change, rows: tables.rows)
        if let before = change.earlier(relation), before.isForward, !before.relation.isKey {
            predecessor = TableDefinition(linksOf: before.relation)
        }
        let names: [String]
        if let before = links.plainSource {
            source =
                "\(tables.rows(of: before.relation.tableName)) old WHERE old.\(before.relation.targetColumn) IS NOT NULL"
            names = [before.sourceColumn, before.destinationColumn, before.order, before.reversed.order]
        } else {
            (source, isFiltered) = (links.sources.isEmpty ? nil : "(\(links.linksSQL)) old", true)
            names = ["owner", "target", "targetOrder", "ownerOrder"]
        }
        let targets = [relation.ownerColumn, relation.targetColumn, relation.targetPosition, relation.ownerPosition]
        columns = zip(targets, names).compactMap { target, name in target.map { ($0, "old.\(name)") } }
    }

    /// Each class takes the values that it had under any of the attribute's identities, or else the default.
    private static func value(
        of attribute: StoredAttribute, in stored: StoredClass, among kept: [StoredClass.Concrete], change: LayoutChange,
        conversions: inout [Conversion]
    ) -> String {
        let ids = [attribute.id] + (change.old.version < change.new.version ? attribute.sources : [])
        var groups: [(earlier: StoredAttribute?, classes: [StoredClass])] = []
        for before in change.earlierClasses(in: stored) {
            let earlier = before.allAttributes.first { ids.contains($0.id) }
            if let place = groups.firstIndex(where: { $0.earlier?.id == earlier?.id }) {
                groups[place].classes.append(before)
            } else {
                groups.append((earlier, [before]))
            }
        }
        var branches: [String] = []
        for (earlier, classes) in groups {
            var value = earlier.map { "old.\(quoted($0.storedName))" } ?? "NULL"
            let converts = earlier.map { change.converts($0, to: attribute) } ?? (attribute.defaultValue != nil)
            if converts {
                value = "\(convertFunction)(\(value), \(conversions.count))"
                conversions.append(Conversion(className: stored.name, before: earlier, after: attribute))
            }
            // The rows of other classes hold NULL there already, unless a step has inserted them.
            let holders = classes[0].lineage.first { $0.attributes.contains { $0.id == earlier?.id } }?.concreteClasses
            let needsNoTest =
                classes.count == kept.count
                || (!converts && change.old.scaffold == nil
                    && holders?.count(where: kept.contains) ?? classes.count == classes.count)
            if groups.count == 1, needsNoTest { return value }
            branches.append("WHEN \(classes[0].test("old.", isAmong: classes.compactMap(\.ownClass))) THEN \(value)")
        }
        return branches.isEmpty ? "NULL" : "CASE \(branches.joined(separator: " ")) END"
    }
}

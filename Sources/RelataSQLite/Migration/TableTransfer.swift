/// How one table of the new layout gets its rows from the tables of the old.
struct TableTransfer {
    /// An attribute whose values pass through Swift.
    struct Conversion {
        var className: String
        var name: String
        var route: AttributeRoute
    }

    /// The rows of a new table.
    struct Copy {
        var columns: [String]
        var select: String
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
    /// Whether the old table is one that steps have worked on, whose columns have defaults of their own.
    private var isScaffolded: Bool = false

    /// The value of each new attribute that has the same one in every row, by its quoted column.
    private var constants: [String: _Datum] = [:]
    /// The default of each attribute that has a constant one.
    private var defaults: [String: _Datum] = [:]

    /// The columns to add to the old table, if it can stay. Nil if it must be built anew.
    ///
    /// - Parameter present: The columns that the old table has in the file.
    func additions(to present: [FileColumn]) -> [AddedColumn]? {
        guard !isFiltered, let predecessor, predecessor.name == definition.name else { return nil }
        let sources = Dictionary(columns.map { ($0.name, $0.source) }) { first, _ in first }
        let declarations = Dictionary(definition.columns.map { ($0.name, $0.declaration) }) { first, _ in first }
        guard
            predecessor.columns.allSatisfy({
                declarations[$0.name] == $0.declaration && sources[$0.name] == "old.\($0.name)"
            })
        else { return nil }
        // A default that the schema has given up would go on filling the INSERTs of steps, in some files only.
        for column in present where declarations[column.name] != nil && !isScaffolded {
            guard column.defaultSQL == nil || column.defaultSQL == defaults[column.name].flatMap(AddedColumn.literal)
            else { return nil }
        }
        let old = Set(predecessor.columns.map(\.name))
        let added = definition.columns.filter { !old.contains($0.name) }
        let additions = added.compactMap { column in
            (constants[column.name] ?? (sources[column.name] == "NULL" ? .null : nil)).flatMap {
                AddedColumn(column, holding: $0)
            }
        }
        return additions.count == added.count ? additions : nil
    }

    /// Whether every row of the old table goes on under the same table's name, so that what refers to it stays valid.
    var keepsEveryRow: Bool { !isFiltered && predecessor?.name == definition.name }

    /// - Parameter ownColumns: The user's, which both tables have.
    func copy(with ownColumns: [String]) -> Copy? {
        let columns = columns + ownColumns.map { ($0, "old.\($0)") }
        return source.map {
            Copy(
                columns: columns.map(\.name),
                select: "SELECT \(columns.map(\.source).joined(separator: ", ")) FROM \($0)")
        }
    }

    init(
        _ root: StoredClass, in change: LayoutChange, rows: @escaping (String) -> String,
        conversions: inout [Conversion]
    ) {
        definition = TableDefinition(root, in: change.new)
        guard let before = change.earlierRoot(of: root) else { return }
        predecessor = TableDefinition(before, in: change.old)
        isScaffolded = change.old.scaffold != nil
        let kept = before.concreteClasses.filter { change.later($0) != nil }
        isFiltered = kept.count < before.concreteClasses.count
        source =
            "\(rows(before.table)) old" + (isFiltered ? " WHERE " + before.test("old.", isAmong: kept) : "")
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
                let column = quoted(attribute.storedName)
                columns.append((column, value))
                if value == Self.call(converting: "NULL", at: conversions.count - 1) {
                    constants[column] = conversions.last?.route.constant
                }
                if attribute.defaultValue != nil, !change.hasVaryingDefault(attribute) {
                    defaults[column] = try? change.value(of: attribute, from: nil, holding: .null).asColumn()
                }
            }
        }
        for key in change.new.keys(inTableOf: root) {
            let links = LinkTransfer(key, in: change, rows: rows)
            columns.append((key.targetColumn, links.keyValue(\.destinationColumn)))
            if let position = key.ownerPosition { columns.append((position, links.keyValue(\.reversed.order))) }
        }
        for column in change.new.scaffold?.oldColumns[root.table] ?? [] {
            columns.append((Scaffold.oldName(of: column), "old." + quoted(column)))
        }
    }

    init(linksOf relation: StoredRelation, in change: LayoutChange, rows: @escaping (String) -> String) {
        definition = TableDefinition(linksOf: relation)
        let links = LinkTransfer(relation, in: change, rows: rows)
        if let before = change.earlier(relation), before.isForward, !before.relation.isKey {
            predecessor = TableDefinition(linksOf: before.relation)
        }
        let names: [String]
        if let before = links.plainSource {
            source =
                "\(rows(before.relation.tableName)) old WHERE old.\(before.relation.targetColumn) IS NOT NULL"
            names = [before.sourceColumn, before.destinationColumn, before.order, before.reversed.order]
        } else {
            (source, isFiltered) = (links.sources.isEmpty ? nil : "(\(links.linksSQL)) old", true)
            names = ["owner", "target", "targetOrder", "ownerOrder"]
        }
        let targets = [relation.ownerColumn, relation.targetColumn, relation.targetPosition, relation.ownerPosition]
        columns = zip(targets, names).compactMap { target, name in target.map { ($0, "old.\(name)") } }
    }

    private static func call(converting value: String, at place: Int) -> String {
        "\(convertFunction)(\(value), \(place))"
    }

    /// Each class takes the values that it had under any of the attribute's identities, or else the default.
    private static func value(
        of attribute: StoredAttribute, in stored: StoredClass, among kept: [StoredClass.Concrete], change: LayoutChange,
        conversions: inout [Conversion]
    ) -> String {
        var groups: [(route: AttributeRoute, classes: [StoredClass])] = []
        for before in change.earlierClasses(in: stored) {
            let route = AttributeRoute(to: attribute, for: before, in: change)
            if let place = groups.firstIndex(where: { $0.route.identities == route.identities }) {
                groups[place].classes.append(before)
            } else {
                groups.append((route, [before]))
            }
        }
        var branches: [String] = []
        for (route, classes) in groups {
            let (earlier, converts) = (route.origin, route.converts)
            var value = earlier.map { "old.\(quoted($0.storedName))" } ?? "NULL"
            if converts {
                value = call(converting: value, at: conversions.count)
                conversions.append(Conversion(className: stored.name, name: attribute.name, route: route))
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

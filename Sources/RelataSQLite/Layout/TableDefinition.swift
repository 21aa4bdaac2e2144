/// The SQL that creates one table and its indexes.
///
/// Delete rules are not in it: the runtime applies them, since SQLite's own cascade stops at 1,000 levels.
struct TableDefinition: Equatable {
    struct Index: Hashable {
        var name: String
        var table: String
        /// Quoted.
        var columns: [String]
        var isUnique: Bool
        /// Which rows it covers, if not all.
        var condition: String?
        var sql: String
    }

    struct Column: Equatable {
        /// Quoted.
        var name: String
        /// Its type and constraints, with a space before them.
        var declaration: String
        var isRequired: Bool = false
        /// Whether it has a reference, a check or a default.
        var hasClauses: Bool = false
        /// Whether NULL will do, whatever the row's class, and the column has no default of its own.
        var takesNullInEveryRow: Bool = false

        /// The name without its quotes.
        var bareName: String { String(decoding: name.utf8.dropFirst().dropLast(), as: UTF8.self) }
    }

    static let indexPrefix: String = "relata:"

    var name: String
    private(set) var columns: [Column]
    /// Only a link table has one apart from its columns.
    private(set) var primaryKey: String?
    var indexes: [Index] = []

    func createSQL(named name: String) -> String {
        let lines = columns.map { $0.name + $0.declaration } + (primaryKey.map { [$0] } ?? [])
        let body = "(\n  " + lines.joined(separator: ",\n  ") + "\n)"
        return "CREATE TABLE \(quoted(name)) \(body)" + (primaryKey == nil ? "" : " WITHOUT ROWID")
    }

    /// The table of a class that has no parent, which holds its descendants too.
    init(_ root: StoredClass, in layout: Layout) {
        let (classes, keys) = (layout.hierarchy(of: root), layout.keys(inTableOf: root))
        let classColumn = quoted(StoredClass.classColumn)
        name = root.table
        columns = [Column(name: quoted(StoredClass.rowID), declaration: " INTEGER PRIMARY KEY AUTOINCREMENT")]
        if root.isInHierarchy { addColumn(classColumn, " TEXT", isRequired: true, " CHECK (\(Self.isOf(root)))") }
        for stored in classes {
            for attribute in stored.attributes {
                let (name, type) = (quoted(attribute.storedName), Self.columnType(of: attribute.type, in: layout))
                let isRequired = !attribute.type.isOptional
                if let clause = layout.scaffold?.defaultClause(of: attribute) {
                    // A default cannot go by the row's class, so the rows of every class may hold it for now.
                    addColumn(name, type, isRequired: isRequired && !stored.sharesTable, clause)
                } else {
                    addColumn(name, type, of: stored, isRequired: isRequired)
                }
            }
        }
        for key in keys {
            let action = key.isRequired ? "" : " ON DELETE SET NULL"
            addColumn(
                key.targetColumn, " INTEGER", of: key.owner, isRequired: key.isRequired,
                Self.reference(to: key.target) + action)
            if let position = key.ownerPosition { addColumn(position, " INTEGER") }
        }
        for column in layout.scaffold?.oldColumns[name] ?? [] { addColumn(Scaffold.oldName(of: column), "") }

        for stored in classes {
            // Other classes have NULL in a column that this one declares, which keeps them out of the key.
            let own = stored.attributes.map(\.storedName) + keys.filter { $0.owner === stored }.map(\.storedName)
            for key in stored.uniqueKeys {
                let condition = key.contains(where: own.contains) ? nil : stored.filter()
                addIndex(on: key.map(quoted), isUnique: true, where: condition.map { ($0, stored.name) })
                if condition != nil { addIndex(on: key.map(quoted), isUnique: false) }
            }
        }
        for key in keys {
            addIndex(on: [key.targetColumn, key.ownerPosition], isUnique: key.isExclusive)
        }
        for key in classes.flatMap(\.indexes) { addIndex(on: key.map(quoted), isUnique: false) }
        if root.isInHierarchy { addIndex(on: [classColumn], isUnique: false) }
    }

    /// The link table of a relation that has no key.
    init(linksOf relation: StoredRelation) {
        name = relation.storedName
        columns = []
        primaryKey = "PRIMARY KEY (\(relation.ownerColumn), \(relation.targetColumn))"
        for (column, stored) in [(relation.ownerColumn, relation.owner), (relation.targetColumn, relation.target)] {
            addColumn(column, " INTEGER", isRequired: true, Self.reference(to: stored) + " ON DELETE CASCADE")
        }
        for case let position? in [relation.targetPosition, relation.ownerPosition] { addColumn(position, " INTEGER") }

        addIndex(on: [relation.targetColumn, relation.ownerPosition], isUnique: relation.isExclusive)
        if let position = relation.targetPosition { addIndex(on: [relation.ownerColumn, position], isUnique: false) }
    }

    private mutating func addColumn(_ name: String, _ type: String, isRequired: Bool = false, _ reference: String = "")
    {
        columns.append(
            Column(
                name: name, declaration: type + (isRequired ? " NOT NULL" : "") + reference, isRequired: isRequired,
                hasClauses: !reference.isEmpty, takesNullInEveryRow: !isRequired && !reference.hasPrefix(" DEFAULT")))
    }

    /// A column that only the objects of `stored` have a value in.
    private mutating func addColumn(
        _ name: String, _ type: String, of stored: StoredClass, isRequired: Bool, _ reference: String = ""
    ) {
        guard stored.sharesTable else { return addColumn(name, type, isRequired: isRequired, reference) }
        let test =
            isRequired ? "(\(name) IS NOT NULL) = (\(Self.isOf(stored)))" : "\(name) IS NULL OR \(Self.isOf(stored))"
        addColumn(name, type, reference + " CHECK (\(test))")
        columns[columns.count - 1].takesNullInEveryRow = !isRequired
    }

    /// SQLite builds a table for an IN at every insert, which a few comparisons beat.
    private static func isOf(_ stored: StoredClass) -> String {
        guard (1...16).contains(stored.concreteClasses.count) else {
            return StoredClass.test("", isAmong: stored.concreteClasses)
        }
        return stored.concreteClasses.map { "\(quoted(StoredClass.classColumn)) = \(textLiteral($0.tag))" }.joined(
            separator: " OR ")
    }

    private mutating func addIndex(
        on columns: [String?], isUnique: Bool, where part: (condition: String, className: String)? = nil
    ) {
        let columns = columns.compactMap { $0 }
        let isCovered = indexes.contains { $0.columns == columns && ($0.isUnique || !isUnique) && $0.condition == nil }
        guard !isCovered else { return }
        let subject = "\(quoted(name)) (\(columns.joined(separator: ", ")))"
        // The name spells the table and columns out, so no two differ in meaning and agree in name.
        let indexName =
            Self.indexPrefix + (isUnique ? "unique " : "index ") + Self.withoutNeedlessQuotes(subject)
            + (part.map { " of " + $0.className } ?? "")
        let sql =
            "CREATE \(isUnique ? "UNIQUE " : "")INDEX \(quoted(indexName)) ON \(subject)"
            + (part.map { " WHERE " + $0.condition } ?? "")
        indexes.append(
            Index(
                name: indexName, table: name, columns: columns, isUnique: isUnique, condition: part?.condition, sql: sql
            ))
    }

    private static func withoutNeedlessQuotes(_ subject: String) -> String {
        let pieces = subject.unicodeScalars.split(separator: "\"", omittingEmptySubsequences: false)
        let isPlain = pieces.enumerated().allSatisfy { index, piece in
            index.isMultiple(of: 2)
                ? index == 0 || !piece.isEmpty : !piece.contains { "(, ".unicodeScalars.contains($0) }
        }
        return isPlain ? pieces.map(String.init).joined() : subject
    }

    private static func reference(to stored: StoredClass) -> String {
        " REFERENCES \(stored.quotedTable) (\(quoted(StoredClass.rowID)))"
    }

    private static func columnType(of type: StoredType, in layout: Layout) -> String {
        switch type.unwrapped {
        case .scalar(let scalar):
            switch scalar.representation {
            case .integer, .boolean: " INTEGER"
            // A REAL column turns -0.0 into 0.0; one with no type keeps every bit.
            case .real: ""
            case .date: " REAL"
            case .bytes: " BLOB"
            case .text, .decimal: " TEXT"
            }
        case .enumeration(let name):
            layout.enums[name]?.hasIntegers == true ? " INTEGER" : " TEXT"
        default: " TEXT"
        }
    }
}

extension Layout {
    var tables: [TableDefinition] {
        roots.map { TableDefinition($0, in: self) } + relations.filter { !$0.isKey }.map(TableDefinition.init)
    }
}

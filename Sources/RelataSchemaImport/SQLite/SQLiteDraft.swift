import RelataSchema
import RelataSources

/// Turns a database's tables into classes, its foreign keys into pairs of ends, and its join tables into many-to-manys.
struct SQLiteDraft {
    let draft = Draft(matching: .sql)
    private let database: SourceDatabase
    /// By the table's name in capitals.
    private var classes: [String: DraftType] = [:]

    init(_ database: SourceDatabase) throws {
        self.database = database
        draft.omissions = database.otherObjects.map { "the \($0.type) '\($0.name)'" }
        let referenced = Set(database.tables.flatMap(\.foreignKeys).map(\.table.sqlFolded))
        let tables = try database.tables.map { try TableDraft($0, in: database) }
        let joins = tables.filter { isJoinTable($0) && !referenced.contains($0.table.name.sqlFolded) }.map(\.table)
        let others = tables.filter { other in !joins.contains { $0.name == other.table.name } }
        let types = others.map { addClass(for: $0.table) }
        var keys: [(end: DraftProperty, key: SourceTable.ForeignKey, holder: DraftType, isUnique: Bool)] = []
        for (source, type) in zip(others, types) {
            for column in source.table.columns {
                guard let (key, target) = link(of: column, in: source.table) else {
                    try addColumn(column, of: source, to: type)
                    continue
                }
                let end = type.add(
                    SwiftNames.property(Self.stem(of: column.name, leadingTo: target)), from: column.name,
                    holding: .toOne(target))
                end.isOptional = try source.isOptional(column)
                if !end.isOptional, try dangles(key, in: source.table) {
                    end.isOptional = true
                    end.notes.append("made optional, since some of its keys lead to no row")
                }
                keys.append((end, key, type, source.isUnique(column.name)))
            }
            source.addKeys(to: type)
            type.omissions += source.table.foreignKeys.filter { key in
                !keys.contains { $0.holder === type && $0.key.columns == key.columns }
            }
            .map {
                "the foreign key from \($0.columns.joined(separator: " and ")) to '\($0.table)'; its columns are plain attributes"
            }
        }
        for (end, key, holder, isUnique) in keys {
            let isAmbiguous = keys.count { $0.holder === holder && $0.end.target === end.target } > 1
            addInverse(of: end, in: holder, onDelete: key.onDelete, isToOne: isUnique, isAmbiguous: isAmbiguous)
        }
        for table in joins { addManyToMany(table) }
    }

    private mutating func addClass(for table: SourceTable) -> DraftType {
        let type = DraftType(
            name: draft.typeName(SwiftNames.type(SwiftNames.singular(SwiftNames.words(in: table.name)))),
            sourceName: table.name)
        classes[table.name.sqlFolded] = type
        draft.classes.append(type)
        return type
    }

    private func addColumn(_ column: SourceTable.Column, of source: TableDraft, to type: DraftType) throws {
        let table = source.table
        guard !column.isGenerated else { return type.omissions.append("the generated column '\(column.name)'") }
        guard column.name == table.integerKey?.name else {
            try source.addAttribute(for: column, to: type, in: draft)
            let words = SwiftNames.words(in: column.name)
            if words.count > 1, words.last == "id", column.keyPlace == 0, table.foreignKeys.isEmpty,
                let target = draft.classes.first(where: { $0.name == SwiftNames.type(words.dropLast()) })
            {
                type.properties.last?.notes.append(
                    "no foreign key is declared; if it leads to \(target.name), make it a relation with this 'importedFrom'"
                )
            }
            return
        }
        guard
            try !table.hasOnlyIdentities(in: column.name.sqlQuoted, of: database)
                || table.foreignKey(on: column.name) != nil
        else {
            return type.notes.append("its key '\(column.name)' becomes its rowID")
        }
        try source.addAttribute(for: column, to: type, in: draft)
        type.uniqueKeys.append(type.properties.suffix(1))
        type.properties.last?.notes.append("the primary key, kept since it cannot stand as the rowID alone")
    }

    // MARK: Relations

    private func target(of key: SourceTable.ForeignKey) -> SourceTable? {
        guard key.columns.count == 1, let table = database.table(named: key.table) else { return nil }
        return key.targetColumn.map { table.column(named: $0) != nil } ?? (table.primaryKey.count == 1) ? table : nil
    }

    /// SQLite enforces foreign keys only for the connections that ask it to.
    private func dangles(_ key: SourceTable.ForeignKey, in table: SourceTable) throws -> Bool {
        guard let target = target(of: key), let column = key.targetColumn ?? target.primaryKey.first?.name else {
            return false
        }
        return try database.integer(
            "SELECT 1 FROM \(table.name.sqlQuoted) l LEFT JOIN \(target.name.sqlQuoted) t ON t.\(column.sqlQuoted) = l.\(key.columns[0].sqlQuoted) "
                + "WHERE t.\(column.sqlQuoted) IS NULL LIMIT 1") == 1
    }

    private func link(of column: SourceTable.Column, in table: SourceTable) -> (SourceTable.ForeignKey, DraftType)? {
        guard !column.isGenerated, let key = table.foreignKey(on: column.name), let target = target(of: key) else {
            return nil
        }
        return classes[target.name.sqlFolded].map { (key, $0) }
    }

    /// Two keys and nothing else. One with an id of its own is a class, unless no pair can repeat.
    private func isJoinTable(_ source: TableDraft) -> Bool {
        let table = source.table
        let keys = table.columns.filter { column in table.foreignKey(on: column.name).flatMap(target) != nil }.map(
            \.name)
        let rest = table.columns.map(\.name).filter { !keys.contains($0) }
        guard keys.count == 2, !keys.contains(where: source.isUnique) else { return false }
        return rest.isEmpty
            || (rest == [table.integerKey?.name]
                && source.indexes.contains { $0.isUnique && $0.columns?.sorted() == keys.sorted() })
    }

    /// The words of a key's name without the "id" at its end.
    private static func stem(of column: String, leadingTo target: DraftType) -> [String] {
        let words = SwiftNames.words(in: column)
        let stem = ["id", "uuid", "fk"].contains(words.last) ? Array(words.dropLast()) : words
        return stem.isEmpty ? SwiftNames.words(in: target.name) : stem
    }

    private func addInverse(
        of end: DraftProperty, in holder: DraftType, onDelete: String, isToOne: Bool, isAmbiguous: Bool
    ) {
        guard let target = end.target else { return }
        let own = SwiftNames.words(in: holder.name)
        var words = isToOne ? own : SwiftNames.plural(own)
        if end.name == "parent", holder === target, !isToOne {
            words = ["children"]
        } else if isAmbiguous && SwiftNames.type(SwiftNames.words(in: end.name)) != target.name
            || target.freeName(SwiftNames.property(words)) != SwiftNames.property(words)
        {
            words += ["by"] + SwiftNames.words(in: end.name)
        }
        let inverse = target.add(
            SwiftNames.property(words), from: nil, holding: isToOne ? .toOne(holder) : .toMany(holder))
        inverse.pair(with: end)
        // SQL's NO ACTION and RESTRICT refuse the delete.
        inverse.deleteRule =
            onDelete == "CASCADE" ? .cascade : onDelete == "SET NULL" && end.isOptional ? .nullify : .deny
        if onDelete == "SET DEFAULT" { inverse.notes.append("deny in place of SET DEFAULT, which Relata lacks") }
    }

    private func addManyToMany(_ table: SourceTable) {
        let sides = table.columns.compactMap { column in
            link(of: column, in: table).map { (column: column.name, key: $0, type: $1) }
        }
        guard sides.count == 2 else { return }
        let ends = [(sides[0], sides[1]), (sides[1], sides[0])].map { own, other in
            let name = SwiftNames.property(SwiftNames.plural(Self.stem(of: other.column, leadingTo: other.type)))
            let end = own.type.add(
                name, from: own.column == sides[0].column ? table.name : nil, holding: .toMany(other.type))
            end.deleteRule = ["CASCADE", "SET NULL"].contains(own.key.onDelete) ? .nullify : .deny
            return end
        }
        ends[0].pair(with: ends[1])
        ends[0].joinColumn = sides[0].type === sides[1].type ? sides[0].column : nil
        ends[0].notes.append(
            "the join table '\(table.name)'" + (table.integerKey.map { ", without its '\($0.name)'" } ?? ""))
    }
}

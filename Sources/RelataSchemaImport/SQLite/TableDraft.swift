import RelataSchema
import RelataSources

/// Turns the plain columns, the checks and the indexes of one table into those of its class.
struct TableDraft {
    struct Index {
        var name: String
        /// Nil for one on an expression or on some of the rows.
        var columns: [String]?
        var isUnique: Bool
        var ignoresCase: Bool
    }

    let table: SourceTable
    let indexes: [Index]
    private let database: SourceDatabase
    private let checks: TableChecks

    init(_ table: SourceTable, in database: SourceDatabase) throws {
        self.table = table
        self.database = database
        checks = TableChecks(table)
        indexes = try database.rows("PRAGMA main.index_list(\(table.name.sqlQuoted))").reversed().map { row in
            let name = row[1].asText ?? ""
            let parts = try database.rows("PRAGMA main.index_xinfo(\(name.sqlQuoted))").filter { $0[5] == .integer(1) }
            let columns = parts.compactMap { $0[2].asText }
            return Index(
                name: name, columns: columns.count == parts.count && row[4] == .integer(0) ? columns : nil,
                isUnique: row[2] == .integer(1),
                ignoresCase: parts.contains { $0[4].asText?.sqlFolded != "BINARY" })
        }
    }

    /// Whether no two rows can have the same value in a column.
    func isUnique(_ column: String) -> Bool {
        table.primaryKey.map(\.name) == [column] || indexes.contains { $0.isUnique && $0.columns == [column] }
    }

    func addAttribute(for column: SourceTable.Column, to type: DraftType, in draft: Draft) throws {
        let rules = checks.rules[column.name.sqlFolded] ?? []
        let allowed = rules.lazy.compactMap { if case .oneOf(let values) = $0 { values } else { nil } }.first
        let guess = try ColumnType(column, of: table, allowed: allowed, in: database)
        let words = SwiftNames.words(in: column.name)
        let property = type.add(SwiftNames.property(words), from: column.name, holding: .builtIn(guess.name))
        property.isOptional = try isOptional(column)
        property.encoding = guess.dates.flatMap { ImportOrigin.Encoding(rawValue: $0.rawValue) }
        property.notes += guess.note.map { [$0] } ?? []
        let clause = column.defaultValue.map(DefaultClause.init)
        var literal = clause?.value.flatMap { value in
            (guess.dates.map { $0.seconds(of: value).map(SourceValue.real) ?? .null } ?? value).literal(of: guess.name)
        }
        if let allowed, guess.name == "String", try holdsOnly(allowed, in: column) {
            let enumeration = makeEnum(draft.typeName(type.name + SwiftNames.type(words)), of: allowed)
            draft.enums.append(enumeration)
            property.content = .declared(enumeration)
            literal = enumeration.cases.first { $0.rawValue == clause?.value?.asText }.map { DraftWriter.word($0.name) }
        } else if allowed != nil, guess.name != "Bool" {
            property.notes.append("without its check for a list of values; an enum with those raw values would do that")
        }
        property.defaultValue = guess.name == "Date" && clause?.clock != nil ? "now" : literal
        if property.defaultValue == nil, let clause, clause.value != .null {
            property.notes.append("without its default, which a schema cannot spell")
        }
        for case .bound(let key, let bound, let isStrict) in rules {
            addBound(key, bound, isStrict: isStrict, to: property, of: guess.name)
        }
    }

    /// A primary key that is no integer can be NULL, unless it says otherwise. It is not, as a rule.
    func isOptional(_ column: SourceTable.Column) throws -> Bool {
        guard !column.isNotNull, column.keyPlace > 0 else { return !column.isNotNull }
        return try database.integer(
            "SELECT 1 FROM \(table.name.sqlQuoted) WHERE \(column.name.sqlQuoted) IS NULL LIMIT 1") == 1
    }

    /// A check under another collation lets other spellings through.
    private func holdsOnly(_ allowed: [SourceValue], in column: SourceTable.Column) throws -> Bool {
        let (name, texts) = (column.name.sqlQuoted, Set(allowed.compactMap(\.asText)))
        let sql =
            "SELECT DISTINCT \(name) COLLATE BINARY FROM \(table.name.sqlQuoted) WHERE \(name) NOT NULL LIMIT \(texts.count + 1)"
        return try database.rows(sql).allSatisfy { $0[0].asText.map(texts.contains) == true }
    }

    private func makeEnum(_ name: String, of values: [SourceValue]) -> DraftEnum {
        let enumeration = DraftEnum(name: name)
        var (names, seen) = (NameSpace(), Set<String>())
        for text in values.compactMap(\.asText) where seen.insert(text).inserted {
            enumeration.cases.append((names.claim(SwiftNames.property(SwiftNames.words(in: text))), text))
        }
        return enumeration
    }

    private func addBound(
        _ key: String, _ bound: SourceValue, isStrict: Bool, to property: DraftProperty, of type: String
    ) {
        let isLength = key.hasSuffix("Length")
        let applies = isLength ? ["String", "Data"].contains(type) : ["Int", "Double", "Decimal"].contains(type)
        var literal =
            applies && !property.constraints.contains { $0.key == key }
            ? bound.literal(of: isLength ? "Int" : type) : nil
        if isStrict, isLength || type == "Int" {
            literal = literal.flatMap { Int32($0) }.map { String(Int64($0) + (key.hasPrefix("min") ? 1 : -1)) }
        } else if isStrict, literal != nil {
            property.notes.append("its '\(key)' now allows the bound itself")
        }
        guard let literal else { return property.notes.append("without its check for a '\(key)'") }
        property.constraints.append((key, literal))
    }

    /// Call it once the class has all of its properties.
    func addKeys(to type: DraftType) {
        type.omissions += checks.others.map { "a check on \($0.isEmpty ? "the table" : $0.joined(separator: " and "))" }
        for index in indexes.filter(\.isUnique) + indexes.filter({ !$0.isUnique }) {
            let noun = index.isUnique ? "unique index" : "index"
            let key = (index.columns ?? []).compactMap { name in
                type.properties.first { $0.sourceName == name && !$0.isToMany }
            }
            // A key that holds the identity is unique anyway, and every key of a relation has an index.
            let holdsIdentity =
                index.columns?.contains { $0 == table.integerKey?.name } == true
                && key.count < index.columns?.count ?? 0
            if (holdsIdentity && (index.isUnique || key.isEmpty))
                || (key.count == 1 && key[0].target != nil && index.columns?.count == 1)
            {
                continue
            }
            guard key.count == index.columns?.count else {
                type.omissions.append("the \(noun) '\(index.name)', which is not on whole columns that the class has")
                continue
            }
            if index.isUnique, index.ignoresCase { key[0].notes.append("its unique key now tells letter case apart") }
            guard !(type.uniqueKeys + type.indexes).contains(where: { $0.elementsEqual(key, by: ===) }) else {
                continue
            }
            index.isUnique ? type.uniqueKeys.append(key) : type.indexes.append(key)
        }
    }
}

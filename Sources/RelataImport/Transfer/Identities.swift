@_spi(Import) import RelataSQLite
import RelataSources

/// The SQL for the identity that each row of the source gets: its integer key where it can, and else a new number.
final class Identities {
    private let database: SourceDatabase
    private let classes: [DestinationClass]
    let rows: [String: ClassRows]
    /// By table, given the alias of a row.
    private var expressions: [String: (String) -> String] = [:]
    private(set) var renumberedClasses: Set<String> = []

    init(of destination: ImportDestination, in database: SourceDatabase, by map: some SourceMap) throws {
        self.database = database
        classes = destination.classes.filter { !$0.isAbstract }
        rows = Dictionary(
            uniqueKeysWithValues: try classes.compactMap { model in try map.rows(of: model).map { (model.name, $0) } })
        var sources: [String: ClassRows] = [:]
        for model in classes {
            guard let own = rows[model.name] else { continue }
            if let other = sources.updateValue(own, forKey: model.table),
                other.table.name != own.table.name || own.filter == nil
            {
                throw SourceError(
                    "'\(other.name.printable)' and '\(own.name.printable)' have keys of their own, and cannot go into one hierarchy; "
                        + "import them apart, and join them in a later version")
            }
            if try !keepsKeys(of: own.table), own.table.integerKey != nil { renumberedClasses.insert(model.name) }
        }
    }

    func identity(of alias: String, in table: SourceTable) -> String {
        expressions[table.name]?(alias) ?? "NULL"
    }

    /// The rows of a class and its descendants.
    func family(of className: String) -> ClassRows? {
        let members = classes.filter { $0.lineage.contains(className) }.compactMap { rows[$0.name] }
        guard var family = members.first else { return nil }
        let filters = members.compactMap(\.filter)
        // A list, since SQLite refuses a long chain of ORs.
        family.filter = filters.count > 1 ? "1 IN (\(filters.joined(separator: ", ")))" : filters.first
        return family
    }

    /// The identity of the object of `className` that one end of the row `l` names, or NULL if there is none.
    func identity(of end: LinkPlace.End, in place: LinkPlace, className: String) throws -> String {
        guard let family = family(of: className) else { return "NULL" }
        let table = family.table
        let match: String
        if let column = end.column {
            guard let key = end.targetColumn ?? (table.primaryKey.count == 1 ? table.primaryKey[0].name : nil) else {
                throw SourceError(
                    "'\(place.table.name.printable).\(column.printable)' refers to '\(table.name.printable)', which has no simple key"
                )
            }
            match = "t.\(key.sqlQuoted) = l.\(column.sqlQuoted)"
        } else if family.filter == nil {
            return identity(of: "l", in: table)
        } else {
            guard table.name == place.table.name else { return "NULL" }
            match = "t.Z_PK = l.Z_PK"
        }
        let condition = ([match] + (family.filter.map { [$0] } ?? [])).joined(separator: " AND ")
        return "(SELECT \(identity(of: "t", in: table)) FROM main.\(table.name.sqlQuoted) t WHERE \(condition))"
    }

    private func keepsKeys(of table: SourceTable) throws -> Bool {
        // A table can lack a rowid, and a column can hide any of its names.
        let names: [String] = ["rowid", "_rowid_", "oid"].filter { name in
            table.column(named: name) == nil
                && (try? database.start("SELECT \(name) FROM \(table.name.sqlQuoted)")) != nil
        }
        let rowID = names.first
        let integerKey = table.integerKey?.name.sqlQuoted
        if let key = integerKey ?? rowID, try table.hasOnlyIdentities(in: key, of: database) {
            expressions[table.name] = { "\($0).\(key)" }
            return integerKey != nil
        }
        guard expressions[table.name] == nil else { return false }
        let key = rowID.map { [$0] } ?? table.primaryKey.map(\.name.sqlQuoted)
        guard !key.isEmpty else { throw SourceError("the rows of '\(table.name.printable)' cannot be told apart") }
        let (numbers, columns) = (
            "relata:numbers \(expressions.count)".sqlQuoted, key.indices.map { "key\($0)" }.joined(separator: ", ")
        )
        try database.run("CREATE TEMP TABLE \(numbers) (id INTEGER PRIMARY KEY, \(columns), UNIQUE (\(columns)))")
        let list = key.joined(separator: ", ")
        // Other data may refer to the keys, so each that can be an identity stays one.
        let (own, source) = (integerKey ?? "NULL", "main." + table.name.sqlQuoted)
        let kept = "CASE WHEN typeof(\(own)) = 'integer' AND \(own) > 0 THEN \(own) END"
        try database.run(
            "INSERT INTO \(numbers) SELECT \(kept), \(list) FROM \(source) ORDER BY \(kept) IS NULL, \(list)")
        expressions[table.name] = { alias in
            "(SELECT id FROM \(numbers) WHERE (\(columns)) = (\(key.map { "+\(alias).\($0)" }.joined(separator: ", "))))"
        }
        return false
    }
}

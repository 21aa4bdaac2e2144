@_spi(Import) import RelataSQLite
import RelataSources

/// Finds classes in tables, attributes in columns, and relations in keys and join tables.
struct SQLiteMap: SourceMap {
    let usualDates: DateEncoding = .iso8601
    let database: SourceDatabase
    let classes: [String: DestinationClass]
    let leftBehind: LeftBehind

    var dataTables: [SourceTable] { database.tables }

    func rows(of model: DestinationClass) -> ClassRows? {
        table(named: model.sourceName).map { ClassRows(table: $0, name: $0.name) }
    }

    func value(of attribute: DestinationAttribute, in model: DestinationClass) -> ValuePlace? {
        rows(of: model).flatMap { column(named: attribute.sourceName, in: $0.table) }.map { .column($0) }
    }

    func links(of side: ImportDestination.Side, to other: ImportDestination.Side) throws -> [LinkPlace] {
        guard let end = side.end, let own = classes[side.className].flatMap({ database.table(named: $0.sourceName) })
        else { return [] }
        guard side.isToOne else { return try joinTable(of: end, from: own, to: other).map { [$0] } ?? [] }
        let names = end.origin["name"].map { [$0] } ?? [end.name + "ID", end.name]
        guard !leftBehind.has(own.name), let key = names.lazy.compactMap({ column(named: $0, in: own) }).first else {
            return []
        }
        return [LinkPlace(table: own, near: .init(), far: self.end(key, in: own))]
    }

    private func joinTable(
        of end: (name: String, origin: ImportDestination.Origin), from own: SourceTable,
        to other: ImportDestination.Side
    )
        throws -> LinkPlace?
    {
        guard let table = end.origin["name"].flatMap(table(named:)) else { return nil }
        func keys(to name: String?) -> [String] {
            table.foreignKeys.filter { $0.columns.count == 1 && $0.table.sqlFolded == name?.sqlFolded }.map {
                $0.columns[0]
            }
        }
        let near = end.origin["column"].map { [$0] } ?? keys(to: own.name)
        // Without foreign keys, the other column is the one that is left.
        let declared = keys(to: classes[other.className]?.sourceName)
        let far = (declared.isEmpty ? table.columns.map(\.name).filter { $0 != table.integerKey?.name } : declared)
            .filter { $0.sqlFolded != near.first?.sqlFolded }
        guard near.count == 1, far.count == 1, table.column(named: near[0]) != nil else {
            throw SourceError(
                "which columns of '\(table.name.printable)' hold '\(end.name)' is not clear; "
                    + "name the one that leads to '\(own.name.printable)' as 'column' in its 'importedFrom'")
        }
        return LinkPlace(table: table, near: self.end(near[0], in: table), far: self.end(far[0], in: table))
    }

    func parts(of table: SourceTable) -> [(name: String, filter: String?)] { [(table.name, nil)] }

    func name(of column: SourceTable.Column, in table: SourceTable) -> String? {
        column.isGenerated || column.name == table.integerKey?.name && table.foreignKey(on: column.name) == nil
            ? nil : table.name + "." + column.name
    }

    private func table(named name: String) -> SourceTable? {
        leftBehind.has(name) ? nil : database.table(named: name)
    }

    private func column(named name: String, in table: SourceTable) -> String? {
        leftBehind.has(table.name + "." + name) ? nil : table.column(named: name)?.name
    }

    private func end(_ column: String, in table: SourceTable) -> LinkPlace.End {
        LinkPlace.End(column: column, targetColumn: table.foreignKey(on: column)?.targetColumn)
    }
}

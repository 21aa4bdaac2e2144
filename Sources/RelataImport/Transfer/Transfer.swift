import CRelataSQLite
@_spi(Import) import RelataSQLite
import RelataSources

/// One import. It makes sure that everything has a destination before it copies anything.
struct Transfer<Map: SourceMap> {
    private let database: SourceDatabase
    private let destination: ImportDestination
    private let map: Map
    private let identities: Identities
    private let classes: [ClassTransfer]
    private let relations: [RelationTransfer]

    fileprivate init(from database: SourceDatabase, to destination: ImportDestination, by map: Map) throws {
        let identities = try Identities(of: destination, in: database, by: map)
        let relations = try destination.relations.map {
            try RelationTransfer($0, in: database, by: map, identities: identities)
        }
        let models = Dictionary(uniqueKeysWithValues: destination.classes.map { ($0.name, $0) })
        (self.database, self.destination, self.map, self.identities, self.relations) = (
            database, destination, map, identities, relations
        )
        classes = try destination.classes.compactMap { model in
            try identities.rows[model.name].map {
                try ClassTransfer(
                    model, from: $0, in: database, by: map, lineage: model.lineage.compactMap { models[$0] },
                    relations: relations)
            }
        }
    }

    fileprivate func run(leaving leftBehind: LeftBehind, progress: (Double) throws -> Void) throws {
        try progress(0)
        try requireKnownTables(leftBehind)
        for table in map.dataTables where !leftBehind.has(table.name) {
            try requireDestinations(for: table, leftBehind)
        }
        let total = try relations.reduce(classes.reduce(0) { $0 + $1.rowCount }) { try $0 + $1.countLinks() }
        var done = 0
        func countRow() throws {
            done += 1
            if done.isMultiple(of: 1_024) { try progress(Double(done) / Double(total + 1)) }
        }
        var report = ImportReport()
        report.renumberedClasses = identities.renumberedClasses
        for model in destination.classes where !model.isAbstract { report.counts[model.name] = 0 }
        for relation in relations {
            report.droppedLinks[relation.name] =
                try relation.gather() + relation.copyLinks(to: destination, progress: countRow)
        }
        for transfer in classes {
            let cleared = try transfer.copy(
                from: database, to: destination, identities: identities, usualDates: map.usualDates, progress: countRow)
            report.droppedLinks.merge(cleared, uniquingKeysWith: +)
            report.counts[transfer.model.name] = transfer.rowCount
        }
        try retireDeletedKeys()
        try createIndexes()
        try database.file.requireUnchanged()
        report.droppedLinks = report.droppedLinks.filter { $0.value > 0 }
        try report.record(in: destination)
        try progress(1)
    }

    /// AUTOINCREMENT promises that the key of a deleted row is never used again, which a server may count on.
    private func retireDeletedKeys() throws {
        guard try database.integer("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'") == 1 else { return }
        for row in try database.rows("SELECT name, seq FROM main.sqlite_sequence") {
            guard let transfer = classes.first(where: { $0.rows.table.name == row[0].asText }),
                let key = row[1].asInteger
            else { continue }
            try destination.retireIdentities(of: transfer.model, upTo: key)
        }
    }

    private func requireKnownTables(_ leftBehind: LeftBehind) throws {
        for name in try database.virtualTablesWithData where !leftBehind.has(name) {
            throw SourceError(
                "the virtual table '\(name.printable)' holds data of its own, which cannot be imported; if other tables "
                    + "hold the same, list \(name.debugDescription) under 'leavingBehind'")
        }
        // Were it taken, the real source would never be looked at.
        guard classes.isEmpty, let table = map.dataTables.first(where: { !leftBehind.has($0.name) }),
            !database.isCoreDataStore
        else { return }
        throw SourceError(
            "'\(database.file.path)' has the table '\(table.name.printable)', and none for any class of the schema")
    }

    private func createIndexes() throws {
        guard let pair = try destination.createIndexes() else { return }
        let transfer = classes.first { $0.model.name == pair.className }
        let columns = (transfer?.sourceNames(of: pair.properties) ?? pair.properties).map { "'\($0.printable)'" }
        throw StoreError.importFailed(
            "table '\(transfer?.rows.table.name.printable ?? pair.className)', rows \(pair.first) and \(pair.second) have the same "
                + "\(columns.joined(separator: " and ")), which '\(pair.className)' has as unique",
            className: pair.className, properties: pair.properties)
    }

    private func requireDestinations(for table: SourceTable, _ leftBehind: LeftBehind) throws {
        let linked = relations.flatMap(\.places).filter { $0.table.name == table.name }
        for (name, filter) in try map.parts(of: table) where !leftBehind.has(name) {
            func firstRow(where test: String) throws -> String? {
                let sql =
                    "SELECT \(identities.identity(of: "t", in: table)) FROM main.\(table.name.sqlQuoted) t WHERE \(filter ?? "1") AND \(test) LIMIT 1"
                return try database.rows(sql).first.map { $0[0].asInteger.map { ", row \($0)" } ?? "" }
            }
            func refusal(_ place: String, _ name: String, adding: String) -> SourceError {
                SourceError(
                    "table '\(table.name.printable)'\(place) has data and no destination; add \(adding) for it to the schema's first version, "
                        + "or list \(name.debugDescription) under 'leavingBehind'")
            }
            let takers = classes.filter { $0.rows.table.name == table.name && $0.rows.filter == filter }
            guard !takers.isEmpty || linked.contains(where: { $0.near.column != nil && $0.far.column != nil }) else {
                if let row = try firstRow(where: "1") { throw refusal(row, name, adding: "a class or relation") }
                continue
            }
            let read = Set((takers.flatMap(\.columns) + linked.flatMap(\.columns)).map(\.sqlFolded))
            for column in table.columns where !read.contains(column.name.sqlFolded) {
                guard let property = map.name(of: column, in: table), !leftBehind.has(property),
                    !leftBehind.has(table.name + "." + column.name),
                    let row = try firstRow(where: "t.\(column.name.sqlQuoted) NOT NULL")
                else { continue }
                throw refusal("\(row), column '\(column.name.printable)'", property, adding: "a property")
            }
        }
    }
}

extension ImportSource {
    func copy(to destination: ImportDestination, progress: (Double) throws -> Void) throws {
        let file = try SourceFile(path, scratchFolder: destination.path + "-import")
        let database = try SourceDatabase(file, library: .linked)
        guard database.isCoreDataStore == isCoreData else {
            throw SourceError(
                "'\(path)' is \(isCoreData ? "no" : "a") Core Data store; import it with '.\(isCoreData ? "sqlite" : "coreData")(path:)'"
            )
        }
        let leftBehind = LeftBehind(leftBehind)
        func run(by map: some SourceMap) throws {
            try Transfer(from: database, to: destination, by: map).run(leaving: leftBehind, progress: progress)
        }
        guard !isCoreData else {
            return try run(by: CoreDataMap(database: database, destination: destination, leftBehind: leftBehind))
        }
        let classes = Dictionary(uniqueKeysWithValues: destination.classes.map { ($0.name, $0) })
        try run(by: SQLiteMap(database: database, classes: classes, leftBehind: leftBehind))
    }
}

extension SQLiteLibrary {
    /// The one that the store uses, so that values can pass between their statements.
    fileprivate static var linked: SQLiteLibrary {
        SQLiteLibrary(
            open: sqlite3_open_v2, close: sqlite3_close_v2, message: sqlite3_errmsg, prepare: sqlite3_prepare_v2,
            step: sqlite3_step, finalize: sqlite3_finalize, columnCount: sqlite3_column_count,
            columnType: sqlite3_column_type,
            integer: sqlite3_column_int64, real: sqlite3_column_double, text: sqlite3_column_text,
            blob: sqlite3_column_blob,
            byteCount: sqlite3_column_bytes)
    }
}

@_spi(Import) import RelataSQLite
import RelataSources

/// Finds classes in a Core Data store's entities, and their properties in its columns and join tables.
struct CoreDataMap: SourceMap {
    let usualDates: DateEncoding = .referenceSeconds
    private let database: SourceDatabase
    private let classes: [String: DestinationClass]
    private let leftBehind: LeftBehind
    private let names: CoreDataNames
    private let externalFolder: String

    private var model: CoreDataModel { names.model }

    init(database: SourceDatabase, destination: ImportDestination, leftBehind: LeftBehind) throws {
        // Persistent history and CloudKit have numbers from 16,001.
        let recorded = try database.rows("SELECT Z_ENT, Z_NAME, Z_SUPER FROM Z_PRIMARYKEY WHERE Z_ENT < 16000").map {
            RecordedEntity(number: $0[0].asInteger ?? 0, name: $0[1].asText ?? "", parent: $0[2].asInteger ?? 0)
        }
        let model = try CachedModel.read(from: database) ?? CoreDataModel(recorded, describedBy: destination)
        self.database = database
        self.leftBehind = leftBehind
        classes = Dictionary(uniqueKeysWithValues: destination.classes.map { ($0.name, $0) })
        names = CoreDataNames(model, recorded: Dictionary(recorded.map { ($0.name, $0.number) }) { first, _ in first })
        let path = database.file.path
        let name = path.lastIndex(of: "/").map { path[path.index(after: $0)...] } ?? path[...]
        externalFolder =
            "\(path[..<name.startIndex]).\(name[..<(name.lastIndex(of: ".") ?? name.endIndex)])_SUPPORT/_EXTERNAL_DATA/"
    }

    var dataTables: [SourceTable] {
        let own = Set(model.entities.map(names.table))
        return database.tables.filter { table in
            own.contains(table.name)
                || table.name.hasPrefix("Z") && !["Z_PRIMARYKEY", "Z_METADATA", "Z_MODELCACHE"].contains(table.name)
                || !["ACHANGE", "ATRANSACTION", "ANSCK", "Z", "Y_UB"].contains(where: table.name.hasPrefix)
        }
    }

    func rows(of destination: DestinationClass) throws -> ClassRows? {
        guard let entity = model.entity(named: destination.sourceName), !leftBehind.has(entity.name),
            let number = names.numbers[entity.name]
        else { return nil }
        return try ClassRows(table: table(of: entity), filter: "+Z_ENT = \(number)", name: entity.name)
    }

    func value(of attribute: DestinationAttribute, in destination: DestinationClass) throws -> ValuePlace? {
        guard let entity = model.entity(named: destination.sourceName) else { return nil }
        let table = try table(of: entity)
        for declarer in model.lineage(of: entity) {
            guard let source = declarer.attributes.first(where: { $0.name == attribute.sourceName && !$0.isTransient })
            else { continue }
            return try place(of: attribute, from: source, at: [declarer.name, source.name], in: table)
        }
        // A column can be named where its property cannot be told.
        return attribute.origin["name"].flatMap(table.column).map { .column($0.name) }
    }

    private func place(
        of attribute: DestinationAttribute, from source: CoreDataModel.Attribute, at path: [String],
        in table: SourceTable
    )
        throws -> ValuePlace?
    {
        guard !leftBehind.has(path.joined(separator: ".")) else { return nil }
        guard source.type == .composite else {
            return try column(of: path, in: table).map {
                .column($0, externalFolder: source.isExternal ? externalFolder : nil)
            }
        }
        guard case .structure(let fields) = attribute.kind else {
            // SwiftData keeps an enum as a composite of one part.
            guard source.parts.count == 1 else { return nil }
            return try place(of: attribute, from: source.parts[0], at: path + [source.parts[0].name], in: table)
        }
        return .fields(
            try fields.map { field in
                try source.parts.first { $0.name == field.sourceName }.flatMap {
                    try place(of: field, from: $0, at: path + [$0.name], in: table)
                }
            })
    }

    // MARK: Links

    func links(of side: ImportDestination.Side, to other: ImportDestination.Side) throws -> [LinkPlace] {
        guard let end = side.end, let own = classes[side.className]?.sourceName,
            let (declarer, relationship) = model.relationship(named: end.origin["name"] ?? end.name, of: own),
            let target = model.entity(named: relationship.destination)
        else { return [] }
        let inverse = model.inverse(of: relationship)
        let sides = [(declarer.name, relationship.name)] + (inverse.map { [($0.name, $1.name)] } ?? [])
        guard !sides.contains(where: { leftBehind.has($0 + "." + $1) }) else { return [] }
        let back = try inverse.flatMap { $1.isToMany ? nil : try key($1, of: $0) }?.reversed
        guard relationship.isToMany else {
            var mirror = back
            mirror?.isMirror = true
            return [try key(relationship, of: declarer), mirror].compactMap { $0 }
        }
        guard let inverse else {
            return try hiddenKey(of: relationship, of: declarer, in: table(of: target)).map { [$0] } ?? []
        }
        return inverse.relationship.isToMany
            ? joinTable(of: (declarer, relationship), and: inverse) : back.map { [$0] } ?? []
    }

    private func key(_ toOne: CoreDataModel.Relationship, of declarer: CoreDataModel.Entity) throws -> LinkPlace? {
        let (table, path) = (try table(of: declarer), [declarer.name, toOne.name])
        guard let column = try column(of: path, in: table) else { return nil }
        let order = names.orderColumns(of: path).first { table.column(named: $0) != nil }
        return LinkPlace(table: table, near: .init(), far: .init(column: column, order: order))
    }

    /// A to-many that has no inverse has a key in its targets all the same.
    private func hiddenKey(
        of toMany: CoreDataModel.Relationship, of declarer: CoreDataModel.Entity, in table: SourceTable
    ) -> LinkPlace? {
        let name = numbered(toMany, declarer)
        guard let key = table.column(named: "Z" + name) else { return nil }
        let order = ["Z_FOK_" + name, "Z_FOK_Z" + name].first { table.column(named: $0) != nil }
        return LinkPlace(table: table, near: .init(column: key.name, order: order), far: .init())
    }

    private typealias Declared = (declarer: CoreDataModel.Entity, relationship: CoreDataModel.Relationship)

    /// Each column is named after the end that leads to the objects in it. Either end can name the table.
    private func joinTable(of own: Declared, and inverse: Declared) -> [LinkPlace] {
        // A name takes a digit where another join table has had it first.
        func isForm(_ name: String, of stem: String) -> Bool {
            name.hasPrefix(stem) && name.dropFirst(stem.count).allSatisfy(\.isNumber)
        }
        let (nearName, farName) = (
            numbered(inverse.relationship, own.declarer), numbered(own.relationship, inverse.declarer)
        )
        let stems = [
            "Z_" + numbered(own.relationship, own.declarer), "Z_" + numbered(inverse.relationship, inverse.declarer),
        ]
        for table in database.tables where stems.contains(where: { isForm(table.name, of: $0) }) {
            func column(_ stem: String) -> String? {
                (table.column(named: stem) ?? table.columns.first { isForm($0.name, of: stem) })?.name
            }
            guard let far = column("Z_" + farName),
                let near = column(nearName == farName ? "REFLEXIVE" : "Z_" + nearName)
            else { continue }
            let place = LinkPlace(
                table: table, near: .init(column: near, order: column("Z_FOK_" + farName)),
                far: .init(column: far, order: column(nearName == farName ? "FOK_REFLEXIVE" : "Z_FOK_" + nearName)))
            // A to-many that is its own inverse holds in both directions, whichever is stored.
            var mirror = place.reversed
            mirror.isMirror = true
            return nearName == farName ? [place, mirror] : [place]
        }
        return []
    }

    private func numbered(_ relationship: CoreDataModel.Relationship, _ entity: CoreDataModel.Entity) -> String {
        "\(names.numbers[entity.name] ?? 0)\(relationship.name.uppercased())"
    }

    // MARK: Tables

    func parts(of table: SourceTable) throws -> [(name: String, filter: String?)] {
        guard table.column(named: "Z_ENT") != nil else { return [(table.name, nil)] }
        return try database.rows("SELECT DISTINCT Z_ENT FROM \(table.name.sqlQuoted)").map { row in
            guard let number = row[0].asInteger else { return (table.name, "typeof(Z_ENT) != 'integer'") }
            return (names.numbers.first { $0.value == number }?.key ?? table.name, "+Z_ENT = \(number)")
        }
    }

    func name(of column: SourceTable.Column, in table: SourceTable) -> String? {
        // `Z3_OWNER` repeats which entity the target of `ZOWNER` has.
        let afterNumber = column.name.dropFirst().drop(while: \.isNumber)
        let isEntityOfKey = afterNumber.hasPrefix("_") && afterNumber.count < column.name.count - 1
        guard !isEntityOfKey, !["Z_PK", "Z_ENT", "Z_OPT"].contains(column.name) else { return nil }
        return names.properties[[table.name, column.name]] ?? table.name + "." + column.name
    }

    private func table(of entity: CoreDataModel.Entity) throws -> SourceTable {
        guard let table = database.table(named: names.table(of: entity)), table.column(named: "Z_PK") != nil else {
            throw SourceError(
                "the store has the entity '\(entity.name.printable)', but no table \(names.table(of: entity).printable)"
            )
        }
        return table
    }

    /// A column that is not there is no loss: whatever holds the values instead is refused for having no destination.
    private func column(of path: [String], in table: SourceTable) throws -> String? {
        try names.column(of: path).flatMap(table.column)?.name
    }
}

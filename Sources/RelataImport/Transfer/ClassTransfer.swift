@_spi(Import) import RelataSQLite
import RelataSources

/// Brings the objects of one class across, with the keys that they hold.
struct ClassTransfer {
    let model: DestinationClass
    let rows: ClassRows
    let rowCount: Int
    private let places: [(attribute: DestinationAttribute, place: ValuePlace?)]
    private let keys: [RelationTransfer]

    /// The columns of the source that its attributes read.
    var columns: [String] { places.flatMap { $0.place?.columns ?? [] } }

    init(
        _ model: DestinationClass, from rows: ClassRows, in database: SourceDatabase, by map: some SourceMap,
        lineage: [DestinationClass], relations: [RelationTransfer]
    ) throws {
        self.model = model
        self.rows = rows
        places = try lineage.flatMap(\.attributes).map { ($0, try map.value(of: $0, in: model)) }
        keys = relations.filter { $0.relation.linkTable == nil && model.lineage.contains($0.relation.owner.className) }
        rowCount = Int(
            try database.integer("SELECT count(*) FROM main.\(rows.table.name.sqlQuoted) t WHERE \(rows.filter ?? "1")")
        )
    }

    /// What messages call the columns that hold these properties.
    func sourceNames(of properties: [String]) -> [String] {
        properties.map { property in
            places.first { $0.attribute.name == property }?.place?.columns.first
                ?? keys.first { property.hasPrefix($0.relation.owner.end?.name ?? "") }?.plainKey?.far.column
                ?? property
        }
    }

    /// Returns how many dangling keys it has cleared, by relation.
    func copy(
        from database: SourceDatabase, to destination: ImportDestination, identities: Identities,
        usualDates: DateEncoding,
        progress: () throws -> Void
    ) throws -> [String: Int] {
        var position: Int32 = 1
        let readers = places.map { attribute, place in
            defer { position += Int32(place?.columns.count ?? 0) }
            return ValueReader(attribute, at: place, position: position, usualDates: usualDates, for: destination)
        }
        let identity = identities.identity(of: "l", in: rows.table)
        let selected =
            try [identity] + columns.map { "l." + $0.sqlQuoted } + keys.flatMap { try $0.keyColumns(for: identity) }
        let source = try database.start(
            "SELECT \(selected.joined(separator: ", ")) FROM main.\(rows.table.name.sqlQuoted) l"
                + (rows.filter.map { " WHERE " + $0 } ?? ""))
        let insertion = try makeInsertion(in: destination, for: database)
        var cleared = [Int](repeating: 0, count: keys.count)
        while try source.advance() {
            try progress()
            guard case .integer(let id) = source[0] else {
                throw SourceError("a key of '\(rows.table.name.printable)' is no whole number")
            }
            try insertion.add(integer: id)
            if let tag = model.tag { try insertion.add(.text(tag.value)) }
            for index in readers.indices {
                do {
                    try readers[index].copy(from: source, to: insertion)
                } catch let misfit as Misfit {
                    throw refusal(of: misfit, inRow: id, property: readers[index].attribute.name)
                }
            }
            for index in keys.indices
            where try !copyKey(index, of: id, from: source, at: position + 3 * Int32(index), to: insertion) {
                cleared[index] += 1
            }
        }
        return Dictionary(zip(keys.map(\.name), cleared), uniquingKeysWith: +)
    }

    private func makeInsertion(in destination: ImportDestination, for database: SourceDatabase) throws -> Insertion {
        let columns =
            ["rowID"] + (model.tag.map { [$0.column.sqlQuoted] } ?? []) + places.map(\.attribute.storedName.sqlQuoted)
            + keys.flatMap { [$0.relation.target.column, $0.relation.target.orderColumn].compactMap { $0 } }
        // A statement holds all of its values at once.
        let batchedRows = try hasLargeData(in: database) ? 0 : rowCount
        return Insertion(into: model.table, columns: columns, rowCount: batchedRows, in: destination)
    }

    private func hasLargeData(in database: SourceDatabase) throws -> Bool {
        try places.contains { attribute, place in
            guard case .scalar("Data") = attribute.kind, case .column(let column, let folder) = place else {
                return false
            }
            let test =
                "SELECT 1 FROM main.\(rows.table.name.sqlQuoted) WHERE length(\(column.sqlQuoted)) > 16384 LIMIT 1"
            return try folder != nil || database.integer(test) == 1
        }
    }

    /// False if the key leads nowhere, and so becomes nil.
    private func copyKey(
        _ index: Int, of id: Int64, from source: SourceDatabase.Rows, at position: Int32, to insertion: Insertion
    ) throws
        -> Bool
    {
        let isOrdered = keys[index].relation.target.orderColumn != nil
        if case .integer(let target) = source[position] {
            try insertion.add(integer: target)
            if isOrdered { try insertion.add(integer: source[position + 1].asInteger ?? id) }
            return true
        }
        let isDangling = source[position + 2] != .null
        guard !keys[index].relation.isRequired else {
            let reason =
                (isDangling ? "it leads to a row that is not there" : "it has no link") + ", and the link is required"
            throw refusal(
                of: Misfit(column: keys[index].places.first?.far.column, reason: reason), inRow: id,
                property: keys[index].relation.owner.end?.name ?? "")
        }
        for _ in 0..<(isOrdered ? 2 : 1) { try insertion.add(.null) }
        return !isDangling
    }

    private func refusal(of misfit: Misfit, inRow id: Int64, property: String) -> StoreError {
        let column = misfit.column.map { ", column '\($0.printable)'" } ?? ""
        return .importFailed(
            "table '\(rows.table.name.printable)', row \(id)\(column) does not fit '\(model.name).\(property)': \(misfit.reason)",
            className: model.name, properties: [property])
    }
}

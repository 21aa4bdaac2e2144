import CRelataSQLite
@_spi(Import) import RelataSQLite
import RelataSources

/// Brings the links of one relation across, wherever the source keeps them.
struct RelationTransfer {
    let relation: ImportDestination.Relation
    /// Seen from the owner.
    let places: [LinkPlace]
    private let database: SourceDatabase
    private let identities: Identities

    var name: String { "\(relation.owner.className).\(relation.owner.end?.name ?? "")" }

    init(
        _ relation: ImportDestination.Relation, in database: SourceDatabase, by map: some SourceMap,
        identities: Identities
    ) throws {
        var places = try map.links(of: relation.owner, to: relation.target)
        if places.isEmpty { places = try map.links(of: relation.target, to: relation.owner).map(\.reversed) }
        // An order that has no destination must not pass for brought across.
        for place in places.indices {
            if relation.owner.orderColumn == nil { places[place].near.order = nil }
            if relation.target.orderColumn == nil { places[place].far.order = nil }
        }
        (self.relation, self.places, self.database, self.identities) = (relation, places, database, identities)
    }

    /// Whether the key is a column of the owner's own row, and nowhere else.
    var plainKey: LinkPlace? {
        relation.linkTable == nil && places.count == 1 && places[0].near.column == nil ? places[0] : nil
    }

    /// For a relation that is stored as a key: the SQL for the target of the row `l`, for its position among that target's
    /// owners, and for whether the source has a link there that leads nowhere unless the first finds it.
    func keyColumns(for owner: String) throws -> [String] {
        guard !places.isEmpty else { return ["NULL", "NULL", "NULL"] }
        guard let place = plainKey else {
            return ["target", "ownerOrder"].map { "(SELECT \($0) FROM \(gathered) WHERE owner = \(owner))" } + ["NULL"]
        }
        return [
            try identities.identity(of: place.far, in: place, className: relation.target.className),
            column(place.far.order), column(place.far.column),
        ]
    }

    /// Collects the links of a key that is not plain in a temporary table, and returns how many it leaves out.
    func gather() throws -> Int {
        guard relation.linkTable == nil, plainKey == nil, !places.isEmpty else { return 0 }
        let isMirrored = places.contains(where: \.isMirror)
        let unique = isMirrored && relation.target.isToOne ? " UNIQUE" : ""
        try database.run("CREATE TEMP TABLE \(gathered) (owner INTEGER PRIMARY KEY, target\(unique), ownerOrder)")
        let each = try places.map {
            "SELECT owner, target, ownerOrder FROM (\(try links(in: $0))) WHERE owner NOT NULL AND target NOT NULL"
        }
        // The two sides of a one-to-one can disagree. What both say comes first, and then what the owner's does.
        for sql in (isMirrored ? [each.joined(separator: " INTERSECT ")] : []) + each {
            try database.run("INSERT OR IGNORE INTO \(gathered) \(sql)")
        }
        let lost = Int(
            try database.integer(
                "SELECT count(*) FROM (\(each.joined(separator: " UNION ")) EXCEPT SELECT * FROM \(gathered))"))
        guard isMirrored || lost == 0 else {
            let owner = try database.integer("SELECT owner FROM (\(each[0]) EXCEPT SELECT * FROM \(gathered))")
            throw SourceError(
                "in '\(places[0].table.name.printable)', the object \(owner) has several links, and '\(name)' is a to-one"
            )
        }
        return try places.reduce(lost) {
            try $0
                + Int(database.integer("SELECT count(*) FROM (\(links(in: $1))) WHERE owner IS NULL OR target IS NULL"))
        }
    }

    /// Fills the relation's link table, and returns how many links it leaves out.
    func copyLinks(to destination: ImportDestination, progress: () throws -> Void) throws -> Int {
        guard let table = relation.linkTable else { return 0 }
        let orders = [(relation.owner.orderColumn, Int32(2), Int32(1)), (relation.target.orderColumn, 3, 0)].filter {
            $0.0 != nil
        }
        let insertion = Insertion(
            into: table, columns: [relation.owner.column, relation.target.column] + orders.compactMap(\.0),
            ignoresRepeats: true,
            in: destination)
        var dropped = 0
        for place in places {
            let rows = try database.start(links(in: place))
            while try rows.advance() {
                try progress()
                var isKept = false
                if case .integer(let owner) = rows[0], case .integer(let target) = rows[1] {
                    try insertion.add(integer: owner)
                    try insertion.add(integer: target)
                    // Where the source has no order, the oldest comes first.
                    for (_, order, member) in orders {
                        try insertion.add(integer: rows[order].asInteger ?? rows[member].asInteger ?? 0)
                    }
                    isKept = sqlite3_changes(destination.handle) > 0
                }
                if !isKept, !place.isMirror { dropped += 1 }
            }
        }
        return dropped
    }

    func countLinks() throws -> Int {
        try (relation.linkTable == nil ? [] : places).reduce(0) {
            try $0 + Int(database.integer("SELECT count(*) FROM \(source(of: $1))"))
        }
    }

    private var gathered: String { "relata:links \(name)".sqlQuoted }

    private func column(_ name: String?) -> String { name.map { "l." + $0.sqlQuoted } ?? "NULL" }

    private func source(of place: LinkPlace) -> String {
        let present = [place.near.column, place.far.column].compactMap { $0 }.map { column($0) + " NOT NULL" }
        return "main.\(place.table.name.sqlQuoted) l WHERE " + present.joined(separator: " OR ")
    }

    private func links(in place: LinkPlace) throws -> String {
        try "SELECT \(identities.identity(of: place.near, in: place, className: relation.owner.className)) AS owner, "
            + "\(identities.identity(of: place.far, in: place, className: relation.target.className)) AS target, "
            + "\(column(place.near.order)) AS targetOrder, \(column(place.far.order)) AS ownerOrder FROM \(source(of: place))"
    }
}

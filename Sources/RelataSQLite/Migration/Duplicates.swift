/// Two objects that keep a unique index from being created.
struct Duplicates {
    let stored: StoredClass
    let first: Int64
    let second: Int64
    let properties: [String]

    init?(under index: TableDefinition.Index, of layout: Layout, on connection: Connection) throws {
        guard let stored = layout.roots.first(where: { $0.table == index.table }) else { return nil }
        let (rowID, columns) = (quoted(StoredClass.rowID), index.columns.joined(separator: ", "))
        let present = (index.columns.map { "\($0) IS NOT NULL" } + (index.condition.map { [$0] } ?? [])).joined(
            separator: " AND ")
        let pairs = try connection.rows(
            "SELECT min(\(rowID)), max(\(rowID)) FROM \(stored.quotedTable) WHERE \(present) GROUP BY \(columns) "
                + "HAVING count(*) > 1 LIMIT 1"
        ) { ($0.integer(at: 0), $0.integer(at: 1)) }
        guard let pair = pairs.first else { return nil }
        let names =
            layout.hierarchy(of: stored).flatMap(\.attributes).map(\.storedName)
            + layout.keys(inTableOf: stored).map(\.storedName)
        self.stored = stored
        (first, second) = pair
        properties = index.columns.flatMap { column in
            names.filter { quoted($0) == column }.map { layout.property(storedAs: $0, in: stored) }
        }
    }
}

/// Gives the tables their new form. A table that only gains columns stays where it is.
///
/// Any other that changes is built anew before any old one is dropped, so names can be swapped or reused.
struct TableReplacement {
    /// The tables that stay, and their new columns.
    private(set) var additions: [String: [AddedColumn]]
    private let transfers: [TableTransfer]
    private let oldTables: OldTables
    private let connection: Connection
    private let stash: Stash?
    /// The tables whose rows go through the stash.
    private var stashed: Set<String> = []

    init(of oldTables: OldTables, by transfers: TableTransfers, on connection: Connection) throws {
        (self.transfers, self.oldTables, self.connection) = (transfers.all, oldTables, connection)
        additions = transfers.additions(given: oldTables.columns)
        stash = try Stash(forTables: transfers.all.count, on: connection)
        if let stash { try chooseTables(for: stash) }
        additions = try additions.filter { try $0.value.allSatisfy { try $0.hasExactDefault(on: connection) } }
    }

    private mutating func chooseTables(for stash: Stash) throws {
        for transfer in transfers where additions[transfer.definition.name]?.isEmpty != true {
            let (table, own) = (transfer.definition, oldTables.copiedOwnColumns(of: transfer.definition.name))
            let isSmall = try transfer.predecessor.map {
                try stash.hasRoom(for: oldTables.name(of: $0.name), columnCount: table.columns.count + own.count)
            }
            guard isSmall ?? (transfer.copy(with: own) == nil) else { continue }
            stashed.insert(table.name)
            additions[table.name] = nil
        }
    }

    func run() throws {
        let rebuilt = transfers.filter { additions[$0.definition.name] == nil }
        let copies = rebuilt.map { $0.copy(with: oldTables.copiedOwnColumns(of: $0.definition.name)) }
        let oldSequences = try Sequences(on: connection)
        for (place, transfer) in rebuilt.enumerated() {
            if stashed.contains(transfer.definition.name) {
                if let copy = copies[place] { try stash?.put(copy, for: transfer.definition.name) }
                continue
            }
            try create(transfer.definition, named: Self.spareName(place))
            guard let copy = copies[place] else { continue }
            try connection.run(
                "INSERT INTO \(quoted(Self.spareName(place))) (\(copy.columns.joined(separator: ", "))) \(copy.select)")
        }
        try oldTables.drop(keeping: Set(additions.keys), from: oldSequences) {
            for table in transfers.map(\.definition.name) {
                for column in additions[table] ?? [] { try column.add(to: table, on: connection) }
            }
            for (place, table) in rebuilt.map(\.definition).enumerated() {
                guard stashed.contains(table.name) else {
                    try connection.run("ALTER TABLE \(quoted(Self.spareName(place))) RENAME TO \(quoted(table.name))")
                    continue
                }
                try create(table, named: table.name)
                try stash?.fill(table.name, columns: copies[place]?.columns ?? [])
            }
        }
        try stash?.remove()
        // The copy knows only the highest identity that is still there.
        let sequences = try Sequences(on: connection)
        for transfer in rebuilt {
            guard let last = transfer.predecessor.flatMap({ oldSequences.last(of: oldTables.name(of: $0.name)) }) else {
                continue
            }
            try sequences.raise(transfer.definition.name, to: last)
        }
    }

    private static func spareName(_ place: Int) -> String {
        "relata:new \(place)"
    }

    private func create(_ table: TableDefinition, named name: String) throws {
        try connection.run(table.createSQL(named: name))
        try oldTables.addOwnColumns(of: table.name, to: name)
    }
}

/// How each table of a new layout gets its rows.
struct TableTransfers {
    let all: [TableTransfer]
    /// What their SQL refers to by place.
    private(set) var conversions: [TableTransfer.Conversion] = []

    /// - Parameters:
    ///   - change: From the old layout.
    ///   - rows: What goes after FROM to read an old table.
    init(_ change: LayoutChange, rows: @escaping (String) -> String) {
        var conversions: [TableTransfer.Conversion] = []
        all =
            change.new.roots.map { TableTransfer($0, in: change, rows: rows, conversions: &conversions) }
            + change.new.relations.filter { !$0.isKey }.map { TableTransfer(linksOf: $0, in: change, rows: rows) }
        self.conversions = conversions
    }

    /// The tables that can stay, each with the columns to add to it.
    func additions(given columns: (String) -> [FileColumn]) -> [String: [AddedColumn]] {
        var additions: [String: [AddedColumn]] = [:]
        for transfer in all {
            additions[transfer.definition.name] = transfer.additions(to: columns(transfer.definition.name))
        }
        return additions
    }

    func addConvertFunction(to connection: Connection) throws {
        try connection.addFunction(TableTransfer.convertFunction, arity: 2) { [conversions] arguments in
            let place = try Int._decode(arguments[1])
            guard conversions.indices.contains(place) else { return .null }
            do {
                return try conversions[place].route.value(from: arguments[0])
            } catch let error as ValueError {
                throw ValueError("in '\(conversions[place].className).\(conversions[place].name)', \(error.reason)")
            }
        }
    }
}

/// Some columns of some tables, by their names in lower case: what a block has read, or what a write has changed.
struct Region {
    struct Columns {
        var names: Set<String> = []
        /// For a change, that rows came or went. For a read, that any change can alter it.
        var isWhole = false
    }

    static let all: Region = Region(isAll: true)

    var tables: [String: Columns] = [:]
    var isAll = false

    var isEmpty: Bool { tables.isEmpty && !isAll }

    mutating func add(column: String, of table: String) {
        tables[table, default: Columns()].names.insert(column)
    }

    mutating func add(wholeTable table: String) {
        tables[table, default: Columns()].isWhole = true
    }

    mutating func add(_ columns: Columns, of table: String) {
        tables[table, default: Columns()].names.formUnion(columns.names)
        if columns.isWhole { add(wholeTable: table) }
    }

    mutating func formUnion(_ other: Region) {
        for (table, columns) in other.tables { add(columns, of: table) }
        isAll = isAll || other.isAll
    }

    func touches(_ table: String) -> Bool {
        // Most transactions change a table or two, and comparing those is quicker than hashing.
        isAll || (tables.count > 4 ? tables.keys.contains(table) : tables.keys.contains { $0 == table })
    }

    func overlaps(_ other: Region) -> Bool {
        if isAll || other.isAll { return !isEmpty && !other.isEmpty }
        return tables.contains { table, columns in
            other.tables[table].map { $0.isWhole || columns.isWhole || !$0.names.isDisjoint(with: columns.names) }
                ?? false
        }
    }
}

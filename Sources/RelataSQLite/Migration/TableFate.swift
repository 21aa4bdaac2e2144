/// What one migration makes of a table of the old layout. Columns go by their quoted names.
struct TableFate {
    enum Outcome {
        /// Its rows go on in this table.
        case continues(TableDefinition)
        case dropped
        /// A link table whose links become keys.
        case dissolved
    }

    let old: TableDefinition
    var outcome: Outcome = .dropped
    /// The new name of each column whose values go on.
    var columns: [String: String] = [:]

    var successor: TableDefinition? {
        if case .continues(let table) = outcome { table } else { nil }
    }
}

extension LayoutChange {
    /// One for each table of the old layout.
    var fates: [TableFate] {
        var fates = old.tables.map { TableFate(old: $0) }
        let places = Dictionary(zip(fates.map(\.old.name), fates.indices)) { first, _ in first }
        for root in new.roots {
            guard let before = earlierRoot(of: root), let place = places[before.table] else { continue }
            fates[place].outcome = .continues(TableDefinition(root, in: new))
            let fixed =
                [StoredClass.rowID] + (before.isInHierarchy && root.isInHierarchy ? [StoredClass.classColumn] : [])
            for column in fixed.map(quoted) { fates[place].columns[column] = column }
            let attributes = new.hierarchy(of: root).flatMap(\.attributes)
            let names = Dictionary(attributes.map { ($0.id, $0.storedName) }) { first, _ in first }
            for attribute in old.hierarchy(of: before).flatMap(\.attributes) {
                fates[place].columns[quoted(attribute.storedName)] = names[attribute.id].map(quoted)
            }
        }
        for relation in new.relations {
            guard let before = earlier(relation), let place = places[before.relation.tableName] else { continue }
            switch (before.relation.isKey, relation.isKey) {
            case (false, false): fates[place].outcome = .continues(TableDefinition(linksOf: relation))
            case (true, true) where before.isForward: break
            case (false, true):
                fates[place].outcome = .dissolved
                continue
            default: continue
            }
            for (then, now) in [(before, relation.forward), (before.reversed, relation.backward)] {
                fates[place].columns[then.sourceColumn] = now.sourceColumn
                if let position = then.position { fates[place].columns[position] = now.position }
            }
        }
        return fates
    }

    /// For each new table, the columns of the unique keys that the old layout had too.
    var keptUniqueKeys: [String: [Set<String>]] {
        var keys: [String: [Set<String>]] = [:]
        for fate in fates {
            guard let table = fate.successor?.name else { continue }
            for index in fate.old.indexes where index.isUnique {
                let columns = index.columns.compactMap { fate.columns[$0] }
                if columns.count == index.columns.count { keys[table, default: []].append(Set(columns)) }
            }
        }
        for relation in new.relations where earlier(relation)?.reversed.isToOne == true {
            keys[relation.tableName, default: []].append([relation.targetColumn])
        }
        return keys
    }
}

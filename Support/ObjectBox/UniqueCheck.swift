import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// Checks the unique keys of one class's objects, once they are all written.
    ///
    /// ObjectBox's own check takes one property, ignores empty text and knows no links, so it is not used.
    nonisolated struct _UniqueCheck {
        /// More candidates than this are worth narrowing down before they are read.
        private static let few: Swift.Int = 8

        private let table: _Table
        private let store: ObjectBox.Store
        private var searches: [Swift.Int: (_Value) throws -> [ObjectBox.Id]] = [:]
        /// What the values that many objects share have led to, by property.
        private var crowds: [Swift.Int: [_Value.Key: Swift.Set<ObjectBox.Id>]] = [:]
        /// Every object by its values, for each key that no query can search.
        private var scans: [[Swift.Int]: [[_Value.Key]: [ObjectBox.Id]]] = [:]

        /// For each key, the hashes that several objects have, if all have been looked at. No other can be a clash.
        private var sharedHashes: [Swift.Set<Swift.Int>]?

        init(of table: _Table, in store: ObjectBox.Store) {
            self.table = table
            self.store = store
        }

        /// Call it first, if many objects are to be checked: one look at every row can spare each of them a query.
        mutating func prepare(for count: Swift.Int) throws {
            guard try !table.uniqueKeys.isEmpty && table.isWorthScanning(for: count, in: store) else { return }
            let keys = table.uniqueKeys
            var hashes = [[Swift.Int]](repeating: [], count: keys.count)
            try table.visit(in: store) { stored in
                for place in keys.indices { hashes[place].append(Self.hash(keys[place], of: stored.value(at:))) }
            }
            sharedHashes = hashes.map { hashes in
                var seen = Swift.Set<Swift.Int>(minimumCapacity: hashes.count)
                return Swift.Set(hashes.filter { !seen.insert($0).inserted })
            }
        }

        private static func hash(_ key: [Swift.Int], of value: (Swift.Int) -> _Value) -> Swift.Int {
            var hasher = Swift.Hasher()
            for property in key { hasher.combine(_Value.Key(value(property))) }
            return hasher.finalize()
        }

        mutating func run(on row: _Row, of id: ObjectBox.Id) throws {
            for (place, key) in table.uniqueKeys.enumerated() {
                if let shared = sharedHashes?[place],
                    shared.isEmpty || !shared.contains(Self.hash(key, of: row.value(at:)))
                {
                    continue
                }
                if key.contains(where: { row.values[$0] == .null }) { continue }
                for rival in try candidates(for: row, in: key) where rival != id {
                    let stored = try _Reference(table, rival).row(in: store)
                    guard key.allSatisfy({ stored?.values[$0] == row.values[$0] }) else { continue }
                    let names = key.map(table.name(ofProperty:))
                    throw Error(
                        .uniqueViolation,
                        "\(table.name) \(rival) has the same \(names.joined(separator: " and ")) as \(table.name) \(id)",
                        in: table, properties: names)
                }
            }
        }

        /// At least those objects that have the row's values.
        private mutating func candidates(for row: _Row, in key: [Swift.Int]) throws -> [ObjectBox.Id] {
            if key.count == 1, let search = try search(key[0]) { return try search(row.values[key[0]]) }
            // ObjectBox has no compound index, so start with the property that has told objects apart before.
            let (journal, name) = (_Journal.of(store), [Swift.Int(table.id.id)] + key)
            let best = journal.bestProperties[name]
            var sets: [Swift.Set<ObjectBox.Id>] = []
            for property in key.filter({ $0 == best }) + key.filter({ $0 != best }) {
                let value = row.values[property]
                if let crowd = crowds[property]?[.init(value)] {
                    sets.append(crowd)
                } else if let ids = try search(property)?(value) {
                    guard ids.count > Self.few else {
                        journal.bestProperties[name] = property
                        return ids
                    }
                    sets.append(Swift.Set(ids))
                    crowds[property, default: [:]][.init(value)] = sets.last
                }
            }
            guard let smallest = sets.min(by: { $0.count < $1.count }) else { return try scan(for: row, in: key) }
            let shared = smallest.filter { id in sets.allSatisfy { $0.contains(id) } }
            return shared.count > Self.few ? try scan(for: row, in: key, among: shared.sorted()) : shared.sorted()
        }

        private mutating func scan(for row: _Row, in key: [Swift.Int], among ids: [ObjectBox.Id]? = nil) throws
            -> [ObjectBox.Id]
        {
            let values = key.map { _Value.Key(row.values[$0]) }
            if let found = scans[key]?[values] { return found }
            var found = scans.removeValue(forKey: key) ?? [:]
            try table.visit(ids, in: store) { stored in
                found[key.map { .init(stored.value(at: $0)) }, default: []].append(stored.id)
            }
            scans[key] = found
            return found[values] ?? []
        }

        private mutating func search(_ property: Swift.Int) throws -> ((_Value) throws -> [ObjectBox.Id])? {
            if let search = searches[property] { return search }
            guard let column = table.columns.first(where: { $0.id.id == property }) else { return nil }
            searches[property] = try Self.search(self.table.type, by: column, in: store)
            return searches[property]
        }
    }
}

nonisolated extension SchemaStore._Value {
    /// A value as the key of a dictionary.
    nonisolated struct Key: Swift.Hashable {
        private let value: SchemaStore._Value

        init(_ value: SchemaStore._Value) {
            self.value = value
        }

        func hash(into hasher: inout Swift.Hasher) {
            switch value {
            case .flag(let flag): hasher.combine(flag)
            case .integer(let number): hasher.combine(number)
            case .real(let number): hasher.combine(number.bitPattern)
            case .text(let text): hasher.combine(text)
            case .bytes(let data): hasher.combine([Swift.UInt8](data))
            case .list(let list): hasher.combine(list.map(Key.init))
            default: break
            }
        }
    }
}

nonisolated extension SchemaStore._UniqueCheck {
    /// One query that finds the objects with any given value in `column`, if a query can.
    fileprivate static func search<Stored: SchemaStore.Object>(
        _ type: Stored.Type, by column: SchemaStore._Column, in store: ObjectBox.Store
    ) throws -> (
        (SchemaStore._Value) throws -> [ObjectBox.Id]
    )? {
        let box = store.box(for: type)
        switch column.type {
        case .string:
            let property = ObjectBox.Property<Stored, Swift.String, Swift.Void>(propertyId: column.id.id)
            let query = try box.query { property == "" }.build()
            return { value in
                if case .text(let text) = value { query.setParameter(property, to: text) }
                return try query.findIds().map { $0.value }
            }
        case .short, .int, .long, .relation:
            let property = ObjectBox.Property<Stored, Swift.Int64, Swift.Void>(propertyId: column.id.id)
            let query = try box.query { property == 1 }.build()
            return { value in
                if case .integer(let number) = value { query.setParameter(property, to: number) }
                return try query.findIds().map { $0.value }
            }
        case .date:
            let property = ObjectBox.Property<Stored, Foundation.Date, Swift.Void>(propertyId: column.id.id)
            let query = try box.query { property == Foundation.Date() }.build()
            return { value in
                if case .real(let seconds) = value {
                    query.setParameter(property, to: Foundation.Date(timeIntervalSinceReferenceDate: seconds))
                }
                return try query.findIds().map { $0.value }
            }
        default:
            return nil
        }
    }
}

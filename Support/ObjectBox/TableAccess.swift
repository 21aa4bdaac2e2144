import Foundation
import ObjectBox

// Reading and writing the rows of a class, whichever that is.
nonisolated extension SchemaStore._Table {
    private static let shortestScan: Swift.Int = 256
    /// Looking for a row takes at least as long as passing this many.
    private static let scanFactor: Swift.Int = 3

    /// Whether going through all the rows is quicker than looking for `count` of them.
    func isWorthScanning(for count: Swift.Int, in store: ObjectBox.Store) throws -> Swift.Bool {
        func hasFewer<Stored: SchemaStore.Object>(_ type: Stored.Type, than limit: Swift.Int) throws -> Swift.Bool {
            try store.box(for: type).count(limit: limit) < limit
        }
        return try count >= Self.shortestScan && hasFewer(self.type, than: Self.scanFactor * count)
    }

    /// How many rows to go through from the start to pass all of `ids`, if that is quicker than looking for each.
    ///
    /// - Parameter ids: In ascending order.
    private func scanLength(for ids: [ObjectBox.Id], in store: ObjectBox.Store) throws -> Swift.Int? {
        guard ids.count >= Self.shortestScan, let last = ids.last else { return nil }
        if last <= Self.scanFactor * ids.count { return Swift.Int(last) }
        return try isWorthScanning(for: ids.count, in: store) ? Self.scanFactor * ids.count : nil
    }

    /// Shows `body` at least the rows that are stored under `ids`, which must be in ascending order, as the rows are.
    func visit(
        including ids: [ObjectBox.Id], in store: ObjectBox.Store, _ body: (SchemaStore._Row.View) -> Swift.Void
    ) throws {
        guard let length = try scanLength(for: ids, in: store) else { return try visit(ids, in: store, body) }
        func read<Stored: SchemaStore.Object>(_ type: Stored.Type) throws {
            _ = try store.box(for: type).query().build().find(limit: length)
        }
        try SchemaStore._Transfer.visit(self, with: body) { try read(self.type) }
    }

    /// Shows `body` the rows that are stored under `ids`, in that order, or else all rows. It must not use the store.
    func visit(
        _ ids: [ObjectBox.Id]? = nil, in store: ObjectBox.Store, _ body: (SchemaStore._Row.View) -> Swift.Void
    ) throws {
        func read<Stored: SchemaStore.Object>(_ type: Stored.Type) throws {
            let box = store.box(for: type)
            _ = try ids.map { try box.get($0) } ?? box.all()
        }
        try SchemaStore._Transfer.visit(self, with: body) { try read(self.type) }
    }

    func row(of id: ObjectBox.Id, in store: ObjectBox.Store) throws -> SchemaStore._Row? {
        var row: SchemaStore._Row?
        if id != 0 { try visit([id], in: store) { row = .init(self, copying: $0) } }
        return row
    }

    /// Writes the records as whole rows, and gives the new ones their ids.
    func write(_ records: SchemaStore._Records, to store: ObjectBox.Store) throws {
        func write<Stored: SchemaStore.Object>(_ type: Stored.Type) throws {
            try SchemaStore._Transfer.write(records, to: store.box(for: type))
        }
        if records.count > 0 { try write(self.type) }
    }

    func put(_ row: SchemaStore._Row, as id: ObjectBox.Id, in store: ObjectBox.Store) throws {
        let records = SchemaStore._Records()
        for (id, value) in row.values.enumerated() { records.append(value, as: id) }
        records.end(id: id)
        try write(records, to: store)
    }

    /// Throws for the first id that has no row.
    func require(_ ids: [ObjectBox.Id], in store: ObjectBox.Store) throws {
        func containsAll<Stored: SchemaStore.Object>(_ type: Stored.Type) throws -> Swift.Bool {
            let (box, ids) = (store.box(for: type), ids.sorted())
            guard let length = try scanLength(for: ids, in: store) else { return try box.contains(ids) }
            var next = 0
            for stored in try box.query().build().findIds(limit: length) {
                while next < ids.count, ids[next] == stored.value { next += 1 }
            }
            return next == ids.count
        }
        if try ids.isEmpty || containsAll(self.type) { return }
        for id in ids { try SchemaStore._Reference(self, id).require(in: store) }
    }
}

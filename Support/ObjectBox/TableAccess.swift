import Foundation
import ObjectBox

// Reading and writing the rows of a class, whichever that is.
nonisolated extension SchemaStore._Table {
    /// Whether going through all the rows is quicker than looking for `count` of them.
    func isWorthScanning(for count: Swift.Int, in store: ObjectBox.Store) throws -> Swift.Bool {
        func hasFewer<Stored: SchemaStore.Object>(_ type: Stored.Type, than limit: Swift.Int) throws -> Swift.Bool {
            try store.box(for: type).count(limit: limit) < limit
        }
        return try count >= 256 && hasFewer(self.type, than: 3 * count)
    }

    /// Shows `body` the rows that are stored under `ids`, in that order, or else all rows in the order of their ids.
    ///
    /// - Parameter isWriting: Whether `body` may write, which ends its view.
    func visit(
        _ ids: [ObjectBox.Id]? = nil, in store: ObjectBox.Store, isWriting: Swift.Bool = false,
        _ body: (SchemaStore._Row.View) throws -> Swift.Void
    ) throws {
        func visit<Stored: SchemaStore.Object>(_ type: Stored.Type) throws {
            try SchemaStore._Transfer.visit(ids, in: store.box(for: type), isWriting: isWriting, body)
        }
        try visit(self.type)
    }

    func row(of id: ObjectBox.Id, in store: ObjectBox.Store) throws -> SchemaStore._Row? {
        var row: SchemaStore._Row?
        if id != 0 { try visit([id], in: store) { row = .init(self, copying: $0) } }
        return row
    }

    /// Writes the records as whole rows, and gives the new ones their ids.
    func write(_ records: inout SchemaStore._Records, to store: ObjectBox.Store) throws {
        func write<Stored: SchemaStore.Object>(_ type: Stored.Type) throws {
            try SchemaStore._Transfer.write(&records, to: store.box(for: type))
        }
        if records.count > 0 { try write(self.type) }
    }

    func put(_ row: SchemaStore._Row, as id: ObjectBox.Id, in store: ObjectBox.Store) throws {
        var records = SchemaStore._Records()
        records.values = row.values.enumerated().map { .init($0, $1) }
        records.end(id: id)
        try write(&records, to: store)
    }

    /// Throws for the first id that has no row.
    func require(_ ids: [ObjectBox.Id], in store: ObjectBox.Store) throws {
        func containsAll<Stored: SchemaStore.Object>(_ type: Stored.Type) throws -> Swift.Bool {
            guard try isWorthScanning(for: ids.count, in: store) else { return try store.box(for: type).contains(ids) }
            var stored = try type._ids(in: store).sorted()[...]
            return ids.sorted().allSatisfy { id in
                while let first = stored.first, first < id { stored.removeFirst() }
                return stored.first == id
            }
        }
        if try ids.isEmpty || containsAll(self.type) { return }
        for id in ids { try SchemaStore._Reference(self, id).require(in: store) }
    }
}

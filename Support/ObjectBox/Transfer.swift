import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// Reads and writes rows as they are, with no objects made of them.
    ///
    /// ObjectBox moves only objects, so it is given a blank one, and its binding finds the transfer on the thread.
    nonisolated final class _Transfer {
        private static let key: Foundation.pthread_key_t = {
            var key = Foundation.pthread_key_t()
            Foundation.pthread_key_create(&key, nil)
            return key
        }()

        private let table: _Table
        /// The first ``count`` are in use. The others are kept for their memory.
        var rows: [_Row] = []
        /// Zero for a new row, until it is written.
        private(set) var ids: [ObjectBox.Id] = []
        /// The row that ObjectBox is writing.
        private var place: Swift.Int = 0

        init(of table: _Table) {
            self.table = table
        }

        static var current: _Transfer? {
            Foundation.pthread_getspecific(key).map { Swift.Unmanaged.fromOpaque($0).takeUnretainedValue() }
        }

        var count: Swift.Int { ids.count }

        func removeAll() {
            ids.removeAll(keepingCapacity: true)
        }

        /// Adds a row that may hold an earlier one's values, and returns its place.
        @discardableResult
        func addRow(id: ObjectBox.Id) -> Swift.Int {
            if rows.count == ids.count { rows.append(_Row(table)) }
            ids.append(id)
            return ids.count - 1
        }

        func add(_ row: _Row, id: ObjectBox.Id) {
            rows[addRow(id: id)] = row
        }

        /// Leaves out a row that needs no writing. The last row takes its place.
        func remove(at place: Swift.Int) {
            rows.swapAt(place, count - 1)
            ids.swapAt(place, count - 1)
            ids.removeLast()
        }

        /// Adds the rows that are stored under `ids`, in that order, and passes over an id that has none.
        func read(_ ids: [ObjectBox.Id], in store: ObjectBox.Store) throws {
            func read<Stored: Object>(_ type: Stored.Type) throws {
                let box = store.box(for: type)
                try run { _ = try box.get(ids) }
            }
            if !ids.isEmpty { try read(table.type) }
        }

        func write(to store: ObjectBox.Store) throws {
            func write<Stored: Object>(_ type: Stored.Type) throws { try self.write(to: store.box(for: type)) }
            if count > 0 { try write(table.type) }
        }

        func write<Stored: Object>(to box: ObjectBox.Box<Stored>) throws {
            place = 0
            try run { try box.put([Stored](repeating: blank(), count: count)) }
        }

        private func run(_ body: () throws -> Swift.Void) rethrows {
            Foundation.pthread_setspecific(Self.key, Swift.Unmanaged.passUnretained(self).toOpaque())
            defer { Foundation.pthread_setspecific(Self.key, nil) }
            try body()
        }

        // What the binding calls.

        var currentID: ObjectBox.Id { ids[place] }

        func blank<Stored: Object>() -> Stored {
            Swift.unsafeDowncast(table.blank, to: Stored.self)
        }

        func receive(_ reader: ObjectBox.FlatBufferReader) {
            rows[addRow(id: reader.read(at: _Column.slot(of: 1)))].fill(from: reader)
        }

        func collect(id: ObjectBox.Id, into builder: ObjectBox.FlatBufferBuilder) {
            rows[place].collect(id: id, into: builder)
            ids[place] = id
            place += 1
        }
    }
}

nonisolated extension SchemaStore._Table {
    func row(of id: ObjectBox.Id, in store: ObjectBox.Store) throws -> SchemaStore._Row? {
        try rows(of: [id], in: store).first?.row
    }

    /// An id that has no row is left out.
    func rows(of ids: [ObjectBox.Id], in store: ObjectBox.Store) throws -> [(id: ObjectBox.Id, row: SchemaStore._Row)] {
        let transfer = SchemaStore._Transfer(of: self)
        try transfer.read(ids, in: store)
        return Swift.Array(Swift.zip(transfer.ids, transfer.rows))
    }

    func put(_ row: SchemaStore._Row, as id: ObjectBox.Id, in store: ObjectBox.Store) throws {
        let transfer = SchemaStore._Transfer(of: self)
        transfer.add(row, id: id)
        try transfer.write(to: store)
    }

    /// Throws for the first id that has no row.
    func require(_ ids: [ObjectBox.Id], in store: ObjectBox.Store) throws {
        func containsAll<Stored: SchemaStore.Object>(_ type: Stored.Type) throws -> Swift.Bool {
            try store.box(for: type).contains(ids)
        }
        if ids.isEmpty { return }
        if try containsAll(self.type) { return }
        for id in ids { try SchemaStore._Reference(self, id).require(in: store) }
    }
}

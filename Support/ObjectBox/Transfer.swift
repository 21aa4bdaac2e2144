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

        let table: _Table
        /// ObjectBox asks for one for each row that it visits.
        @exclusivity(unchecked) var binding: Swift.AnyObject?
        /// Where ObjectBox is reading.
        @exclusivity(unchecked) var reader: ObjectBox.FlatBufferReader?
        @exclusivity(unchecked) private var records: _Records = .init()
        /// The record that ObjectBox is writing.
        @exclusivity(unchecked) private var place: Swift.Int = 0

        private init(of table: _Table) {
            self.table = table
        }

        static var current: _Transfer? {
            Foundation.pthread_getspecific(key).map { Swift.Unmanaged.fromOpaque($0).takeUnretainedValue() }
        }

        /// Shows `body` the rows that are stored under `ids`, in that order, or else all rows in the order of their ids.
        static func visit<Stored: Object>(
            _ ids: [ObjectBox.Id]?, in box: ObjectBox.Box<Stored>, isWriting: Swift.Bool,
            _ body: (_Row.View) throws -> Swift.Void
        ) throws {
            let transfer = _Transfer(of: Stored._table)
            let fields = transfer.table.fields
            func next() throws -> Swift.Bool {
                if let reader = transfer.reader.take() { try body(.init(fields: fields, reader: reader)) }
                return true
            }
            try transfer.run {
                guard let ids else { return try box.visit(writable: isWriting) { _ in try next() } }
                try box.visit(writable: isWriting, ids) { _ in try next() }
            }
        }

        /// Writes the records as whole rows, and gives the new ones their ids.
        static func write<Stored: Object>(_ records: inout _Records, to box: ObjectBox.Box<Stored>) throws {
            let transfer = _Transfer(of: Stored._table)
            let blanks = [Stored](repeating: transfer.blank(), count: records.count)
            Swift.swap(&records, &transfer.records)
            defer { Swift.swap(&records, &transfer.records) }
            try transfer.run { try box.put(blanks) }
        }

        private func run(_ body: () throws -> Swift.Void) rethrows {
            let outer = Foundation.pthread_getspecific(Self.key)
            Foundation.pthread_setspecific(Self.key, Swift.Unmanaged.passUnretained(self).toOpaque())
            defer {
                Foundation.pthread_setspecific(Self.key, outer)
                binding = nil
            }
            try body()
        }

        // What the binding calls.

        var currentID: ObjectBox.Id { records.ids[place] }

        func blank<Stored: Object>() -> Stored {
            Swift.unsafeDowncast(table.blank, to: Stored.self)
        }

        func collect(id: ObjectBox.Id, into builder: ObjectBox.FlatBufferBuilder) {
            table.collect(records[place], id: id, into: builder)
            records.ids[place] = id
            place += 1
        }
    }
}

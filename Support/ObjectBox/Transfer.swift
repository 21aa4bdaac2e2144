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
        private let fields: _Records.Fields
        /// What is shown each row that ObjectBox reads.
        private let visitor: (_Row.View) -> Swift.Void
        private let records: _Records
        /// The record that ObjectBox is writing.
        @exclusivity(unchecked) private var place: Swift.Int = 0

        private init(
            of table: _Table, records: _Records = .init(), visitor: @escaping (_Row.View) -> Swift.Void = { _ in }
        ) {
            (self.table, fields, self.records, self.visitor) = (table, table.fields, records, visitor)
        }

        static var current: _Transfer? {
            Foundation.pthread_getspecific(key).map { Swift.Unmanaged.fromOpaque($0).takeUnretainedValue() }
        }

        /// Shows `body` each row of `table` that ObjectBox comes to in `read`.
        static func visit(
            _ table: _Table, with body: (_Row.View) -> Swift.Void, in read: () throws -> Swift.Void
        ) throws {
            try Swift.withoutActuallyEscaping(body) { try _Transfer(of: table, visitor: $0).run(read) }
        }

        /// Writes the records as whole rows, and gives the new ones their ids.
        static func write<Stored: Object>(_ records: _Records, to box: ObjectBox.Box<Stored>) throws {
            let transfer = _Transfer(of: Stored._table, records: records)
            let blanks = [Stored](repeating: transfer.blank(), count: records.count)
            try transfer.run { try box.put(blanks) }
        }

        private func run(_ body: () throws -> Swift.Void) rethrows {
            let outer = Foundation.pthread_getspecific(Self.key)
            Foundation.pthread_setspecific(Self.key, Swift.Unmanaged.passUnretained(self).toOpaque())
            defer { Foundation.pthread_setspecific(Self.key, outer) }
            try body()
        }

        // What the binding calls.

        var currentID: ObjectBox.Id { records.ids[place] }

        func blank<Stored: Object>() -> Stored {
            Swift.unsafeDowncast(table.blank, to: Stored.self)
        }

        func show(_ reader: ObjectBox.FlatBufferReader) {
            visitor(.init(fields: fields, reader: reader))
        }

        func collect(id: ObjectBox.Id, into builder: ObjectBox.FlatBufferBuilder) {
            records.collect(place, as: id, fields: fields, into: builder)
            records.ids[place] = id
            place += 1
        }
    }
}

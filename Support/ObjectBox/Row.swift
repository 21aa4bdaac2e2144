import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// What is stored of one object.
    public nonisolated struct _Row {
        /// Tables last as long as the program does.
        unowned(unsafe) let table: _Table
        /// By property id.
        var values: [_Value]
        /// Has the ``bit(for:)`` of each property that ``write(_:to:as:)`` must not pass over.
        var wanted: Swift.UInt64 = .max
        /// Stands in for ``values`` while ObjectBox makes an object, so that they are not copied twice.
        private var reader: ObjectBox.FlatBufferReader?

        init(_ table: _Table) {
            self.table = table
            values = .init(repeating: .null, count: Swift.Int(table.lastProperty.id) + 1)
        }

        /// Only for reading, and only until ObjectBox moves on.
        init(_ table: _Table, viewing reader: ObjectBox.FlatBufferReader) {
            (self.table, values, self.reader) = (table, [], reader)
        }

        /// Properties can share one, which costs no more than a needless write to the row.
        @inline(__always)
        static func bit(for id: Swift.Int) -> Swift.UInt64 { 1 &<< Swift.UInt64(truncatingIfNeeded: id) }

        /// ObjectBox gives reading no way to fail, so `fallback` stands in for what is no value of the type.
        @inline(__always)
        func read<Value>(_ id: Swift.Int, as codec: _Codec<Value>, else fallback: @autoclosure () -> Value) -> Value {
            codec.decode(value(at: id)) ?? fallback()
        }

        @inline(__always)
        func read<Value>(_ id: Swift.Int, as codec: _Codec<Value>) -> Value {
            read(id, as: codec, else: codec.blank())
        }

        @inline(__always)
        mutating func write<Value>(_ value: Value, to id: Swift.Int, as codec: _Codec<Value>) throws {
            guard wanted & Self.bit(for: id) != 0 else { return }
            do {
                let encoded = try codec.encode(value)
                try encoded.checkStorable()
                values[id] = encoded
            } catch {
                throw refusal(of: id, because: error)
            }
        }

        /// Leaves null in the value's place.
        mutating func take(_ id: Swift.Int) -> _Value {
            var value = _Value.null
            Swift.swap(&value, &values[id])
            return value
        }

        func value(at id: Swift.Int) -> _Value {
            guard let reader else { return values[id] }
            return table.fieldsByID[id].flatMap { Self.value(of: $0, from: reader) } ?? .null
        }

        private func refusal(of id: Swift.Int, because error: any Swift.Error) -> Error {
            let name = table.name(ofProperty: id)
            return Error(
                .unstorableValue, "cannot store '\(table.name).\(name)': \(error)", in: table, properties: [name])
        }
    }
}

import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// What is stored of one object.
    public nonisolated struct _Row {
        /// An object's `init(_row:)` and `_write(to:)` go straight to the last two, so that nothing is copied twice.
        private nonisolated enum Place {
            case values
            case view(View)
            /// With the ``bit(for:)`` of each property that is wanted.
            case list(wanted: Swift.UInt64)
        }

        /// Tables last as long as the program does.
        unowned(unsafe) let table: _Table
        /// By property id.
        var values: [_Value] = []
        private var list: [_PropertyValue] = []
        private let place: Place

        init(_ table: _Table, holding record: _Record = []) {
            self.init(table, at: .values)
            values = .init(repeating: .null, count: table.fields.count)
            for property in record { values[property.id] = property.value }
        }

        init(_ table: _Table, copying view: View) {
            self.init(table, at: .values)
            values = view.fields.map { $0.map(view.value(of:)) ?? .null }
        }

        /// Only for reading, and only until ObjectBox moves on.
        init(_ table: _Table, viewing view: View) {
            self.init(table, at: .view(view))
        }

        private init(_ table: _Table, at place: Place) {
            (self.table, self.place) = (table, place)
        }

        /// Appends the attributes of `object`.
        static func list(_ object: any Object, only wanted: Swift.UInt64 = .max, into list: inout [_PropertyValue])
            throws
        {
            var row = Self(object._table, at: .list(wanted: wanted))
            Swift.swap(&list, &row.list)
            defer { Swift.swap(&list, &row.list) }
            try object._write(to: &row)
        }

        /// Properties can share one, which costs no more than a needless look at an attribute.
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
        mutating func write<Value>(_ value: @autoclosure () -> Value, to id: Swift.Int, as codec: _Codec<Value>) throws
        {
            if case .list(let wanted) = place, wanted & Self.bit(for: id) == 0 { return }
            do {
                let encoded = try codec.encode(value())
                try encoded.checkStorable()
                set(encoded, at: id)
            } catch {
                throw refusal(of: id, because: error)
            }
        }

        @inline(__always)
        func value(at id: Swift.Int) -> _Value {
            if case .view(let view) = place { view.value(at: id) } else { values[id] }
        }

        private mutating func set(_ value: consuming _Value, at id: Swift.Int) {
            if case .list = place { list.append(.init(id, value)) } else { values[id] = value }
        }

        private func refusal(of id: Swift.Int, because error: any Swift.Error) -> Error {
            let name = table.name(ofProperty: id)
            return Error(
                .unstorableValue, "cannot store '\(table.name).\(name)': \(error)", in: table, properties: [name])
        }
    }
}

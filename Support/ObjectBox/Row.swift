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
            case list(Swift.Unmanaged<_Records>, wanted: Swift.UInt64)
        }

        /// Tables last as long as the program does.
        unowned(unsafe) let table: _Table
        /// By property id.
        var values: [_Value] = []
        private let place: Place

        init(_ table: _Table) {
            self.init(table, at: .values)
            values = .init(repeating: .null, count: table.fields.count)
        }

        init(_ table: _Table, holding place: Swift.Int, of records: _Records) {
            self.init(table)
            for cell in records.cells[records.range(of: place)] { values[cell.id] = records.value(of: cell) }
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
        @inline(__always)
        static func list(
            _ object: any Object, of table: _Table, only wanted: Swift.UInt64 = .max, into list: _Records
        ) throws {
            var row = Self(table, at: .list(.passUnretained(list), wanted: wanted))
            try Swift.withExtendedLifetime(list) { try object._write(to: &row) }
        }

        /// Properties can share one, which costs no more than a needless look at an attribute.
        @inline(__always)
        static func bit(for id: Swift.Int) -> Swift.UInt64 { 1 &<< Swift.UInt64(truncatingIfNeeded: id) }

        /// ObjectBox gives reading no way to fail, so `fallback` stands in for what is no value of the type.
        @inline(__always)
        func read<Value>(_ id: Swift.Int, as codec: _Codec<Value>, else fallback: @autoclosure () -> Value) -> Value {
            guard case .view(let view) = place else { return codec.decode(values[id]) ?? fallback() }
            return codec.decode(view.value(at: id, for: Value.self)) ?? fallback()
        }

        @inline(__always)
        func read<Value>(_ id: Swift.Int, as codec: _Codec<Value>) -> Value {
            read(id, as: codec, else: codec.blank())
        }

        @inline(__always)
        mutating func write<Value>(_ value: @autoclosure () -> Value, to id: Swift.Int, as codec: _Codec<Value>) throws
        {
            if case .list(_, let wanted) = place, wanted & Self.bit(for: id) == 0 { return }
            do {
                let encoded = try codec.encode(value())
                try encoded.checkStorable()
                set(encoded, at: id)
            } catch {
                throw Self.refusal(of: id, in: table, because: error)
            }
        }

        @inline(__always)
        func value(at id: Swift.Int) -> _Value {
            if case .view(let view) = place { view.value(at: id) } else { values[id] }
        }

        @inline(__always)
        private mutating func set(_ value: _Value, at id: Swift.Int) {
            guard case .list(let list, _) = place else {
                values[id] = value
                return
            }
            list._withUnsafeGuaranteedRef { $0.append(value, as: id) }
        }

        private static func refusal(of id: Swift.Int, in table: _Table, because error: any Swift.Error) -> Error {
            let name = table.name(ofProperty: id)
            return Error(
                .unstorableValue, "cannot store '\(table.name).\(name)': \(error)", in: table, properties: [name])
        }
    }
}

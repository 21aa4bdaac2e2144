import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// What some attributes of one object held, by property id.
    nonisolated struct _Originals {
        /// A text or a collection, or any value after the first.
        private var others: [(id: Swift.Int, value: _Value)]?
        /// The first number, flag or date has its place here, so that editing it allocates nothing.
        private var first: _Records.Cell.Content?
        private var firstID: Swift.Int32 = 0

        var isEmpty: Swift.Bool { first == nil && others == nil }

        /// The ``_Row/bit(for:)`` of each.
        @inline(__always)
        var mask: Swift.UInt64 {
            let mask = first == nil ? 0 : _Row.bit(for: Swift.Int(firstID))
            return others == nil ? mask : maskOfOthers | mask
        }

        @inline(__always)
        func contains(_ id: Swift.Int) -> Swift.Bool {
            (first != nil && id == firstID) || (others != nil && othersContain(id))
        }

        /// Whether the attribute of `cell` is one of these, and held something else.
        @inline(__always)
        func differ(from cell: _Records.Cell, of records: _Records) -> Swift.Bool {
            if cell.id == firstID, let first { return first.isSame(as: cell.content) != true }
            return others?.contains { $0.id == cell.id && $0.value != records.value(of: cell) } ?? false
        }

        /// - Parameter id: One that has no value yet.
        @inline(__always)
        mutating func add(_ value: _Value, as id: Swift.Int) {
            if first == nil, let content = _Records.Cell.Content(holding: value) {
                (first, firstID) = (content, Swift.Int32(truncatingIfNeeded: id))
            } else if others?.append((id, value)) == nil {
                others = [(id, value)]
            }
        }

        /// These, and the attributes that only `later` has.
        func adding(_ later: Self) -> Self {
            var both = self
            var values = later.others ?? []
            if let value = later.first?.value { values.append((Swift.Int(later.firstID), value)) }
            for (id, value) in values where !contains(id) { both.add(value, as: id) }
            return both
        }

        private var maskOfOthers: Swift.UInt64 { others?.reduce(0) { $0 | _Row.bit(for: $1.id) } ?? 0 }

        private func othersContain(_ id: Swift.Int) -> Swift.Bool { others?.contains { $0.id == id } ?? false }
    }
}

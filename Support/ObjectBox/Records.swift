import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// What one property holds.
    nonisolated struct _PropertyValue {
        let value: _Value
        /// Narrow, so that it fits into the room that the value leaves.
        private let narrowID: Swift.Int32

        init(_ id: Swift.Int, _ value: _Value) {
            (narrowID, self.value) = (Swift.Int32(truncatingIfNeeded: id), value)
        }

        var id: Swift.Int { Swift.Int(narrowID) }
    }

    /// Some or all of the properties of one object.
    typealias _Record = Swift.ArraySlice<_PropertyValue>

    /// The records of many objects in one array, which spares each an allocation.
    nonisolated struct _Records {
        /// Append a record's values, and then call ``end(id:)``.
        var values: [_PropertyValue] = []
        /// Zero for a new object.
        var ids: [ObjectBox.Id] = []
        private var limits: [Swift.Int] = []

        var count: Swift.Int { ids.count }

        subscript(place: Swift.Int) -> _Record {
            values[(place == 0 ? 0 : limits[place - 1])..<limits[place]]
        }

        mutating func end(id: ObjectBox.Id) {
            ids.append(id)
            limits.append(values.count)
        }

        /// Makes room for `total` records that are like the first.
        mutating func reserve(_ total: Swift.Int) {
            values.reserveCapacity(values.count * total)
            ids.reserveCapacity(total)
            limits.reserveCapacity(total)
        }

        mutating func removeLast() {
            ids.removeLast()
            limits.removeLast()
            values.removeLast(values.count - (limits.last ?? 0))
        }

        mutating func removeAll() {
            values.removeAll(keepingCapacity: true)
            ids.removeAll(keepingCapacity: true)
            limits.removeAll(keepingCapacity: true)
        }

        /// Adds what is stored, with `changes` on top, so that a stale object undoes nobody else's.
        ///
        /// - Returns: Whether the store lacks any of the changes.
        @discardableResult
        mutating func add(_ changes: _Record, onto stored: _Row.View) -> Swift.Bool {
            var isChanged = false
            for field in stored.fields {
                guard let field else { continue }
                let value = stored.value(of: field)
                if let place = changes.firstIndex(where: { $0.id == field.id }), changes[place].value != value {
                    values.append(changes[place])
                    isChanged = true
                } else {
                    values.append(.init(field.id, value))
                }
            }
            end(id: stored.id)
            return isChanged
        }
    }
}

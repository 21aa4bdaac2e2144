import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// Some or all of the properties of many objects, in a form that costs each no allocation and few reference counts.
    nonisolated final class _Records {
        /// One property of one object.
        nonisolated struct Cell {
            nonisolated enum Content {
                case null
                case flag(Swift.Bool)
                case integer(Swift.Int64)
                case real(Swift.Double)
                /// Its place in ``_Records/texts``.
                case text(Swift.Int)
                /// Its place in ``_Records/others``.
                case other(Swift.Int)
            }

            let content: Content
            /// Narrow, so that it fits into the room that the content leaves.
            fileprivate let narrowID: Swift.Int32

            var id: Swift.Int { Swift.Int(narrowID) }
        }

        @exclusivity(unchecked) private(set) var cells: [Cell] = []
        @exclusivity(unchecked) private(set) var texts: [Swift.String] = []
        @exclusivity(unchecked) private(set) var others: [_Value] = []
        /// Zero for a new object.
        @exclusivity(unchecked) var ids: [ObjectBox.Id] = []
        @exclusivity(unchecked) private var limits: [Swift.Int] = []

        var count: Swift.Int { ids.count }
        /// The cells that have been appended since the last ``end(id:)``.
        var openRange: Swift.Range<Swift.Int> { (limits.last ?? 0)..<cells.count }

        /// The cells of one record.
        @inline(__always)
        func range(of place: Swift.Int) -> Swift.Range<Swift.Int> {
            (place == 0 ? 0 : limits[place - 1])..<limits[place]
        }

        @inline(__always)
        func value(of cell: Cell) -> _Value {
            switch cell.content {
            case .null: .null
            case .flag(let flag): .flag(flag)
            case .integer(let number): .integer(number)
            case .real(let number): .real(number)
            case .text(let place): .text(texts[place])
            case .other(let place): others[place]
            }
        }

        /// Append each value of a record, and then call ``end(id:)``.
        @inline(__always)
        func append(_ value: consuming _Value, as id: Swift.Int) {
            let content: Cell.Content
            switch consume value {
            case .null: content = .null
            case .flag(let flag): content = .flag(flag)
            case .integer(let number): content = .integer(number)
            case .real(let number): content = .real(number)
            case .text(let text):
                content = .text(texts.count)
                texts.append(text)
            case let other:
                content = .other(others.count)
                others.append(other)
            }
            cells.append(Cell(content: content, narrowID: Swift.Int32(truncatingIfNeeded: id)))
        }

        func appendValues(at place: Swift.Int, of source: _Records) {
            for cell in source.cells[source.range(of: place)] { append(source.value(of: cell), as: cell.id) }
        }

        /// - Parameter place: One in ``openRange``.
        func removeCell(at place: Swift.Int) {
            cells.remove(at: place)
        }

        @inline(__always)
        func end(id: ObjectBox.Id) {
            ids.append(id)
            limits.append(cells.count)
        }

        /// Makes room for `total` records that are like the first.
        func reserve(_ total: Swift.Int) {
            cells.reserveCapacity(cells.count * total)
            texts.reserveCapacity(texts.count * total)
            ids.reserveCapacity(total)
            limits.reserveCapacity(total)
        }

        /// - Parameter places: In ascending order.
        func leavingOut(_ places: [Swift.Int]) -> _Records {
            guard !places.isEmpty else { return self }
            let kept = _Records()
            var places = places[...]
            for place in ids.indices {
                guard places.first != place else {
                    places.removeFirst()
                    continue
                }
                kept.appendValues(at: place, of: self)
                kept.end(id: ids[place])
            }
            return kept
        }

        func removeAll() {
            cells.removeAll(keepingCapacity: true)
            texts.removeAll(keepingCapacity: true)
            others.removeAll(keepingCapacity: true)
            ids.removeAll(keepingCapacity: true)
            limits.removeAll(keepingCapacity: true)
        }

        /// Adds what is stored, with one record of `changes` on top, so that a stale object undoes nobody else's.
        ///
        /// - Returns: Whether the store lacks any of the changes.
        @discardableResult
        func add(_ stored: _Row.View, changedBy place: Swift.Int, of changes: _Records) -> Swift.Bool {
            let range = changes.range(of: place)
            var (isChanged, edited) = (false, 0 as Swift.UInt64)
            for place in range { edited |= _Row.bit(for: changes.cells[place].id) }
            for field in stored.fields {
                guard let field else { continue }
                guard edited & _Row.bit(for: field.id) != 0,
                    let change = range.first(where: { changes.cells[$0].id == field.id })
                else {
                    stored.appendValue(of: field, to: self)
                    continue
                }
                let value = changes.value(of: changes.cells[change])
                isChanged = isChanged || value != stored.value(of: field)
                append(value, as: field.id)
            }
            end(id: changes.ids[place])
            return isChanged
        }
    }
}

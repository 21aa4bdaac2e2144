import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// Some or all of the properties of many objects, in a form that costs each no allocation and few reference counts.
    nonisolated final class _Records {
        /// An array would check at each append whether it is shared, which takes longer than the append.
        @exclusivity(unchecked) private var storage: Swift.UnsafeMutableBufferPointer<Cell> = .allocate(capacity: 8)
        @exclusivity(unchecked) private var cellCount: Swift.Int = 0
        @exclusivity(unchecked) private(set) var texts: [Swift.String] = []
        @exclusivity(unchecked) private(set) var others: [_Value] = []
        /// Zero for a new object.
        @exclusivity(unchecked) var ids: [ObjectBox.Id] = []
        @exclusivity(unchecked) private var limits: [Swift.Int] = []
        /// Whether writing may use the texts up, which frees each while it is in the processor's cache.
        @exclusivity(unchecked) var isForOneUse: Swift.Bool = false

        deinit { storage.deallocate() }

        var count: Swift.Int { ids.count }
        /// They hold only until the next append, and for as long as the records do.
        var cells: Swift.UnsafeBufferPointer<Cell> { .init(start: storage.baseAddress, count: cellCount) }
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
            case .text(let place): .text(texts[place])
            case .other(let place): others[place]
            default: cell.content.value ?? .null
            }
        }

        @inline(__always)
        func textToWrite(at place: Swift.Int) -> Swift.String {
            guard isForOneUse else { return texts[place] }
            var text = ""
            Swift.swap(&text, &texts[place])
            return text
        }

        /// Append each value of a record, and then call ``end(id:)``.
        @inline(__always)
        func append(_ value: consuming _Value, as id: Swift.Int) {
            switch consume value {
            case .null: append(content: .null, as: id)
            case .flag(let flag): append(content: .flag(flag), as: id)
            case .integer(let number): append(content: .integer(number), as: id)
            case .real(let number): append(content: .real(number), as: id)
            case .text(let text): append(text: text, as: id)
            case let other:
                append(content: .other(others.count), as: id)
                others.append(other)
            }
        }

        @inline(__always)
        func append(text: __owned Swift.String, as id: Swift.Int) {
            append(content: .text(texts.count), as: id)
            texts.append(text)
        }

        @inline(__always)
        private func append(content: Cell.Content, as id: Swift.Int) {
            if cellCount == storage.count { makeRoom(for: 2 * cellCount) }
            storage[cellCount] = Cell(content: content, narrowID: Swift.Int32(truncatingIfNeeded: id))
            cellCount += 1
        }

        @inline(never)
        private func makeRoom(for count: Swift.Int) {
            guard count > storage.count else { return }
            let larger = Swift.UnsafeMutableBufferPointer<Cell>.allocate(capacity: count)
            _ = larger.initialize(fromContentsOf: cells)
            storage.deallocate()
            storage = larger
        }

        func appendValues(at place: Swift.Int, of source: _Records) {
            for cell in source.cells[source.range(of: place)] { append(source.value(of: cell), as: cell.id) }
        }

        /// - Parameter place: One in ``openRange``.
        func removeCell(at place: Swift.Int) {
            cellCount -= 1
            for place in place..<cellCount { storage[place] = storage[place + 1] }
        }

        @inline(__always)
        func end(id: ObjectBox.Id) {
            ids.append(id)
            limits.append(cells.count)
        }

        /// Makes room for `total` records that are like the first.
        func reserve(_ total: Swift.Int) {
            makeRoom(for: cellCount * total)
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
            cellCount = 0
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
            let start = cellCount
            for field in stored.fields {
                if let field { stored.appendValue(of: field, to: self) }
            }
            var isChanged = false
            for change in changes.cells[changes.range(of: place)] where replace(with: change, of: changes, from: start)
            {
                isChanged = true
            }
            end(id: changes.ids[place])
            return isChanged
        }

        /// Returns whether the record that begins at `start` held something else.
        @inline(__always)
        private func replace(with change: Cell, of changes: _Records, from start: Swift.Int) -> Swift.Bool {
            let place = (start..<cellCount).first { storage[$0].narrowID == change.narrowID }
            let former = place.map { storage[$0] } ?? Cell(content: .null, narrowID: change.narrowID)
            if let place, let isSame = change.content.isSame(as: former.content) {
                storage[place] = change
                return !isSame
            }
            if let place { removeCell(at: place) }
            let value = changes.value(of: change)
            append(value, as: change.id)
            return value != self.value(of: former)
        }
    }
}

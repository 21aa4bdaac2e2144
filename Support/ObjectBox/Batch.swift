import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// The objects of one class that a save writes, with their changes.
    nonisolated final class _Batch {
        /// So many rows at a time stay in the processor's cache.
        private static let chunkSize: Swift.Int = 256

        let table: _Table
        private(set) var objects: [any Object] = []
        /// The rows as they were written, if the class has relations.
        private(set) var rows: [_Row] = []
        /// Zero for a new object.
        private var ids: [ObjectBox.Id] = []
        /// Those of all the objects, one after another, and where each object's end.
        private var changes: [_PropertyValue] = []
        private var limits: [Swift.Int] = []
        private var scratch: _Row

        init(of table: _Table, expecting count: Swift.Int) {
            (self.table, scratch) = (table, _Row(table))
            objects.reserveCapacity(count)
            ids.reserveCapacity(count)
            limits.reserveCapacity(count)
        }

        /// A class comes after those that it has keys to, where that can be.
        static func sorted(_ batches: [_Batch]) -> [_Batch] {
            guard batches.count > 1 else { return batches }
            var (waiting, sorted) = (batches, [_Batch]())
            while !waiting.isEmpty {
                let ready = waiting.firstIndex { batch in
                    !batch.table.ends.contains { end in
                        end.plainKey != nil && end.target !== batch.table
                            && waiting.contains { $0.table === end.target }
                    }
                }
                sorted.append(waiting.remove(at: ready ?? 0))
            }
            return sorted
        }

        func add(_ object: any Object, with state: _State) throws {
            try state.addChanges(of: object, to: &changes, using: &scratch)
            if objects.isEmpty { changes.reserveCapacity(changes.count * objects.capacity) }
            objects.append(object)
            ids.append(state.knownID)
            limits.append(changes.count)
        }

        /// Throws if an object has been deleted.
        func requireStored(in store: ObjectBox.Store) throws {
            try table.require(ids.filter { $0 != 0 }, in: store)
        }

        /// Gives the store each object's changes and no more, so that a stale object undoes nobody else's.
        func write(in session: _Session) throws {
            // Two copies of one object must each build on what the other has written.
            let hasCopies = repeatsAnID()
            let transfer = _Transfer(of: table)
            if !table.ends.isEmpty { rows.reserveCapacity(objects.count) }
            var start = 0
            while start < objects.count {
                let isNew = ids[start] == 0
                let most = ids[start..<Swift.min(start + (hasCopies ? 1 : Self.chunkSize), ids.count)]
                let chunk = start..<(most.firstIndex { ($0 == 0) != isNew } ?? most.endIndex)
                transfer.removeAll()
                try isNew ? insert(chunk, by: transfer, in: session) : update(chunk, by: transfer, in: session)
                if hasCopies { session.noteRewrite(_Reference(table, objects[start]._state.knownID)) }
                start = chunk.upperBound
            }
        }

        private func changes(at place: Swift.Int) -> Swift.Range<Swift.Int> {
            (place == 0 ? 0 : limits[place - 1])..<limits[place]
        }

        private func insert(_ chunk: Swift.Range<Swift.Int>, by transfer: _Transfer, in session: _Session) throws {
            for place in chunk { fill(&transfer.rows[transfer.addRow(id: 0)], at: place) }
            session.journal.writeCount += 1
            try transfer.write(to: session.store)
            for (offset, place) in chunk.enumerated() {
                finish(place, as: transfer.ids[offset], with: transfer.rows[offset], in: session)
            }
        }

        private func fill(_ row: inout _Row, at place: Swift.Int) {
            for field in table.fields { row.values[field.id] = .null }
            for index in changes(at: place) { row.values[changes[index].id] = changes[index].value }
            if !table.ends.isEmpty { objects[place]._state.addKeys(to: &row) }
        }

        private func update(_ chunk: Swift.Range<Swift.Int>, by transfer: _Transfer, in session: _Session) throws {
            let wanted = Swift.Array(ids[chunk])
            try transfer.read(wanted, in: session.store)
            if transfer.count != chunk.count { try table.require(wanted, in: session.store) }
            var unchanged: [Swift.Int] = []
            for (offset, place) in chunk.enumerated() {
                if !merge(into: &transfer.rows[offset], at: place) { unchanged.append(offset) }
                finish(place, as: ids[place], with: transfer.rows[offset], in: session)
            }
            for offset in unchanged.reversed() { transfer.remove(at: offset) }
            if transfer.count > 0 { session.journal.writeCount += 1 }
            try transfer.write(to: session.store)
        }

        /// Returns whether the store lacks any of the changes.
        private func merge(into row: inout _Row, at place: Swift.Int) -> Swift.Bool {
            var isChanged = false
            for index in changes(at: place) {
                let change = changes[index]
                guard row.values[change.id] != change.value else { continue }
                (row.values[change.id], isChanged) = (change.value, true)
            }
            return isChanged
        }

        private func finish(_ place: Swift.Int, as id: ObjectBox.Id, with row: _Row, in session: _Session) {
            let object = objects[place]
            let state = object._state
            // ObjectBox's own put has given a new object its id already.
            let isNew = state.store == nil
            if isNew { (state.knownID, state.store) = (id, session.store) }
            state.forgetEdits(of: object)
            if !table.uniqueKeys.isEmpty, isNew || changesAKey(at: place) {
                session.keyed.append((_Reference(table, id), row))
            }
            guard !table.ends.isEmpty else { return }
            rows.append(row)
            session.involved.append((object, row))
            for end in table.ends where isNew && end.isRequired && end.plainKey.flatMap({ row.values[$0].id }) == nil {
                session.looseLinks.append((_Links(end, of: id), isSevered: false))
            }
        }

        private func changesAKey(at place: Swift.Int) -> Swift.Bool {
            changes[changes(at: place)].contains { change in table.uniqueKeys.contains { $0.contains(change.id) } }
        }

        private func repeatsAnID() -> Swift.Bool {
            guard ids.count > 1 else { return false }
            let sorted = ids.filter { $0 != 0 }.sorted()
            return Swift.zip(sorted, sorted.dropFirst()).contains { $0 == $1 }
        }
    }
}

import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// The objects of one class that a save writes, with their changes.
    nonisolated final class _Batch {
        /// So many rows at a time stay in the processor's cache.
        private static let chunkSize: Swift.Int = 256

        let table: _Table
        @exclusivity(unchecked) private(set) var objects: [any Object] = []
        /// The rows as they were written, if the class has relations.
        @exclusivity(unchecked) private(set) var rows: [_Row?] = []
        @exclusivity(unchecked) private var changes: _Records = .init()
        private let expectedCount: Swift.Int
        /// Whether the session's last checks need the rows.
        private let hasRules: Swift.Bool

        init(of table: _Table, expecting count: Swift.Int) {
            (self.table, expectedCount) = (table, count)
            hasRules = !table.ends.isEmpty || !table.uniqueKeys.isEmpty
            objects.reserveCapacity(count)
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
            try state.addChanges(of: object, to: &changes.values)
            changes.end(id: state.knownID)
            if objects.isEmpty { changes.reserve(expectedCount) }
            objects.append(object)
        }

        /// Throws if an object has been deleted.
        func requireStored(in store: ObjectBox.Store) throws {
            try table.require(changes.ids.filter { $0 != 0 }, in: store)
        }

        func write(in session: _Session) throws {
            if !table.ends.isEmpty { rows = .init(repeating: nil, count: objects.count) }
            let ids = changes.ids
            var stored = ids.indices.filter { ids[$0] != 0 }
            if stored.count < ids.count { try insert(ids.indices.filter { ids[$0] == 0 }, in: session) }
            stored.sort { ids[$0] < ids[$1] }
            guard Swift.zip(stored, stored.dropFirst()).contains(where: { ids[$0] == ids[$1] }) else {
                return try update(stored, in: session)
            }
            // Two copies of one object must each build on what the other has written.
            for place in stored {
                try update([place], in: session)
                session.noteRewrite(_Reference(table, ids[place]))
            }
        }

        private func insert(_ places: [Swift.Int], in session: _Session) throws {
            session.journal.writeCount += 1
            if !hasRules, places.count == objects.count {
                try table.write(&changes, to: session.store)
                for place in places { finish(place, as: changes.ids[place], in: session) }
                return
            }
            var records = _Records()
            for start in Swift.stride(from: 0, to: places.count, by: Self.chunkSize) {
                let chunk = places[start...].prefix(Self.chunkSize)
                for place in chunk {
                    records.values += changes[place]
                    objects[place]._state.addKeys(to: &records.values)
                    records.end(id: 0)
                }
                try table.write(&records, to: session.store)
                for (offset, place) in chunk.enumerated() {
                    if hasRules { keep(records[offset], of: place, as: records.ids[offset], in: session) }
                    finish(place, as: records.ids[offset], in: session)
                }
                records.removeAll()
            }
        }

        /// - Parameter places: In the order of their ids.
        private func update(_ places: [Swift.Int], in session: _Session) throws {
            guard !places.isEmpty else { return }
            let (ids, store) = (places.map { changes.ids[$0] }, session.store)
            var (records, next) = (_Records(), 0)
            func flush() throws {
                if records.count > 0 { session.journal.writeCount += 1 }
                try table.write(&records, to: store)
                records.removeAll()
            }
            let isScanning = try table.isWorthScanning(for: ids.count, in: store)
            try table.visit(isScanning ? nil : ids, in: store, isWriting: true) { stored in
                guard next < ids.count, stored.id == ids[next] else { return }
                let isChanged = records.add(changes[places[next]], onto: stored)
                if hasRules { keep(records[records.count - 1], of: places[next], as: ids[next], in: session) }
                if !isChanged { records.removeLast() }
                finish(places[next], as: ids[next], in: session)
                next += 1
                if records.count == Self.chunkSize { try flush() }
            }
            guard next == ids.count else { throw _Reference(table, ids[next]).notFound }
            try flush()
        }

        /// Hands the session what it checks at its end.
        private func keep(_ record: _Record, of place: Swift.Int, as id: ObjectBox.Id, in session: _Session) {
            let (object, row) = (objects[place], _Row(table, holding: record))
            let isNew = object._state.store == nil
            if !table.uniqueKeys.isEmpty, isNew || changesAKey(at: place) {
                session.keyed.append((_Reference(table, id), row))
            }
            guard !table.ends.isEmpty else { return }
            rows[place] = row
            session.involved.append((object, row))
            for end in table.ends where isNew && end.isRequired && end.plainKey.flatMap({ row.values[$0].id }) == nil {
                session.looseLinks.append((_Links(end, of: id), isSevered: false))
            }
        }

        private func finish(_ place: Swift.Int, as id: ObjectBox.Id, in session: _Session) {
            let object = objects[place]
            let state = object._state
            if state.store == nil { (state.knownID, state.store) = (id, session.store) }
            state.forgetEdits(of: object)
        }

        private func changesAKey(at place: Swift.Int) -> Swift.Bool {
            changes[place].contains { change in table.uniqueKeys.contains { $0.contains(change.id) } }
        }
    }
}

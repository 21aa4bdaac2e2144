import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// An object that something else keeps alive. Counting a reference costs a trip to memory.
    nonisolated struct _Uncounted {
        unowned(unsafe) let object: any Object
    }

    /// The objects of one class that a save writes, with their changes.
    nonisolated final class _Batch {
        /// Stored rows with the changes on top.
        private nonisolated struct Merged {
            var records: _Records = .init()
            /// Those of the records that are stored as they are.
            var unchanged: [Swift.Int] = []
        }

        /// So many rows at a time stay in the processor's cache.
        private static let chunkSize: Swift.Int = 256

        let table: _Table
        /// The walk keeps them alive.
        @exclusivity(unchecked) private(set) var members: [_Uncounted] = []
        /// That of each member.
        @exclusivity(unchecked) private var states: [Swift.Unmanaged<_State>] = []
        /// The rows as they were written, if the class has relations.
        @exclusivity(unchecked) private(set) var rows: [_Row?] = []
        private let changes: _Records = .init()
        /// The stored objects, in the order of their ids.
        private var stored: [Swift.Int] = []
        /// What ``prepare(in:)`` has made of those, unless two are copies of one object.
        private var merged: Merged?
        private let expectedCount: Swift.Int
        /// Whether the session's last checks need the rows.
        private let hasRules: Swift.Bool

        init(of table: _Table, expecting count: Swift.Int) {
            (self.table, expectedCount) = (table, count)
            hasRules = !table.ends.isEmpty || !table.uniqueKeys.isEmpty
            members.reserveCapacity(count)
            states.reserveCapacity(count)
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

        @inline(__always)
        func add(_ object: any Object, with state: _State) throws {
            #if HIERARCHIES
                try _ClassRules.shared.fault(ofValuesIn: object)?.raise(among: table)
            #endif
            #if CONSTRAINTS
                try object._validateForSaving()
            #endif
            try state.addChanges(of: object, in: table, to: changes)
            changes.end(id: state.knownID)
            if members.isEmpty { changes.reserve(expectedCount) }
            states.append(.passUnretained(state))
            members.append(_Uncounted(object: object))
        }

        /// Reads what the changes go on top of, and throws if an object has been deleted.
        func prepare(in store: ObjectBox.Store) throws {
            let ids = changes.ids
            stored = ids.indices.filter { ids[$0] != 0 }.sorted { ids[$0] < ids[$1] }
            if Swift.zip(stored, stored.dropFirst()).contains(where: { ids[$0] == ids[$1] }) {
                try table.require(stored.map { ids[$0] }, in: store)
            } else {
                merged = try merge(stored, in: store)
            }
        }

        func write(in session: _Session) throws {
            if !table.ends.isEmpty { rows = .init(repeating: nil, count: members.count) }
            let ids = changes.ids
            if stored.count < ids.count { try insert(ids.indices.filter { ids[$0] == 0 }, in: session) }
            if let merged = merged.take() { return try update(stored, to: merged, in: session) }
            // Two copies of one object must each build on what the other has written.
            for place in stored {
                try update([place], to: merge([place], in: session.store), in: session)
                session.noteRewrite(_Reference(table, ids[place]))
            }
        }

        private func insert(_ places: [Swift.Int], in session: _Session) throws {
            session.journal.writeCount += 1
            if !hasRules, places.count == members.count {
                try table.write(changes, to: session.store)
                for place in places { finish(place, as: changes.ids[place], in: session) }
                return
            }
            let records = _Records()
            for start in Swift.stride(from: 0, to: places.count, by: Self.chunkSize) {
                let chunk = places[start...].prefix(Self.chunkSize)
                for place in chunk {
                    records.appendValues(at: place, of: changes)
                    members[place].object._state.addKeys(to: records)
                    records.end(id: 0)
                }
                try table.write(records, to: session.store)
                for (offset, place) in chunk.enumerated() {
                    if hasRules { keep(offset, of: records, for: place, in: session) }
                    finish(place, as: records.ids[offset], in: session)
                }
                records.removeAll()
            }
        }

        /// - Parameter places: In the order of their ids.
        private func merge(_ places: [Swift.Int], in store: ObjectBox.Store) throws -> Merged {
            guard !places.isEmpty else { return Merged() }
            let ids = places.map { changes.ids[$0] }
            let records = _Records()
            var unchanged: [Swift.Int] = []
            try table.visit(including: ids, in: store) { stored in
                let next = records.count
                guard next < ids.count, stored.id == ids[next] else { return }
                if !records.add(stored, changedBy: places[next], of: changes) { unchanged.append(next) }
                if next == 0 { records.reserve(ids.count) }
            }
            guard records.count == ids.count else { throw _Reference(table, ids[records.count]).notFound }
            return Merged(records: records, unchanged: unchanged)
        }

        private func update(_ places: [Swift.Int], to merged: Merged, in session: _Session) throws {
            for (offset, place) in places.enumerated() {
                let id = merged.records.ids[offset]
                if hasRules { keep(offset, of: merged.records, for: place, in: session) }
                finish(place, as: id, in: session)
            }
            let changed = merged.records.leavingOut(merged.unchanged)
            if changed.count > 0 { session.journal.writeCount += 1 }
            changed.isForOneUse = true
            try table.write(changed, to: session.store)
        }

        /// Hands the session what it checks at its end.
        private func keep(_ offset: Swift.Int, of records: _Records, for place: Swift.Int, in session: _Session) {
            let (object, id, row) = (
                members[place].object, records.ids[offset], _Row(table, holding: offset, of: records)
            )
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
            states[place]._withUnsafeGuaranteedRef { state in
                if state.store == nil { (state.knownID, state.store) = (id, session.store) }
                state.forgetEdits(of: members[place].object)
            }
        }

        private func changesAKey(at place: Swift.Int) -> Swift.Bool {
            changes.cells[changes.range(of: place)].contains { change in
                table.uniqueKeys.contains { $0.contains(change.id) }
            }
        }
    }
}

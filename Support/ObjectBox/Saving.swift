import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// One object on its way into the store.
    fileprivate nonisolated final class _Saved {
        let object: any Object
        let state: _State
        /// The attributes as they are now, and the ids of those that have changed.
        var row: _Row
        let changed: [Swift.Int]
        /// What the store holds for it, and then what it is given.
        var stored: _Row?

        init(_ object: any Object, _ state: _State, row: _Row, changed: [Swift.Int]) {
            (self.object, self.state, self.row, self.changed) = (object, state, row, changed)
        }
    }
}

nonisolated extension SchemaStore._Session {
    private typealias Saved = SchemaStore._Saved

    /// - Parameter isDeep: Whether to go on to linked objects that are stored already, and to apply their to-manys.
    func save(_ objects: [any SchemaStore.Object], isDeep: Swift.Bool) throws {
        // Every value is encoded before the first write, and every object has its id before the first link.
        let graph = try gather(objects, isDeep: isDeep)
        let classes = Self.byClass(graph)
        for (table, group) in classes { try readStored(group, of: table) }
        for (table, group) in classes { try write(group, of: table) }
        guard classes.contains(where: { !$0.table.ends.isEmpty }) else { return }
        // To-manys go first, as they say in which order their members arrive.
        for saved in graph {
            for slot in saved.state.slots where slot.end.isToMany {
                try slot.save(of: saved.object, stored: saved.stored, in: self, isDeep: isDeep)
            }
        }
        for saved in graph {
            for slot in saved.state.slots where !slot.end.isToMany {
                try slot.save(of: saved.object, stored: saved.stored, in: self, isDeep: isDeep)
            }
        }
    }

    /// The objects, and all that they lead to in memory, unless this session has saved them already.
    private func gather(_ objects: [any SchemaStore.Object], isDeep: Swift.Bool) throws -> [Saved] {
        var graph: [Saved] = []
        graph.reserveCapacity(objects.count)
        // The objects whose relations have yet to be followed.
        var holders: [SchemaStore._State] = []
        func add(_ object: any SchemaStore.Object, isReached: Swift.Bool) throws {
            let state = object._state
            let visit = self.visit(of: state)
            guard visit != .saved, visit != .passed || !isReached else { return }
            if state.undo !== journal.undo { state.settle() }
            if isReached, state.store === store {
                if visit == nil, state.slots.allSatisfy({ $0.isIdle }),
                    (try? object._changes(in: store))?.ids.isEmpty == true
                {
                    pass(object)
                    return holders.append(state)
                }
                // A deleted object lingers in caches, where its unsaved edits would fail every save that reached it.
                guard try object._table.type._contains(state.knownID, in: store) else { return }
            }
            let (row, changed) = try object._changes(in: store)
            journal.undo.remember(state)
            mark(state, as: .saved)
            graph.append(Saved(object, state, row: row, changed: changed))
            if !state.slots.isEmpty { holders.append(state) }
        }
        for object in objects { try add(object, isReached: false) }
        var next = 0
        while next < holders.count {
            for slot in holders[next].slots { try slot.forEachObject(isDeep: isDeep) { try add($0, isReached: true) } }
            next += 1
        }
        return graph
    }

    /// A class comes after those that it has keys to, where that can be.
    private static func byClass(_ graph: [Saved]) -> [(table: SchemaStore._Table, group: [Saved])] {
        var classes: [(table: SchemaStore._Table, group: [Saved])] = []
        for saved in graph {
            let table = saved.row.table
            if let place = classes.indices.last(where: { classes[$0].table === table }) {
                classes[place].group.append(saved)
            } else {
                classes.append((table, [saved]))
            }
        }
        guard classes.count > 1 else { return classes }
        var ordered: [(table: SchemaStore._Table, group: [Saved])] = []
        while !classes.isEmpty {
            let ready = classes.firstIndex { table, _ in
                !table.ends.contains { end in
                    end.plainKey != nil && end.target !== table && classes.contains { $0.table === end.target }
                }
            }
            ordered.append(classes.remove(at: ready ?? 0))
        }
        return ordered
    }

    private func readStored(_ group: [Saved], of table: SchemaStore._Table) throws {
        let known = group.filter { $0.state.knownID != 0 }
        guard !known.isEmpty else { return }
        for (saved, row) in Swift.zip(known, try table.type._rows(known.map { $0.state.knownID }, in: store)) {
            guard let row else { throw SchemaStore._Reference(table, saved.state.knownID).notFound }
            saved.stored = row
        }
    }

    /// Gives the store each object's changes and no more, so that a stale object undoes nobody else's.
    private func write(_ group: [Saved], of table: SchemaStore._Table) throws {
        // Two copies of one object must each build on what the other has written.
        if Self.repeatsAnID(group) {
            for saved in group {
                try readStored([saved], of: table)
                try write([saved], of: table)
                noteRewrite(.init(table, saved.state.knownID))
            }
            return
        }
        var outgoing: [any SchemaStore.Object] = []
        outgoing.reserveCapacity(group.count)
        for saved in group where merge(saved) {
            saved.state.outgoing = saved.stored
            outgoing.append(saved.object)
        }
        if !outgoing.isEmpty {
            journal.writeCount += 1
            try table.type._put(outgoing, in: store)
        }
        for saved in group { finishWriting(saved, in: table) }
    }

    /// Works out the row to store, and returns whether the store lacks it.
    private func merge(_ saved: Saved) -> Swift.Bool {
        guard var stored = saved.stored.take() else {
            saved.state.addKeys(to: &saved.row)
            saved.stored = saved.row
            return true
        }
        var isChanged = false
        for id in saved.changed where stored.values[id] != saved.row.values[id] {
            stored.values[id] = saved.row.values[id]
            isChanged = true
        }
        saved.stored = stored
        return isChanged
    }

    private func finishWriting(_ saved: Saved, in table: SchemaStore._Table) {
        let state = saved.state
        let isNew = state.store == nil
        if isNew { state.store = store }
        state.row = saved.row
        if !state.unconfirmed.isEmpty { state.unconfirmed = [] }
        guard !table.uniqueKeys.isEmpty || !table.ends.isEmpty, let stored = saved.stored else { return }
        if !table.uniqueKeys.isEmpty,
            isNew || table.uniqueKeys.contains(where: { $0.contains(where: saved.changed.contains) })
        {
            keyed.append((.init(table, state.knownID), stored))
        }
        guard !table.ends.isEmpty else { return }
        involved.append((saved.object, stored))
        for end in table.ends where isNew && end.isRequired && end.plainKey.flatMap({ stored.values[$0].id }) == nil {
            looseLinks.append((SchemaStore._Links(end, of: state.knownID), isSevered: false))
        }
    }

    private static func repeatsAnID(_ group: [Saved]) -> Swift.Bool {
        guard group.count > 1 else { return false }
        let ids = group.map { $0.state.knownID }.filter { $0 != 0 }.sorted()
        return Swift.zip(ids, ids.dropFirst()).contains { $0 == $1 }
    }
}

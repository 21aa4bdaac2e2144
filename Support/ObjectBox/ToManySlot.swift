import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    nonisolated final class _ToManySlot<Target: Object>: _Slot {
        private typealias List = _List<Target>

        let end: _End
        private var toMany: ObjectBox.ToMany<Target>
        /// Nil while the owner is new.
        private let home: (links: _Links, store: ObjectBox.Store)?
        /// The members before the last save. They take the place of their copies when the list is read again.
        private var formerMembers: [Target] = []
        /// The order as it was read, and the members as they were then.
        private var knownOrder: (ids: [ObjectBox.Id], members: [Target])?
        /// Whether the members are to be compared with the store before the list is next used.
        private var isInDoubt: Swift.Bool = false
        private var watched: _WatchedList<Target>?
        /// The list that the owner had while it was new, if somebody still holds that, and what was last seen in it.
        private var held: (list: ObjectBox.ToMany<Target>, members: [Target])?

        init(_ end: _End, of state: _State) {
            self.end = end
            home = state.store.map { (_Links(end, of: state.knownID), $0) }
            toMany = home.map { $0.links.toMany(of: Target.self, in: $0.store) } ?? ObjectBox.ToMany()
        }

        var relation: ObjectBox.ToMany<Target> {
            // If reading fails here, ObjectBox meets the same failure next.
            try? load()
            takeHeldEdits()
            return toMany
        }

        var targetID: ObjectBox.Id { 0 }
        var isLoaded: Swift.Bool { toMany.resolved }
        /// A put leaves the edits of a stored owner's to-many alone.
        var isEdited: Swift.Bool { home == nil && !members.isEmpty }

        var needsSaving: Swift.Bool {
            takeHeldEdits()
            return home == nil || toMany.hasPendingDbChanges || isRearranged
        }

        private var members: [Target] { List(toMany).members }

        private var objectsInMemory: [Target] {
            toMany.resolved ? (formerMembers.isEmpty ? members : members + formerMembers) : formerMembers
        }

        private var isRearranged: Swift.Bool {
            guard toMany.resolved, let knownOrder else { return false }
            let members = members
            return !List.areSame(members, knownOrder.members) && members.map(\.rowID) != knownOrder.ids
        }

        func forEachObject(_ scope: _Scope, _ body: (any Object) throws -> Swift.Void) rethrows {
            if case .new = scope {
                guard home == nil else { return }
                for member in members where member._state.store == nil { try body(member) }
                return
            }
            takeHeldEdits()
            let objects = objectsInMemory
            var start = 0
            if case .unwatched(let watch) = scope, let watched, watched.watch === watch {
                start = List.sharedCount(objects, watched.objects)
            }
            for object in objects[start...] { try body(object) }
        }

        func object(with state: _State, watchedBy watch: _Watch) -> (any Object)? {
            guard let watched, watched.watch === watch, let place = watched.place(of: state) else { return nil }
            return place < List.sharedCount(objectsInMemory, watched.objects) ? watched.objects[place] : nil
        }

        func rely(on watch: _Watch) -> Swift.Bool {
            let objects = objectsInMemory
            if watched?.watch !== watch { watched = _WatchedList(by: watch) }
            return watched?.cover(objects) == true && held == nil && Swift.isKnownUniquelyReferenced(&toMany)
        }

        func save(of owner: any Object, stored: _Row?, in session: _Session, isDeep: Swift.Bool) throws {
            guard home == nil || (isDeep && needsSaving) else { return }
            session.noteRelinking(end)
            let (links, members) = (_Links(end, of: owner.rowID), members)
            if home == nil {
                for member in members { try member._checkBelongs(to: session.store) }
                try session.link(links, to: members.map(\.rowID))
                members.forEach(session.involve)
                let attached = _ToManySlot(end, of: owner._state)
                attached.formerMembers = members
                if !Swift.isKnownUniquelyReferenced(&toMany) { attached.held = (toMany, members) }
                owner._state.slots = owner._state.slots.map { $0 === self ? attached : $0 }
                return
            }
            if toMany.hasPendingDbChanges { try applyEdits(to: links, members: members, in: session) }
            guard isRearranged else { return }
            let ids = members.map { $0.rowID }
            let kept = (knownOrder?.ids ?? []).filter(Swift.Set(ids).contains)
            if ids.starts(with: kept) {
                // Nothing has moved, so a stale list must leave the stored order alone.
                var seen = Swift.Set(kept)
                for id in ids where seen.insert(id).inserted { try session.append(id, toOrderOf: links) }
            } else {
                try session.arrange(links, as: ids)
            }
            session.journal.undo.redoSteps.append { [self] in
                try? load()
                arrange(as: members)
            }
            knownOrder = nil
        }

        func refresh(of owner: _State, in session: _Session) throws {
            guard home != nil, toMany.resolved, !toMany.hasPendingDbChanges, !isRearranged else { return }
            session.journal.undo.undoSteps.append { [self] in forget() }
            isInDoubt = true
            // Whoever holds the list will not ask for it again.
            if !Swift.isKnownUniquelyReferenced(&toMany) { try verify() }
        }

        func rescue() -> (_State) -> (any _Slot)? {
            let (wanted, store) = (toMany.resolved ? members : formerMembers, home?.store)
            let (added, removed, isRearranged) = (List(toMany).added, List(toMany).removed, isRearranged)
            return { [self] state in
                guard state.store == nil, let store else {
                    if home != nil, !added.isEmpty || !removed.isEmpty || isRearranged, (try? load()) != nil {
                        let (isAdded, isEdited) = (List.membership(of: added), List.membership(of: added + removed))
                        let others = Swift.Array(toMany).filter { !isEdited($0) }
                        toMany.replace(others + wanted.filter { isAdded($0) })
                        if isRearranged { arrange(as: wanted) }
                    }
                    return home == nil || toMany.hasPendingDbChanges || self.isRearranged ? self : nil
                }
                // The owner is new again, so its whole list is an edit, but for copies of what the rollback took.
                let slot = state.slots.first { $0.end === end } as? Self ?? Self(end, of: state)
                slot.toMany.replace(
                    wanted.filter { $0.rowID == 0 || (try? Target._contains($0.rowID, in: store)) != false })
                return slot
            }
        }

        /// Does to the list what has been done to the one that it has replaced.
        private func takeHeldEdits() {
            guard let (now, before) = held.map({ (List($0.list).members, $0.members) }) else { return }
            guard !List.areSame(now, before) else {
                guard var list = held.take()?.list, !Swift.isKnownUniquelyReferenced(&list) else { return }
                held = (list, now)
                return
            }
            guard (try? load()) != nil else { return }
            let isKnown = List.membership(of: before + now)
            toMany.replace(now + Swift.Array(toMany).filter { !isKnown($0) })
            held?.members = now
        }

        /// Only ObjectBox knows which members were added and removed, so it applies that, and the rest follows.
        private func applyEdits(to links: _Links, members: [Target], in session: _Session) throws {
            try links.owner.require(in: session.store)
            let edited = Swift.Set((List(toMany).added + List(toMany).removed).map { $0.rowID }).subtracting([0])
            func linked() throws -> Swift.Set<ObjectBox.Id> {
                try edited.isEmpty
                    ? Swift.Set(links.targets(in: session.store))
                    : links.linked(among: Swift.Array(edited), in: session.store)
            }
            let before = try linked()
            session.journal.writeCount += 1
            session.editedOwner = links.id
            defer { session.editedOwner = nil }
            cancelRemovals(except: before, keeping: members, in: session)
            try toMany.applyToDb()
            let after = try linked()
            let (left, joined) = (before.subtracting(after), after.subtracting(before))
            let moved = Self.find(left.union(joined), among: members)
            let (listed, added) = (Swift.Set(moved.map(\.rowID)), moved.filter { joined.contains($0.rowID) })
            session.journal.undo.undoSteps.append { [self] in forget() }
            session.journal.undo.redoSteps.append { [self] in
                try? load()
                toMany.replace(self.members.filter { !left.contains($0.rowID) || listed.contains($0.rowID) } + added)
            }
            for id in joined { try _Reference(end.target, id).require(in: session.store) }
            for id in joined { try session.append(links.id, toOrderOf: _Links(end.inverse, of: id)) }
            // ObjectBox loses track of a member that is listed twice, or that gets its id while it is listed.
            try session.link(links, to: left.intersection(listed).sorted())
            try session.unlink(links, from: joined.subtracting(listed).sorted())
        }

        /// It looks from the end, where new members mostly are.
        private static func find(_ ids: Swift.Set<ObjectBox.Id>, among members: [Target]) -> [Target] {
            var (missing, found) = (ids, [Target]())
            for member in members.reversed() {
                if missing.isEmpty { break }
                if missing.remove(member._state.knownID) != nil { found.append(member) }
            }
            return found.reversed()
        }

        /// ObjectBox fails on removing a link that is gone already.
        private func cancelRemovals(
            except linked: Swift.Set<ObjectBox.Id>, keeping members: [Target], in session: _Session
        ) {
            guard end.inverse.isToMany else { return }
            let gone = List(toMany).removed.filter { !linked.contains($0.rowID) }
            guard !gone.isEmpty else { return }
            toMany.replace(members + gone)
            session.journal.undo.undoSteps.append { [toMany] in
                if toMany.resolved { toMany.replace(members) }
            }
        }

        private func forget() {
            if toMany.resolved { formerMembers = members }
            toMany.reset()
            (knownOrder, isInDoubt) = (nil, false)
        }

        /// Comparing ids is far quicker than reading the list again, which is then seldom needed.
        private func verify() throws {
            guard let home, isInDoubt else { return }
            let (ids, members) = (try storedIDs(home), members)
            isInDoubt = false
            guard members.elementsEqual(ids, by: { $0._state.knownID == $1 }) else { return forget() }
            if end.order != nil { knownOrder = (ids, members) }
        }

        private func storedIDs(_ home: (links: _Links, store: ObjectBox.Store)) throws -> [ObjectBox.Id] {
            let ids = try home.links.targets(in: home.store)
            return try end.order == nil ? ids : _Links.sorted(ids, by: home.links.storedOrder(in: home.store))
        }

        private func load() throws {
            try verify()
            let needsSorting = end.order != nil && (knownOrder == nil || !toMany.resolved)
            guard let home, needsSorting || !formerMembers.isEmpty else { return }
            try toMany.resolveFromDb()
            let former = Swift.Dictionary(formerMembers.map { ($0.rowID, $0) }) { first, _ in first }
            toMany.replace(members.map { $0.rowID == 0 ? $0 : former[$0.rowID] ?? $0 })
            formerMembers = []
            guard needsSorting else { return }
            let order = try storedIDs(home)
            let stored = Swift.Dictionary(members.map { ($0.rowID, $0) }) { first, _ in first }
            arrange(as: order.compactMap { stored[$0] })
            knownOrder = (order, members)
        }

        /// Sorts the members as they come in `order`, and leaves the others behind them.
        private func arrange(as order: [Target]) {
            let ranks = Swift.Dictionary(Swift.zip(order.map(Swift.ObjectIdentifier.init), 0...)) { first, _ in first }
            toMany.replace(
                members.sorted { ranks[Swift.ObjectIdentifier($0)] ?? .max < ranks[Swift.ObjectIdentifier($1)] ?? .max }
            )
        }
    }
}

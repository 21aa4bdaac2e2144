import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    nonisolated final class _ToManySlot<Target: Object>: _Slot {
        let end: _End
        private var toMany: ObjectBox.ToMany<Target>
        /// Nil while the owner is new.
        private let home: (links: _Links, store: ObjectBox.Store)?
        /// The members before the last save. They take the place of their copies when the list is read again.
        private var formerMembers: [Target] = []
        /// The order as it was read.
        private var knownOrder: [ObjectBox.Id]?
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
        var isIdle: Swift.Bool { false }
        var isLoaded: Swift.Bool { toMany.resolved }
        /// A put leaves the edits of a stored owner's to-many alone.
        var isEdited: Swift.Bool { home == nil && !members.isEmpty }

        private var members: [Target] { toMany.resolved ? Swift.Array(toMany) : [] }
        private var isRearranged: Swift.Bool {
            toMany.resolved && knownOrder != nil && knownOrder != members.map(\.rowID)
        }

        func forEachObject(isDeep: Swift.Bool, _ body: (any Object) throws -> Swift.Void) rethrows {
            if isDeep {
                takeHeldEdits()
                for member in members + formerMembers { try body(member) }
            } else if home == nil {
                for member in members where member._state.store == nil { try body(member) }
            }
        }

        func save(of owner: any Object, stored: _Row?, in session: _Session, isDeep: Swift.Bool) throws {
            guard home == nil || isDeep else { return }
            let (links, members) = (_Links(end, of: owner.rowID), members)
            for member in members { try member._checkBelongs(to: session.store) }
            if home == nil {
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
            let kept = (knownOrder ?? []).filter(Swift.Set(ids).contains)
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

        func refresh(of id: ObjectBox.Id, from row: _Row, in session: _Session) {
            guard home != nil, toMany.resolved, !toMany.hasPendingDbChanges, !isRearranged else { return }
            session.journal.undo.undoSteps.append { [self] in forget() }
            forget()
        }

        func rescue() -> (_State) -> (any _Slot)? {
            let (wanted, store) = (toMany.resolved ? members : formerMembers, home?.store)
            let (added, removed, isRearranged) = (pending("added"), pending("removed"), isRearranged)
            return { [self] state in
                guard state.store == nil, let store else {
                    if home != nil, !added.isEmpty || !removed.isEmpty || isRearranged, (try? load()) != nil {
                        let (isAdded, isEdited) = (Self.membership(of: added), Self.membership(of: added + removed))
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
            guard let (list, before) = held, !list.elementsEqual(before, by: ===), (try? load()) != nil else { return }
            let now = Swift.Array(list)
            let isKnown = Self.membership(of: before + now)
            toMany.replace(now + Swift.Array(toMany).filter { !isKnown($0) })
            held = (list, now)
        }

        /// Only ObjectBox knows which members were added and removed, so it applies that, and the rest follows.
        private func applyEdits(to links: _Links, members: [Target], in session: _Session) throws {
            try links.owner.require(in: session.store)
            let before = Swift.Set(try links.targets(in: session.store))
            session.journal.writeCount += 1
            session.editedOwner = links.id
            defer { session.editedOwner = nil }
            cancelRemovals(except: before, keeping: members, in: session)
            try toMany.applyToDb()
            let after = Swift.Set(try links.targets(in: session.store))
            let (listed, left, joined) = (
                Swift.Set(members.map(\.rowID)), before.subtracting(after), after.subtracting(before)
            )
            let added = members.filter { joined.contains($0.rowID) }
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

        /// Tells whether an object, or a copy of it, is among `objects`.
        private static func membership(of objects: [Target]) -> (Target) -> Swift.Bool {
            let ids = Swift.Set(objects.map { $0.rowID }).subtracting([0])
            let identities = Swift.Set(objects.map(Swift.ObjectIdentifier.init))
            return { identities.contains(.init($0)) || ids.contains($0.rowID) }
        }

        /// ObjectBox has no API that lists the members which are `added` or `removed` in memory alone.
        private func pending(_ name: Swift.String) -> [Target] {
            guard toMany.hasPendingDbChanges, let edits = Swift.Mirror(reflecting: toMany).descendant(name) else {
                return []
            }
            return Swift.Mirror(reflecting: edits).children
                .compactMap { Swift.Mirror(reflecting: $0.value).descendant("entity") as? Target }
        }

        /// ObjectBox fails on removing a link that is gone already.
        private func cancelRemovals(
            except linked: Swift.Set<ObjectBox.Id>, keeping members: [Target], in session: _Session
        ) {
            guard end.inverse.isToMany else { return }
            let gone = pending("removed").filter { !linked.contains($0.rowID) }
            guard !gone.isEmpty else { return }
            toMany.replace(members + gone)
            session.journal.undo.undoSteps.append { [toMany] in
                if toMany.resolved { toMany.replace(members) }
            }
        }

        private func forget() {
            if toMany.resolved { formerMembers = members }
            toMany.reset()
            knownOrder = nil
        }

        private func load() throws {
            let needsSorting = end.order != nil && (knownOrder == nil || !toMany.resolved)
            guard let home, needsSorting || !formerMembers.isEmpty else { return }
            try toMany.resolveFromDb()
            let former = Swift.Dictionary(formerMembers.map { ($0.rowID, $0) }) { first, _ in first }
            toMany.replace(members.map { $0.rowID == 0 ? $0 : former[$0.rowID] ?? $0 })
            formerMembers = []
            guard needsSorting else { return }
            let order = try _Links.sorted(
                home.links.targets(in: home.store), by: home.links.storedOrder(in: home.store))
            let stored = Swift.Dictionary(members.map { ($0.rowID, $0) }) { first, _ in first }
            arrange(as: order.compactMap { stored[$0] })
            knownOrder = order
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

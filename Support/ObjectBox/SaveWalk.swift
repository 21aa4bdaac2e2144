import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// Finds what a save must write: the objects that it is given, and the new and edited ones that those lead to.
    nonisolated final class _SaveWalk {
        /// A smaller graph is quicker to look through than to watch.
        private static let watchThreshold: Swift.Int = 64

        private unowned(unsafe) let session: _Session
        private let undo: _Undo
        private let isDeep: Swift.Bool
        /// A class comes after those that it has keys to, where that can be.
        @exclusivity(unchecked) private(set) var batches: [_Batch] = []
        /// The class of each batch.
        @exclusivity(unchecked) private var types: [Swift.ObjectIdentifier] = []
        /// The objects to write that have relations, in the order in which they were reached.
        private(set) var linked: [(batch: _Batch, place: Swift.Int)] = []
        /// The objects that have been reached, and have nothing to write.
        private(set) var passed: [any Object] = []
        /// The objects whose relations have yet to be followed, from ``nextHolder`` on.
        private var holders: [_State] = []
        private var nextHolder: Swift.Int = 0
        /// The first valid one that has been met.
        private var watch: _Watch?
        private var trustsWatches: Swift.Bool
        /// The objects whose relations have not been followed in full, on the word of the watch.
        private var skipped: [_State] = []
        /// The objects that have been looked at only to keep the watch true.
        private var inspected: [_State] = []

        /// - Parameter isDeep: Whether to go on to linked objects that are stored already.
        init(from objects: [any Object], isDeep: Swift.Bool, in session: _Session) throws {
            (self.session, self.isDeep, trustsWatches) = (session, isDeep, isDeep)
            undo = session.journal.undo
            undo.entries.reserveCapacity(objects.count)
            for object in objects { try add(object, isReached: false, expecting: objects.count) }
            try followRelations()
            if let watch, try !accountForTouches(in: watch) { try followSkipped() }
            batches = _Batch.sorted(batches)
            types = batches.map { .init($0.table.type) }
        }

        var hasSkipped: Swift.Bool { !skipped.isEmpty }

        /// Gives up the watch, and goes wherever that has been trusted.
        func followSkipped() throws {
            watch?.dissolve()
            holders += skipped
            (watch, trustsWatches, skipped, inspected) = (nil, false, [], [])
            try followRelations()
        }

        /// Call it once all is written.
        func leaveWatch() {
            let writtenCount = batches.reduce(0) { $0 + $1.objects.count }
            guard isDeep, watch != nil || passed.count > Swift.max(Self.watchThreshold, writtenCount) else { return }
            let states = (batches.flatMap(\.objects) + passed).map { $0._state } + inspected
            guard states.allSatisfy(\.reportsEdits) else { return }
            (watch ?? _Watch(in: session.journal.log)).take(states)
        }

        private func add(_ object: any Object, isReached: Swift.Bool, expecting count: Swift.Int = 0) throws {
            let state = object._state
            let visit = session.visit(of: state)
            guard visit != .saved, visit != .passed || !isReached else { return }
            session.settle(state)
            if state.store != nil, state.store !== session.store { try object._checkBelongs(to: session.store) }
            if isReached, state.store != nil {
                let isClean = visit == nil && hasNothingToSave(object)
                // A deleted object lingers in caches, where its unsaved edits would fail every save that reached it.
                if try isClean || !object._table.type._contains(state.knownID, in: session.store) {
                    if visit == nil { session.mark(state, as: .passed) }
                    passed.append(object)
                    if isClean { holders.append(state) }
                    return
                }
            }
            let batch = batch(for: Swift.type(of: object), expecting: count)
            try batch.add(object, with: state)
            undo.remember(state)
            session.mark(state, as: .saved)
            guard state.relations != nil else { return }
            holders.append(state)
            linked.append((batch, batch.objects.count - 1))
        }

        private func hasNothingToSave(_ object: any Object) -> Swift.Bool {
            let state = object._state
            guard !state.slots.contains(where: { $0.needsSaving }) else { return false }
            let changes = _Records()
            return (try? state.addChanges(of: object, in: object._table, to: changes)) != nil && changes.cells.isEmpty
        }

        private func batch(for type: any Object.Type, expecting count: Swift.Int) -> _Batch {
            if let place = types.lastIndex(of: .init(type)) { return batches[place] }
            types.append(.init(type))
            let batch = _Batch(of: type._table, expecting: batches.isEmpty ? count : 0)
            batches.append(batch)
            return batch
        }

        private func followRelations() throws {
            while nextHolder < holders.count {
                let state = holders[nextHolder]
                nextHolder += 1
                guard let relations = state.relations else { continue }
                if watch == nil, trustsWatches, relations.watch?.isValid == true { watch = relations.watch }
                var scope: _Scope = isDeep ? .all : .new
                if let watch, relations.watch === watch {
                    skipped.append(state)
                    guard relations.isTouched || session.visit(of: state) == .saved else { continue }
                    scope = .unwatched(by: watch)
                }
                for slot in relations.slots { try slot.forEachObject(scope) { try add($0, isReached: true) } }
            }
        }

        /// Returns false if the watch has an edit that this save may or may not lead to.
        private func accountForTouches(in watch: _Watch) throws -> Swift.Bool {
            var (pending, seen) = (watch.touched, Swift.Set<Swift.ObjectIdentifier>())
            while let state = pending.popLast() {
                guard session.visit(of: state) == nil, seen.insert(.init(state)).inserted else { continue }
                session.settle(state)
                if state.store === session.store, state.originals.isEmpty,
                    !state.slots.contains(where: { $0.needsSaving })
                {
                    inspected.append(state)
                    for slot in state.slots {
                        slot.forEachObject(.unwatched(by: watch)) {
                            if $0._state.relations?.watch !== watch { pending.append($0._state) }
                        }
                    }
                    continue
                }
                // With many edits to place, it is quicker to look through everything.
                guard skipped.count < Self.watchThreshold, let member = skippedMember(with: state, in: watch) else {
                    return false
                }
                try add(member, isReached: true)
                try followRelations()
            }
            return watch.isValid
        }

        private func skippedMember(with state: _State, in watch: _Watch) -> (any Object)? {
            for slot in skipped.flatMap(\.slots) {
                if let member = slot.object(with: state, watchedBy: watch) { return member }
            }
            return nil
        }
    }
}

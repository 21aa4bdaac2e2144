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
        /// Keeps alive the objects to write that the caller does not.
        private var reached: [any Object] = []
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
        init(from objects: [_Uncounted], isDeep: Swift.Bool, in session: _Session) throws {
            (self.session, self.isDeep, trustsWatches) = (session, isDeep, isDeep)
            undo = session.journal.undo
            undo.entries.reserveCapacity(objects.count)
            try addRoots(objects, in: session, undo: undo)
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
            let writtenCount = batches.reduce(0) { $0 + $1.members.count }
            guard isDeep, watch != nil || passed.count > Swift.max(Self.watchThreshold, writtenCount) else { return }
            let states = (batches.flatMap(\.members).map(\.object) + passed).map { $0._state } + inspected
            guard states.allSatisfy(\.reportsEdits) else { return }
            (watch ?? _Watch(in: session.journal.log)).take(states)
        }

        /// The session and the undo are parameters here and below, as each use of a property would count a reference.
        private func addRoots(_ objects: [_Uncounted], in session: _Session, undo: _Undo) throws {
            var place = 0
            while place < objects.count {
                let type = Swift.type(of: objects[place].object)
                let batch = batch(for: type, expecting: objects.count)
                while place < objects.count {
                    let object = objects[place].object
                    guard Swift.type(of: object) == type else { break }
                    let state = object._state
                    place += 1
                    guard session.visit(of: state) != .saved else { continue }
                    try admit(object, with: state, in: session)
                    try add(object, with: state, to: batch, in: session, undo: undo)
                }
            }
        }

        private func reach(_ object: any Object) throws {
            let state = object._state
            let visit = session.visit(of: state)
            guard visit != .saved, visit != .passed else { return }
            try admit(object, with: state, in: session)
            if state.store != nil {
                let isClean = visit == nil && hasNothingToSave(object)
                // A deleted object lingers in caches, where its unsaved edits would fail every save that reached it.
                if try isClean || !object._table.type._contains(state.knownID, in: session.store) {
                    if visit == nil { session.mark(state, as: .passed) }
                    passed.append(object)
                    if isClean { holders.append(state) }
                    return
                }
            }
            reached.append(object)
            try add(object, with: state, to: batch(for: Swift.type(of: object), expecting: 0), in: session, undo: undo)
        }

        @inline(__always)
        private func admit(_ object: any Object, with state: _State, in session: _Session) throws {
            session.settle(state)
            if state.store != nil, state.store !== session.store { try object._checkBelongs(to: session.store) }
        }

        @inline(__always)
        private func add(
            _ object: any Object, with state: __owned _State, to batch: _Batch, in session: _Session,
            undo: _Undo
        ) throws {
            try batch.add(object, with: state)
            session.mark(state, as: .saved)
            if state.relations != nil {
                holders.append(state)
                linked.append((batch, batch.members.count - 1))
            }
            undo.remember(state)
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
                for slot in relations.slots { try slot.forEachObject(scope) { try reach($0) } }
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
                try reach(member)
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

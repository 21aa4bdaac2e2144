import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// Spares a save from looking through a large graph again.
    ///
    /// It has objects in which a save has left nothing to write, and all that those lead to. Each reports when it is next
    /// edited or has a relation used, so that a later save needs to look only at those.
    nonisolated final class _Watch {
        private nonisolated struct Entry {
            weak var state: _State?
        }

        private let log: _CommitLog
        /// A rollback makes edits pending again with no report.
        private let lossCount: Swift.Int
        /// The members of one list may be edited on several threads.
        private let lock: Foundation.NSLock = .init()
        private var entries: [Entry] = []
        private var isDissolved: Swift.Bool = false

        init(in log: _CommitLog) {
            (self.log, lossCount) = (log, log.lossCount)
        }

        var isValid: Swift.Bool { lock.withLock { !isDissolved } && lossCount == log.lossCount }
        var touched: [_State] { lock.withLock { entries.compactMap(\.state) } }

        func dissolve() {
            lock.withLock { (isDissolved, entries) = (true, []) }
        }

        /// Takes on `states`, which have nothing to save. They must include all that are ``touched``.
        func take(_ states: [_State]) {
            for state in states {
                let relations = state.makeRelations()
                guard relations.watch !== self else { continue }
                relations.watch?.dissolve()
                relations.watch = self
            }
            var exposed: [Entry] = []
            for state in states {
                // Whoever holds a relation can edit it with no report, so its owner stays on the list.
                let isExposed = state.slots.filter { !$0.rely(on: self) }.count > 0
                state.relations?.isTouched = isExposed
                if isExposed { exposed.append(Entry(state: state)) }
            }
            lock.withLock { entries = exposed }
        }

        fileprivate func note(_ state: _State) {
            lock.withLock { if !isDissolved { entries.append(Entry(state: state)) } }
        }
    }

    /// The first objects of a to-many, as far as one watch has them all.
    nonisolated final class _WatchedList<Target: Object> {
        let watch: _Watch
        private(set) var objects: [Target] = []
        /// Of the first ``indexedCount`` objects, by their states.
        private var places: [Swift.ObjectIdentifier: Swift.Int] = [:]
        private var indexedCount: Swift.Int = 0

        init(by watch: _Watch) {
            self.watch = watch
        }

        /// Returns whether the watch has all of `list`.
        func cover(_ list: [Target]) -> Swift.Bool {
            let known = _List.sharedCount(list, objects)
            if known < indexedCount { (places, indexedCount) = ([:], 0) }
            let stranger = list[known...].firstIndex { $0._state.relations?.watch !== watch }
            objects = stranger.map { Swift.Array(list[..<$0]) } ?? list
            return stranger == nil
        }

        func place(of state: _State) -> Swift.Int? {
            for place in indexedCount..<objects.count { places[.init(objects[place]._state)] = place }
            indexedCount = objects.count
            return places[.init(state)]
        }
    }
}

nonisolated extension SchemaStore._State {
    /// Call it before the object or a relation of it may be edited.
    func touch() {
        guard let relations, let watch = relations.watch, !relations.isTouched else { return }
        relations.isTouched = true
        watch.note(self)
    }
}

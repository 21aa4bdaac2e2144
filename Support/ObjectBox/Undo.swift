import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// Puts the objects in memory back as they were before one outermost call.
    nonisolated final class _Undo {
        /// What one object believed.
        nonisolated struct Entry {
            let state: _State
            let relations: (slots: [any _Slot], keys: [_State.Key])?
            let undo: _Undo?
            let originals: _Originals
            let wasNew: Swift.Bool

            @inline(__always)
            init(_ state: __owned _State, undo: __owned _Undo?) {
                (originals, wasNew) = (state.originals, state.store == nil)
                relations = state.relations.map { ($0.slots, $0.keys) }
                self.undo = undo
                self.state = state
            }

            func restore() {
                // What has been edited since stays an edit.
                (state.originals, state.undo) = (wasNew ? .init() : originals.adding(state.originals), undo)
                if wasNew { (state.knownID, state.store) = (0, nil) }
                state.slots = relations?.slots ?? []
                state.relations?.keys = relations?.keys ?? []
            }
        }

        nonisolated enum Fate {
            case running
            /// The call has ended, inside a transaction that may go on.
            case open(serial: Swift.Int64, thread: Foundation.Thread)
            case committed
            /// With all that the same rollback took, oldest first.
            case lost([_Undo])
        }

        @exclusivity(unchecked) var entries: [Entry] = []
        /// After a rollback these put the relations back, last first.
        var undoSteps: [() -> Swift.Void] = []
        /// Then these make the edits of relations pending again, first first.
        var redoSteps: [() -> Swift.Void] = []
        /// The log's lock guards it.
        var fate: Fate = .running
        private let log: _CommitLog

        init(in log: _CommitLog) {
            self.log = log
        }

        /// Call it before changing `state`.
        @inline(__always)
        func remember(_ state: __owned _State) {
            guard state.undo !== self else { return }
            let former = state.undo.take()
            state.undo = self
            entries.append(Entry(state, undo: former))
        }

        /// Runs if the call has been lost. Returns whether there is nothing more to find out.
        func settle() -> Swift.Bool {
            var fate = log.fate(of: self)
            if case .open = fate {
                log.review(self)
                fate = log.fate(of: self)
            }
            switch fate {
            case .running, .open: return false
            case .lost(let group): Self.run(group)
            case .committed: break
            }
            return true
        }

        func confirmSometimes() {
            if case .open = log.fate(of: self) { log.confirmSometimes() }
        }

        /// For a call that has written nothing, and so leaves its objects as sure as they were.
        func discard() {
            for entry in entries { entry.state.undo = entry.undo }
            release()
        }

        func release() {
            (entries, undoSteps, redoSteps) = ([], [], [])
        }

        static func run(_ group: [_Undo]) {
            let work = group.map { (entries: $0.entries, undoSteps: $0.undoSteps, redoSteps: $0.redoSteps) }
            for undo in group {
                undo.release()
                undo.log.forget(undo)
            }
            var seen: Swift.Set<Swift.ObjectIdentifier> = []
            let states = work.flatMap(\.entries).map(\.state).filter {
                !$0.slots.isEmpty && seen.insert(.init($0)).inserted
            }
            let rescues = states.flatMap { state in state.slots.map { (state, $0.rescue()) } }
            for (entries, steps, _) in work.reversed() {
                for entry in entries { entry.restore() }
                for step in steps.reversed() { step() }
            }
            for step in work.flatMap(\.redoSteps) { step() }
            for (state, rescue) in rescues {
                guard let slot = rescue(state) else { continue }
                state.slots = state.slots.filter { $0.end !== slot.end } + [slot]
            }
        }
    }
}

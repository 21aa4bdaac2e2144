import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// Puts the objects in memory back as they were before one outermost call.
    nonisolated final class _Undo {
        /// What one object believed.
        nonisolated struct Entry {
            let state: _State
            let id: ObjectBox.Id
            let store: ObjectBox.Store?
            let row: _Row?
            let slots: [any _Slot]
            let unconfirmed: [Swift.Int]
            let undo: _Undo?
        }

        nonisolated enum Fate {
            case running
            /// The call has ended, inside a transaction that may go on.
            case open(serial: Swift.Int64, thread: Foundation.Thread)
            case committed
            /// With all that the same rollback took, oldest first.
            case lost([_Undo])
        }

        var entries: [Entry] = []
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

        var isCommitted: Swift.Bool {
            if case .committed = log.fate(of: self) { true } else { false }
        }

        /// Call it before changing `state`.
        func remember(_ state: _State) {
            guard state.undo !== self else { return }
            entries.append(
                Entry(
                    state: state, id: state.knownID, store: state.store, row: state.row, slots: state.slots,
                    unconfirmed: state.unconfirmed, undo: state.undo))
            state.undo = self
        }

        func settle() {
            log.review(self)
            if case .lost(let group) = log.fate(of: self) { Self.run(group) }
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
                for entry in entries {
                    let state = entry.state
                    (state.knownID, state.store, state.row) = (entry.id, entry.store, entry.row)
                    (state.slots, state.unconfirmed, state.undo) = (entry.slots, entry.unconfirmed, entry.undo)
                }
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

import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    nonisolated final class _ToOneSlot<Target: Object>: _Slot {
        let end: _End
        private let toOne: ObjectBox.ToOne<Target> = nil
        /// The target as it was read or last saved, or zero.
        private var knownID: ObjectBox.Id = 0

        init(_ end: _End, of state: _State) {
            self.end = end
            guard let store = state.store, let row = state.row else { return }
            show((try? storedID(of: state.id, from: row, in: store)) ?? 0, in: store)
        }

        var relation: ObjectBox.ToOne<Target> {
            noticeSavedTarget()
            return toOne
        }

        var targetID: ObjectBox.Id { toOne.targetId?.value ?? toOne.target?.rowID ?? 0 }

        private var isEdited: Swift.Bool { targetID != knownID || (toOne.hasValue && targetID == 0) }

        func objects(isDeep: Swift.Bool) -> [any Object] {
            guard isDeep || toOne.targetId == nil, let target = toOne.target else { return [] }
            return isDeep || target._state.store == nil ? [target] : []
        }

        func save(of owner: any Object, in session: _Session, isDeep: Swift.Bool) throws {
            guard isEdited else { return }
            let target = toOne.target
            try target?._checkBelongs(to: session.store)
            try session.replace(_Links(end, of: owner.rowID), with: targetID == 0 ? [] : [targetID])
            remember(target, in: session)
            knownID = targetID
            noticeSavedTarget()
        }

        func refresh(of id: ObjectBox.Id, from row: _Row, in session: _Session) throws {
            guard !isEdited else { return }
            let stored = try storedID(of: id, from: row, in: session.store)
            if stored != knownID { remember(nil, in: session) }
            show(stored, in: session.store)
        }

        private func storedID(of id: ObjectBox.Id, from row: _Row, in store: ObjectBox.Store) throws -> ObjectBox.Id {
            if case .key(let key) = end.storage { return row.values[key].id ?? 0 }
            return try _Links(end, of: id).targets(in: store).first ?? 0
        }

        private func show(_ id: ObjectBox.Id, in store: ObjectBox.Store) {
            toOne.attach(to: store.box(for: Target.self))
            toOne.targetId = id == 0 ? nil : .init(id)
            knownID = id
        }

        /// ObjectBox goes on taking a target for unsaved, and then ignores `targetId = nil`.
        private func noticeSavedTarget() {
            if toOne.targetId == nil, let target = toOne.target, target.rowID != 0 { toOne.target = target }
        }

        private func remember(_ target: Target?, in session: _Session) {
            session.journal.undoSteps.append { [self, knownID] in self.knownID = knownID }
            session.journal.redoSteps.append { [toOne, id = toOne.targetId] in
                toOne.target = target
                if target == nil { toOne.targetId = id }
            }
        }
    }
}

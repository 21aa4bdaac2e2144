import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    nonisolated final class _ToOneSlot<Target: Object>: _Slot {
        let end: _End
        private var toOne: ObjectBox.ToOne<Target> = nil
        /// The target as it was read or last saved, or zero.
        private var knownID: ObjectBox.Id = 0
        /// Whether a rollback is under way, and must leave an edit that came after the last save.
        private var keepsTarget: Swift.Bool = false
        /// The edit that a save's walk has just seen, as each question to ``toOne`` costs as much as reading an object.
        private var seenEdit: (id: ObjectBox.EntityId<Target>, target: Target)?

        init(_ end: _End, of state: _State) {
            self.end = end
            guard let store = state.store else { return }
            show((try? storedID(of: state, in: store)) ?? 0, from: store.box(for: Target.self))
        }

        var relation: ObjectBox.ToOne<Target> {
            noticeSavedTarget()
            return toOne
        }

        var targetID: ObjectBox.Id { targetID(given: toOne.targetId) }
        var isEdited: Swift.Bool { isEdit(targetID) }
        var needsSaving: Swift.Bool { isEdited }

        func forEachObject(_ scope: _Scope, _ body: (any Object) throws -> Swift.Void) rethrows {
            let isDeep = if case .new = scope { false } else { true }
            let assigned = toOne.targetId
            seenEdit = nil
            guard isDeep || assigned == nil, let target = toOne.target else { return }
            if let assigned, assigned.value != target._state.id {
                // A rollback has taken the id that the target had when it was assigned.
                toOne.target = target
            } else if let assigned, assigned.value != knownID {
                seenEdit = (assigned, target)
            }
            if isDeep || target._state.store == nil { try body(target) }
        }

        func object(with state: _State, watchedBy watch: _Watch) -> (any Object)? { nil }

        func rely(on watch: _Watch) -> Swift.Bool { Swift.isKnownUniquelyReferenced(&toOne) }

        func save(of owner: any Object, stored: _Row?, in session: _Session, isDeep: Swift.Bool) throws {
            let seen = seenEdit.take()
            let assigned = seen?.id ?? toOne.targetId
            let id = targetID(given: assigned)
            guard isEdit(id) else { return }
            session.noteRelinking(end)
            let target = seen?.target ?? toOne.target
            try target?._checkBelongs(to: session.store)
            let isWritten =
                id != 0 && end.plainKey.flatMap { stored?.values[$0].id } == id
                && session.isAsKnown(_Reference(end.source, owner._state.knownID))
            if !isWritten {
                try session.replace(_Links(end, of: owner._state.knownID), with: id == 0 ? [] : [id])
            } else if target.flatMap({ session.visit(of: $0._state) }) != .saved {
                try session.requireOnce(_Reference(end.target, id))
            }
            #if HIERARCHIES
                if isWritten {
                    try _Links(end, of: owner._state.knownID).requireClasses(toLink: [id], in: session.store)
                }
            #endif
            remember(target, assigned, in: session)
            knownID = id
            if assigned == nil { noticeSavedTarget() }
        }

        func refresh(of owner: _State, in session: _Session) throws {
            let (stored, box) = (try storedID(of: owner, in: session.store), session.box(for: Target.self))
            guard stored != knownID else { return toOne.attach(to: box) }
            guard !isEdited else { return }
            remember(nil, toOne.targetId, in: session)
            show(stored, from: box)
        }

        func rescue() -> (_State) -> (any _Slot)? {
            keepsTarget = isEdited
            return { [self] state in
                keepsTarget = false
                guard isEdited else { return nil }
                knownID = state.store.flatMap { try? storedID(of: state, in: $0) } ?? 0
                return self
            }
        }

        private func targetID(given assigned: ObjectBox.EntityId<Target>?) -> ObjectBox.Id {
            assigned?.value ?? toOne.target?.rowID ?? 0
        }

        private func isEdit(_ id: ObjectBox.Id) -> Swift.Bool {
            id != knownID || (id == 0 && toOne.hasValue)
        }

        private func storedID(of owner: _State, in store: ObjectBox.Store) throws -> ObjectBox.Id {
            if case .key = end.storage { return owner.target(at: end) }
            return try _Links(end, of: owner.knownID).targets(in: store).first ?? 0
        }

        private func show(_ id: ObjectBox.Id, from box: ObjectBox.Box<Target>) {
            toOne.attach(to: box)
            toOne.targetId = id == 0 ? nil : .init(id)
            knownID = id
        }

        /// ObjectBox goes on taking a target for unsaved, and then ignores `targetId = nil`.
        private func noticeSavedTarget() {
            if toOne.targetId == nil, let target = toOne.target, target.rowID != 0 { toOne.target = target }
        }

        private func remember(_ target: Target?, _ id: ObjectBox.EntityId<Target>?, in session: _Session) {
            session.journal.undo.undoSteps.append { [self, knownID] in self.knownID = knownID }
            session.journal.undo.redoSteps.append { [self] in
                guard !keepsTarget else { return }
                toOne.target = target
                if target == nil { toOne.targetId = id }
            }
        }
    }
}

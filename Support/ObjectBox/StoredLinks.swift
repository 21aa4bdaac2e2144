import Foundation
import ObjectBox

nonisolated extension SchemaStore._End: SchemaStore._LinkSide {
    var isOrdered: Swift.Bool { order != nil }
    var cascades: Swift.Bool { rule == .cascade }
}

nonisolated extension SchemaStore {
    /// The links in the database, as one session changes them. Its transaction undoes a refused edit.
    nonisolated struct _StoredLinks: _LinkStorage {
        typealias Failure = any Swift.Error

        let session: _Session

        private var store: ObjectBox.Store { session.store }

        func targets(of source: ObjectBox.Id, at end: _End) throws -> [ObjectBox.Id] {
            let links = _Links(end, of: source)
            guard end.isOrdered else { return try links.targets(in: store) }
            return try _Links.sorted(
                links.targets(in: store), by: session.orders[links] ?? links.storedOrder(in: store))
        }

        func linked(among candidates: [ObjectBox.Id], to source: ObjectBox.Id, at end: _End) throws
            -> Swift.Set<ObjectBox.Id>
        {
            try _Links(end, of: source).linked(among: candidates, in: store)
        }

        func write(_ targets: [ObjectBox.Id], of source: ObjectBox.Id, at end: _End, areLinked: Swift.Bool) throws {
            for target in targets where areLinked {
                try session.append(target, toOrderOf: _Links(end, of: source))
                try session.append(source, toOrderOf: _Links(end.inverse, of: target))
            }
            try write(_Links(end, of: source), to: targets, areLinked: areLinked)
        }

        func arrange(_ targets: [ObjectBox.Id], of source: ObjectBox.Id, at end: _End) throws {
            try session.arrange(_Links(end, of: source), as: targets)
        }

        func note(_ link: _LooseLink<ObjectBox.Id, _End>) {
            session.looseLinks.append((_Links(link.side, of: link.holder), link.isSevered))
        }

        private func write(_ links: _Links, to targets: [ObjectBox.Id], areLinked: Swift.Bool) throws {
            switch links.end.storage {
            case .key(let key):
                try session.update(links.owner) { $0.values[key] = areLinked ? .key(targets[0]) : .null }
            case .backlink(let key):
                for target in targets {
                    try session.update(.init(links.end.target, target)) {
                        $0.values[key] = areLinked ? .key(links.id) : .null
                    }
                }
            case .relation, .inverseRelation:
                // ObjectBox reads every object of the list that it edits, so one link is edited from its shorter side.
                let other = _Links(links.end.inverse, of: targets[0])
                if targets.count == 1, try other.targets(in: store).count < links.targets(in: store).count {
                    return try write(other, to: [links.id], areLinked: areLinked)
                }
                func edit<Target: Object>(_ type: Target.Type) throws {
                    let (toMany, ids) = (links.toMany(of: type, in: store), Swift.Set(targets))
                    try toMany.resolveFromDb()
                    let others: [Target] = toMany.filter { !ids.contains($0.rowID) }
                    toMany.replace(areLinked ? others + (try store.box(for: type).get(targets)) : others)
                    try toMany.applyToDb()
                }
                session.journal.writeCount += 1
                try edit(links.end.targetType)
            }
        }
    }
}

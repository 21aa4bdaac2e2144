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
            let links = _Links(end, of: source)
            guard end.isToMany, end.inverse.isToMany else { return try links.linked(among: candidates, in: store) }
            guard isBetterFromOtherSide(links, for: candidates) else {
                return try Swift.Set(members(of: links)).intersection(candidates)
            }
            return try Swift.Set(candidates.filter { try members(of: _Links(end.inverse, of: $0)).contains(source) })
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

        private func members(of links: _Links) throws -> [ObjectBox.Id] {
            let ids = try links.targets(in: store)
            if ids.count > 32 { session.journal.longLists.insert(links) }
            return ids
        }

        /// ObjectBox reads every object of a list that it edits, so a few links are edited from their short sides.
        private func isBetterFromOtherSide(_ links: _Links, for targets: [ObjectBox.Id]) -> Swift.Bool {
            let long = session.journal.longLists
            return targets.count <= 32 && long.contains(links)
                && !targets.contains { long.contains(_Links(links.end.inverse, of: $0)) }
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
                if isBetterFromOtherSide(links, for: targets) {
                    for target in targets {
                        try write(_Links(links.end.inverse, of: target), to: [links.id], areLinked: areLinked)
                    }
                    return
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

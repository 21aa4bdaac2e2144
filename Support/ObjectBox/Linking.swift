import Foundation
import ObjectBox

nonisolated extension SchemaStore._Session {
    typealias Links = SchemaStore._Links

    private var storage: SchemaStore._StoredLinks { .init(session: self) }

    func link(_ links: Links, to targets: [ObjectBox.Id]) throws {
        guard !targets.isEmpty else { return }
        try requireStored(targets, linkedBy: links)
        var storage = storage
        try storage.link(targets, to: links.id, at: links.end)
    }

    func unlink(_ links: Links, from targets: [ObjectBox.Id]) throws {
        var storage = storage
        try storage.unlink(targets, from: links.id, at: links.end)
    }

    func replace(_ links: Links, with targets: [ObjectBox.Id]) throws {
        if !targets.isEmpty { try requireStored(targets, linkedBy: links) }
        var storage = storage
        try storage.replace(with: targets, of: links.id, at: links.end)
    }

    func move(_ target: ObjectBox.Id, in links: Links, to index: Swift.Int) throws {
        let end = links.end
        var storage = storage
        switch try storage.move(target, to: index, of: links.id, at: end) {
        case nil: return
        case .unordered: throw end.error(.misuse, "'\(end)' is not ordered")
        case .notAMember: throw end.error(.notFound, "\(end.target.name) \(target) is not in '\(end)'")
        case .outOfRange(let count):
            throw end.error(.misuse, "cannot move to index \(index): '\(end)' has \(count) objects")
        }
    }

    /// Deletes what was taken out of a required link under `cascade`, and refuses whatever else lacks one.
    func settleLooseLinks() throws {
        func ofStoredObjects() throws -> [SchemaStore._LooseLink<ObjectBox.Id, SchemaStore._End>] {
            try looseLinks.filter { try $0.links.end.source.type._contains($0.links.id, in: store) }
                #if HIERARCHIES
                    .filter { try $0.links.isRequiredOfOwner(in: store) }
                #endif
                .map { .init(holder: $0.links.id, side: $0.links.end, isSevered: $0.isSevered) }
        }
        var loose = try ofStoredObjects()
        let orphans = try storage.orphans(among: loose)
        if !orphans.isEmpty {
            try delete(orphans.map { .init($0.side.source, $0.holder) })
            loose = try ofStoredObjects()
        }
        guard let missing = try storage.missing(among: loose).first else { return }
        let links = Links(missing.side, of: missing.holder)
        throw links.end.error(
            .requiredLink, "\(links.owner) would have no '\(links.end)', which is required; link it or delete it")
    }

    private func requireStored(_ targets: [ObjectBox.Id], linkedBy links: Links) throws {
        try links.owner.require(in: store)
        for target in targets { try SchemaStore._Reference(links.end.target, target).require(in: store) }
        #if HIERARCHIES
            try links.requireClasses(toLink: targets, in: store)
        #endif
    }

    func append(_ target: ObjectBox.Id, toOrderOf links: Links) throws {
        guard links.end.order != nil else { return }
        if orders[links] == nil { orders[links] = try order(of: links) }
        orders[links]?.append(target)
    }

    /// Puts `targets` first, in that order.
    func arrange(_ links: Links, as targets: [ObjectBox.Id]) throws {
        guard links.end.order != nil else { return }
        var seen: Swift.Set<ObjectBox.Id> = []
        orders[links] = try (targets + order(of: links)).filter { seen.insert($0).inserted }
    }

    func writeOrders() throws {
        for links in orders.keys where try links.end.source.type._contains(links.id, in: store) {
            guard let property = links.end.order else { continue }
            let order = try order(of: links)
            try update(links.owner) { $0.values[property] = .list(order.map { .key($0) }) }
        }
    }

    private func order(of links: Links) throws -> [ObjectBox.Id] {
        try storage.targets(of: links.id, at: links.end)
    }

    func apply(_ edits: [SchemaStore._BacklinkEdit]) throws {
        // A member that leaves may have been given another owner, which must be known before orphans are deleted.
        let live = try edits.filter {
            try $0.newOwner != nil || $0.member._table.type._contains($0.member.rowID, in: store)
        }
        try save(live.map(\.member), isDeep: false)
        for edit in edits {
            let state = edit.member._state
            guard let end = edit.member._table.ends.first(where: { $0.storage == .key(edit.key) }) else { continue }
            involve(edit.member)
            if let owner = edit.newOwner {
                try link(Links(end.inverse, of: owner), to: [state.id])
                continue
            }
            // ObjectBox does not say whose to-many it is, and a wrong guess could delete a member that has moved.
            guard editedOwner != nil || !end.isRequired || !state.movedKeys.contains(edit.key) else {
                throw end.error(.misuse, "'\(end)' has changed since it was read; use save instead of applyToDb()")
            }
            let owner = editedOwner ?? state.target(at: end)
            if owner != 0 { try unlink(Links(end.inverse, of: owner), from: [state.id]) }
        }
    }
}

nonisolated extension SchemaStore {
    /// A member that joins or leaves a one-to-many. `applyToDb()` announces them all, and then puts each.
    nonisolated struct _BacklinkEdit {
        private nonisolated final class Queue {
            var edits: [_BacklinkEdit] = []
        }

        private static let queueKey: Swift.String = "SchemaStore.backlinkEdits"

        let member: any Object
        let key: Swift.Int
        let newOwner: ObjectBox.Id?

        /// The first put takes them all, so that none is left over if it fails.
        static func takeAll() -> [Self] {
            guard let queue = Foundation.Thread.current.threadDictionary[queueKey] as? Queue else { return [] }
            Foundation.Thread.current.threadDictionary[queueKey] = nil
            return queue.edits
        }

        func enqueue() {
            let queue = Foundation.Thread.current.threadDictionary[Self.queueKey] as? Queue ?? Queue()
            queue.edits.append(self)
            Foundation.Thread.current.threadDictionary[Self.queueKey] = queue
        }
    }
}

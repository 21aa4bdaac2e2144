import Foundation
import ParseSwift

// MARK: - Linking

nonisolated extension SchemaStore.Client {
    /// The stored objects that `end` leads to, in order if it is ordered.
    fileprivate func links(
        of sources: [Swift.String], along end: SchemaStore.End, among candidates: [Swift.String]? = nil
    ) async throws -> SchemaStore.Links {
        let key = end.relation.key
        var links: SchemaStore.Links = [:]
        if end.isHolder, end.relation.form != .relation {
            let listed = try await lists(key, of: sources, in: end.near.type)
            let found = try await Swift.Set(existing(candidates ?? listed.values.flatMap { $0 }, of: end.far.type))
            return listed.mapValues { SchemaStore.distinct($0).filter(found.contains) }
        } else if end.relation.form != .relation, candidates == nil {
            links = try await SchemaStore.inverted(holders(of: sources, in: key, along: end))
        } else {
            for source in sources {
                guard let constraint = end.membership(of: source) else { continue }
                let members =
                    if let candidates {
                        try await rows(candidates, of: end.far.type, where: [constraint])
                    } else {
                        try await rows(of: end.far.type, where: [constraint])
                    }
                links[source] = members.compactMap(\.id)
            }
        }
        guard let orderKey = end.near.orderKey, candidates == nil else { return links }
        // The array only sorts. Members that it lacks, which other clients have linked, come first.
        for (source, order) in try await lists(orderKey, of: .init(links.keys), in: end.near.type) {
            let places = Swift.Dictionary(Swift.zip(order, order.indices)) { _, last in last }
            links[source]?.sort { (places[$0] ?? -1, $0) < (places[$1] ?? -1, $1) }
        }
        return links
    }

    /// The ids in the field `key` of each object.
    private func lists(_ key: Swift.String, of ids: [Swift.String], in type: any SchemaStore.Object.Type) async throws
        -> SchemaStore.Links
    {
        var lists: SchemaStore.Links = [:]
        for row in try await rows(ids, of: type, keys: [key]) {
            if let id = row.id { lists[id] = row.fields[key]?.ids ?? [] }
        }
        return lists
    }

    /// The far objects whose field `key` has any of `sources`, each with those that it has.
    fileprivate func holders(of sources: [Swift.String], in key: Swift.String, along end: SchemaStore.End) async throws
        -> SchemaStore.Links
    {
        var holders: SchemaStore.Links = [:]
        for chunk in SchemaStore.chunks(of: sources, size: 50) {
            let constraint = SchemaStore.pointing(key, at: chunk, of: end.near.type)
            for row in try await rows(of: end.far.type, where: [constraint], keys: [key]) {
                guard let id = row.id else { continue }
                holders[id, default: []] += SchemaStore.distinct(row.fields[key]?.ids ?? []).filter(chunk.contains)
            }
        }
        return holders
    }

    /// Writes rows. A pointer among them takes an exclusive target from its former holder, and goes last in any order.
    @discardableResult
    fileprivate func store(_ rows: [SchemaStore.Row], of type: any SchemaStore.Object.Type) async throws -> [SchemaStore
        .Row]
    {
        var moves: [(end: SchemaStore.End, rows: [Swift.Int], former: SchemaStore.Links)] = []
        for end in SchemaStore.End.all(of: type) where end.isHolder && end.relation.form == .pointer {
            guard end.far.isToOne || end.far.orderKey != nil else { continue }
            let key = end.relation.key
            let assigned = rows.indices.filter { rows[$0].fields[key] != nil }
            let holders = assigned.filter { !rows[$0].isNew }.compactMap { rows[$0].id }
            let before = try await SchemaStore.unlessHidden { try await lists(key, of: holders, in: type) } ?? [:]
            let moved = assigned.filter { index in rows[index].id.flatMap { before[$0] } != rows[index].fields[key]?.ids
            }
            let movers = Swift.Set(moved.compactMap { rows[$0].id })
            moves.append((end, moved, before.filter { movers.contains($0.key) }))

            guard end.far.isToOne else { continue }
            let targets = assigned.flatMap { rows[$0].fields[key]?.ids ?? [] }
            guard Swift.Set(targets).count == targets.count else {
                throw SchemaStore.Error(.uniqueViolation, "more than one \(type) would have the same \(key)")
            }
            // A holder that is moving on is no orphan.
            let taken = moved.flatMap { rows[$0].fields[key]?.ids ?? [] }
            try await evict(from: taken, along: end.reversed, sparing: end.relation.isRequired ? movers : [])
        }
        let stored = try await send(rows, of: type)
        for (end, moved, former) in moves where end.far.orderKey != nil {
            let left = SchemaStore.inverted(former)
            let found = try await SchemaStore.unlessHidden { try await existing(.init(left.keys), of: end.far.type) }
            let stillThere = Swift.Set(found ?? [])
            try await edit(left.filter { stillThere.contains($0.key) }, along: end.reversed, adding: false)
            var joined: SchemaStore.Links = [:]
            for row in moved.map({ stored[$0] }) {
                guard let id = row.id, let target = row.fields[end.relation.key]?.ids.first else { continue }
                joined[target, default: []].append(id)
            }
            try await edit(joined, along: end.reversed, adding: true)
        }
        return stored
    }

    /// Unlinks whatever a to-one end leads to, to make room.
    fileprivate func evict(
        from sources: [Swift.String], along end: SchemaStore.End, sparing spared: Swift.Set<Swift.String> = []
    ) async throws {
        let visible = try await SchemaStore.unlessHidden { try await self.links(of: sources, along: end) } ?? [:]
        let links = visible.mapValues { $0.filter { !spared.contains($0) } }
        try await unlink(links, along: end)
        // Deleting an orphan may have cascaded to them.
        if end.relation.isRequired, !links.isEmpty { try await requireStored(sources, of: end.near.type) }
    }

    /// Removes links that exist. An object that cannot be without its link is deleted, or stands in the way.
    fileprivate func unlink(_ links: SchemaStore.Links, along end: SchemaStore.End) async throws {
        guard end.relation.isRequired else {
            try await edit(links, along: end, adding: false)
            return try await edit(SchemaStore.inverted(links), along: end.reversed, adding: false)
        }
        let orphans = links.values.flatMap { $0 }
        guard let orphan = orphans.first else { return }
        try end.checkOrphaning(orphan)
        try await delete(orphans, of: end.far.type, cutFrom: end.relation)
    }

    /// Adds links to, or removes them from, the fields that the near side has. Pointers are set by ``store``.
    fileprivate func edit(_ links: SchemaStore.Links, along end: SchemaStore.End, adding: Swift.Bool) async throws {
        let verb = adding ? "Add" : "Remove"
        var operations: [Swift.String: Swift.String] = [:]
        if let orderKey = end.orderKey { operations[orderKey] = verb }
        if end.isHolder, end.relation.form == .relation { operations[end.relation.key] = verb + "Relation" }
        if end.isHolder, end.relation.form == .pointer { operations[end.relation.key] = "Delete" }
        try await apply(operations, with: links, along: end)
    }

    /// Applies the named operation to each field of each source, with its destinations.
    fileprivate func apply(
        _ operations: [Swift.String: Swift.String], with links: SchemaStore.Links, along end: SchemaStore.End
    ) async throws {
        let rows = links.filter { !$0.value.isEmpty && !operations.isEmpty }.map { source, destinations in
            let objects = SchemaStore.JSON.array(destinations.map { .pointer(to: $0, of: end.far.type) })
            let fields: [Swift.String: SchemaStore.JSON] = operations.mapValues {
                $0 == "Delete" ? .deletion : .object(["__op": .string($0), "objects": objects])
            }
            return SchemaStore.Row(id: source, fields: fields)
        }
        guard operations.keys.allSatisfy({ $0 == end.near.orderKey }) else {
            try await update(rows, of: end.near.type)
            return
        }
        // Such an array only sorts, so a user who may make the link need not be allowed to change the array's object.
        // The other rows of a batch are written whether or not one is refused.
        for batch in SchemaStore.chunks(of: rows, size: 50) {
            do {
                try await update(batch, of: end.near.type)
            } catch let error as SchemaStore.Error where [.notFound, .permissionDenied].contains(error.code) {}
        }
    }
}

import Foundation
import ParseSwift

// MARK: - Deleting

nonisolated extension SchemaStore {
    fileprivate nonisolated struct StoredObject: Swift.Hashable, Swift.CustomStringConvertible {
        let type: any Object.Type
        let id: Swift.String

        var description: Swift.String { "\(type) \(id)" }

        static func == (left: Self, right: Self) -> Swift.Bool { left.type == right.type && left.id == right.id }

        func hash(into hasher: inout Swift.Hasher) {
            hasher.combine(id)
        }
    }
}

nonisolated extension SchemaStore.Client {
    /// Finds everything that is doomed, checks the rules, and only then changes anything.
    ///
    /// - Parameter relation: The required link that the objects were taken out of, whose rule no longer applies to them.
    fileprivate func delete(
        _ ids: [Swift.String], of type: any SchemaStore.Object.Type, cutFrom relation: SchemaStore.Relation? = nil
    ) async throws {
        let ids = SchemaStore.distinct(ids)
        try await requireStored(ids, of: type)
        let groups = try await doomed(with: ids, of: type, cut: relation.map { ($0, ids) })

        defer { SchemaStore.Tombstones.shared.add(groups.flatMap(\.ids)) }

        var first = self
        if let relation {
            first.options = options.filter { if case .context = $0 { false } else { true } }
            first.options.insert(.context(["relataUnlinked": relation.key]))
        }
        guard let user = await signedInUser(among: groups) else {
            // These go first: the user may have no right to delete them, and Cloud Code may do all the rest.
            try await first.destroy(ids, of: type)
            return try await finish(groups, without: ids.map { .init(type: type, id: $0) })
        }
        // No request can follow the end of the user who makes it.
        let roots = ids.map { SchemaStore.StoredObject(type: type, id: $0) }
        let hasCloudCode = try await hasCloudCode()
        try await first.destroy(roots.filter { $0 != user }.map(\.id), of: type)
        if !hasCloudCode {
            try await finish(groups, without: roots + [user])
            try await destroy([user.id], of: user.type)
        } else if roots.contains(user) {
            try await first.destroy([user.id], of: type)
        }
        // The session is void, so the server may refuse; the SDK forgets the user all the same.
        try? await (user.type as? any ParseSwift.ParseUser.Type)?.logout()
    }

    /// Deletes what is left of a cascade, and clears the links to all of it.
    private func finish(
        _ groups: [(type: any SchemaStore.Object.Type, ids: [Swift.String])], without done: [SchemaStore.StoredObject]
    ) async throws {
        let done = Swift.Set(done)
        for (type, ids) in groups {
            let others = ids.filter { !done.contains(.init(type: type, id: $0)) }
            try await destroy(existing(others, of: type), of: type)
        }
        for group in groups {
            for end in SchemaStore.End.all(of: group.type) { try await clearPointers(to: group.ids, along: end) }
        }
    }

    private func signedInUser(among groups: [(type: any SchemaStore.Object.Type, ids: [Swift.String])]) async
        -> SchemaStore.StoredObject?
    {
        for (type, ids) in groups {
            guard let user = try? await (type as? any ParseSwift.ParseUser.Type)?.current(), let id = user.objectId
            else { continue }
            if ids.contains(id) { return .init(type: type, id: id) }
        }
        return nil
    }

    private func hasCloudCode() async throws -> Swift.Bool {
        nonisolated struct Question: ParseSwift.ParseCloudable {
            typealias ReturnType = Swift.Bool

            var functionJobName: Swift.String = "relataHasCloudCode"
        }
        do {
            return try await Question().runFunction(options: options)
        } catch let error as ParseSwift.ParseError where error.code == .scriptFailed {
            return false
        }
    }

    /// The objects, and all that they take with them, by class. Throws if a rule forbids it.
    ///
    /// - Parameter cut: Holders whose links in one relation are treated as gone.
    fileprivate func doomed(
        with ids: [Swift.String], of type: any SchemaStore.Object.Type,
        cut: (relation: SchemaStore.Relation, holders: [Swift.String])?
    ) async throws -> [(type: any SchemaStore.Object.Type, ids: [Swift.String])] {
        let cutHolders = Swift.Set(cut?.holders ?? [])
        func follow(_ end: SchemaStore.End, from sources: [Swift.String]) async throws -> SchemaStore.Links {
            let links = try await SchemaStore.unlessHidden { try await self.links(of: sources, along: end) } ?? [:]
            guard let cut, cut.relation.key == end.relation.key, cut.relation.holder.type == end.relation.holder.type
            else { return links }
            if end.isHolder { return links.filter { !cutHolders.contains($0.key) } }
            return links.mapValues { $0.filter { !cutHolders.contains($0) } }
        }

        typealias Node = SchemaStore.StoredObject
        var walk = SchemaStore._DeleteWalk(
            deleting: ids.map { Node(type: type, id: $0) }, classOf: { .init($0.type) },
            paths: { node in
                SchemaStore.End.all(of: node.type).map {
                    .init(
                        side: $0, cascades: $0.near.rule == .cascade, denies: $0.near.rule == .deny,
                        isRequiredByTargets: !$0.isHolder && $0.relation.isRequired)
                }
            })
        while let question = walk.nextQuestion() {
            let end = question.path.side
            let links = try await follow(end, from: question.sources.map(\.id))
            let obstacle = walk.answer(question) { links[$0.id, default: []].map { Node(type: end.far.type, id: $0) } }
            guard let obstacle else { continue }
            let name = (obstacle.path.denies ? end.near.end : end.far.end) ?? end.relation.key
            let other = obstacle.survivor
            let reason =
                obstacle.path.denies
                ? "'\(name)' denies it while \(other) is linked" : "\(other) holds it in the required link '\(name)'"
            throw SchemaStore.Error(.deleteDenied, "cannot delete \(obstacle.doomed): \(reason)")
        }
        return walk.doomed.map { ($0[0].type, $0.map(\.id)) }
    }

    /// Takes deleted objects out of the survivors' fields. A Relation needs no help: it never yields what is gone.
    private func clearPointers(to ids: [Swift.String], along end: SchemaStore.End) async throws {
        var operations: [Swift.String: Swift.String] = [:]
        if let orderKey = end.reversed.orderKey { operations[orderKey] = "Remove" }
        if !end.isHolder, end.relation.form == .pointer, !end.relation.isRequired {
            operations[end.relation.key] = "Delete"
        }
        for (key, operation) in operations {
            let holders = try await SchemaStore.unlessHidden { try await self.holders(of: ids, in: key, along: end) }
            try await apply([key: operation], with: holders ?? [:], along: end.reversed)
        }
    }
}

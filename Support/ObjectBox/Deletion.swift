import Foundation
import ObjectBox

nonisolated extension SchemaStore._Session {
    func delete(objects: [any SchemaStore.Object]) throws {
        var classes: [(table: SchemaStore._Table, ids: [ObjectBox.Id])] = []
        var types: [Swift.ObjectIdentifier] = []
        for object in objects {
            let (type, id) = (Swift.ObjectIdentifier(Swift.type(of: object)), try savedID(of: object))
            if let place = types.lastIndex(of: type) {
                classes[place].ids.append(id)
            } else {
                types.append(type)
                classes.append((object._table, [id]))
            }
        }
        for (table, ids) in classes { try table.require(ids, in: store) }
        let hasRules = classes.contains { $0.table.ends.contains { $0.rule != .nullify || $0.inverse.isRequired } }
        try hasRules ? delete(classes.flatMap { table, ids in ids.map { .init(table, $0) } }) : remove(classes)
    }

    /// Finds everything that is doomed, checks the rules, and only then removes anything.
    func delete(_ objects: [SchemaStore._Reference]) throws {
        var walk = SchemaStore._DeleteWalk(
            deleting: objects, classOf: { .init($0.table) },
            paths: { object in
                object.table.ends.map {
                    .init(
                        side: $0, cascades: $0.rule == .cascade, denies: $0.rule == .deny,
                        isRequiredByTargets: $0.inverse.isRequired)
                }
            })
        let obstacle = try walk.finish { object, end in
            try SchemaStore._Links(end, of: object.id).targets(in: store).map { .init(end.target, $0) }
        }
        if let obstacle {
            let (end, object, survivor) = (obstacle.path.side, obstacle.doomed, obstacle.survivor)
            throw obstacle.path.denies
                ? end.error(.deleteDenied, "cannot delete \(object): '\(end)' denies it while \(survivor) is linked")
                : end.inverse.error(
                    .deleteDenied, "cannot delete \(object): \(survivor) holds it in the required link '\(end.inverse)'"
                )
        }
        try remove(walk.doomed.map { ($0[0].table, $0.map(\.id)) })
    }

    /// ObjectBox itself clears the links to what it removes.
    private func remove(_ classes: [(table: SchemaStore._Table, ids: [ObjectBox.Id])]) throws {
        journal.writeCount += 1
        hasDeleted = true
        for (table, ids) in classes { try table.type._remove(ids, in: store) }
    }
}

import Foundation
import ObjectBox

nonisolated extension SchemaStore._Session {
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
        // ObjectBox itself clears the links to what it removes.
        journal.writeCount += 1
        for group in walk.doomed { try group.first?.table.type._remove(group.map(\.id), in: store) }
    }
}

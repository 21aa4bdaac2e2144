/// One pass over the tables. It takes in as many versions as it can, so that no table is copied for each.
struct MigrationPass {
    private var parts: [LayoutChange]
    private(set) var steps: [MigrationStep]

    var change: LayoutChange { LayoutChange(joining: parts) }

    static func all(through route: [Layout], with steps: [MigrationStep]) -> [MigrationPass] {
        var passes: [MigrationPass] = []
        for (old, new) in zip(route, route.dropFirst()) {
            let next = MigrationPass(
                parts: [LayoutChange(from: old, to: new)],
                steps: steps.filter { $0.version == new.version && old.version < new.version })
            if let last = passes.last, last.canTakeIn(next) {
                passes[passes.count - 1] = MigrationPass(parts: last.parts + next.parts, steps: last.steps + next.steps)
            } else {
                passes.append(next)
            }
        }
        return passes
    }

    /// Only if no step lies between, and the outcome is the same as that of one pass after the other.
    private func canTakeIn(_ next: MigrationPass) -> Bool {
        let (last, first) = (parts[parts.count - 1], next.parts[0])
        guard !steps.contains(where: { $0.moment == .after }), !next.steps.contains(where: { $0.moment == .before }),
            !last.hasSteps, !first.hasSteps, !last.narrowsRelations, !first.narrowsRelations
        else { return false }
        // An order that one version drops is gone for the next.
        let whole = LayoutChange(joining: parts + next.parts)
        return first.new.relations.allSatisfy { relation in
            [relation.forward, relation.backward].allSatisfy { side in
                func isOrdered(in change: LayoutChange) -> Bool {
                    change.sources(of: relation).contains { (side.isForward ? $0 : $0.reversed).position != nil }
                }
                return side.position == nil || isOrdered(in: first) || !isOrdered(in: whole)
            }
        }
    }
}

extension LayoutChange {
    /// Whether steps of the schema run between the two layouts.
    var hasSteps: Bool { old.version < new.version && !new.steps.isEmpty }

    /// Whether some links are given up or refused because their objects are no longer of the relation's classes.
    fileprivate var narrowsRelations: Bool {
        new.relations.contains { relation in
            sources(of: relation).contains { source in
                [(source.source, relation.owner), (source.destination, relation.target)].contains { before, after in
                    before.concreteClasses.contains { old in
                        keeps(old) && !after.concreteClasses.contains { $0.id == old.id }
                    }
                }
            }
        }
    }
}

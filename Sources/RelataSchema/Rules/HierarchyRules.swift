import RelataYAML

/// What can be wrong only where classes inherit.
enum HierarchyRules {
    static func check(_ resolver: Resolver, log: ProblemLog) {
        let schema = resolver.schema
        for model in schema.classes where model.isAbstract || model.familyName != nil {
            if let name = model.familyName, !model.hasFamily, resolver.classes.allSatisfy(\.isComplete) {
                log.add(
                    .invalidValue, "\(model.name.cited) has no subclasses, and so no enum to name", at: name.span,
                    help: "remove 'familyName'", remedies: [.removing(.familyName, at: name.span)])
            }
            guard model.isAbstract, schema.concreteClasses(in: model).isEmpty,
                resolver.classes.allSatisfy(\.isComplete),
                schema.parent(of: model).map({ !schema.concreteClasses(in: $0).isEmpty }) ?? true
            else { continue }
            log.add(
                .emptyAbstract,
                "\(model.name.cited) is abstract and has no concrete descendant, so it can have no objects",
                at: model.span, help: "add a class with 'inherits: \(model.name)', or remove 'abstract'",
                remedies: [.setting([.abstract: "false"], on: model.name.cited, at: model.span)])
        }
        if schema.hasHierarchies { checkNearInverses(resolver, log: log) }
    }

    /// Two ends look like one relation if each leads to an ancestor or a descendant of the other's class.
    private static func checkNearInverses(_ resolver: Resolver, log: ProblemLog) {
        let schema = resolver.schema
        let open = resolver.endPositions.filter {
            resolver[$0].isOneWay && resolver.declaration(of: $0).inverse == nil && !resolver.unsettled.contains($0)
        }
        func root(_ index: Int) -> Int { schema.ancestry(of: index).last ?? index }
        let byRoots = Dictionary(grouping: open) { [root($0.owner), root(resolver[$0].targetIndex)] }
        var reported: Set<EndPosition> = []
        for position in open where !reported.contains(position) {
            let target = resolver[position].targetIndex
            let candidates = byRoots[[root(target), root(position.owner)]] ?? []
            guard log.canAffordSearch(of: candidates.count) else { return }
            let match = candidates.first { other in
                let back = resolver[other].targetIndex
                return other != position && (other.owner, back) != (target, position.owner)
                    && schema.areInLine(other.owner, target) && schema.areInLine(back, position.owner)
            }
            guard let match else { continue }
            reported.insert(match)
            log.add(
                .inverseNotInferred,
                "\(resolver.cited(position)) is not paired with \(resolver.cited(match)), as ends pair only between the "
                    + "classes that declare them: they are two separate relations",
                at: resolver[position].span,
                notes: [.init("\(resolver.cited(match)) leads the other way", at: resolver[match].span)],
                help: "to pair them, lead each to the class that declares the other; "
                    + "to keep them apart, give one 'inverse: none'", remedies: [resolver.keepingApart(position)])
        }
    }
}

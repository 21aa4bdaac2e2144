import RelataYAML

/// Declarations that need one another, so that no first value can exist.
enum CycleRules {
    private struct Step {
        var name: String
        var type: String
        var span: SourceSpan
    }

    static func check(_ schema: Schema, log: ProblemLog) {
        requiredCycles(in: schema, log: log)
        recursiveStructs(in: schema, log: log)
    }

    private static func requiredCycles(in schema: Schema, log: ProblemLog) {
        guard !schema.ends(where: { $0.cardinality == .required }).isEmpty else { return }
        let requirements = schema.classes.map { model in
            schema.lineage(of: model).flatMap { $0.ends.filter { $0.cardinality == .required } }
        }
        let candidates = concreteClasses(in: schema)
        let storable = storableClasses(requiring: requirements, in: schema)
        let edges = requirements.enumerated().map { source, ends in
            ends.enumerated().flatMap { label, end -> [RingFinder.Edge] in
                let targets = candidates[end.targetIndex]
                guard !targets.contains(where: storable.contains) else { return [] }
                return targets.map { RingFinder.Edge(source: source, target: $0, label: label) }
            }
        }
        for ring in RingFinder(edges: edges).rings {
            let steps = ring.map { edge in
                let end = requirements[edge.source][edge.label]
                let name = "\(schema.classes[edge.source].name).\(end.name)"
                return Step(name: name, type: schema.target(of: end).name, span: end.typeSpan)
            }
            let end = requirements[ring[0].source][ring[0].label]
            let optional = Remedy.typing(steps[0].name.cited, as: steps[0].type + "?", at: steps[0].span)
            let hasRequiredInverse = schema.inverse(of: end)?.cardinality == .required
            let first = schema.classes[ring[0].source].name
            log.add(
                .requiredCycle, "no first \(first) could be stored, as required relations form a ring: \(path(steps))",
                at: steps[0].span, notes: notes(on: steps, verb: "requires"),
                help: "make \(steps.count == 1 ? "it" : "one of them") optional: write '\(steps[0].type)?' here",
                remedies: hasRequiredInverse ? optional.guarded(by: end, called: "it") : [optional])
        }
    }

    /// For each class, the positions of those that its objects can have.
    private static func concreteClasses(in schema: Schema) -> [[Int]] {
        var candidates = [[Int]](repeating: [], count: schema.classes.count)
        for index in schema.classes.indices where !schema.classes[index].isAbstract {
            for ancestor in schema.ancestry(of: index) { candidates[ancestor].append(index) }
        }
        return candidates
    }

    /// The classes that can have a first object. A link to a family needs only one of its classes to have one.
    private static func storableClasses(requiring requirements: [[RelationEnd]], in schema: Schema) -> Set<Int> {
        var waiting = [[Int]](repeating: [], count: requirements.count)
        for (source, ends) in requirements.enumerated() {
            for end in ends { waiting[end.targetIndex].append(source) }
        }
        var missing = requirements.map(\.count)
        var pending = missing.indices.filter { missing[$0] == 0 }
        var storable: Set<Int> = []
        while let index = pending.popLast() {
            guard !schema.classes[index].isAbstract else { continue }
            storable.insert(index)
            for family in schema.ancestry(of: index) {
                for source in waiting[family] {
                    missing[source] -= 1
                    if missing[source] == 0 { pending.append(source) }
                }
                waiting[family] = []
            }
        }
        return storable
    }

    private static func recursiveStructs(in schema: Schema, log: ProblemLog) {
        let positions = Dictionary(schema.structs.enumerated().map { ($1.name, $0) }) { first, _ in first }
        let edges = schema.structs.enumerated().map { source, type in
            type.attributes.enumerated().compactMap { label, attribute -> RingFinder.Edge? in
                guard case .structure(let name) = attribute.type.unwrapped else { return nil }
                return positions[name].map { RingFinder.Edge(source: source, target: $0, label: label) }
            }
        }
        for ring in RingFinder(edges: edges).rings {
            let steps = ring.map { edge in
                let type = schema.structs[edge.source]
                let attribute = type.attributes[edge.label]
                return Step(
                    name: "\(type.name).\(attribute.name)", type: schema.structs[edge.target].name,
                    span: attribute.typeSpan)
            }
            log.add(
                .recursiveStruct, "the struct \(schema.structs[ring[0].source].name) contains itself: \(path(steps))",
                at: steps[0].span, notes: notes(on: steps, verb: "holds"),
                help: "write '[\(steps[0].type)]' here, or make \(steps[0].type) a class and this a relation",
                remedies: [.typing(steps[0].name.cited, as: "[\(steps[0].type)]", at: steps[0].span)])
        }
    }

    private static let stepsShown = 8

    private static func path(_ steps: [Step]) -> String {
        let rest = steps.count > stepsShown ? ["(\(steps.count - stepsShown) more)"] : []
        return (steps.prefix(stepsShown).map(\.name) + rest + steps.suffix(1).map(\.type)).joined(separator: " -> ")
    }

    private static func notes(on steps: [Step], verb: String) -> [Problem.Note] {
        steps.prefix(stepsShown).dropFirst().map {
            .init("\($0.name.cited) \(verb) \($0.type.withArticle)", at: $0.span)
        }
    }
}

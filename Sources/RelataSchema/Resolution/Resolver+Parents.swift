import RelataYAML

extension Resolver {
    /// A class whose parent is wrong becomes a root that may lack properties.
    mutating func resolveParents(of declarations: [TypeDeclaration], types: TypeTable, log: ProblemLog) {
        guard declarations.contains(where: { $0.parent != nil }) else { return }
        let parents = declarations.map { $0.parent.flatMap(types.position(ofParent:)) }
        for (index, reason) in schema.classes.link(toParents: parents) {
            let model = schema.classes[index]
            let span = model.parentSpan ?? model.span
            guard reason == .ring else {
                log.add(
                    .limitExceeded, "\(model.name.cited) has more than \(Schema.deepestHierarchy) ancestors", at: span,
                    help: "give the hierarchy fewer levels")
                continue
            }
            let others = sequence(first: index) { parents[$0] }.dropFirst().prefix { $0 != index }.map {
                schema.classes[$0]
            }
            let path = ([model] + others + [model]).map(\.name).joined(separator: " -> ")
            log.add(
                .circularInheritance, "\(model.name.cited) inherits from itself: \(path)", at: span,
                notes: others.map { .init("\($0.name.cited) names its parent here", at: $0.parentSpan ?? $0.span) },
                help: "remove 'inherits' from the class that is meant to be the root",
                remedies: ([model] + others.prefix(11)).map {
                    Remedy("Make \($0.name.cited) the root", .unset(.inherits, at: $0.parentSpan ?? $0.span))
                })
        }
        for index in declarations.indices where declarations[index].parent != nil && !schema.classes[index].hasParent {
            classes[index].isComplete = false
        }
    }

    /// Whether `name` may be a property that the class or an ancestor failed to declare.
    func mayHaveLost(_ name: String, in index: Int) -> Bool {
        schema.ancestry(of: index).contains { classes[$0].mayHaveLost(name) }
    }

    /// The end called `name` that an ancestor of the class declares.
    func inheritedEnd(named name: String, in index: Int) -> EndPosition? {
        schema.ancestry(of: index).dropFirst().lazy.compactMap { owner in
            classes[owner].endPositions[name].map { EndPosition(owner: owner, index: $0) }
        }.first
    }
}

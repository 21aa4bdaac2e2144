/// Keeps each one-to-one and many-to-many pair stored from the end that the lock names, so that no data moves.
struct Ownership {
    /// The difference, with the newer version's owners settled.
    private(set) var difference: SchemaDifference
    private(set) var problems: [Problem] = []

    init(_ proposed: SchemaDifference) {
        difference = proposed
        var schema = proposed.newer.schema
        var hasMoved = false
        for end in schema.ends(where: { $0.isOwner && ($0.kind == .oneToOne || $0.kind == .manyToMany) }) {
            let owner = proposed.newer.schema.side(of: end)
            guard !owner.isRequired, let inverse = owner.other.end,
                proposed.change(of: owner)?.isFlipped == true
            else { continue }
            if let key = end.key {
                problems.append(
                    Problem(
                        .invalidValue, "\(owner.modelClass.name) does not store '\(owner.name)', so that has no key",
                        at: key.span,
                        notes: [
                            .init(
                                "the lock file keeps the relation stored from '\(owner.other.name)'", at: inverse.span)
                        ],
                        help: "remove 'key', or put it on that end"))
            }
            schema.classes[end.position.owner].ends[end.position.index].isOwner = false
            schema.classes[inverse.position.owner].ends[inverse.position.index].isOwner = true
            hasMoved = true
        }
        guard hasMoved else { return }
        difference = SchemaDifference(
            from: proposed.older, to: SchemaVersion(number: proposed.newer.number, schema: schema))

        // The schema was checked with other owners, so what depends on them is checked again.
        let log = ProblemLog()
        for modelClass in schema.classes {
            Self.checkKeys(of: modelClass, in: schema, log: log)
        }
        CollisionRules.check(schema, log: log)
        for target in schema.targets where !target.renames.isEmpty {
            CollisionRules.check(schema.renamed(for: target.name), log: log)
        }
        problems += log.problems
    }

    private static func checkKeys(of modelClass: ModelClass, in schema: Schema, log: ProblemLog) {
        for key in modelClass.uniqueKeys + modelClass.indexes {
            for case .end(let end) in schema.members(of: key, in: modelClass) {
                guard !end.holdsKey, let owner = schema.inverse(of: end) else { continue }
                let ownerName = "\(schema.target(of: end).name).\(owner.name)"
                log.add(
                    .invalidIndex,
                    "\(modelClass.name) does not store '\(modelClass.name).\(end.name)', so it cannot be part of a key",
                    at: key.span,
                    notes: [
                        Problem.Note("the lock file keeps the relation stored from '\(ownerName)'", at: owner.span)
                    ],
                    help: "remove it; a one-to-one is unique and indexed already")
            }
        }
    }
}

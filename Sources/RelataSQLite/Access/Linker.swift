/// Edits one end of a relation for one object, whichever side stores it.
struct Linker {
    private let connection: Connection
    private let plan: LinkPlan
    private let source: Int64

    private var traversal: Traversal { plan.traversal }
    private var relation: StoredRelation { traversal.relation }
    var order: LinkOrder { LinkOrder(connection: connection, traversal: traversal, source: source) }

    /// Runs `body` on the end that `origin` names, undoing all of it if it throws.
    static func edit(
        _ origin: _Origin, involving destinations: [Int64], on connection: Connection, _ body: (Linker) throws -> Void
    ) throws {
        let plan = try connection.linkPlan(for: origin)
        let traversal = plan.traversal
        try connection.requireStored(origin.rowID, in: traversal.source)
        for destination in destinations { try connection.requireStored(destination, in: traversal.destination) }
        try connection.inSavepoint {
            try body(Linker(connection: connection, plan: plan, source: origin.rowID))
        }
    }

    /// Links `destination`, last in any order. A destination that can have only one source leaves its former one.
    func add(_ destination: Int64) throws {
        guard try !isLinked(destination) else { return }
        let (owner, target) = traversal.isForward ? (source, destination) : (destination, source)
        if relation.isExclusive {
            let side = Linker(connection: connection, plan: plan.backward, source: target)
            try side.remove(side.order.destinations())
            // Deleting the former owner may have cascaded to either object.
            if relation.isRequired {
                try connection.requireStored(owner, in: relation.owner)
                try connection.requireStored(target, in: relation.target)
            }
        }
        try connection.change(plan.link, owner, target)
    }

    /// Unlinks those of `destinations` that are linked.
    func remove(_ destinations: [Int64]) throws {
        guard relation.isRequired else {
            for destination in destinations { try connection.change(plan.unlink, source, destination) }
            return
        }
        let orphans = try destinations.filter(isLinked)
        guard let orphan = orphans.first else { return }
        guard relation.inverse?.deleteRule == .cascade else {
            throw StoreError(
                .requiredLink,
                "cannot unlink \(relation.owner.name) \(orphan): '\(relation.forward.name)' is required; "
                    + "link it to another \(relation.target.name) or delete it",
                className: relation.owner.name, properties: [relation.end.name])
        }
        try Deletion.run(orphans, of: relation.owner, severedFrom: relation, on: connection)
    }

    /// Makes `wanted` the destinations, in that order.
    func replace(with wanted: [Int64]) throws {
        var members: Set<Int64> = []
        let distinct = wanted.filter { members.insert($0).inserted }
        // Newcomers move in first, so that the delete of an orphan cannot reach them through the place they leave.
        for destination in distinct { try add(destination) }
        try remove(order.destinations().filter { !members.contains($0) })
        try order.renumber(distinct)
    }

    private func isLinked(_ destination: Int64) throws -> Bool {
        try connection.hasRow(plan.test, source, destination)
    }
}

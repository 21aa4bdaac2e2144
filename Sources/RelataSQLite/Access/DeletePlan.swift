/// What deleting objects of one class takes, worked out once for a connection.
final class DeletePlan {
    /// A relation that the doomed objects may have links in.
    struct Path {
        let traversal: Traversal
        /// Selects what the object `?1` is linked to.
        let destinations: KeptStatement
        /// Whether it cascades to a table that has no rules, so that one statement can delete what it leads to.
        let isSwept: Bool

        var isFollowed: Bool { traversal.end?.deleteRule == .cascade && !isSwept }
    }

    let stored: StoredClass
    let paths: [Path]
    /// Deletes the object `?1`. Nil unless foreign keys do all the rest.
    let direct: KeptStatement?

    init(_ stored: StoredClass, in layout: Layout) {
        self.stored = stored
        paths = layout.traversals(fromTableOf: stored).map { traversal in
            let isSwept =
                traversal.end?.deleteRule == .cascade && traversal.endsInOwnTable
                && Self.hasNoRules(traversal.destination, in: layout)
                && !layout.traversals(fromTableOf: traversal.destination).contains(where: \.reversed.forbidsSurvivors)
            return Path(traversal: traversal, destinations: KeptStatement(traversal.destinationsSQL), isSwept: isSwept)
        }
        let sql = "DELETE FROM \(stored.quotedTable) WHERE \(stored.condition(onRowID: "?1"))"
        direct = Self.hasNoRules(stored, in: layout) ? KeptStatement(sql) : nil
    }

    /// A foreign key clears itself, but not the position beside it.
    private static func hasNoRules(_ stored: StoredClass, in layout: Layout) -> Bool {
        !layout.traversals(fromTableOf: stored).contains {
            $0.end?.deleteRule == .cascade || $0.forbidsSurvivors || ($0.endsInOwnTable && $0.position != nil)
        }
    }
}

extension Traversal {
    /// Whether a source can be deleted only together with all that it leads to.
    var forbidsSurvivors: Bool {
        let rule = end?.deleteRule
        return rule == .deny || (rule != .cascade && !isForward && relation.isRequired)
    }
}

extension Connection {
    @usableFromInline
    func delete(_ rowID: Int64, with model: ModelPlan) throws {
        let plan = model.deletePlan ?? deletePlan(for: model.stored)
        model.deletePlan = plan
        guard let direct = plan.direct, try areStatementsPlain else {
            try requireStored(rowID, in: plan.stored)
            return try Deletion.run([rowID], of: plan.stored, on: self)
        }
        guard try change(direct, rowID) == 1 else { throw try absence(of: rowID, in: plan.stored) }
    }

    func deletePlan(for stored: StoredClass) -> DeletePlan {
        if let plan = deletePlans[stored.key] { return plan }
        let plan = DeletePlan(stored, in: layout)
        deletePlans[stored.key] = plan
        return plan
    }
}

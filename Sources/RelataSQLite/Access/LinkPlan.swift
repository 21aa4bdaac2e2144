/// The statements that edit one end of a relation, worked out once for a connection.
final class LinkPlan {
    struct Key: Hashable {
        var className: String
        var end: String
    }

    let key: Key
    let traversal: Traversal
    /// Has a row if the source `?1` is linked to the destination `?2`.
    let test: KeptStatement
    /// Links the owner `?1` to the target `?2`.
    let link: KeptStatement
    /// Takes the source and the destination. The link must not be required.
    let unlink: KeptStatement
    /// Whether ``link`` alone does an `add`: it ignores a pair that is there, and its foreign keys refuse what is not.
    let isDirect: Bool
    /// The same relation from its target.
    private(set) lazy var backward: LinkPlan = LinkPlan(traversal.relation.backward)

    init(_ traversal: Traversal) {
        let relation = traversal.relation
        key = Key(className: traversal.source.name, end: traversal.end?.name ?? "")
        self.traversal = traversal
        test = KeptStatement("SELECT 1 FROM \(relation.table) WHERE \(traversal.pairCondition)")
        link = KeptStatement(Self.linkSQL(of: relation))
        unlink = KeptStatement(traversal.unlinkSQL(where: traversal.pairCondition))
        isDirect =
            !relation.isKey && !relation.isExclusive && !relation.owner.sharesTable && !relation.target.sharesTable
    }

    private static func linkSQL(of relation: StoredRelation) -> String {
        var values = [(column: relation.targetColumn, value: "?2")]
        for (side, parameter) in [(relation.forward, "?1"), (relation.backward, "?2")] {
            if let column = side.position, let next = side.nextPosition(after: parameter) {
                values.append((column, next))
            }
        }
        if relation.isKey {
            let assignments = values.map { "\($0.column) = \($0.value)" }.joined(separator: ", ")
            return "UPDATE \(relation.table) SET \(assignments) WHERE \(relation.ownerColumn) = ?1"
        }
        return
            "INSERT INTO \(relation.table) (\(relation.ownerColumn), \(values.map(\.column).joined(separator: ", "))) "
            + "VALUES (?1, \(values.map(\.value).joined(separator: ", "))) "
            + "ON CONFLICT (\(relation.ownerColumn), \(relation.targetColumn)) DO NOTHING"
    }
}

extension Connection {
    /// For the relation that `origin` names, whose object must have been inserted.
    func linkPlan(for origin: _Origin) throws -> LinkPlan {
        let key = LinkPlan.Key(className: origin.className, end: origin.end)
        guard origin.rowID != 0 else { throw StoreError.unsaved(origin.className) }
        if let latest = latestLinkPlan, latest.key == key { return latest }
        let plan = try linkPlans[key] ?? LinkPlan(layout.traversal(from: origin))
        (linkPlans[key], latestLinkPlan) = (plan, plan)
        return plan
    }

    @usableFromInline
    func add(_ destination: Int64, to origin: _Origin) throws {
        let plan = try linkPlan(for: origin)
        if plan.isDirect, try areStatementsPlain {
            do {
                let (owner, target) =
                    plan.traversal.isForward ? (origin.rowID, destination) : (destination, origin.rowID)
                try change(plan.link, owner, target)
                return
            } catch let error as StoreError where error.sqliteCode == Self.foreignKeyFailure {
                // The long way says which object is missing.
            }
        }
        try Linker.edit(origin, involving: [destination], on: self) { try $0.add(destination) }
    }

    @usableFromInline
    func remove(_ destination: Int64, from origin: _Origin) throws {
        let plan = try linkPlan(for: origin)
        // A link that was there proves that both objects are.
        if plan.isDirect, try areStatementsPlain, try change(plan.unlink, origin.rowID, destination) == 1 { return }
        try Linker.edit(origin, involving: [destination], on: self) { try $0.remove([destination]) }
    }
}

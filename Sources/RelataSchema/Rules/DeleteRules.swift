/// What deleting an object would do to the objects that it is linked to.
enum DeleteRules {
    static func check(_ draft: Draft, log: ProblemLog) {
        for position in draft.endPositions where draft.declaration(of: position).isComplete {
            if let problem = unsafeNullify(position, in: draft) ?? danglingLink(position, in: draft)
                ?? cascadeToShared(position, in: draft)
            {
                log.add(problem)
            }
        }
    }

    private static func unsafeNullify(_ position: EndPosition, in draft: Draft) -> Problem? {
        let end = draft[position]
        // Two required ends are a required cycle, which no delete rule mends.
        guard end.deleteRule == .nullify || end.deleteRule == .noAction, end.cardinality != .required,
            let other = draft.inverse(of: position), draft[other].cardinality == .required
        else { return nil }
        let owner = draft.className(position.owner)
        let rule = end.deleteRuleSpan == nil ? "default delete rule, nullify" : "delete rule \(end.deleteRule.rawValue)"
        return Problem(
            .unsafeNullify, "deleting \(owner.withArticle) would leave \(draft.cited(other)) nil, but it is required",
            at: draft[other].typeSpan,
            notes: [.init("\(draft.cited(position)) has the \(rule)", at: end.deleteRuleSpan ?? end.span)],
            help: "write '\(owner)?' here, or give \(draft.cited(position)) the deleteRule cascade or deny")
    }

    private static func danglingLink(_ position: EndPosition, in draft: Draft) -> Problem? {
        let end = draft[position]
        guard end.deleteRule == .noAction else { return nil }
        let owner = draft.className(position.owner).withArticle
        return Problem(
            .danglingLink, "noAction acts as nullify: deleting \(owner) removes the links of \(draft.cited(position))",
            at: end.deleteRuleSpan ?? end.span,
            notes: draft.inverse(of: position).map {
                [.init("\(draft.cited($0)) then reads as absent", at: draft[$0].span)]
            } ?? [],
            help: "write nullify, or set 'dangling-link: off' under 'rules'")
    }

    private static func cascadeToShared(_ position: EndPosition, in draft: Draft) -> Problem? {
        let end = draft[position]
        guard end.deleteRule == .cascade, !end.kind.isExclusive, !draft.unsettled.contains(position) else { return nil }
        let (owner, target) = (draft.className(position.owner), draft.className(end.targetIndex))
        let other = draft.inverse(of: position)
        let help =
            switch other {
            case nil: "if each \(target) belongs to one \(owner), write 'kind: one-to-\(end.isToMany ? "many" : "one")'"
            case let other? where !end.isToMany:
                "to delete each \(owner) with its \(target), move the rule to \(draft.cited(other))"
            case let other?: "if each \(target) belongs to one \(owner), give \(draft.cited(other)) the type \(owner)?"
            }
        return Problem(
            .cascadeToShared,
            "deleting \(owner.withArticle) deletes its \(end.name.cited), which another \(owner) may share",
            at: end.deleteRuleSpan ?? end.span,
            notes: other.map { [.init("\(draft.cited($0)) is a to-many", at: draft[$0].typeSpan)] } ?? [],
            help: help + "; otherwise use nullify")
    }
}

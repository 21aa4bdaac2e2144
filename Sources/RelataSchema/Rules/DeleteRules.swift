/// What deleting an object would do to the objects that it is linked to.
enum DeleteRules {
    static func check(_ resolver: Resolver, log: ProblemLog) {
        for position in resolver.endPositions where resolver.declaration(of: position).isComplete {
            if let problem = unsafeNullify(position, in: resolver) ?? danglingLink(position, in: resolver)
                ?? cascadeToShared(position, in: resolver)
            {
                log.add(problem)
            }
        }
    }

    private static func unsafeNullify(_ position: EndPosition, in resolver: Resolver) -> Problem? {
        let end = resolver[position]
        // Two required ends are a required cycle, which no delete rule mends.
        guard !end.guardsRequiredInverse, end.cardinality != .required,
            let other = resolver.inverse(of: position), resolver[other].cardinality == .required
        else { return nil }
        let owner = resolver.className(position.owner)
        let rule = end.deleteRuleSpan == nil ? "default delete rule, nullify" : "delete rule \(end.deleteRule.rawValue)"
        let optional = Remedy.typing(resolver.cited(other), as: owner + "?", at: resolver[other].typeSpan)
        return Problem(
            .unsafeNullify,
            "deleting \(owner.withArticle) would leave \(resolver.cited(other)) nil, but it is required",
            at: resolver[other].typeSpan,
            notes: [.init("\(resolver.cited(position)) has the \(rule)", at: end.deleteRuleSpan ?? end.span)],
            help: "write '\(owner)?' here, or give \(resolver.cited(position)) the deleteRule cascade or deny",
            remedies: [end.deleteRule == .noAction ? optional.and(nullifying(position, in: resolver)) : optional]
                + DeleteRule.guarding.map { resolver.setting([.deleteRule: $0.rawValue], on: position) })
    }

    private static func nullifying(_ position: EndPosition, in resolver: Resolver) -> Remedy {
        resolver.setting([.deleteRule: DeleteRule.nullify.rawValue], on: position)
    }

    private static func danglingLink(_ position: EndPosition, in resolver: Resolver) -> Problem? {
        let end = resolver[position]
        guard end.deleteRule == .noAction else { return nil }
        let owner = resolver.className(position.owner).withArticle
        return Problem(
            .danglingLink,
            "noAction acts as nullify: deleting \(owner) removes the links of \(resolver.cited(position))",
            at: end.deleteRuleSpan ?? end.span,
            notes: resolver.inverse(of: position).map {
                [.init("\(resolver.cited($0)) then reads as absent", at: resolver[$0].span)]
            } ?? [],
            help: "write nullify, or set 'dangling-link: off' under 'rules'",
            remedies: [
                nullifying(position, in: resolver),
                Remedy(
                    "Turn this rule off",
                    .merge(.entry("rules", .entry(DiagnosticCode.danglingLink.rawValue, .text("off"))), into: nil)),
            ])
    }

    private static func cascadeToShared(_ position: EndPosition, in resolver: Resolver) -> Problem? {
        let end = resolver[position]
        guard end.deleteRule == .cascade, !end.kind.isExclusive, !resolver.unsettled.contains(position) else {
            return nil
        }
        let (owner, target) = (resolver.className(position.owner), resolver.className(end.targetIndex))
        let other = resolver.inverse(of: position)
        let exclusiveKind = end.isToMany ? RelationKind.oneToMany : .oneToOne
        let help =
            switch other {
            case nil: "if each \(target) belongs to one \(owner), write 'kind: \(exclusiveKind.rawValue)'"
            case let other? where !end.isToMany:
                "to delete each \(owner) with its \(target), move the rule to \(resolver.cited(other))"
            case let other?:
                "if each \(target) belongs to one \(owner), give \(resolver.cited(other)) the type \(owner)?"
            }
        return Problem(
            .cascadeToShared,
            "deleting \(owner.withArticle) deletes its \(end.name.cited), which another \(owner) may share",
            at: end.deleteRuleSpan ?? end.span,
            notes: other.map { [.init("\(resolver.cited($0)) is a to-many", at: resolver[$0].typeSpan)] } ?? [],
            help: help + "; otherwise use nullify",
            remedies: (other == nil ? [resolver.setting([.kind: exclusiveKind.rawValue], on: position)] : [])
                + [nullifying(position, in: resolver)])
    }
}

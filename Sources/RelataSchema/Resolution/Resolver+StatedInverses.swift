import RelataYAML

extension Resolver {
    /// Pairs the ends that `inverse` joins. An end whose `inverse` is wrong becomes unsettled.
    mutating func pairStatedInverses(log: ProblemLog) {
        for position in endPositions where self[position].inverseIndex == nil {
            guard let inverse = declaration(of: position).inverse, inverse.value != .oneWay else { continue }
            if let other = partner(of: position, stated: inverse, log: log) {
                pair(position, other, as: .explicit)
            } else {
                unsettled.insert(position)
            }
        }
    }

    mutating func pair(_ first: EndPosition, _ second: EndPosition, as pairing: Pairing) {
        for (position, other) in [(first, second), (second, first)] {
            self[position].inverseIndex = other.index
            self[position].pairing = pairing
        }
    }

    /// The end that this one's `inverse` names, if there is such an end.
    func endNamed(by position: EndPosition) -> EndPosition? {
        guard case .named(let name, _) = declaration(of: position).inverse?.value else { return nil }
        let target = self[position].targetIndex
        return classes[target].endPositions[name].map { EndPosition(owner: target, index: $0) }
    }

    private func partner(of position: EndPosition, stated: Located<EndDeclaration.Inverse>, log: ProblemLog)
        -> EndPosition?
    {
        guard case .named(let name, let qualifier) = stated.value else { return nil }
        let target = self[position].targetIndex
        func mismatch(_ message: String, note: Problem.Note, help: String, remedies: [Remedy] = []) -> EndPosition? {
            log.add(.inverseMismatch, message, at: stated.span, notes: [note], help: help, remedies: remedies)
            return nil
        }
        var oneWay: Remedy { .writing("none", at: stated.span) }

        if endNamed(by: position) == nil, let inherited = inheritedEnd(named: name, in: target) {
            let declarer = className(inherited.owner)
            return mismatch(
                "\(className(target)) only inherits \(name.cited), and ends pair between the classes that declare them",
                note: .init("\(declarer) declares it here", at: self[inherited].span),
                help: "lead \(cited(position)) to \(declarer), or move \(name.cited) to \(className(target))")
        }
        if let qualifier, qualifier != className(target) {
            let advice = inverseAdvice(for: position, resembling: name, at: stated.span, log: log)
            return mismatch(
                "the inverse of \(cited(position)) must be a relation of \(className(target)), not of \(qualifier.cited)",
                note: .init("\(cited(position)) leads to \(className(target))", at: self[position].typeSpan),
                help: advice.help, remedies: advice.remedies)
        }
        guard let other = endNamed(by: position) else {
            reportUnknownInverse(name, of: position, at: stated.span, log: log)
            return nil
        }
        if other == position {
            var problem = Problem(
                .circularInverse, "\(cited(position)) names itself as its inverse", at: stated.span,
                help: "write 'inverse: none' for a one-way relation, or declare a second end and name that",
                remedies: [oneWay])
            problem.ignoresRules = true
            log.add(problem)
            return nil
        }
        guard self[other].targetIndex == position.owner else {
            let destination = className(self[other].targetIndex)
            let advice = inverseAdvice(for: position, resembling: name, at: stated.span, log: log)
            let isRelated = schema.areInLine(self[other].targetIndex, position.owner)
            return mismatch(
                "\(cited(other)) does not lead back to \(className(position.owner)), so it cannot be the inverse",
                note: .init("\(cited(other)) leads to \(destination)", at: self[other].typeSpan),
                help: isRelated
                    ? "ends pair between the classes that declare them: lead \(cited(other)) to "
                        + "\(className(position.owner)), or move \(cited(position)) to \(destination)"
                    : advice.help, remedies: isRelated ? [] : advice.remedies)
        }
        if let reply = declaration(of: other).inverse {
            if reply.value == .oneWay {
                return mismatch(
                    "\(cited(position)) names \(cited(other)) as its inverse, but that end is one-way",
                    note: .init("\(cited(other)) says 'inverse: none'", at: reply.span),
                    help: "remove 'inverse: none' from \(cited(other)), or write 'inverse: none' here too",
                    remedies: [Remedy("Pair the two", .unset(.inverse, at: reply.span)), oneWay])
            }
            // If the other end's own `inverse` is wrong, that is the one mistake to report.
            guard let third = endNamed(by: other), third != other else { return nil }
            guard third == position else {
                return mismatch(
                    "\(cited(position)) names \(cited(other)) as its inverse, but that end names \(cited(third))",
                    note: .init("\(cited(other)) names its inverse here", at: reply.span),
                    help: "an end has one inverse: name another end here, or write 'inverse: none'", remedies: [oneWay])
            }
            log.add(
                .circularInverse, "\(cited(position)) and \(cited(other)) both declare 'inverse'", at: reply.span,
                notes: [.init("\(cited(position)) already pairs the two", at: stated.span)],
                help: "remove 'inverse' from one of them; they stay paired",
                // A schema that lowers this rule may have shipped, and the end that is named stores the relation.
                remedies: [
                    .removing(
                        .inverse, at: reply.span,
                        isAutomatic: schema.ruleLevels[.circularInverse, default: .error] == .error)
                ])
        }
        if let rival = inverse(of: other) {
            return mismatch(
                "\(cited(other)) is already the inverse of \(cited(rival))",
                note: .init(
                    "\(cited(rival)) names it here", at: declaration(of: rival).inverse?.span ?? self[rival].span),
                help: "give \(className(target)) a second relation for \(cited(position)), or write 'inverse: none'",
                remedies: [oneWay])
        }
        return other
    }

    private func reportUnknownInverse(_ name: String, of position: EndPosition, at span: SourceSpan, log: ProblemLog) {
        let target = self[position].targetIndex
        guard !mayHaveLost(name, in: target) else { return }
        let model = schema.classes[target]
        let attribute =
            log.canAffordSearch(of: model.attributes.count) ? model.attributes.first { $0.name == name } : nil
        let note: Problem.Note =
            attribute.map { .init("\(name.cited) is an attribute", at: $0.span) }
            ?? .init("\(model.name) is declared here", at: model.span)
        let advice = inverseAdvice(for: position, resembling: name, at: span, log: log)
        log.add(
            .unknownInverse, "\(model.name) has no relation \(name.cited)", at: span, notes: [note],
            help: advice.help, remedies: advice.remedies)
    }

    private func inverseAdvice(for position: EndPosition, resembling name: String, at span: SourceSpan, log: ProblemLog)
        -> (help: String, remedies: [Remedy])
    {
        let target = self[position].targetIndex
        let ends = schema.classes[target].ends
        guard log.canAffordSearch(of: ends.count) else { return ("name a relation that leads back, or none", []) }
        let leadingBack = ends.indices.map { EndPosition(owner: target, index: $0) }
            .filter { $0 != position && self[$0].targetIndex == position.owner }
        let candidates = leadingBack.map { self[$0].name }
        let near = Suggestion.near(name, among: candidates)
        if let nearest = near.first {
            return ("did you mean \(nearest.cited)?", near.map { .writing($0, at: span, isAutomatic: near.count == 1) })
        }
        if ["nil", "null", "~", "false", "no", "None", "NONE"].contains(name) {
            return ("write 'inverse: none' for a one-way relation", [.writing("none", at: span, isAutomatic: true)])
        }
        let owner = className(position.owner)
        guard !candidates.isEmpty else {
            let help = "give \(className(target)) a relation to \(owner) and name that, or remove 'inverse'"
            return (help, [.removing(.inverse, at: span)])
        }
        return (
            "name a relation that leads back to \(owner): \(candidates.map(\.cited).listed())",
            leadingBack.prefix(12).filter { declaration(of: $0).inverse == nil }.flatMap {
                pairings(of: position, with: $0)
            }
        )
    }
}

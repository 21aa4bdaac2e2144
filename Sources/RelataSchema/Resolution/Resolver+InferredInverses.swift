extension Resolver {
    private struct ClassPair: Hashable {
        var first: Int
        var second: Int
    }

    /// Pairs the ends that `inverse` left over, where only one safe pairing is possible.
    mutating func inferInverses(log: ProblemLog) {
        var groups: [[EndPosition]] = []
        var groupPositions: [ClassPair: Int] = [:]
        for position in endPositions where self[position].inverseIndex == nil {
            guard declaration(of: position).inverse?.value != .oneWay else { continue }
            let target = self[position].targetIndex
            let pair = ClassPair(first: min(position.owner, target), second: max(position.owner, target))
            if let index = groupPositions[pair] {
                groups[index].append(position)
            } else {
                groupPositions[pair] = groups.count
                groups.append([position])
            }
        }
        let claimed = namesClaimedByLostEnds()
        for group in groups {
            let isInDoubt = group.contains {
                unsettled.contains($0) || claimed[self[$0].targetIndex].contains(self[$0].name)
            }
            if isInDoubt { unsettled.formUnion(group) } else { settle(group, log: log) }
        }
    }

    private func namesClaimedByLostEnds() -> [Set<String>] {
        classes.map { state in
            Set(state.lostEnds.values.compactMap { if case .named(let name, _) = $0 { name } else { nil } })
        }
    }

    /// `group` is every end left between two classes, in file order.
    private mutating func settle(_ group: [EndPosition], log: ProblemLog) {
        let first = group[0]
        let target = self[first].targetIndex
        let opposite = target == first.owner ? group.dropFirst().first : group.first { $0.owner == target }
        guard let opposite else {
            // The other end may be one that could not be read.
            if !classes[target].isComplete || !classes[target].lostEnds.isEmpty { unsettled.formUnion(group) }
            return
        }
        if group.count > 2 || target == first.owner {
            reportAmbiguity(in: group, opposite: opposite, log: log)
            unsettled.formUnion(group)
        } else if let required = group.first(where: { self[$0].cardinality == .required }) {
            reportNotInferred(required, other: required == first ? opposite : first, log: log)
        } else {
            pair(first, opposite, as: .inferred)
        }
    }

    private func reportAmbiguity(in group: [EndPosition], opposite: EndPosition, log: ProblemLog) {
        // An end that is alone on its side is the one with a choice to make.
        let oppositeIsAlone = group[0].owner != opposite.owner && group.last == opposite
        let chooser = oppositeIsAlone ? opposite : group[0]
        let candidates = group.filter { $0 != chooser && $0.owner == self[chooser].targetIndex }
        let rivals = group.filter { $0 != chooser && $0.owner != self[chooser].targetIndex }
        // One `inverse: none` must leave no other choice open, and no cascade to what others share.
        let isSelfRelation = self[chooser].targetIndex == chooser.owner
        let canPart =
            rivals.isEmpty && (!isSelfRelation || group.count == 2)
            && !group.contains { self[$0].deleteRule == .cascade }
        let names = candidates.lazy.map(cited).listed()
        let message =
            candidates.count == 1
            ? "\(cited(chooser)) and \(names) could be one relation or two"
            : "the inverse of \(cited(chooser)) could be \(names)"
        let notes =
            candidates.prefix(12).map { Problem.Note("\(cited($0)) is a candidate", at: self[$0].span) }
            + rivals.prefix(12).map { Problem.Note("\(cited($0)) has the same choice", at: self[$0].span) }
        log.add(
            .ambiguousInverse, message, at: self[chooser].span, notes: notes,
            help: "give \(cited(chooser)) 'inverse: \(self[candidates[0]].name)' to pair them, or 'inverse: none'",
            remedies: candidates.prefix(12).flatMap { pairings(of: chooser, with: $0) }
                + (canPart ? [keepingApart(chooser)] : []))
    }

    private func reportNotInferred(_ required: EndPosition, other: EndPosition, log: ProblemLog) {
        let hasSafeRule = self[other].guardsRequiredInverse
        log.add(
            .inverseNotInferred,
            "\(cited(required)) is required, so it is not paired with \(cited(other)): they are two separate relations",
            at: self[required].span, notes: [.init("\(cited(other)) leads the other way", at: self[other].span)],
            help: "to pair them, give \(cited(other)) 'inverse: \(self[required].name)'"
                + (hasSafeRule ? "" : " and the deleteRule cascade or deny")
                + "; to keep them apart, give it 'inverse: none'",
            remedies: pairings(of: other, with: required) + [keepingApart(other)])
    }

}

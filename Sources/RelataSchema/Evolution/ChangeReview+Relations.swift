extension ChangeReview {
    mutating func compareRelations() {
        var untouched: Set<Identity> = []
        let touched = newer.ends { end in
            guard end.isOwner, difference.isUntouched(relationOf: end) else { return end.isOwner }
            untouched.insert(end.identity)
            return false
        }
        for old in older.ends(where: { $0.isOwner && !untouched.contains($0.identity) }) {
            findLosses(in: older.side(of: old))
        }
        for new in touched.map(newer.side) {
            if let change = difference.change(of: new) {
                review(change)
            } else if new.owningEnd.filling == nil {
                add(new)
            }
        }
    }

    /// The class that a side of the older version is on, as it is now.
    private func laterClass(of old: RelationSide) -> ModelClass {
        difference.later(old.modelClass) ?? old.modelClass
    }

    /// How `dropped` would name an end of the older version.
    private func entry(for old: RelationEnd) -> Drops.Member {
        let side = older.side(of: old)
        return Drops.Member(name: old.name, olderType: side.modelClass.name, newerType: laterClass(of: side).name)
    }

    /// An end of the older version, under its class's present name.
    private func label(ofOlder end: RelationEnd) -> String {
        "'\(entry(for: end).newerType).\(end.name)'"
    }

    /// The end that has taken the name of `old` and leads to another class.
    private func retargeting(of old: RelationEnd) -> RelationEnd? {
        retargeted[old.identity].map { laterClass(of: older.side(of: old)).ends[$0] }
    }

    private mutating func findLosses(in old: RelationSide) {
        if replaced.contains(old.owningEnd.identity) { return }
        let ends = [old, old.other].filter { keepsObjects($0.modelClass) }.compactMap(\.end)
        let gone = ends.filter { !difference.keeps($0.identity) }
        guard let first = gone.first else {
            if ends.count == 2 { refuseIfSplit(ends[0], from: ends[1]) }
            return
        }
        let target = older.target(of: first)
        guard keepsObjects(target) else {
            // The class's own change, and its problem if it has one, cover the links to it.
            record(.lossy, "the links of \(label(ofOlder: first)) are removed with class '\(target.name)'")
            if !drops.allows(type: target.name), let new = retargeting(of: first) { explainRelation(of: new) }
            return
        }

        if gone.count == ends.count, let dropped = gone.first(where: { drops.allows(entry(for: $0)) }) {
            record(.lossy, "\(label(ofOlder: dropped)) is dropped, with its links")
        } else if let moved = gone.first(where: { retargeted[$0.identity] != nil }) {
            refuseRetargeting(of: moved)
        } else if gone.count == ends.count {
            refuseRemoval(of: first)
        }
    }

    private mutating func refuseRemoval(of old: RelationEnd) {
        let (newClass, target) = (laterClass(of: older.side(of: old)), older.target(of: old).identity)
        let added = newClass.ends.filter { difference.earlier($0) == nil && newer.target(of: $0).identity == target }
        let guess = likelyRename(of: old, among: added) { $0.isToMany == old.isToMany }
        if let guess { explainRelation(of: guess) }
        refuseLoss(
            "\(label(ofOlder: old)) is removed, with its links", of: old, guess: guess, at: newClass.span,
            advice: drops.advice(for: entry(for: old)), drop: drops.remedy(for: entry(for: old)))
    }

    private mutating func refuseRetargeting(of old: RelationEnd) {
        guard let new = retargeting(of: old) else { return }
        explainRelation(of: new)
        refuse(
            .impossible,
            "\(newer.side(of: new).label) leads to '\(newer.target(of: new).name)' instead of "
                + "'\(older.target(of: old).name)', and its links cannot be converted",
            at: new.typeSpan,
            help: "keep its type and add another relation"
                + (new.holdsKey && old.holdsKey
                    ? ", or " + offerOfStep(toFill: newer.side(of: new).modelClass.name, new.name) : "")
                + "; to discard the links, "
                + adviceToReplace(entry(for: old), with: new))
    }

    /// A relation's links go to one successor only, so its two ends cannot both go on apart.
    private mutating func refuseIfSplit(_ owner: RelationEnd, from other: RelationEnd) {
        guard let new = difference.later(other), let newOwner = difference.later(owner),
            !continues(owner, as: newer.inverse(of: new))
        else { return }
        let name = label(ofOlder: other)
        refuse(
            .lossy, "\(name) is no longer the inverse of \(label(ofOlder: owner)), which keeps the links", at: new.span,
            notes: [Problem.Note("the other end is declared here", at: newOwner.span)],
            help: "pair them with 'inverse'; to start \(name) with no links, "
                + adviceToReplace(entry(for: other), with: new))
    }

    private mutating func explainRelation(of end: RelationEnd) {
        explained.insert(end.identity)
        if let inverse = newer.inverse(of: end) { explained.insert(inverse.identity) }
    }

    private mutating func add(_ new: RelationSide) {
        var isRecorded = false
        for side in [new, new.other] where difference.earlier(side.modelClass) != nil || hasOldObjects(side.modelClass)
        {
            guard let end = side.end else { continue }
            let description = "\(side.label) is added as required, with no link for the objects that exist"
            if !side.isRequired || !hasOldObjects(side.modelClass) {
                if !isRecorded { record(.safe, "relation \(side.label) is added") }
            } else if explained.contains(end.identity) {
                record(.impossible, description)
            } else {
                refuse(
                    .impossible, description, at: end.span,
                    help: "make it '\(newer.target(of: end).name)?', or "
                        + offerOfStep(toFill: side.modelClass.name, end.name),
                    remedies: [.typing(end.name.cited, as: newer.target(of: end).name + "?", at: end.typeSpan)])
            }
            isRecorded = true
        }
    }

    private mutating func review(_ owner: SideChange) {
        let far = owner.other
        if let end = far.new.end, let earlier = difference.earlier(end), earlier.identity != far.old.end?.identity,
            !merges(end, with: owner.new.owningEnd)
        {
            refuse(
                .lossy, "\(far.new.label) becomes the inverse of \(owner.new.label), and loses its own links",
                at: end.span, notes: [Problem.Note("the other end is declared here", at: owner.new.owningEnd.span)],
                help: "keep them apart with 'inverse: none'; to discard the links, "
                    + adviceToReplace(entry(for: earlier), with: end))
            return
        }
        let isSplit = [owner, far].contains { change in
            change.old.end.map { difference.keeps($0.identity) && !continues($0, as: change.new.end) } ?? false
        }
        if isSplit { return }
        for change in [owner, far] {
            reviewEnd(of: change)
            reviewCardinality(of: change)
            reviewClass(of: change)
        }
        if owner.isFlipped {
            record(.safe, "the links of \(far.old.label) move to \(owner.new.label)")
        }
    }

    private func continues(_ old: RelationEnd, as new: RelationEnd?) -> Bool {
        new.map { $0.identity == old.identity || $0.sources.contains(old.identity) } ?? false
    }

    /// Whether `end` comes of ends that were each the inverse of one that `inverse` comes of.
    private func merges(_ end: RelationEnd, with inverse: RelationEnd) -> Bool {
        difference.predecessors(of: .end(end)).allSatisfy { old in
            old.end.flatMap(older.inverse).map { continues($0, as: inverse) } ?? false
        }
    }

    private mutating func reviewEnd(of change: SideChange) {
        let (old, new) = (change.old, change.new)
        if let oldEnd = old.end, let newEnd = new.end, continues(oldEnd, as: newEnd) {
            compareNames(of: oldEnd, and: newEnd, label: new.label)
            if oldEnd.key?.value != newEnd.key?.value {
                record(.safe, "the key of \(new.label) is now called '\(newEnd.keyName)'")
            }
            if oldEnd.deleteRule != newEnd.deleteRule {
                record(
                    .safe,
                    "the delete rule of \(new.label) changes from \(oldEnd.deleteRule) to \(newEnd.deleteRule)")
            }
        } else if let oldEnd = old.end, oldEnd.name == new.end?.name {
            record(.safe, "\(new.label) is dropped, but keeps its links unless its inverse is dropped too")
        } else if old.end != nil {
            let event = new.end == nil ? "is removed" : "is replaced by \(new.label)"
            record(.safe, "\(old.label) \(event), and its inverse keeps the links")
        }

        if new.isOrdered, !old.isOrdered {
            record(.safe, "\(new.label) keeps its order from now on")
        } else if old.isOrdered, !new.isOrdered, new.isToMany {
            // No problem is raised: `dropped` would discard the links too, and taking `ordered` out says enough.
            record(.lossy, "the order of \(old.label) is discarded")
        }
    }

    private mutating func reviewCardinality(of change: SideChange) {
        let (old, new) = (change.old, change.new)
        if change.becomesToOne {
            let event = new.end == nil ? "\(new.label) becomes exclusive" : "\(new.label) becomes to-one"
            record(.dependsOnData, "\(event), which fails if any \(new.modelClass.name) has several links")
        } else if change.becomesToMany {
            record(.safe, new.end == nil ? "\(new.label) is no longer exclusive" : "\(new.label) becomes to-many")
        }
        if change.becomesRequired {
            record(
                .dependsOnData, "\(new.label) becomes required, which fails if any \(new.modelClass.name) has no link")
        } else if old.isRequired, new.end?.cardinality == .optional {
            record(.safe, "\(new.label) becomes optional")
        }
    }
}

extension RelationSide {
    fileprivate var label: String { "'\(name)'" }
}

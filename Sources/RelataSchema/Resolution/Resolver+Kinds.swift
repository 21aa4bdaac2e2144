import RelataYAML

extension Resolver {
    /// Gives each end its kind, and each relation its owner.
    mutating func resolveKinds(log: ProblemLog) {
        for position in endPositions {
            let other = inverse(of: position)
            let stated = declaration(of: position).kind
            let isToMany = self[position].isToMany
            if let other {
                self[position].kind = RelationKind(fromMany: self[other].isToMany, toMany: isToMany)
                self[position].isOwner = stores(position, ratherThan: other)
            } else {
                // A kind that contradicts the type was most likely read from the other side.
                let isShared = stated.map { $0.value.isToMany == isToMany ? !$0.value.isExclusive : $0.value.isToMany }
                self[position].kind = RelationKind(fromMany: isShared ?? true, toMany: isToMany)
                self[position].isOwner = !unsettled.contains(position)
            }
            if let stated, stated.value != self[position].kind {
                reportMismatch(of: stated, at: position, log: log)
                unsettled.insert(position)
            }
            if !self[position].holdsKey, let key = self[position].key { refuse(key, of: position, log: log) }
        }
    }

    private func stores(_ position: EndPosition, ratherThan other: EndPosition) -> Bool {
        let (end, inverse) = (self[position], self[other])
        if end.isToMany != inverse.isToMany { return inverse.isToMany }
        if end.cardinality != inverse.cardinality { return end.cardinality == .required }
        if !end.isToMany, (end.key == nil) != (inverse.key == nil) { return end.key != nil }
        let isNamed = declaration(of: other).inverse != nil
        if isNamed != (declaration(of: position).inverse != nil) { return isNamed }
        return (className(position.owner), end.name) < (className(other.owner), inverse.name)
    }

    private func refuse(_ key: Located<String>, of position: EndPosition, log: ProblemLog) {
        if self[position].isToMany {
            log.add(
                .invalidValue, "\(cited(position)) is a to-many, so it has no key", at: key.span,
                help: "remove 'key', or put it on the to-one end", remedies: [.removing(.key, at: key.span)])
        } else if let other = inverse(of: position) {
            log.add(
                .invalidValue, "\(className(position.owner)) does not store \(cited(position)), so that has no key",
                at: key.span, notes: [.init("the relation is stored from \(cited(other))", at: self[other].span)],
                help: "remove 'key' here; a one-to-one has one key, at its required end if it has one",
                remedies: [.removing(.key, at: key.span)])
        }
    }

    private func reportMismatch(of stated: Located<RelationKind>, at position: EndPosition, log: ProblemLog) {
        let end = self[position]
        let culprit = stated.value.isToMany == end.isToMany ? inverse(of: position) ?? position : position
        let type = className(self[culprit].targetIndex)
        let isToMany = self[culprit].isToMany
        let isBackwards = stated.value == RelationKind(fromMany: end.isToMany, toMany: !end.kind.isExclusive)
        let actual = end.inverseIndex == nil ? (end.isToMany ? "a to-many" : "a to-one") : end.kind.rawValue
        log.add(
            .kindMismatch, "\(cited(position)) is \(actual), but its kind says \(stated.value.rawValue)",
            at: stated.span,
            notes: [.init("\(cited(culprit)) is a to-\(isToMany ? "many" : "one")", at: self[culprit].typeSpan)],
            help: isBackwards
                ? "write 'kind: \(end.kind.rawValue)'; a kind is read from the class that declares the end"
                : "write 'kind: \(end.kind.rawValue)', or give \(cited(culprit)) the type "
                    + (isToMany ? "\(type)?" : "[\(type)]"),
            remedies: [.writing(end.kind.rawValue, at: stated.span)]
                + (isBackwards
                    ? []
                    : [.typing(cited(culprit), as: isToMany ? "\(type)?" : "[\(type)]", at: self[culprit].typeSpan)]))
    }
}

extension RelationKind {
    fileprivate var isToMany: Bool { self == .oneToMany || self == .manyToMany }

    fileprivate init(fromMany: Bool, toMany: Bool) {
        self = fromMany ? (toMany ? .manyToMany : .manyToOne) : (toMany ? .oneToMany : .oneToOne)
    }
}

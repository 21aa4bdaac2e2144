import RelataSchema

extension ObjectBoxReplay {
    /// A relation's numbers come from its owning end alone, since an inverse can be added within a version.
    mutating func replayRelations() {
        let earlierLinks = model.links
        model.links = [:]
        for owner in schema.relations.sorted(by: { $0.owningEnd.identity < $1.owningEnd.identity }) {
            let (end, change) = (owner.owningEnd, difference?.change(of: owner))
            var link = change.flatMap { earlierLinks[$0.old.owningEnd.identity] }
            if change?.isFlipped == true { link?.isReversed.toggle() }
            if link?.canHold(end.kind) == false {
                problems.append(ObjectBoxRules.problem(changingKindOf: owner))
                link = nil
            }
            model.links[end.identity] = link ?? newLink(for: owner)

            var shape = ObjectBoxHash(.relation, end.identity, owner.other.modelClass.identity.rawValue)
            shape.add(owner.cardinality)
            shape.add(owner.other.cardinality)
            fingerprint &+= shape.value
            guard let change else { continue }
            for side in [change, change.other] where side.isNarrowed { noteChange(in: side.new.modelClass) }
        }
        replayOrders()
    }

    /// A key goes on a side that has one link, even if that side declares no end.
    private mutating func newLink(for owner: RelationSide) -> ObjectBoxModel.Link {
        let (end, target) = (owner.owningEnd, owner.other.modelClass.identity)
        var uid = hash(.relation, end.identity)
        uid.add(target.rawValue)
        guard end.kind != .manyToMany else {
            let id = ObjectBoxModel.ID(id: (model.lastRelation?.id ?? 0) + 1, uid: uid.value)
            model.lastRelation = id
            return .init(storage: .table(id), isReversed: false)
        }
        let holder = end.isToMany ? target : owner.modelClass.identity
        let id = nextProperty(of: holder, uid: uid)
        let name =
            end.isToMany
            ? ObjectBoxNames.hidden("key", id: id) : names.claim(end.storedAs?.value ?? end.keyName, id: id, in: holder)
        let column = ObjectBoxModel.Column(id: id, name: name, type: .relation, index: nextIndex(for: end.identity))
        return .init(storage: .key(column), isReversed: end.isToMany)
    }

    private mutating func replayOrders() {
        let earlierOrders = model.orders
        model.orders = [:]
        let ordered = schema.classes.flatMap { owner in
            owner.ends.lazy.filter(\.isOrdered).map { (end: $0.identity, owner: owner.identity) }
        }
        for (end, owner) in ordered.sorted(by: { $0.end < $1.end }) {
            let id = earlierOrders[end]?.id ?? nextProperty(of: owner, uid: hash(.order, end))
            model.orders[end] = .init(id: id, name: ObjectBoxNames.hidden("order", id: id), type: .longVector)
            fingerprint &+= ObjectBoxHash(.order, end).value
        }
    }
}

extension ObjectBoxModel.Link {
    /// `kind` is read from the owning end.
    fileprivate func canHold(_ kind: RelationKind) -> Bool {
        switch storage {
        case .table: kind == .manyToMany
        case .key: kind == .oneToOne || kind == (isReversed ? .oneToMany : .manyToOne)
        }
    }
}

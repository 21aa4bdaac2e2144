// Nearly all of a schema is as it was locked. These tell that cheaply, so that a review spends its
// time on the rest. Each may say no where nothing has changed, but never yes where something has.
extension SchemaDifference {
    /// Leaves out the attributes that hold scalars and are declared just as before.
    func touched(among news: [Attribute]) -> [Attribute] {
        var touched: [Attribute] = []
        for index in news.indices {
            if let place = olderPlaces.attributes[news[index].identity],
                isSame(older.schema.classes[place.type].attributes, place.member, as: news, index)
            {
                continue
            }
            touched.append(news[index])
        }
        return touched
    }

    /// Whether the relation that `owner` stores is outside any hierarchy, and is declared just as before.
    func isUntouched(relationOf owner: RelationEnd) -> Bool {
        guard isUntouched(owner) else { return false }
        return owner.inverseIndex.map { isUntouched(newer.schema.classes[owner.targetIndex].ends[$0]) } ?? true
    }

    private func isUntouched(_ new: RelationEnd) -> Bool {
        guard let place = olderPlaces.ends[new.identity] else { return false }
        return isSame(older.schema.classes[place.type].ends[place.member], new)
    }

    /// By positions, as copying the two would take longer than comparing them.
    private func isSame(_ olds: [Attribute], _ old: Int, as news: [Attribute], _ new: Int) -> Bool {
        guard case .scalar = news[new].type.innermost, news[new].filling == nil, news[new].sources.isEmpty,
            olds[old].constraints.isEmpty, news[new].constraints.isEmpty
        else { return false }
        return olds[old].name == news[new].name && olds[old].storedName == news[new].storedName
            && olds[old].type == news[new].type && olds[old].isSearchable == news[new].isSearchable
            && (olds[old].defaultValue == nil && news[new].defaultValue == nil || haveSameDefault(olds[old], news[new]))
    }

    private func isSame(_ old: RelationEnd, _ new: RelationEnd) -> Bool {
        guard new.filling == nil, new.sources.isEmpty else { return false }
        return old.name == new.name && old.storedName == new.storedName && old.key?.value == new.key?.value
            && old.cardinality == new.cardinality && old.kind == new.kind && old.deleteRule == new.deleteRule
            && old.isOrdered == new.isOrdered && old.isOwner == new.isOwner
            && isSameFlatClass(old.position.owner, new.position.owner)
            && isSameFlatClass(old.targetIndex, new.targetIndex)
            && old.inverseIndex.map { older.schema.classes[old.targetIndex].ends[$0].identity }
                == new.inverseIndex.map { newer.schema.classes[new.targetIndex].ends[$0].identity }
    }

    private func isSameFlatClass(_ old: Int, _ new: Int) -> Bool {
        older.schema.classes[old].identity == newer.schema.classes[new].identity
            && !older.schema.classes[old].isInHierarchy && !newer.schema.classes[new].isInHierarchy
    }
}

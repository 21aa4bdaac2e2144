extension ChangeReview {
    mutating func compareKeys(of old: ModelClass, and new: ModelClass) {
        let oldUnique = old.uniqueKeys.map(old.identities)
        for key in new.uniqueKeys {
            let members = new.identities(in: key)
            let isNew = !oldUnique.contains(members)
            let holdsAlready = oldUnique.contains { $0.allSatisfy { members.contains($0) && !mayMerge($0, in: new) } }
            if holdsAlready || new.members(of: key).contains(where: startsAsNil) {
                if isNew { record(.safe, "a unique key on \(new.label(of: key)) is added") }
            } else {
                let event = isNew ? "is added" : "covers values that are replaced"
                record(.dependsOnData, "a unique key on \(new.label(of: key)) \(event), which fails on duplicates")
            }
        }

        let oldIndexes = Set(old.indexes.map(old.identities))
        for key in new.indexes where !oldIndexes.contains(new.identities(in: key)) {
            record(.safe, "an index on \(new.label(of: key)) is added")
        }
        for (noun, olds, news) in [("unique key", old.uniqueKeys, new.uniqueKeys), ("index", old.indexes, new.indexes)]
        {
            let kept = Set(news.map(new.identities))
            for key in olds where !kept.contains(old.identities(in: key)) {
                record(.safe, "the \(noun) on \(old.label(of: key)) is removed")
            }
        }
    }

    /// Whether every existing object gets nil, which a unique key lets any number of them have.
    private func startsAsNil(_ member: Member) -> Bool {
        switch member {
        case .attribute(let attribute):
            difference.earlier(attribute) == nil && (attribute.defaultValue ?? .null) == .null
        case .end(let end): difference.change(of: newer.side(of: end)) == nil
        }
    }

    /// Whether the migration may give one value to objects that differed in the property with this identity.
    private func mayMerge(_ identity: Identity, in modelClass: ModelClass) -> Bool {
        guard !merging.isEmpty else { return false }
        var pending = modelClass.attributes.filter { $0.identity == identity }
        var seen: Set<Identity> = []
        while let attribute = pending.popLast() {
            if merging.contains(attribute.identity) { return true }
            guard case .structure(let name) = attribute.type.innermost, let structure = newer.structs[named: name],
                seen.insert(structure.identity).inserted
            else { continue }
            if merging.contains(structure.identity) { return true }
            pending += structure.attributes
        }
        return false
    }
}

extension ModelClass {
    fileprivate func identities(in key: PropertyKey) -> [Identity] {
        members(of: key).map(\.identity)
    }

    fileprivate func label(of key: PropertyKey) -> String {
        let names = members(of: key).map(\.name).joined(separator: ", ")
        return key.isCompound ? "'\(name)' (\(names))" : "'\(name).\(names)'"
    }
}

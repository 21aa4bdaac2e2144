extension ChangeReview {
    mutating func compareKeys(of old: ModelClass, and new: ModelClass) {
        let oldUnique = old.uniqueKeys.map { older.identities(in: $0, of: old) }
        for key in new.uniqueKeys {
            let members = newer.identities(in: key, of: new)
            let isNew = !oldUnique.contains(members)
            let holdsAlready =
                !gainsClasses(new)
                && oldUnique.contains { $0.allSatisfy { members.contains($0) && !mayMerge($0, in: new) } }
            if holdsAlready || newer.members(of: key, in: new).contains(where: startsAsNil) {
                if isNew { record(.safe, "a unique key on \(newer.label(of: key, in: new)) is added") }
            } else {
                let event =
                    isNew ? "is added" : gainsClasses(new) ? "covers more classes" : "covers values that are replaced"
                record(
                    .dependsOnData,
                    "a unique key on \(newer.label(of: key, in: new)) \(event), which fails on duplicates")
            }
        }

        let oldIndexes = Set(old.indexes.map { older.identities(in: $0, of: old) })
        for key in new.indexes where !oldIndexes.contains(newer.identities(in: key, of: new)) {
            record(.safe, "an index on \(newer.label(of: key, in: new)) is added")
        }
        for (noun, olds, news) in [("unique key", old.uniqueKeys, new.uniqueKeys), ("index", old.indexes, new.indexes)]
        {
            let kept = Set(news.map { newer.identities(in: $0, of: new) })
            for key in olds where !kept.contains(older.identities(in: key, of: old)) {
                record(.safe, "the \(noun) on \(older.label(of: key, in: old)) is removed")
            }
        }
    }

    /// Whether every existing object gets nil, which a unique key lets any number of them have.
    private func startsAsNil(_ member: Member) -> Bool {
        guard member.filling == nil else { return false }
        return switch member {
        case .attribute(let attribute):
            difference.earlier(attribute) == nil && (attribute.defaultValue ?? .null) == .null
        case .end(let end): difference.change(of: newer.side(of: end)) == nil
        }
    }

    /// Whether the migration may give one value to objects that differed in the property with this identity.
    private func mayMerge(_ identity: Identity, in modelClass: ModelClass) -> Bool {
        guard !merging.isEmpty else { return false }
        var pending = newer.lineage(of: modelClass).flatMap(\.attributes).filter { $0.identity == identity }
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

extension Schema {
    fileprivate func identities(in key: PropertyKey, of model: ModelClass) -> [Identity] {
        members(of: key, in: model).map(\.identity)
    }

    fileprivate func label(of key: PropertyKey, in model: ModelClass) -> String {
        let names = members(of: key, in: model).map(\.name).joined(separator: ", ")
        return key.isCompound ? "'\(model.name)' (\(names))" : "'\(model.name).\(names)'"
    }
}

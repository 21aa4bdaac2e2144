/// What becomes of the values that were stored under one case of an enum.
enum CaseFate {
    /// They mean what they did, perhaps under a new name.
    case kept
    /// No case has their raw value.
    case removed
    /// Their raw value now means this case, which is another one.
    case displaced(by: EnumType.Case)
}

extension SchemaDifference {
    /// The fate of each case of `old`, where an attribute held that and now holds `new`.
    ///
    /// A case is renamed only if its old name is gone and its new name is new, and if the same holds for its enum.
    func fates(of old: EnumType, in new: EnumType) -> [(case: EnumType.Case, fate: CaseFate)] {
        let byRawValue = Dictionary(new.cases.map { ($0.rawValue, $0) }) { first, _ in first }
        let (oldNames, newNames) = (Set(old.cases.map(\.name)), Set(new.cases.map(\.name)))
        let isSameEnum = old.name == new.name || isRenamed(old, to: new)
        return old.cases.map { was in
            guard let now = byRawValue[was.rawValue] else { return (was, .removed) }
            let hasNewName = isSameEnum && !newNames.contains(was.name) && !oldNames.contains(now.name)
            return (was, now.name == was.name || hasNewName ? .kept : .displaced(by: now))
        }
    }

    /// Two enums that merge, or one that splits, are not renamed.
    private func isRenamed(_ old: EnumType, to new: EnumType) -> Bool {
        guard newer.schema.enums[named: old.name] == nil, older.schema.enums[named: new.name] == nil else {
            return false
        }
        return newer.schema.attributes.allSatisfy { attribute in
            guard let now = newer.schema.enumeration(heldBy: attribute),
                let was = earlier(attribute).flatMap(older.schema.enumeration(heldBy:))
            else { return true }
            return (was.name == old.name) == (now.name == new.name)
        }
    }
}

extension ChangeReview {
    /// Compares the enum that `attribute` holds with the one that it held, by raw values.
    mutating func compareEnums(_ oldName: String, _ newName: String, in attribute: Attribute, of type: String) {
        guard let old = older.enums[named: oldName], let new = newer.enums[named: newName] else { return }
        let removed = removedCases[[oldName, newName]] ?? compareCases(of: old, and: new)
        removedCases[[oldName, newName]] = removed
        guard let first = removed.first else { return }

        merging.insert(attribute.identity)
        droppedCases[attribute.identity] = removed.map(\.rawValue).filter(Set(new.cases.map(\.rawValue)).contains)
        if case .enumeration = attribute.type, attribute.defaultValue == nil {
            refuse(
                .impossible,
                "'\(type).\(attribute.name)' has no value to take where it holds the removed case '\(first.name)'",
                at: attribute.typeSpan, help: "keep the case, " + waysToFill(attribute, in: type, making: "make"))
        }
    }

    /// Returns the cases whose values are discarded.
    private mutating func compareCases(of old: EnumType, and new: EnumType) -> [EnumType.Case] {
        let (oldValues, oldNames) = (Set(old.cases.map(\.rawValue)), Set(old.cases.map(\.name)))
        let added = new.cases.filter { !oldValues.contains($0.rawValue) }
        let fates = difference.fates(of: old, in: new)
        let removedCount = fates.count { if case .removed = $0.fate { true } else { false } }
        var discarded: [EnumType.Case] = []
        var renames: [(was: EnumType.Case, now: EnumType.Case)] = []
        let byRawValue = Dictionary(new.cases.map { ($0.rawValue, $0) }) { first, _ in first }

        for (was, fate) in fates {
            let member = Drops.Member(name: was.name, olderType: old.name, newerType: new.name)
            switch (fate, drops.allows(member) || drops.allows(type: old.name)) {
            case (.kept, false):
                if let now = byRawValue[was.rawValue], now.name != was.name { renames.append((was, now)) }
            case (.kept, true):
                refuseDrop(of: was, keptBy: new, as: member)
            case (.removed, true), (.displaced, true):
                record(.lossy, "case '\(new.name).\(was.name)' is dropped, with the values that hold it")
                discarded.append(was)
            case (.removed, false):
                refuseRemoval(of: was, from: new, as: member, among: added, isOnlyOne: removedCount == 1)
                discarded.append(was)
            case (.displaced(let now), false):
                refuseDisplacement(of: was, by: now, in: new, as: member)
            }
        }
        for fresh in added where !oldNames.contains(fresh.name) {
            record(.safe, "case '\(new.name).\(fresh.name)' is added")
        }
        doubtRenames(renames, of: old, in: new)
        return discarded
    }

    private mutating func refuseRemoval(
        of gone: EnumType.Case, from new: EnumType, as member: Drops.Member, among added: [EnumType.Case],
        isOnlyOne: Bool
    ) {
        let label = "case '\(new.name).\(gone.name)'"
        let discard = "to discard those values, \(drops.advice(for: member))"
        let rawValue = LockSpelling.rawValue(gone.rawValue)
        if let namesake = new.cases.first(where: { $0.name == gone.name }) {
            refuse(
                .lossy, "\(label) gets another raw value, so the values stored as \(rawValue) are lost",
                at: namesake.span, help: "keep its raw value with '\(gone.name): \(rawValue)'; \(discard)",
                remedies: [drops.remedy(for: member)])
            return
        }
        let nearest = Suggestion.nearest(to: gone.name, among: added.map(\.name))
        let guess = added.first { $0.name == nearest || (added.count == 1 && isOnlyOne) }
        let keep = guess.map {
            "if it is now called '\($0.name)', keep its raw value with '\($0.name): \(rawValue)' under 'cases'; "
        }
        refuse(
            .lossy, "\(label) is removed, with the values that hold it", at: guess?.span ?? new.span,
            help: (keep ?? "") + discard, remedies: [drops.remedy(for: member)])
    }

    private mutating func refuseDisplacement(
        of was: EnumType.Case, by now: EnumType.Case, in new: EnumType, as member: Drops.Member
    ) {
        refuse(
            .lossy,
            "case '\(member.olderType).\(was.name)' gives its raw value, and so its stored values, to '\(now.name)'",
            at: (new.cases.first { $0.name == was.name } ?? now).span,
            help: "keep its raw value with '\(was.name): \(LockSpelling.rawValue(was.rawValue))'; "
                + "to discard those values, \(drops.advice(for: member))")
    }

    /// The schema says both to keep the values and to discard them.
    private mutating func refuseDrop(of was: EnumType.Case, keptBy new: EnumType, as member: Drops.Member) {
        guard let now = new.cases.first(where: { $0.rawValue == was.rawValue }) else { return }
        let entry = drops.allows(member) ? "\(member.newerType).\(was.name)" : member.olderType
        refuse(
            .impossible,
            "'dropped' names '\(entry)', but the values stored as \(LockSpelling.rawValue(was.rawValue)) "
                + "would live on as '\(now.name)'", at: now.span,
            help:
                "to keep them, take '\(entry)' out of 'dropped'; to discard them, give '\(now.name)' another raw value")
    }
}

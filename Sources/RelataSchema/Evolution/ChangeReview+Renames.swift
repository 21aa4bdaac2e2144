// Renaming a case makes no version, so the lock file can be behind on names. These are the signs that it misleads.
extension ChangeReview {
    /// Warns where cases that look renamed may really be others.
    mutating func doubtRenames(
        _ renames: [(was: EnumType.Case, now: EnumType.Case)], of old: EnumType, in new: EnumType
    ) {
        guard let (was, now) = renames.first else { return }
        let outcome = "what was stored as '\(old.name).\(was.name)' reads as '\(now.name)'"
        let help =
            "if '\(now.name)' is another case, give it a new raw value; "
            + "if it is only renamed, set 'reused-raw-value: off' under 'rules' until the next version is locked"
        let known = Set(old.cases.map(\.name) + new.cases.map(\.name))
        let stray = newer.dropped.first { entry in
            guard let name = entry.value.member, entry.value.type == new.name, !known.contains(name) else {
                return false
            }
            return drops.allows(Drops.Member(name: name, olderType: old.name, newerType: new.name))
        }
        if let stray {
            let message = "the lock file has no case '\(stray.value)' to drop, and \(outcome)"
            warnings.append(Problem(.reusedRawValue, message, at: stray.span, help: help))
        } else if old.name != new.name, new.rawType == .int, renames.count == old.cases.count {
            let message = "'\(new.name)' shares only its numbers with '\(old.name)', so \(outcome)"
            warnings.append(Problem(.reusedRawValue, message, at: new.span, help: help))
        }
    }
}

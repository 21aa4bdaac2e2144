/// Finds raw values that come to mean another case where comparing two neighbouring versions does not stop them.
package enum RawValueReuse {
    /// For a target whose old data can meet today's code without having passed through the versions between.
    ///
    /// - Parameters:
    ///   - reason: Why the old values may still be there, as in "Parse never migrates".
    ///   - lingers: Whether the target leaves an attribute's removed cases in storage.
    package static func problems(
        in history: SchemaHistory, because reason: String,
        where lingers: (Attribute, Schema) -> Bool = { _, _ in true }
    ) -> [Problem] {
        let schema = history.current.schema
        guard !schema.enums.isEmpty else { return [] }
        let differences = history.differences
        var retired: [Identity: [EnumType.RawValue: String]] = [:]
        for difference in differences {
            for change in difference.attributeChanges where !change.removedCases.isEmpty {
                // Where nothing lingers, the attribute has started afresh.
                guard lingers(change.new, difference.newer.schema) else {
                    retired[change.new.identity] = nil
                    continue
                }
                for gone in change.removedCases {
                    retired[change.new.identity, default: [:]][gone.rawValue] = gone.name
                }
            }
        }
        guard let last = differences.last, !retired.isEmpty else { return [] }
        return schema.attributes.flatMap { attribute -> [Problem] in
            let before = last.earlier(attribute).flatMap(last.older.schema.enumeration(heldBy:))
            let inUse = Set(before?.cases.map(\.rawValue) ?? []).subtracting(attribute.droppedCases)
            return (schema.enumeration(heldBy: attribute)?.cases ?? []).compactMap { now in
                guard let former = retired[attribute.identity]?[now.rawValue] else { return nil }
                let canBeMended = history.isDraft && !inUse.contains(now.rawValue)
                return Problem(
                    canBeMended ? .impossibleMigration : .reusedRawValue,
                    "'\(now.name)' has the raw value of the dropped case '\(former)', which "
                        + "'\(schema.name(of: attribute))' may still hold, since \(reason)", at: now.span,
                    help: canBeMended ? "give '\(now.name)' a raw value that no version has used" : lockedHelp)
            }
        }
    }

    /// An earlier Relata let a version be locked in which stored values pass to another case.
    static func warnings(aboutLocked versions: [SchemaVersion], of schema: Schema) -> [Problem] {
        var problems: [Problem] = []
        for (older, newer) in zip(versions, versions.dropFirst()) where !older.schema.enums.isEmpty {
            let difference = SchemaDifference(from: older, to: newer)
            for attribute in newer.schema.attributes {
                guard let new = newer.schema.enumeration(heldBy: attribute),
                    let old = difference.earlier(attribute).flatMap(older.schema.enumeration(heldBy:))
                else { continue }
                for case (let was, .displaced(let now)) in difference.fates(of: old, in: new)
                where !attribute.droppedCases.contains(was.rawValue) {
                    problems.append(
                        Problem(
                            .reusedRawValue,
                            "what version \(older.number) stored as '\(old.name).\(was.name)' reads as '\(now.name)' "
                                + "from the locked version \(newer.number) on",
                            at: schema.enums[named: new.name]?.span ?? schema.nameSpan, help: lockedHelp))
                }
            }
        }
        return problems
    }

    private static let lockedHelp: String =
        "if nobody has installed that version, restore the lock file from before it; "
        + "otherwise mend the old values yourself, and set 'reused-raw-value: off' under 'rules'"
}

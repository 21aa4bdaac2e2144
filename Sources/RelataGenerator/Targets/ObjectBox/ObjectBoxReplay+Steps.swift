import RelataSchema

extension ObjectBoxReplay {
    /// Notes what the version's steps can read and must fill.
    ///
    /// - Parameter past: The model of the version before.
    mutating func replaySteps(after past: ObjectBoxModel, changedStructs: Set<Identity>) {
        guard let difference, let first = schema.steps.first else { return }
        var shape = ObjectBoxHash(.step, .unassigned)
        shape.add(schema.steps.map(\.name).joined(separator: " "))
        fingerprint &+= shape.value

        let older = difference.older.schema
        problems += difference.removedClasses.map { first.refusal(on: .objectbox, toRead: "the class '\($0.name)'") }
        let converted = difference.attributeChanges.filter { change in
            change.replacesValues || change.becomesSet
                || schema.structs(heldBy: [change.new]).contains { changedStructs.contains($0.identity) }
        }
        for owner in older.classes where difference.keeps(owner.identity) {
            for attribute in owner.attributes
            where !difference.keeps(attribute.identity)
                || converted.contains(where: { $0.old.identity == attribute.identity })
            {
                noteOld(attribute, of: owner, in: older, past: past)
            }
        }
        let continued = Set(schema.relations.compactMap(difference.change).map(\.old.id.relation))
        for side in older.relations
        where !continued.contains(side.id.relation)
            && [side, side.other].allSatisfy({ difference.keeps($0.modelClass.identity) })
        {
            guard case (.key(let column), true)? = past.link(of: side), side.owningEnd.holdsKey else {
                problems.append(first.refusal(on: .objectbox, toRead: "the links of '\(side.name)'"))
                continue
            }
            model.oldColumns.append(
                .init(
                    version: version, owner: side.modelClass.identity,
                    member: (side.id.relation, side.owningEnd.keyName),
                    column: column))
        }
        for owner in schema.classes {
            for member in owner.members where member.filling != nil { noteFilled(member, of: owner) }
        }
    }

    /// An upgrade runs every step with today's classes, so a later version can pull something from under an earlier step.
    mutating func warnOfEarlierSteps(in history: SchemaHistory) {
        guard history.isDraft, version == history.current.number, let difference,
            let step = history.steps.last(where: { $0.version > 1 && $0.version < version })?.step
        else { return }
        for removed in difference.removedClasses {
            problems.append(
                Problem(
                    .limitedOnTarget,
                    "ObjectBox deletes the class '\(removed.name)' before it runs '\(step.name)' or any earlier step",
                    at: schema.dropped.first { $0.value.type == removed.name }?.span ?? schema.nameSpan,
                    help: "if a step reads it, keep the class until no database from before that step is left"))
        }
        for old in model.oldColumns where old.version == version && !difference.keeps(old.member.identity) {
            guard
                let earlier = model.filled.first(where: { $0.member.identity == old.member.identity })?.member.filling,
                let span = schema.steps.first?.span
            else { continue }
            problems.append(
                Problem(
                    .limitedOnTarget,
                    "on ObjectBox the step '\(earlier.step)' runs with today's classes, which lack the '\(old.member.name)' that it fills",
                    at: span, help: "have it assign to '\(model.name(of: old))' instead"))
        }
    }

    private mutating func noteOld(_ attribute: Attribute, of owner: ModelClass, in older: Schema, past: ObjectBoxModel)
    {
        guard let column = past.columns[attribute.identity] else { return }
        let type = attribute.type.unwrapped.withoutOwnTypes.withoutSets
        // What holds a struct is given as its JSON, since the struct may be gone.
        let isText =
            !older.fields(of: type.innermost).isEmpty || older.structs[named: type.innermost.description] != nil
        let plain = type.holding(older.rawType(of: type.innermost))
        let initial =
            past.fallbacks[attribute.identity].map { .init(version: version, value: $0) }
            ?? past.additions[attribute.identity]
        model.oldColumns.append(
            .init(
                version: version, owner: owner.identity, member: (attribute.identity, attribute.name), column: column,
                type: isText ? .scalar(.string) : plain,
                initial: isText
                    ? nil
                    : initial.map {
                        .init(version: $0.version, value: older.rawValue(of: $0.value, in: attribute.type))
                    }))
    }

    private mutating func noteFilled(_ member: Member, of owner: ModelClass) {
        guard let column = model.column(for: member, in: schema) else { return }
        let isRequired = member.attribute.map { !$0.type.isOptional } ?? (member.end?.cardinality == .required)
        let tags = (owner.lowered?.classes ?? []).filter { $0.requires(member.identity) == true }.map(\.tag)
        model.filled.append(
            .init(
                version: version, owner: owner.identity, member: member, column: column,
                requiredOf: isRequired ? nil : tags))
        model.entities[owner.identity]?.changedIn = version
    }
}

extension ObjectBoxModel {
    /// What a step calls it. A name that an earlier version has used for the class gets the version's number.
    func name(of old: OldColumn) -> String {
        let isTaken = oldColumns.contains {
            $0.owner == old.owner && $0.member.name == old.member.name && $0.version < old.version
        }
        return "old_" + old.member.name + (isTaken ? "_v\(old.version)" : "")
    }
}

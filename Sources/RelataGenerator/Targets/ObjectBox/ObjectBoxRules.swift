import RelataSchema
import RelataYAML

/// What the ObjectBox target cannot carry.
enum ObjectBoxRules {
    private static let hiddenPrefix = ObjectBoxNames.hiddenPrefix
    private static let reservedTypes: Set<String> = ["ObjectBox", "_tables"]
    private static let reservedMembers: Set<String> = [
        "_id", "_state", "_table", "entityBinding", "entityInfo", "EntityBindingType", "EntityType", "ObjectBox",
    ]
    /// An object is one FlatBuffers table, whose fields must fit 64 KB. A date takes two of 8 bytes.
    private static let propertyLimit = 4_000

    static func problems(in history: SchemaHistory) -> [Problem] {
        let schema = history.current.schema
        var problems = SwiftMemberRules.problems(in: schema) + nameProblems(in: schema)
        for model in schema.classes { problems += storageProblems(of: model, in: schema) }
        if !history.earlier.isEmpty { problems += ObjectBoxReplay(history).problems }
        problems += history.stepProblemsInHierarchies(on: .objectbox)
        problems += RawValueReuse.problems(in: history, because: "ObjectBox upgrades a database in one leap")
        if !history.hasLockFile {
            problems.append(
                Problem(
                    .missingLock,
                    "there is no lock file, so an edit of the schema can lock ObjectBox out of its database",
                    at: schema.settings(for: .objectbox).span,
                    help: "run 'relata lock' before you ship, and commit the file"))
        }
        return problems
    }

    static func problem(with change: AttributeChange, in schema: Schema) -> Problem {
        let name = schema.name(of: change.new)
        return Problem(
            .impossibleMigration,
            "'\(name)' changes from \(change.old.type) to \(change.new.type), "
                + "and ObjectBox cannot change a property's type",
            at: change.new.typeSpan,
            help:
                "keep its type, or list '\(name)' under the 'fills' of a step; to discard the data, list '\(name)' under 'dropped'"
        )
    }

    static func problem(changingKindOf owner: RelationSide) -> Problem {
        let end = owner.owningEnd
        return Problem(
            .impossibleMigration,
            "'\(owner.name)' becomes \(end.kind.rawValue), "
                + "and ObjectBox cannot move its links to where that kind is stored",
            at: end.typeSpan,
            help: "keep its kind and add another relation; to discard the links, list its ends under 'dropped'")
    }

    static func problem(withFarMember member: Member, of key: PropertyKey, in model: ModelClass) -> Problem {
        Problem(
            .impossibleMigration,
            "'\(model.name).\(member.name)' cannot be part of a unique key, "
                + "as ObjectBox goes on storing its links with the other class",
            at: key.span, help: "remove the key; a one-to-one is unique already")
    }

    private static func nameProblems(in schema: Schema) -> [Problem] {
        var problems: [Problem] = []
        func refuse(_ name: String, at span: SourceSpan) {
            problems.append(
                Problem(
                    .reservedName, "'\(name)' clashes with a name that generated ObjectBox code needs", at: span,
                    help: "choose another name, here or in this target's 'rename'"))
        }
        for type in schema.enums {
            if reservedTypes.contains(type.name) { refuse(type.name, at: type.span) }
            for member in type.cases where member.name == "_codec" { refuse("\(type.name)._codec", at: member.span) }
        }
        for type in schema.ownTypes where reservedTypes.contains(type.name) { refuse(type.name, at: type.span) }
        for type in schema.structs where reservedTypes.contains(type.name) { refuse(type.name, at: type.span) }
        for model in schema.classes {
            if reservedTypes.contains(model.name) { refuse(model.name, at: model.span) }
            for member in model.members where reservedMembers.contains(member.name) {
                refuse("\(model.name).\(member.name)", at: member.span)
            }
        }
        return problems
    }

    private static func storageProblems(of model: ModelClass, in schema: Schema) -> [Problem] {
        var problems: [Problem] = []
        func check(_ name: String, storedAs: Located<String>?, at span: SourceSpan) {
            let stored = storedAs?.value ?? name
            guard stored.utf8.lazy.map({ (0x41...0x5A).contains($0) ? $0 + 0x20 : $0 }).starts(with: hiddenPrefix.utf8)
            else { return }
            problems.append(
                Problem(
                    .reservedName, "'\(stored)' begins with '\(hiddenPrefix)', which generated code keeps for itself",
                    at: storedAs?.span ?? span, help: "give it another name in storage with 'storedAs'"))
        }
        check(model.name, storedAs: model.storedAs, at: model.span)
        for attribute in model.attributes { check(attribute.name, storedAs: attribute.storedAs, at: attribute.span) }
        for end in model.ends where end.holdsKey { check(end.keyName, storedAs: end.storedAs, at: end.span) }

        let count = model.attributes.count + model.ends.count
        if count > propertyLimit {
            problems.append(
                Problem(
                    .unsupportedOnTarget,
                    "'\(model.name)' has \(count) properties, and ObjectBox holds \(propertyLimit)",
                    at: model.span, help: "move some attributes into a struct, which takes one property"))
        }
        return problems + (model.uniqueKeys + model.indexes).compactMap { scanWarning(for: $0, of: model, in: schema) }
    }

    /// The key still means the same, so this does not keep a schema off the target.
    private static func scanWarning(for key: PropertyKey, of model: ModelClass, in schema: Schema) -> Problem? {
        let members = model.members(of: key)
        let types = members.compactMap(\.attribute?.type.unwrapped).filter {
            !ObjectBoxType($0, in: schema).isIndexable
        }
        guard types.count == members.count, let type = types.first, let member = members.first else { return nil }
        return Problem(
            .limitedOnTarget,
            "ObjectBox cannot index \(type), so looking up '\(model.name).\(member.name)' reads every object",
            at: key.span, help: "remove the key, or use an integer, a date or text")
    }
}

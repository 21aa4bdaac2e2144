import RelataSchema
import RelataYAML

/// What a store that syncs cannot carry. SwiftData refuses each of these with an error that names nothing.
enum CloudKitRules {
    static func problems(in schema: Schema, _ stored: StoredHistory) -> [Problem] {
        schema.classes.flatMap { problems(in: $0, of: schema) } + changes(in: stored)
            + schema.steps.map {
                refusal(
                    "run the step '\($0.name)' on the records that other devices go on sending", at: $0.span,
                    help: "do its work in your app")
            }
    }

    private static func problems(in model: ModelClass, of schema: Schema) -> [Problem] {
        var problems = model.uniqueKeys.map { key in
            let members = model.members(of: key).map { "'\(model.name).\($0.name)'" }.joined(separator: " with ")
            return refusal("keep \(members) unique across devices", at: key.span, help: "remove 'unique'")
        }
        for attribute in model.attributes where !attribute.type.isOptional && attribute.defaultValue == nil {
            guard !schema.isClassAttribute(attribute) else { continue }
            problems.append(
                refusal(
                    "require '\(model.name).\(attribute.name)', as a record may arrive without it", at: attribute.span,
                    help: "give it a 'default' or make it '\(attribute.type)?'", remedies: [.makingOptional(attribute)])
            )
        }
        for end in model.ends {
            if schema.side(of: end).isRequiredWhereHeld {
                problems.append(
                    refusal(
                        "require '\(model.name).\(end.name)', as an object may arrive before its link",
                        at: end.typeSpan,
                        help: "make it '\(schema.target(of: end).name)?'",
                        remedies: [.typing(end.name.cited, as: schema.target(of: end).name + "?", at: end.typeSpan)]))
            }
            if end.deleteRule == .deny {
                problems.append(
                    refusal(
                        "deny a delete for '\(model.name).\(end.name)', as no device sees every link",
                        at: end.deleteRuleSpan ?? end.span, help: "use nullify or cascade"))
            }
        }
        return problems
    }

    /// A schema in production can only grow. Only the latest version can still be mended.
    private static func changes(in stored: StoredHistory) -> [Problem] {
        guard let mapping = stored.mappings.last, let newer = stored.versions.last,
            let older = stored.versions.dropLast().last, mapping.difference.staysInCloudKit
        else { return [] }
        let (difference, schema) = (mapping.difference, mapping.difference.newer.schema)
        let filled = MigrationStages(mapping, from: older, to: newer, names: stored.names).filled
        let target = schema.settings(for: .swiftdata).span
        var problems = difference.removedClasses.map {
            refusal("remove the class '\($0.name)'", at: target, help: "keep it in the schema and stop using it")
        }
        var continued: Set<StoredProperty.Role> = []
        for entity in newer.entities {
            let model = entity.modelClass
            for property in entity.properties {
                guard let member = property.member else { continue }
                let (name, span, oldName) = (member.name, member.span, difference.earlier(member)?.name)
                let label = "'\(model.name).\(name)'"
                switch mapping.origins[property.role] {
                case .kept(let old) where old.name != property.name:
                    let option = RenameAdvice(schema).option(for: model.name, name, name: oldName ?? old.name)
                    problems.append(
                        refusal(
                            "rename \(label)", at: span,
                            help: "keep its name with '\(option)' under the swiftdata target"))
                case .copied:
                    problems.append(
                        refusal(
                            "convert the values of \(label)", at: span,
                            help: "keep it as it was and add another property"))
                case nil where filled.contains(property.role):
                    problems.append(
                        refusal(
                            "give \(label) a random value that all devices agree on", at: span,
                            help: "make it optional with no default"))
                default:
                    continue
                }
            }
        }
        for origin in mapping.origins.values {
            switch origin {
            case .kept(let old), .copied(let old): continued.insert(old.role)
            case .reusingName: continue
            }
        }
        return problems + removals(in: difference, sparing: continued)
    }

    private static func removals(in difference: SchemaDifference, sparing continued: Set<StoredProperty.Role>)
        -> [Problem]
    {
        difference.older.schema.classes.flatMap { old -> [Problem] in
            guard let model = difference.later(old) else { return [] }
            let attributes = old.attributes.filter { !continued.contains(.attribute($0.identity)) }
            // An end that leads to a removed class is covered by that class's problem.
            let ends = old.ends.filter { difference.keeps(difference.older.schema.target(of: $0).identity) }
            let lost = ends.filter { !continued.contains(difference.older.schema.role(of: $0)) }
            let unordered = ends.filter {
                $0.isOrdered && !continued.contains(.order($0.identity))
                    && continued.contains(difference.older.schema.role(of: $0))
            }
            let removed =
                attributes.map { "'\(model.name).\($0.name)'" }
                + lost.filter(\.isOwner).map { "'\(model.name).\($0.name)'" }
                + unordered.map { "the order of '\(model.name).\($0.name)'" }
            return removed.map {
                refusal("remove \($0)", at: model.span, help: "keep it in the schema and stop using it")
            }
        }
    }

    private static func refusal(_ deed: String, at span: SourceSpan, help: String, remedies: [Remedy] = []) -> Problem {
        let off = Remedy("Turn 'cloudKit' off", .configure(.swiftdata, with: .entry("cloudKit", .text("false"))))
        return Problem(
            .unsupportedOnTarget, "CloudKit cannot \(deed)", at: span, help: help + ", or turn 'cloudKit' off",
            remedies: remedies + [off])
    }
}

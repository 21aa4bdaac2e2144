import RelataSchema
import RelataYAML

/// The names and options that the SwiftData target cannot carry.
enum SwiftDataRules {
    /// Core Data forbids a property named like a method without arguments. Schemas with these have been
    /// accepted, so they give a warning.
    private static let managedObjectMembers: Set<String> = ["updated", "inserted", "fault", "zone"]

    static func problems(in schema: Schema, _ stored: StoredHistory) -> [Problem] {
        let types = schema.declaredTypes
        let renamer = RenameAdvice(schema)
        var problems: [Problem] = []
        for (name, span) in types {
            if SwiftDataNames.reservedTypes.contains(name) {
                problems.append(
                    renamer.problem(
                        .reservedName, "'\(name)' would hide what SwiftData's macros mean by that name", at: span,
                        in: name, suggesting: schema.name + "Own" + name))
            } else if stored.names.isGenerated(name) {
                problems.append(
                    renamer.problem(
                        .nameCollision, "'\(name)' is a name that generated SwiftData code takes", at: span,
                        in: name, suggesting: "Own" + name))
            } else if name == "Task" {
                problems.append(
                    renamer.problem(
                        .limitedOnTarget, "'Task' hides Swift's, so your app must write '_Concurrency.Task { }'",
                        at: span,
                        in: name, suggesting: "TaskItem"))
            }
        }

        let entities = stored.versions.last?.entities ?? []
        let typeNames = Set(types.map(\.name) + entities.map(\.name))
        for entity in entities {
            let (model, storedNames) = (entity.modelClass, Set(entity.properties.lazy.map(\.name)))
            for property in entity.properties {
                guard let member = property.member else { continue }
                let (name, span) = (member.name, member.span)
                func report(_ code: DiagnosticCode, _ message: String) {
                    let suggestion = SwiftDataNames.joined("own", name)
                    problems.append(
                        renamer.problem(code, message, at: span, in: model.name, name, suggesting: suggestion))
                }
                if managedObjectMembers.contains(property.name) {
                    report(
                        .limitedOnTarget,
                        "'\(model.name).\(name)' may clash with a member of the NSManagedObject behind a SwiftData model"
                    )
                }
                let reason: String
                if SwiftDataNames.reservedProperties.contains(name) {
                    reason = "SwiftData gives that name a meaning of its own"
                } else if typeNames.contains(name) || (name.hasPrefix(schema.name) && stored.names.isGenerated(name)) {
                    reason = "it would hide the type of that name from SwiftData's macros"
                } else if name.hasPrefix("_"), storedNames.contains(String(name.dropFirst())) {
                    reason = "@Model declares that name for '\(name.dropFirst())'"
                } else if name != property.name, storedNames.contains(name) {
                    reason = "the locked version stores something else under that name"
                } else {
                    continue
                }
                report(
                    .reservedName, "'\(model.name).\(name)' cannot be a SwiftData property: \(reason)")
            }
        }
        return problems + loweredSystem(in: schema, stored)
    }

    /// Every shipped version stays in the generated code as it was.
    private static func loweredSystem(in schema: Schema, _ stored: StoredHistory) -> [Problem] {
        let settings = schema.settings(for: .swiftdata)
        guard !settings.hasIndexMacros,
            let index = stored.versions.firstIndex(where: { $0.entities.contains { !$0.compoundKeys.isEmpty } })
        else { return [] }
        return [
            Problem(
                .unsupportedOnTarget,
                "'minimumOS' cannot be \(settings.minimumOS): the locked version \(index + 1) has a unique key of "
                    + "several properties, and opening its stores takes '#Unique' from iOS 18", at: settings.span,
                help: "write 'minimumOS: 18' under the swiftdata target; if nobody has installed that version, "
                    + "restore the lock file from before it",
                remedies: [
                    Remedy("Write 'minimumOS: 18'", .configure(.swiftdata, with: .entry("minimumOS", .text("18"))))
                ])
        ]
    }
}

/// Words the `rename` that gives something another name on this target. It is written with the schema's own names.
struct RenameAdvice {
    private let renames: [TargetSettings.Rename]

    init(_ schema: Schema) {
        renames = schema.settings(for: .swiftdata).renames
    }

    /// A problem that is mended by calling the type, or its member, `name` on this target.
    func problem(
        _ code: DiagnosticCode, _ message: String, at span: SourceSpan, in type: String, _ member: String? = nil,
        suggesting name: String
    ) -> Problem {
        Problem(
            code, message, at: span,
            help: "choose another name, or write '\(option(for: type, member, name: name))' under the swiftdata target",
            remedies: [.renaming(original(of: type, member).description, to: name, on: .swiftdata)])
    }

    func option(for type: String, _ member: String?, name: String) -> String {
        "rename: {\(original(of: type, member)): \(name)}"
    }

    private func original(of type: String, _ member: String?) -> QualifiedName {
        let type =
            renames.first { $0.original.value.member == nil && $0.name.value == type }?.original.value.type ?? type
        let renamed = renames.first { $0.original.value.type == type && $0.name.value == member }
        return QualifiedName(type: type, member: renamed?.original.value.member ?? member)
    }
}

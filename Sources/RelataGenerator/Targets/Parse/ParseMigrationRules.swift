import RelataSchema

/// What a version asks of stored data, and a server, which is never migrated, does not do.
enum ParseMigrationRules {
    static func warnings(in history: SchemaHistory, storage: ParseStorage) -> [Problem] {
        guard history.isDraft, let older = history.earlier.last else { return [] }
        let schema = storage.schema
        let steps = schema.steps.map { step in
            let fields = schema.classes.flatMap { model in
                model.members.filter { $0.filling?.step == step.name }.compactMap { member in
                    (member.attribute.map(storage.key) ?? member.end.flatMap(storage.pointerKey)).map {
                        "'\(storage.name(of: model)).\($0)'"
                    }
                }
            }
            return Problem(
                .limitedOnTarget, "a Parse server is never migrated, so the step '\(step.name)' does not run there",
                at: step.span,
                help: "do the same on the server yourself"
                    + (fields.isEmpty ? "" : ", where \(fields.listed(with: "and")) will start empty"))
        }
        let checked = SchemaDifference(from: older, to: history.current).attributesToCheck
        let held = Set(older.schema.attributes.map(\.identity))
        return steps
            + checked.filter { held.contains($0.identity) }.map { attribute in
                Problem(
                    .limitedOnTarget,
                    "a Parse server is never migrated, so it may hold values of '\(schema.name(of: attribute))' that now break a constraint",
                    at: attribute.span,
                    help: "mend them on the server yourself; only a write of that attribute is refused")
            }
    }
}

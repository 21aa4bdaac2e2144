import RelataSchema

/// Keeps a widening that a target cannot make from reaching its stored data.
enum ConversionRules {
    static func problems(in history: SchemaHistory, on target: TargetName, backend: any Backend) -> [Problem] {
        guard let older = history.earlier.last else { return [] }
        return SchemaDifference(from: older, to: history.current).attributeChanges.compactMap { change in
            guard let conversion = change.conversion, !backend.canMake(conversion) else { return nil }
            let name = history.current.schema.name(of: change.new)
            return Problem(
                .impossibleMigration,
                "'\(name)' changes from \(change.old.type) to \(change.new.type), "
                    + "and the \(target.rawValue) target cannot convert its values",
                at: change.new.typeSpan,
                help:
                    "keep its type, or list '\(name)' under the 'fills' of a step; to discard the data, list '\(name)' under 'dropped'"
            )
        }
    }
}

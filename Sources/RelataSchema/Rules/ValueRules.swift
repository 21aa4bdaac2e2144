import RelataYAML

/// Defaults that break a constraint, and keys over what storage cannot compare.
enum ValueRules {
    /// - Parameter declaration: Says where each default is written.
    static func check(_ schema: Schema, as declaration: SchemaDeclaration, log: ProblemLog) {
        if schema.hasConstraints {
            let types = zip(schema.classes.map(\.attributes), declaration.classes)
            for (attributes, written) in Array(types) + zip(schema.structs.map(\.attributes), declaration.structs) {
                for (attribute, node) in zip(attributes, written.attributes.map(\.defaultValue)) {
                    if let node { checkDefault(of: attribute, at: node.span, in: schema, log: log) }
                }
            }
        }
        guard schema.ownTypes.contains(where: { $0.rawType == nil }) else { return }
        for model in schema.classes {
            for key in model.uniqueKeys + model.indexes { check(key, of: model, in: schema, log: log) }
        }
    }

    private static func checkDefault(of attribute: Attribute, at span: SourceSpan, in schema: Schema, log: ProblemLog) {
        guard let value = attribute.defaultValue, let (holder, constraint) = schema.breach(by: value, of: attribute)
        else { return }
        let place = holder.span == attribute.span ? "its own" : "the"
        log.add(
            .invalidDefault,
            "the default of '\(schema.name(of: attribute))' breaks \(place) '\(constraint.kind)'"
                + (holder.span == attribute.span ? "" : " of '\(schema.name(of: holder))'"),
            at: span, notes: [.init("the constraint is here", at: constraint.span)],
            help: "give it a default that passes, or remove the default", remedies: [.removing(.default, at: span)])
    }

    private static func check(_ key: PropertyKey, of model: ModelClass, in schema: Schema, log: ProblemLog) {
        for attribute in schema.members(of: key, in: model).compactMap(\.attribute) {
            let isOpaque = schema.anyPart(of: attribute) {
                if case .codable = $0.type.innermost { true } else { false }
            }
            guard isOpaque else { continue }
            log.add(
                .invalidIndex, "'\(schema.name(of: attribute))' holds a codable type, so it cannot be part of a key",
                at: key.span, help: "take it out of the key, or make the type 'raw'")
        }
    }
}

extension Schema {
    /// The first constraint of `attribute`, or of a field inside it, that `value` breaks.
    func breach(by value: DefaultValue, of attribute: Attribute) -> (holder: Attribute, constraint: Constraint)? {
        if let constraint = attribute.constraints.first(where: { !$0.allows(value) }) { return (attribute, constraint) }
        return breach(inside: value, fields: fields(of: attribute.type.innermost))
    }

    private func breach(inside value: DefaultValue, fields: [Attribute]) -> (holder: Attribute, constraint: Constraint)?
    {
        let parts: [DefaultValue]
        switch value {
        case .array(let elements): parts = elements
        case .dictionary(let entries): parts = entries.map(\.value)
        case .structure(let entries):
            for (entry, field) in zip(entries, fields) {
                if let found = breach(by: entry.value, of: field) { return found }
            }
            return nil
        default: return nil
        }
        for part in parts {
            if let found = breach(inside: part, fields: fields) { return found }
        }
        return nil
    }
}

// Which stored values a migration must hold against the constraints.
extension SchemaDifference {
    /// The constraints of an attribute or a field that the values which it takes over did not have to pass.
    package func tightenedConstraints(of attribute: Attribute) -> [Constraint] {
        guard !attribute.constraints.isEmpty, let change = change(of: attribute) else { return [] }
        let olds = [change.old] + predecessors(of: .attribute(attribute)).compactMap(\.attribute)
        let mayShrink = change.becomesSet || !change.removedCases.isEmpty
        return attribute.constraints.filter { constraint in
            (mayShrink && constraint.kind == .minLength)
                || !olds.allSatisfy { $0.constraints.contains { $0.implies(constraint) } }
        }
    }

    /// Whether stored objects are given a default that breaks a constraint, as an empty collection can.
    func fillsInBreach(_ attribute: Attribute) -> Bool {
        guard !attribute.constraints.isEmpty, attribute.filling == nil, let value = attribute.defaultValue,
            change(of: attribute)?.becomesRequired ?? true
        else { return false }
        return newer.schema.breach(by: value, of: attribute) != nil
    }

    /// The constrained attributes of the newer version's classes whose values may not pass after the migration.
    package var attributesToCheck: [Attribute] {
        let schema = newer.schema
        guard schema.hasConstraints else { return [] }
        return schema.classes.flatMap { model in
            let isNew = earlier(model) == nil && populatedClasses(in: model).isEmpty
            return model.attributes.filter { attribute in
                if isNew || attribute.filling != nil { return !schema.steps.isEmpty && schema.isConstrained(attribute) }
                guard earlier(attribute) != nil else { return fillsInBreach(attribute) }
                return schema.anyPart(of: attribute) { !tightenedConstraints(of: $0).isEmpty || fillsInBreach($0) }
            }
        }
    }
}

extension SchemaHistory {
    /// For each attribute, the last version that has it among its ``SchemaDifference/attributesToCheck``.
    package var constraintChecks: [Identity: Int] {
        guard current.schema.hasConstraints else { return [:] }
        var versions: [Identity: Int] = [:]
        for difference in differences {
            for attribute in difference.newer.schema.attributes where !attribute.sources.isEmpty {
                versions[attribute.identity] = ([attribute.identity] + attribute.sources).compactMap { versions[$0] }
                    .max()
            }
            for attribute in difference.attributesToCheck { versions[attribute.identity] = difference.newer.number }
        }
        return versions
    }
}

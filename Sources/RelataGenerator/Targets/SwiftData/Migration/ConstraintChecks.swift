import RelataSchema

/// Holds stored values against the constraints that one version tightens, with the code that checks a model's.
struct ConstraintChecks {
    /// Those that can run before anything has changed.
    private(set) var inOlder: [MigrationStages.Copy] = []
    /// Those that need values which the migration brings.
    private(set) var inBridge: [MigrationStages.Copy] = []
    /// The newer version's types that are read from JSON.
    private(set) var decodedTypes: [ValueType] = []

    init(_ mapping: PropertyMapping, leadingTo newer: StoredVersion, names: SwiftDataNames) {
        let checked = Set(mapping.difference.attributesToCheck.map(\.identity))
        guard !checked.isEmpty else { return }
        let values = FrozenValues(mapping.difference.newer, names: names)
        let views = ConstraintViews(spelling: values.spelling)
        for entity in newer.entities {
            let model = entity.modelClass
            let tag = entity.properties.first { $0.role == model.lowered.map { .attribute($0.classAttribute) } }
            var statements: (inOlder: [String], inBridge: [String]) = ([], [])
            for property in entity.properties.sorted(by: { $0.name < $1.name }) {
                guard let attribute = property.member?.attribute, checked.contains(attribute.identity) else { continue }
                let kept =
                    mapping.hasSteps || attribute.constraints.contains { $0.tags != nil } ? nil : mapping.kept(property)
                var value = "object." + (kept?.name ?? mapping.nameInBridge(property))
                var read = values.decoded(attribute)
                if StoredForm(attribute.type) == .json {
                    decodedTypes.append(attribute.type)
                    value = "\(names.json).decode(\(values.type(attribute.type.unwrapped)).self, from: \(value))"
                } else if !(kept ?? property).isOptional {
                    read.type = read.type.unwrapped
                }
                let calls = views.statements(
                    checking: value, as: read, of: model.name, tag: "object." + (tag.map(mapping.nameInBridge) ?? ""))
                if kept == nil { statements.inBridge += calls } else { statements.inOlder += calls }
            }
            if !statements.inOlder.isEmpty {
                inOlder.append(.init(entity: entity.name, statements: statements.inOlder))
            }
            if !statements.inBridge.isEmpty {
                inBridge.append(.init(entity: entity.name, statements: statements.inBridge))
            }
        }
    }
}

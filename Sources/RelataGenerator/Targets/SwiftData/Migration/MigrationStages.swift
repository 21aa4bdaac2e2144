import RelataSchema

/// The stages that take a store from one version to the next.
///
/// A stage sees only one version's models, so values are copied in a bridge: a version between the two that holds both
/// the old properties and the new. All such work comes before its stage, and is simply done again if it is cut short.
struct MigrationStages {
    struct Stage {
        var from: String
        var to: String
        var copies: [Copy] = []
        var steps: [Step] = []
        /// The entity that records that the steps have run.
        var marker: String?
        var checks: [DataChecks.Check] = []
        var constraintChecks: [Copy] = []
    }

    /// Statements about `object`, for each object of an entity.
    struct Copy {
        var entity: String
        var statements: [String]
    }

    private(set) var stages: [Stage] = []
    private(set) var bridge: StoredVersion?
    private(set) var converter: ValueConverter
    let constraints: ConstraintChecks
    /// The newer version's properties that generated code fills.
    private(set) var filled: Set<StoredProperty.Role> = []

    private let mapping: PropertyMapping
    private var difference: SchemaDifference { mapping.difference }

    init(_ mapping: PropertyMapping, from older: StoredVersion, to newer: StoredVersion, names: SwiftDataNames) {
        self.mapping = mapping
        converter = ValueConverter(mapping.difference, names: names)
        let classChanges = ClassChanges.all(in: newer, mapping)
        let checks = DataChecks(mapping, from: older, to: newer, classChanges: classChanges)
        constraints = ConstraintChecks(mapping, leadingTo: newer, names: names)
        var copies: [Copy] = []
        for entity in newer.entities where difference.earlier(entity.modelClass) != nil {
            let statements =
                statementsFilling(entity)
                + (classChanges[entity.modelClass.identity]?.statements(using: &converter) ?? [])
            if !statements.isEmpty { copies.append(Copy(entity: entity.name, statements: statements)) }
        }
        let reusesAName = mapping.origins.values.contains { if case .reusingName = $0 { true } else { false } }
        guard
            reusesAName || !copies.isEmpty || !checks.inBridge.isEmpty || !constraints.inBridge.isEmpty
                || mapping.hasSteps
        else {
            stages = [
                Stage(
                    from: older.typeName, to: newer.typeName, checks: checks.inOlder,
                    constraintChecks: constraints.inOlder)
            ]
            return
        }
        let bridge = mapping.bridge(from: older, to: newer, named: names.bridge(to: difference.newer.number))
        self.bridge = bridge
        stages = [
            Stage(
                from: older.typeName, to: bridge.typeName, checks: checks.inOlder, constraintChecks: constraints.inOlder
            ),
            Stage(
                from: bridge.typeName, to: newer.typeName, copies: copies, steps: difference.newer.schema.steps,
                marker: mapping.hasSteps ? bridge.entities.last?.name : nil, checks: checks.inBridge,
                constraintChecks: constraints.inBridge),
        ]
    }

    private mutating func statementsFilling(_ entity: StoredEntity) -> [String] {
        var statements: [String] = []
        for property in entity.properties where mapping.kept(property) == nil {
            var source = mapping.source(of: property)
            if let old = source { source?.name = mapping.oldNameInBridge(old) }
            if let attribute = property.member?.attribute {
                guard source != nil || needsDefaultFilledIn(attribute) else { continue }
                statements += converter.fill(property.key, for: attribute, from: source?.name)
            } else if let source {
                // SwiftData sets the other side of a link.
                if !property.isInverse {
                    statements.append("object.\(property.key) = " + Self.copy(of: source, for: property))
                }
            } else {
                continue
            }
            filled.insert(property.role)
        }
        return statements
    }

    private static func copy(of source: StoredProperty, for property: StoredProperty) -> String {
        let value = "object." + source.name
        switch (source.link?.isToMany, property.link?.isToMany) {
        case (false, true): return value + ".map { [$0] } ?? []"
        case (true, false): return value + (source.isOptional ? "?.first" : ".first")
        case (true, true) where source.isOptional && !property.isOptional: return value + " ?? []"
        default: return value
        }
    }

    /// SwiftData evaluates a new attribute's default once, for all objects, and knows none for JSON.
    private func needsDefaultFilledIn(_ attribute: Attribute) -> Bool {
        guard attribute.filling == nil, let value = attribute.defaultValue, value != .null else { return false }
        // Under CloudKit, records without the attribute go on arriving, so they must read as the default anyway.
        if value.isRandom || difference.staysInCloudKit { return value.isRandom }
        return attribute.type.isOptional || value == .now
            || (StoredForm(attribute.type) == .json && value.emptyJSON == nil)
    }
}

extension DefaultValue {
    var isRandom: Bool {
        switch self {
        case .randomUUID: true
        case .array(let elements): elements.contains(where: \.isRandom)
        case .dictionary(let entries), .structure(let entries): entries.contains(where: \.value.isRandom)
        default: false
        }
    }
}

import RelataMustache
import RelataSchema

/// What the templates of the store and its support types see.
struct StoreViews {
    let hasOrder: Bool
    let hasJSON: Bool
    /// What all of those templates see.
    let fields: [TemplateValue.Field]

    private let models: ModelViews
    private let fileName: String
    private let versions: [StoredVersion]
    /// The classes with an attribute that can hold what cannot be stored.
    private let checkedClasses: [TemplateValue]
    private var schema: Schema { models.schema }

    init(_ history: SchemaHistory, _ stored: StoredHistory, models: ModelViews, overrides: TemplateOverrides) {
        self.models = models
        versions = stored.versions
        // Renaming the schema must not lose the file.
        fileName = (history.earlier.first ?? history.current).schema.name
        let schema = models.schema
        let ends = schema.classes.lazy.flatMap(\.ends)
        hasOrder = ends.contains(where: \.isOrdered)
        hasJSON = schema.classes.contains { $0.attributes.contains { StoredForm($0.type) == .json } }
        let keysHoldLinks = schema.classes.lazy.flatMap(\.uniqueKeys).flatMap(\.members).contains {
            if case .end = $0 { true } else { false }
        }
        checkedClasses = zip(schema.classes, models.version.entities).compactMap(Self.valueChecks)
        let usesCloudKit = schema.settings(for: .swiftdata).cloudKit
        let wasLocal = history.earlier.contains { !$0.schema.settings(for: .swiftdata).cloudKit }
        // Only a store and lookups that are both the user's can do without the code for relations.
        let hasRelations = !ends.isEmpty || !["swiftdata/store", "swiftdata/lookups"].allSatisfy(overrides.replaces)
        fields =
            SupportFlags.fields(SupportFlags.swiftData) + [
                .init("access", .text(schema.access.rawValue)), .init("store", .text(models.names.store)),
                .init("cloudKit", .flag(usesCloudKit)), .init("migratesLocally", .flag(usesCloudKit && wasLocal)),
                .init("keysHoldLinks", .flag(keysHoldLinks)), .init("hasRelations", .flag(hasRelations)),
                .init("hasRequired", .flag(hasRelations)),
            ]
    }

    func store() -> TemplateValue {
        let relations = schema.relations.map { relation -> TemplateValue in
            let inverse =
                relation.inverse.map { end($0, of: relation.end.targetIndex) } ?? generatedInverse(of: relation.end)
            return ["end": .text(end(relation.end, of: relation.ownerIndex)), "inverse": .text(inverse)]
        }
        return .record(
            fields + [
                .init("schema", .text(schema.name)), .init("version", .text(models.version.typeName)),
                .init("plan", .text(models.names.plan)),
                .init("fileNameLiteral", .text(SwiftText.stringLiteral(fileName))),
                .init("fingerprints", .list(versions.map { .text($0.fingerprint) })),
                .init("relations", .list(relations)), .init("checkedClasses", .list(checkedClasses)),
            ])
    }

    private static func valueChecks(in model: ModelClass, _ entity: StoredEntity) -> TemplateValue? {
        let properties = zip(model.attributes, entity.properties).compactMap { attribute, property -> TemplateValue? in
            let isJSON = StoredForm(attribute.type) == .json
            switch attribute.type.innermost {
            case .structure, .scalar(.decimal): break
            case .scalar(.double), .scalar(.float): if isJSON { return nil }
            default: return nil
            }
            return [
                "storedName": .text(property.name), "isOptional": .flag(property.isOptional), "isJSON": .flag(isJSON),
                "nameLiteral": .text(SwiftText.stringLiteral(attribute.name)),
            ]
        }
        guard !properties.isEmpty else { return nil }
        return [
            "entity": .text(entity.name), "classLiteral": .text(SwiftText.stringLiteral(model.name)),
            "properties": .list(properties),
        ]
    }

    /// The arguments that describe an end to the graph.
    private func end(_ end: RelationEnd, of index: Int) -> String {
        var arguments = Self.naming(end.name, of: schema.classes[index]) + path(index, SwiftText.identifier(end.name))
        if end.deleteRule.applied != .nullify { arguments += ", rule: ." + end.deleteRule.rawValue }
        if end.isOrdered { arguments += ", isOrdered: true" }
        if end.cardinality == .required {
            arguments += ", isRequired: true"
            if end.kind.isExclusive { arguments += ", claim: \\." + models.claimName(of: end, in: index) }
        }
        return arguments
    }

    private func generatedInverse(of end: RelationEnd) -> String {
        let name = models.storedName(.link(end.identity, isOwner: false))
        let isOptionalArray = !end.kind.isExclusive && schema.settings(for: .swiftdata).cloudKit
        return Self.naming(name, of: schema.target(of: end)) + (isOptionalArray ? "optional: " : "")
            + path(end.targetIndex, name)
    }

    private static func naming(_ end: String, of model: ModelClass) -> String {
        "\(SwiftText.stringLiteral(model.name)), \(SwiftText.stringLiteral(end)), "
    }

    private func path(_ index: Int, _ property: String) -> String {
        "\\\(models.version.typeName).\(models.version.entities[index].name).\(property)"
    }

    /// The JSON coder, with a blank value of each struct that an attribute requires and has no default for.
    func json() -> TemplateValue {
        func lacksValue(_ attribute: Attribute) -> Bool { attribute.defaultValue == nil && !attribute.type.isOptional }
        var pending = schema.classes.flatMap(\.attributes).filter(lacksValue).map(\.type)
        var seen: Set<ValueType> = []
        var blanks: [TemplateValue] = []
        while let type = pending.popLast() {
            guard StoredForm(type) == .json, seen.insert(type).inserted else { continue }
            let fields = schema.fields(of: type).filter(lacksValue)
            pending += fields.map(\.type)
            let arguments = fields.map { SwiftText.label($0.name) + ": " + blank($0.type) }
            blanks.append([
                "type": .text(models.spelling.type(type)), "arguments": .list(arguments.map(TemplateValue.text)),
            ])
        }
        return ["store": .text(models.names.store), "blanks": .list(blanks)]
    }

    private func blank(_ type: ValueType) -> String {
        switch StoredForm(type) {
        case .plain(let scalar): models.spelling.literal(scalar.blank, of: type)
        case .rawValue: models.spelling.literal(models.firstCase(of: type), of: type)
        case .json: "blank()"
        }
    }
}

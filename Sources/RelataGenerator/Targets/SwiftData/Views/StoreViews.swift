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
        let keysHoldLinks = schema.classes.contains { $0.uniqueKeys.flatMap($0.members).contains { $0.end != nil } }
        checkedClasses = models.version.entities.compactMap(Self.valueChecks)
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
            ] + SupportCode.Section.fields(for: history)
    }

    func store() -> TemplateValue {
        let relations = schema.relations.map { owner -> TemplateValue in
            ["end": .text(arguments(for: owner)), "inverse": .text(arguments(for: owner.other))]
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

    private static func valueChecks(in entity: StoredEntity) -> TemplateValue? {
        let properties = entity.properties.compactMap { property -> TemplateValue? in
            guard let attribute = property.member?.attribute else { return nil }
            let isJSON = StoredForm(attribute.type) == .json
            switch attribute.type.innermost.withRawValues {
            case .structure, .codable, .scalar(.decimal): break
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
            "entity": .text(entity.name), "classLiteral": .text(SwiftText.stringLiteral(entity.modelClass.name)),
            "properties": .list(properties),
        ]
    }

    /// The arguments that describe a side to the graph. One with no end goes by its generated property.
    private func arguments(for side: RelationSide) -> String {
        let (model, end) = (side.modelClass, side.end)
        let name = end?.name ?? models.storedName(.link(side.id))
        var arguments = "\(SwiftText.stringLiteral(model.name)), \(SwiftText.stringLiteral(name)), "
        if end == nil, side.isToMany, schema.settings(for: .swiftdata).cloudKit { arguments += "optional: " }
        arguments += "\\\(models.version.typeName).\(models.entityName(of: model)).\(SwiftText.identifier(name))"
        if side.deleteRule != .nullify { arguments += ", rule: ." + side.deleteRule.rawValue }
        if side.isOrdered { arguments += ", isOrdered: true" }
        if let end, side.isRequiredWhereHeld {
            arguments += ", isRequired: true"
            if end.kind.isExclusive { arguments += ", claim: \\." + models.claimName(of: end) }
        }
        return arguments
    }

    /// The JSON coder, with a blank value of each struct that an attribute requires and has no default for.
    func json() -> TemplateValue {
        func lacksValue(_ attribute: Attribute) -> Bool { attribute.defaultValue == nil && !attribute.type.isOptional }
        var pending = schema.classes.flatMap(\.attributes).filter { lacksValue($0) && !schema.lacksStandIn($0) }.map(
            \.type)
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
        let recoded = schema.structs.filter { type in
            type.attributes.contains { schema.anyPart(of: $0) { $0.type.holdsSet || $0.type.innermost.isOwn } }
        }
        return .record(
            fields.filter { $0.name == "store" || $0.name == SupportCode.Section.ownValues.flag } + [
                .init("blanks", .list(blanks)), .init("ownTypes", models.spelling.ownTypeViews),
                .init("recodedStructs", .list(recoded.map(recodedView))),
            ])
    }

    private func recodedView(of type: StructType) -> TemplateValue {
        let properties = type.attributes.map { field -> TemplateValue in
            [
                "name": .text(SwiftText.identifier(field.name)),
                "nameLiteral": .text(SwiftText.stringLiteral(field.name)),
                "isOptional": .flag(field.type.isOptional),
            ]
        }
        return ["type": .text(models.spelling.reference(to: type.name)), "properties": .list(properties)]
    }

    private func blank(_ type: ValueType) -> String {
        switch StoredForm(type) {
        case .plain(let scalar): models.spelling.literal(scalar.blank, of: type)
        case .rawValue: models.spelling.literal(models.firstCase(of: type), of: type)
        case .json: "blank()"
        }
    }
}

import RelataMustache
import RelataSchema

/// `@Model` classes, their versions and a store that keeps the schema's rules.
struct SwiftDataBackend: Backend {
    func prepare(_ history: SchemaHistory) -> (history: SchemaHistory, problems: [Problem]) {
        history.lowered(for: .swiftdata, canRewrite: !history.current.schema.settings(for: .swiftdata).cloudKit)
    }

    func check(_ history: SchemaHistory) -> [Problem] {
        let stored = StoredHistory(history)
        let schema = history.current.schema
        let cloudKit = schema.settings(for: .swiftdata).cloudKit ? CloudKitRules.problems(in: schema, stored) : []
        return SwiftMemberRules.problems(in: schema) + SwiftDataRules.problems(in: schema, stored) + cloudKit
            + history.stepProblemsInHierarchies(on: .swiftdata)
            + FactoryRules.problems(in: schema, on: .swiftdata) { _ in ["schemaMetadata"] }
    }

    func files(for history: SchemaHistory, overrides: TemplateOverrides) -> [PlannedFile] {
        let stored = StoredHistory(history)
        let (schema, names) = (history.current.schema, stored.names)
        let models = ModelViews(schema, stored)
        let migrations = MigrationViews(stored, access: schema.access)
        let support = StoreViews(history, stored, models: models, overrides: overrides)

        var files = models.version.entities.map { entity in
            Self.file(entity.modelClass.name, "model") { models.model(entity) }
        }
        files += ValueTypeFiles(spelling: models.spelling).files + migrations.files
        files.append(Self.file(names.store, "store", view: support.store))
        files.append(Self.file(names.error, "error", imports: ["Foundation"]) { .record(support.fields) })
        files.append(Self.file(names.graph, "graph", imports: []) { .record(support.fields) })
        if support.hasOrder {
            files.append(Self.file(names.order, "order", imports: ["Foundation"]) { .record(support.fields) })
        }
        if support.hasJSON || migrations.needsJSON {
            files.append(Self.file(names.json, "json", imports: ["Foundation"], view: support.json))
        }
        if history.hasOwnValues { files.append(models.spelling.ownTypesFile(imports: [])) }
        if schema.hasConstraints || migrations.checksConstraints {
            let checks = ConstraintViews(spelling: models.spelling, isOptional: schema.lacksStandIn)
            files.append(
                ConstraintViews.file(
                    for: history, template: "swiftdata/constraints", imports: ["SwiftData"], modelProtocol: names.model,
                    types: { checks.types + migrations.checkedTypes }))
        }
        files += history.stepFiles(
            template: "swiftdata/steps", imports: ["SwiftData"], parameter: "context: SwiftData.ModelContext"
        ) { step, version in
            [
                .init("modelsAlias", .text(step.name.prefix(1).uppercased() + step.name.dropFirst() + "Models")),
                .init("models", .text(version == 1 ? names.version(1) : names.bridge(to: version))),
            ]
        }
        return files
            + HierarchyViews(spelling: models.spelling).files(
                store: names.store, template: "swiftdata/classes", imports: []
            ) {
                .init(
                    type: models.version.typeName + "." + models.entityName(of: $0),
                    tag: models.storedName(.attribute($0.lowered?.classAttribute ?? .unassigned)))
            }
    }

    static func file(
        _ type: String, _ template: String, imports: [String] = ["Foundation", "SwiftData"],
        view: @escaping () -> TemplateValue
    ) -> PlannedFile {
        PlannedFile(
            name: type + ".swift", language: .swift(imports: imports), template: "swiftdata/" + template, view: view)
    }

    /// A stage converts with the new type's initialiser, which only numbers are sure to have.
    func canMake(_ conversion: Conversion) -> Bool {
        conversion.isNumeric
    }

    func support(for feature: RelationFeature, of end: RelationEnd, in schema: Schema) -> Support {
        let usesCloudKit = schema.settings(for: .swiftdata).cloudKit
        switch feature {
        case .required:
            return usesCloudKit
                ? .unsupported("CloudKit delivers links in any order")
                : .emulated("optional in storage; the store checks")
        case .exclusive:
            return end.isOneWay ? .emulated("a generated to-one inverse") : .native
        case .ordered:
            return .emulated("a stored list behind a sorted accessor")
        case .deleteRule:
            switch end.deleteRule {
            case .nullify, .cascade:
                return end.isOneWay ? .emulated("with a generated inverse") : .native
            case .noAction:
                return .emulated("as nullify, since reading a dangling link traps")
            case .deny:
                return usesCloudKit
                    ? .unsupported("another device cannot see every link")
                    : .emulated("the store checks before it deletes")
            }
        }
    }
}

import RelataMustache
import RelataSchema

/// Entity classes for ObjectBox, with the bindings and the model that its own generator would write.
struct ObjectBoxBackend: Backend {
    func prepare(_ history: SchemaHistory) -> (history: SchemaHistory, problems: [Problem]) {
        history.lowered(for: .objectbox, canRewrite: true)
    }

    func check(_ history: SchemaHistory) -> [Problem] {
        ObjectBoxRules.problems(in: history)
            + FactoryRules.problems(in: history.current.schema, on: .objectbox) {
                $0.members.map(\.name) + ["id", "rowID"]
            }
    }

    func files(for history: SchemaHistory, overrides: TemplateOverrides) -> [PlannedFile] {
        let schema = history.current.schema
        let views = ObjectBoxViews(schema: schema, model: ObjectBoxReplay(history).model)
        let entities = schema.classes.map { model in
            let imports =
                views.needsFoundation(model) ? ["Foundation", "ObjectBox"] : ["ObjectBox"]
            return PlannedFile(
                name: model.name + ".swift", language: .swift(imports: imports), template: "objectbox/entity"
            ) {
                views.entity(of: model)
            }
        }
        func support(_ suffix: String, _ template: String, adding: @escaping () -> [TemplateValue.Field] = { [] })
            -> PlannedFile
        {
            PlannedFile(
                name: views.storeName + suffix + ".swift", language: .swift(imports: ["Foundation", "ObjectBox"]),
                template: "objectbox/" + template
            ) { .record(views.supportFields(history) + adding()) }
        }
        let files = [
            support("", "store"), support("+Model", "model", adding: views.modelFields),
            support("+Binding", "binding") { [views.storesField] },
            support("+Values", "values", adding: views.valueFields),
            support("+Writing", "writing"), support("+Relations", "relations"),
        ]
        let classes = HierarchyViews(spelling: views.spelling).files(
            store: views.storeName, template: "objectbox/classes", imports: ["ObjectBox"],
            adding: [.init("upgrades", .list(views.classUpgrades.map(TemplateValue.text)))]
        ) { .init(type: views.spelling.reference(to: $0.name), tag: ModelClass.classProperty + ".rawValue") }
        return entities + ValueTypeFiles(spelling: views.spelling).files + files + classes
            + featureFiles(history, views)
    }

    /// For own types and sets, constraints and steps.
    private func featureFiles(_ history: SchemaHistory, _ views: ObjectBoxViews) -> [PlannedFile] {
        let (schema, flags) = (views.schema, SupportCode.Section.fields(for: history))
        var files = history.stepFiles(
            template: "objectbox/steps", imports: ["Foundation", "ObjectBox"], parameter: "store: " + views.storeName,
            adding: views.stepFields)
        if history.hasOwnValues {
            files.append(
                views.spelling.ownTypesFile(
                    template: "objectbox/types", imports: ["ObjectBox"], adding: [.init("ownColumns", views.ownColumns)]
                ))
        }
        if schema.hasConstraints {
            let checks = ConstraintViews(
                spelling: views.spelling, isOptional: schema.lacksStandIn, checks: history.constraintChecks)
            files.append(
                ConstraintViews.file(
                    for: history, template: "objectbox/constraints", imports: ["ObjectBox"],
                    modelProtocol: views.storeName + ".Object", types: { checks.types }, adding: flags))
        }
        return files
    }

    /// ``ObjectBoxReplay`` also refuses a change that needs another type of property.
    func canMake(_ conversion: Conversion) -> Bool {
        conversion.isNumeric || conversion.keepsRepresentation
    }

    func support(for feature: RelationFeature, of end: RelationEnd, in schema: Schema) -> Support {
        switch feature {
        case .required:
            return .emulated("every write checks it")
        case .exclusive:
            return end.isToMany
                ? .emulated("a hidden to-one on the target") : .emulated("linking clears the former link")
        case .ordered:
            return .emulated("a hidden list of ids")
        case .deleteRule:
            switch end.deleteRule {
            case .nullify: return .native
            case .noAction: return .emulated("as nullify, which ObjectBox always does")
            case .cascade: return .emulated("the store's delete walks it, to any depth")
            case .deny: return .emulated("the store's delete checks it first")
            }
        }
    }
}

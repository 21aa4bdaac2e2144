import RelataMustache
import RelataSchema

/// Models for ParseSwift, with the Cloud Code and the schema definitions for their server.
struct ParseBackend: Backend {
    static let sdk: String = "ParseSwift"

    func prepare(_ history: SchemaHistory) -> (history: SchemaHistory, problems: [Problem]) {
        history.lowered(for: .parse, canRewrite: false)
    }

    func check(_ history: SchemaHistory) -> [Problem] {
        let storage = ParseStorage(history)
        return storage.problems + ParseRules(storage: storage).problems + ParseNameRules(storage: storage).problems
            + ParseAccessRules(access: ParseAccess(storage: storage), history: history).problems
            + ParseMigrationRules.warnings(in: history, storage: storage)
            + FactoryRules.problems(in: storage.schema, on: .parse) { _ in ["className", "fields"] }
            + SwiftMemberRules.problems(in: storage.schema)
            + RawValueReuse.problems(
                in: history, because: "a Parse server is never migrated", where: ParseStorage.toleratesUnknownCases)
    }

    func files(for history: SchemaHistory, overrides: TemplateOverrides) -> [PlannedFile] {
        let storage = ParseStorage(history)
        let schema = storage.schema
        let views = ParseModelViews(storage: storage)
        func swift(_ name: String, _ template: String, view: @escaping () -> TemplateValue) -> PlannedFile {
            PlannedFile(
                name: name + ".swift", language: .swift(imports: ["Foundation", Self.sdk]),
                template: "parse/" + template, view: view)
        }
        let models = schema.classes.map { model in swift(model.name, "model") { views.model(model) } }
        let structs = schema.structs.map { type in swift(type.name, "struct") { views.structure(type) } }
        let enums = ValueTypeFiles(spelling: views.spelling).files.filter { $0.template == "common/enum" }

        let server = ParseServerViews(storage: storage)
        let classes = HierarchyViews(spelling: views.spelling).files(
            store: views.storeName, template: "common/classes", imports: [], reader: nil)
        var values = history.hasOwnValues ? [views.spelling.ownTypesFile(imports: [])] : []
        if schema.hasConstraints {
            let checks = ConstraintViews(spelling: views.spelling, isOptional: { _ in true }, listsNames: true)
            values.append(
                ConstraintViews.file(
                    for: history, template: "parse/constraints", imports: [Self.sdk],
                    modelProtocol: views.storeName + ".Object",
                    types: { checks.types }))
        }
        return models + structs + enums + classes + values + [
            swift(views.storeName, "namespace", view: { views.store(history) }),
            PlannedFile(name: schema.name + ".cloud.js", language: .other, template: "parse/cloud", view: server.cloud),
            PlannedFile(
                name: schema.name + ".schema.json", language: .other, template: "parse/definitions",
                view: server.definitions),
        ]
    }

    func permissionRows(for history: SchemaHistory) -> [[String]] {
        let access = ParseAccess(storage: ParseStorage(history))
        let problems = ParseAccessRules(access: access, history: history).problems
        guard let error = problems.first(where: { $0.severity == .error }) else { return access.reportRows }
        return [["unknown", "until this error is mended:", error.message, "(see 'relata validate')"]]
    }

    /// ``ParseStorage`` also refuses a change that needs another type of field.
    func canMake(_ conversion: Conversion) -> Bool {
        conversion.isNumeric || conversion.keepsRepresentation
    }

    func support(for feature: RelationFeature, of end: RelationEnd, in schema: Schema) -> Support {
        switch feature {
        case .required:
            return end.isRequiredOfHolders ? .emulated("the client checks it, by class") : .native
        case .exclusive:
            return .emulated(
                end.isToMany ? "the client moves a target from its owner" : "the client moves it; Cloud Code checks")
        case .ordered:
            return end.isOwner ? .native : .emulated("an array of pointers beside the links")
        case .deleteRule:
            switch end.deleteRule {
            case .nullify: return .emulated("the client and Cloud Code clear the links")
            case .noAction: return .emulated("as nullify, so that no pointer dangles")
            case .cascade: return .emulated("the client and Cloud Code walk it, not atomically")
            case .deny: return .emulated("the client and Cloud Code check before a delete")
            }
        }
    }
}

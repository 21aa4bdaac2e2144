import RelataMustache
import RelataSchema

/// Structs and a store for the `RelataSQLite` runtime.
struct SQLiteBackend: Backend {
    static let runtime: String = "RelataSQLite"

    let hasSearch: Bool = true

    func prepare(_ history: SchemaHistory) -> (history: SchemaHistory, problems: [Problem]) {
        (history, [])
    }

    func check(_ history: SchemaHistory) -> [Problem] {
        SQLiteRules.problems(in: history.current.schema) + SQLiteRules.oldNameClashes(in: history)
    }

    func files(for history: SchemaHistory, overrides: TemplateOverrides) -> [PlannedFile] {
        let schema = history.current.schema
        let nestedNames: Set<String> = ["Fields", "ID", "_Store", "_Wrapped", "_RelataFields"]
        let spelling = SwiftSpelling(
            schema, nestedNames: nestedNames.union(schema.hasHierarchies ? SQLiteViews.familyNames : []))
        let views = SQLiteViews(spelling: spelling)
        let store = PlannedFile(
            name: views.storeName + ".swift", language: .swift(imports: [Self.runtime]), template: "sqlite/store"
        ) { views.store(history) }
        func file(_ name: String, _ template: String, of model: ModelClass, view: @escaping () -> TemplateValue)
            -> PlannedFile
        {
            let needsFoundation = schema.lineage(of: model).contains { spelling.needsFoundation($0.attributes) }
            return PlannedFile(
                name: name + ".swift",
                language: .swift(imports: needsFoundation ? ["Foundation", Self.runtime] : [Self.runtime]),
                template: template, view: view)
        }
        let structs = schema.classes.filter { !$0.isAbstract }.map { model in
            file(model.name, "sqlite/model", of: model) { views.model(model) }
        }
        let families = schema.classes.filter(\.hasFamily).map { model in
            file(model.familyTypeName, "sqlite/family", of: model) { views.family(model) }
        }
        let values = ValueTypeFiles(
            spelling: spelling, enumTemplate: "sqlite/enum", structTemplate: "sqlite/struct", imports: [Self.runtime])
        return structs + families + values.files + [store] + views.constraintFiles(history) + views.searchFiles
            + (schema.usedOwnTypes.isEmpty ? [] : [spelling.ownTypesFile(imports: [Self.runtime], isForRuntime: true)])
            + history.stepFiles(
                template: "sqlite/steps", imports: [Self.runtime], parameter: "db: RelataSQLite.Migrator")
    }

    func canMake(_ conversion: Conversion) -> Bool {
        conversion.isNumeric || conversion.keepsRepresentation
    }

    func support(for feature: RelationFeature, of end: RelationEnd, in schema: Schema) -> Support {
        switch feature {
        case .required, .exclusive:
            return .native
        case .ordered:
            return .emulated("a position column")
        case .deleteRule:
            switch end.deleteRule {
            case .nullify: return .native
            case .noAction: return .emulated("as nullify, so that foreign keys hold")
            case .cascade: return .emulated("the store walks it, to any depth")
            case .deny: return .emulated("the store checks before it deletes")
            }
        }
    }
}

extension Schema {
    /// The column of an attribute or a key, or the link table of a to-many that stores its relation.
    ///
    /// A subclass's columns begin with its name, as its siblings may repeat a property's.
    func sqliteName(of member: Member) -> String {
        switch member {
        case .attribute(let attribute):
            guard attribute.storedAs == nil || attribute.storedName == attribute.name,
                let owner = declaringClass(of: attribute), owner.hasParent
            else { return attribute.storedName }
            return owner.storedName + "_" + attribute.name
        case .end(let end):
            return sqliteName(of: end)
        }
    }

    func sqliteName(of end: RelationEnd) -> String {
        let owner = declaringClass(of: end)
        if let name = end.storedAs?.value, !(owner.hasParent && name == end.name) { return name }
        guard end.holdsKey else { return owner.storedName + "_" + end.name }
        return owner.hasParent ? owner.storedName + "_" + end.keyName : end.keyName
    }
}

import RelataSchema

/// Structs and a store for the `RelataSQLite` runtime.
struct SQLiteBackend: Backend {
    static let runtime: String = "RelataSQLite"

    func check(_ history: SchemaHistory) -> [Problem] {
        SQLiteRules.problems(in: history.current.schema)
    }

    func files(for history: SchemaHistory, overrides: TemplateOverrides) -> [PlannedFile] {
        let schema = history.current.schema
        let spelling = SwiftSpelling(schema, nestedNames: ["Fields", "ID", "_Store", "_Wrapped"])
        let views = SQLiteViews(spelling: spelling)
        let store = PlannedFile(
            name: views.storeName + ".swift", language: .swift(imports: [Self.runtime]), template: "sqlite/store"
        ) { views.store(history) }
        let models = schema.classes.map { model in
            let imports = spelling.needsFoundation(model.attributes) ? ["Foundation", Self.runtime] : [Self.runtime]
            return PlannedFile(
                name: model.name + ".swift", language: .swift(imports: imports), template: "sqlite/model"
            ) {
                views.model(model)
            }
        }
        let values = ValueTypeFiles(
            spelling: spelling, enumTemplate: "sqlite/enum", structTemplate: "sqlite/struct", imports: [Self.runtime])
        return models + values.files + [store]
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

extension RelationEnd {
    /// The key column or link table of the relation that this end stores.
    func sqliteName(ownerTable: String) -> String {
        storedAs?.value ?? (holdsKey ? keyName : ownerTable + "_" + name)
    }
}

extension ModelClass {
    func sqliteColumn(of member: Member) -> String {
        switch member {
        case .attribute(let attribute): attribute.storedName
        case .end(let end): end.sqliteName(ownerTable: storedName)
        }
    }
}

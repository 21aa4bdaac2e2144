import RelataMustache
import RelataSchema

extension SQLiteViews {
    func constraintFiles(_ history: SchemaHistory) -> [PlannedFile] {
        guard schema.hasConstraints else { return [] }
        let views = ConstraintViews(spelling: spelling, checks: history.constraintChecks)
        let checked = schema.classes.filter { !$0.isAbstract && !views.constrainedAttributes(of: $0).isEmpty }
        return [
            ConstraintViews.file(
                for: history, template: "sqlite/constraints", imports: [SQLiteBackend.runtime],
                modelProtocol: "RelataSQLite.Model",
                types: { views.types + schema.classes.filter(\.hasFamily).compactMap { family($0, checkedBy: views) } },
                adding: [.init("checkedModels", .list(checked.map { .text(spelling.reference(to: $0.name)) }))])
        ]
    }

    /// A family's enum hands the check on to the struct that it holds.
    private func family(_ model: ModelClass, checkedBy views: ConstraintViews) -> TemplateValue? {
        let checked = schema.concreteClasses(in: model).filter { !views.constrainedAttributes(of: $0).isEmpty }
        let statements = checked.map {
            "if case .\(SwiftText.identifier($0.caseName))(let member) = object { check.require(member) }"
        }
        return checked.isEmpty ? nil : views.view(ofType: model.familyTypeName, statements: statements)
    }
}

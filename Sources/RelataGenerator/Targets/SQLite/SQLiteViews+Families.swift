import RelataMustache
import RelataSchema

extension SQLiteViews {
    /// Names that mean something else in the code of a family: its protocol, and generic parameters of the runtime.
    static let familyNames: Set<String> = [
        "Member", "Element", "Target", "Loaded", "Owner", "Object", "Narrower", "Fetched", "Selected",
    ]

    /// What Templates/sqlite/family sees.
    func family(_ model: ModelClass) -> TemplateValue {
        let cases = schema.concreteClasses(in: model)
        let children = schema.family(of: model).filter { schema.parent(of: $0)?.identity == model.identity }
        let structs = ([model] + children.filter { !$0.hasFamily }).filter { !$0.isAbstract }
        let families = children.filter(\.hasFamily).map { child -> TemplateValue in
            let cases = schema.concreteClasses(in: child)
            return [
                "familyType": .text(spelling.reference(to: child.familyTypeName)),
                "cases": .list(cases.enumerated().map(familyCase)), "hasCases": .flag(!cases.isEmpty),
            ]
        }
        return .record(
            fields(of: model, as: model.familyTypeName) + [
                .init("family", .text(spelling.reference(to: model.familyTypeName))),
                .init(
                    "parentFamily",
                    TemplateValue(schema.parent(of: model).map { spelling.reference(to: $0.familyTypeName) })),
                .init("ownStruct", model.isAbstract ? .null : .text(spelling.reference(to: model.name))),
                .init("exactKeyLiteral", .text(SwiftText.stringLiteral("=" + model.name))),
                .init("cases", .list(cases.enumerated().map(familyCase))),
                .init("hasCases", .flag(!cases.isEmpty)),
                .init("structs", .list(structs.enumerated().map(familyCase))), .init("families", .list(families)),
            ])
    }

    private func familyCase(position: Int, _ model: ModelClass) -> TemplateValue {
        [
            "case": .text(SwiftText.identifier(model.caseName)), "struct": .text(spelling.reference(to: model.name)),
            "position": .text(String(position)),
        ]
    }
}

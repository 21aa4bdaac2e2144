import RelataSchema
import RelataYAML

/// Where the name that a schema asks for is not the one that a Parse server gets, or could get.
struct ParseNameRules {
    let storage: ParseStorage

    private var schema: Schema { storage.schema }

    var problems: [Problem] {
        schema.classes.flatMap { mistakenClass($0) + alteredFields(of: $0) }
            + schema.settings(for: .parse).exactNames.compactMap(problem)
    }

    private func mistakenClass(_ model: ModelClass) -> [Problem] {
        guard storage.isMistaken(model) else { return [] }
        let name = ParseNames.mistakenClass
        return [
            Problem(
                .unsupportedOnTarget,
                "Parse Server's definitions and Cloud Code take a class that is stored as '\(name)' for '_User'",
                at: model.storedAs?.span ?? model.span,
                help: "if it is the app's user, write 'targets: {parse: {user: \(model.name)}}'; "
                    + "or give it another name with 'storedAs: App\(name)'; if your server has objects in a class "
                    + "'\(name)' already, keep them with '\(Self.option(naming: name))'")
        ]
    }

    private func alteredFields(of model: ModelClass) -> [Problem] {
        let columns = storage.columns(of: model)
        let choices = model.attributes.compactMap(\.storedAs) + model.ends.compactMap(\.storedAs)
        return choices.compactMap { chosen in
            let altered = ParseNames.field(chosen.value)
            guard altered != chosen.value, let column = columns.first(where: { $0.key == altered }) else { return nil }
            let exact = Self.option(naming: storage.name(of: model) + "." + chosen.value)
            let remedy =
                ParseNames.obstacle(toField: chosen.value, ofType: column.type)
                ?? "for a field that is called '\(chosen.value)', add '\(exact)'"
            return Problem(
                .limitedOnTarget, "Parse stores '\(chosen.value)' as '\(altered)'", at: chosen.span,
                help: "write 'storedAs: \(altered)' if that is right; \(remedy)")
        }
    }

    private func problem(with exact: Located<QualifiedName>) -> Problem? {
        let name = exact.value
        func unknown(_ what: String) -> Problem {
            Problem(
                .invalidValue, "'\(name)' in 'exactNames' is no \(what) that the schema stores", at: exact.span,
                help: "write the names as the server has them, as in 'GameScore.score'")
        }
        guard let model = schema.classes.first(where: { storage.name(of: $0) == name.type }) else {
            return unknown(name.member == nil ? "class" : "field of a class")
        }
        guard let member = name.member else { return nil }
        guard let column = storage.columns(of: model).first(where: { $0.key == member }) else {
            return unknown("field")
        }
        return ParseNames.obstacle(toField: member, ofType: column.type).map {
            Problem(
                .unsupportedOnTarget, "no field can be called '\(name)': \($0)", at: exact.span,
                help: "take it out of 'exactNames'")
        }
    }

    private static func option(naming name: String) -> String {
        "targets: {parse: {exactNames: [\(name)]}}"
    }
}

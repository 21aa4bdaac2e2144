import RelataSchema

/// Swift cannot tell a factory that has no arguments from a static property of the same name.
enum FactoryRules {
    /// - Parameter staticNames: The static properties that the target gives a model.
    static func problems(in schema: Schema, on target: TargetName, staticNames: (ModelClass) -> [String]) -> [Problem] {
        schema.classes.flatMap { model in
            (model.lowered?.classes ?? []).compactMap { concrete in
                guard concrete.attributes.isEmpty, staticNames(model).contains(concrete.caseName) else { return nil }
                return Problem(
                    .nameCollision,
                    "the factory of '\(concrete.name)' would clash with the generated '\(model.name).\(concrete.caseName)'",
                    at: concrete.span,
                    help: "write 'rename: {\(concrete.name): Own\(concrete.name)}' under the \(target.rawValue) target")
            }
        }
    }
}

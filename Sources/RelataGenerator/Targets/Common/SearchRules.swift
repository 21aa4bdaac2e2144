import RelataSchema

/// What `searchable` comes to on a target that has no full-text search.
enum SearchRules {
    static func problems(in schema: Schema, on target: TargetName) -> [Problem] {
        schema.classes.flatMap { model in
            model.attributes.filter(\.isSearchable).map { attribute in
                Problem(
                    .limitedOnTarget,
                    "the \(target.rawValue) target has no full-text search, so '\(model.name).\(attribute.name)' cannot be searched there",
                    at: attribute.span, help: "only the sqlite target has 'search'; on this one, filter by the text")
            }
        }
    }
}

import RelataSchema

/// The part of `relata report` that shows each hierarchy as a tree, with the Swift types of its classes.
struct HierarchyReport {
    var schema: Schema

    /// Empty for a schema without inheritance.
    var text: String {
        schema.classes.filter { $0.isInHierarchy && !$0.hasParent }.map { root in
            (["\nHierarchy of \(root.name), in the table \(root.storedName)"] + schema.family(of: root).map(line))
                .joined(separator: "\n") + "\n"
        }.joined()
    }

    private func line(for model: ModelClass) -> String {
        let facts =
            [model.isAbstract ? "abstract" : "struct \(model.name)"]
            + (model.hasFamily ? ["enum \(model.familyTypeName)"] : [])
        return String(repeating: "  ", count: schema.lineage(of: model).count) + "\(model.name): "
            + facts.joined(separator: ", ")
    }
}

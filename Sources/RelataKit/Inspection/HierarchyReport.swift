import RelataSchema

/// The part of `relata report` that shows each hierarchy as a tree, and how each target keeps it.
struct HierarchyReport {
    var schema: Schema
    var targets: [TargetName]

    /// Empty for a schema without inheritance.
    var text: String {
        schema.classes.filter { $0.isInHierarchy && !$0.hasParent }.map { root in
            (["\nHierarchy of \(root.name)"] + schema.family(of: root).map(line)
                + targets.map { line(for: root, on: $0) })
                .joined(separator: "\n") + "\n"
        }.joined()
    }

    private func line(for model: ModelClass) -> String {
        String(repeating: "  ", count: schema.lineage(of: model).count) + model.name
            + (model.isAbstract ? " (abstract)" : "")
    }

    private func line(for root: ModelClass, on target: TargetName) -> String {
        let lowered = "emulated: one class with 'concreteClass' and factories; "
        let verdict =
            switch target {
            case .sqlite: "native: one table, which checks each class's values; the store checks links"
            case .swiftdata, .objectbox: lowered + "the store checks values and links"
            case .parse: lowered + "the client checks values and links, and the server does not"
            }
        return "  on \(target.rawValue): \(verdict)"
    }
}

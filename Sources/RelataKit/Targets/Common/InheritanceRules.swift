import RelataSchema

/// Keeps a hierarchy from a target that would generate its classes as if they were unrelated.
enum InheritanceRules {
    static func problems(in history: SchemaHistory, on target: TargetName, backend: any Backend) -> [Problem] {
        guard !backend.supportsInheritance else { return [] }
        let help = "leave \(target.rawValue) out of the targets; sqlite has inheritance"
        let refusal = "the \(target.rawValue) target has no inheritance"
        let schema = history.current.schema
        let roots = schema.classes.filter { $0.isInHierarchy && !$0.hasParent }
        // A target replays every locked version, so a hierarchy that has gone still counts.
        if roots.isEmpty,
            let version = history.earlier.last(where: { $0.schema.classes.contains(where: \.isInHierarchy) })
        {
            let message = "\(refusal), which version \(version.number) of the lock file uses"
            return [Problem(.unsupportedOnTarget, message, at: .startOfFile, help: help)]
        }
        return roots.map { root in
            let fact = root.hasSubclasses ? "has subclasses" : "is abstract"
            return Problem(.unsupportedOnTarget, "\(refusal), and '\(root.name)' \(fact)", at: root.span, help: help)
        }
    }
}

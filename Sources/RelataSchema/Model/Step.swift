import RelataYAML

/// The user's own code for one migration, by the name of its function.
package struct Step: Named {
    package var name: String
    package var span: SourceSpan = .startOfFile
    /// As the schema lists them. In a ``SchemaHistory``, go by each property's ``Filling``.
    var fills: [Located<QualifiedName>] = []
}

/// Marks a property that starts as nil in its version, under a new identity, and gets its values from a step.
package struct Filling: Sendable {
    package var step: String
    /// The properties of the version before that it takes the place of. Where one had a value, it must get one.
    package var replaces: [Identity] = []
}

extension SchemaHistory {
    /// The steps of every version, in the order in which they run.
    package var steps: [(version: Int, step: Step)] {
        versions.flatMap { version in version.schema.steps.map { (version.number, $0) } }
    }
}

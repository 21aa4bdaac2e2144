/// What a class stands for once a hierarchy has been lowered to it.
package struct LoweredHierarchy: Sendable {
    /// A class that objects can have.
    package struct Concrete: Sendable {
        package var name: String
        package var caseName: String
        /// What storage holds for it.
        package var tag: String
        package var doc: String?
        /// With their declared types and defaults, under the identities of the properties that hold them.
        package var attributes: [Attribute]
        /// With their declared cardinalities.
        package var ends: [RelationEnd]

        /// Nil if it has no such property.
        package func requires(_ member: Identity) -> Bool? {
            attributes.first { $0.identity == member }.map { !$0.type.isOptional }
                ?? ends.first { $0.identity == member }.map { $0.cardinality == .required }
        }
    }

    /// A value that the stored objects of some classes take as they come to this version.
    package struct Fill: Sendable {
        package enum Kind: Sendable {
            /// They had no value.
            case adding
            /// Those that have a value keep it.
            case replacingNil
            /// What they had is given up.
            case discarding
        }

        package var attribute: Identity
        package var tags: [String]
        package var value: DefaultValue
        package var kind: Kind
    }

    /// The identity of the attribute that says which class an object has.
    package var classAttribute: Identity
    package var classes: [Concrete]
    package var fills: [Fill] = []
}

extension RelationSide {
    /// Whether an object that can have the link must have it. Storage knows only ``isRequired``.
    package var isRequiredWhereHeld: Bool { isRequired || end?.isRequiredOfHolders == true }
}

extension Schema {
    /// Whether any class stands for a hierarchy.
    package var hasLoweredHierarchies: Bool { classes.contains { $0.lowered != nil } }
}

extension SchemaHistory {
    /// The history with each hierarchy as one class, for a target that has no inheritance, and what that cannot keep.
    ///
    /// - Parameter canRewrite: Whether the target can change all its stored objects as it migrates.
    package func lowered(for target: TargetName, canRewrite: Bool) -> (history: SchemaHistory, problems: [Problem]) {
        guard versions.contains(where: \.schema.hasHierarchies) else { return (self, []) }
        let tags = classTags
        var steps: [Lowering] = []
        var refusals: [Problem] = []
        for version in versions {
            var step = Lowering(version, after: steps.last, tags: tags)
            if let previous = steps.last {
                let change = LoweredChange(from: previous, to: step, on: target, canRewrite: canRewrite)
                for index in step.schema.classes.indices {
                    step.schema.classes[index].lowered?.fills = change.fills[index] ?? []
                }
                // Earlier changes were checked when they were locked, if the target had anything stored.
                refusals = change.problems
            }
            steps.append(step)
        }
        var history = self
        history.earlier = steps.map { SchemaVersion(number: $0.version.number, schema: $0.schema) }
        history.current = history.earlier.removeLast()
        return (history, LoweringRules(steps[steps.count - 1], on: target).problems + refusals)
    }
}

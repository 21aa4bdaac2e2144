import RelataYAML

/// What a class stands for once a hierarchy has been lowered to it.
package struct LoweredHierarchy: Sendable {
    /// A class that objects can have.
    package struct Concrete: Sendable {
        package var name: String
        package var span: SourceSpan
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

    /// What else the stored objects of one class must go through, or be, to come to this version.
    package struct Demand: Sendable {
        /// A side of a relation, by an end of it. Unlike a ``RelationSide/ID``, it outlives a change of the owning end.
        package struct Side: Sendable {
            var end: Identity
            var isAtTarget: Bool

            init(_ side: RelationSide) {
                (end, isAtTarget) = ((side.end ?? side.owningEnd).identity, side.end == nil)
            }

            package func matches(_ side: RelationSide) -> Bool {
                (isAtTarget ? side.other : side).end?.identity == end
            }
        }

        package enum Kind: Sendable {
            /// They go, and so do the links to them.
            case deletion
            /// There must be none.
            case absence
            /// Their links on that side go.
            case unlinking(Side)
            /// They must have no link on that side.
            case noLinks(Side)
            /// Each must have a link on that side.
            case link(Side)
        }

        package var kind: Kind
        package var tag: String
        package var className: String

        /// Whether another object may lose a link that it requires.
        package var removesLinks: Bool {
            switch kind {
            case .deletion, .unlinking: true
            case .absence, .noLinks, .link: false
            }
        }
    }

    /// The identity of the attribute that says which class an object has.
    package var classAttribute: Identity
    package var classes: [Concrete]
    /// The tag of the objects that were stored before the class had a hierarchy, if it ever had none.
    package var firstTag: String?
    package var fills: [Fill] = []
    package var demands: [Demand] = []
}

extension RelationSide {
    /// Whether an object that can have the link must have it. Storage knows only ``isRequired``.
    package var isRequiredWhereHeld: Bool { isRequired || end?.isRequiredOfHolders == true }
}

extension Schema {
    /// Whether any class stands for a hierarchy.
    package var hasLoweredHierarchies: Bool { classes.contains { $0.lowered != nil } }

    /// Whether it is the attribute that says which class an object of a lowered hierarchy has.
    package func isClassAttribute(_ attribute: Attribute) -> Bool {
        declaringClass(of: attribute)?.lowered?.classAttribute == attribute.identity
    }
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
                    step.schema.classes[index].lowered?.demands = change.demands[index] ?? []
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

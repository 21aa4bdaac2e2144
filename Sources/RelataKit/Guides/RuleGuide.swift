import RelataSchema

/// Why a diagnostic exists and how to satisfy it: the one source of `relata explain` and of the rule reference.
package struct RuleGuide: Sendable {
    package struct Example: Sendable, ExpressibleByStringLiteral {
        package enum Lock: Hashable, Sendable {
            /// What `relata lock` writes for this schema.
            case ofSchema(String)
            /// What it writes for each of these in turn.
            case ofVersions([String])
            /// The lock file's own text.
            case text(String)
        }

        package var schema: String
        /// The lock file that lies beside the schema, if there is one.
        package var lock: Lock?
        /// A template override, if there is one.
        package var template: (name: String, text: String)?

        init(_ schema: String, template name: String, _ text: String) {
            self.schema = schema
            self.template = (name, text)
        }

        init(_ schema: String, lock: Lock) {
            self.schema = schema
            self.lock = lock
        }

        package init(stringLiteral schema: String) {
            self.schema = schema
        }
    }

    /// One line.
    package var summary: String
    /// Wrapped for a terminal, and also valid as Markdown.
    package var reason: String
    /// Raises this diagnostic and no other.
    package var wrong: Example
    /// Raises none.
    package var right: Example
}

extension RuleGuide {
    /// The examples, each part under a heading, in the order in which to read them.
    package var listings: [(heading: String, text: String)] {
        if let (name, text) = wrong.template, let mended = right.template?.text {
            return [("The schema", wrong.schema), ("Wrong, in \(name).mustache", text), ("Right", mended)]
        }
        return switch (wrong.lock, right.lock) {
        case (.ofSchema(let shipped), _):
            [("Locked", shipped), ("Wrong", wrong.schema), ("Right", right.schema)]
        case (.ofVersions(let shipped), _):
            shipped.enumerated().map { ("Locked as version \($0 + 1)", $1) } + [
                ("Wrong", wrong.schema), ("Right", right.schema),
            ]
        case (.text(let lock), _):
            [("Wrong, in the lock file", lock), ("Right, with the lock file restored", right.schema)]
        case (nil, .some):
            [("Wrong, with no lock file", wrong.schema), ("Right, after `relata lock`", right.schema)]
        case (nil, nil):
            [("Wrong", wrong.schema), ("Right", right.schema)]
        }
    }
}

extension DiagnosticCode {
    /// What `relata explain` prints, with no final line break.
    package var explanation: String {
        let guide = guide
        let listings = guide.listings.map { heading, text in
            "\(heading):\n\n" + text.split(separator: "\n").map { "    \($0)" }.joined(separator: "\n")
        }
        return (["\(rawValue): \(guide.summary)", guide.reason, levelDescription] + listings).joined(separator: "\n\n")
    }

    package var levelDescription: String {
        guard isAdjustable else { return "It is always an error." }
        let (level, other) = defaultSeverity == .error ? ("an error", "warning") : ("a warning", "error")
        return "It is \(level), unless `rules` sets it to `\(other)` or `off`."
    }

    package var guide: RuleGuide {
        switch self {
        case .yamlSyntax: .yamlSyntax
        case .duplicateKey: .duplicateKey
        case .unknownKey: .unknownKey
        case .invalidValue: .invalidValue
        case .cutByComment: .cutByComment
        case .limitExceeded: .limitExceeded
        case .invalidName: .invalidName
        case .nameCollision: .nameCollision
        case .reservedName: .reservedName
        case .unknownType: .unknownType
        case .misplacedProperty: .misplacedProperty
        case .invalidConstraint: .invalidConstraint
        case .invalidDefault: .invalidDefault
        case .recursiveStruct: .recursiveStruct
        case .invalidIndex: .invalidIndex
        case .circularInheritance: .circularInheritance
        case .emptyAbstract: .emptyAbstract
        case .circularInverse: .circularInverse
        case .unknownInverse: .unknownInverse
        case .inverseMismatch: .inverseMismatch
        case .ambiguousInverse: .ambiguousInverse
        case .kindMismatch: .kindMismatch
        case .inverseNotInferred: .inverseNotInferred
        case .unsafeNullify: .unsafeNullify
        case .requiredCycle: .requiredCycle
        case .cascadeToShared: .cascadeToShared
        case .danglingLink: .danglingLink
        case .unsupportedOnTarget: .unsupportedOnTarget
        case .limitedOnTarget: .limitedOnTarget
        case .dataLoss: .dataLoss
        case .impossibleMigration: .impossibleMigration
        case .reusedRawValue: .reusedRawValue
        case .invalidLock: .invalidLock
        case .missingLock: .missingLock
        case .incompleteTemplate: .incompleteTemplate
        }
    }
}

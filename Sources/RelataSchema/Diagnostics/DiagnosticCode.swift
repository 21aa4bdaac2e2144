/// The stable name of a kind of problem, as users write it in `rules:` and pass it to `relata explain`.
package enum DiagnosticCode: String, CaseIterable, Sendable {
    case yamlSyntax = "yaml-syntax"
    case duplicateKey = "duplicate-key"
    case unknownKey = "unknown-key"
    case invalidValue = "invalid-value"
    case cutByComment = "cut-by-comment"
    case limitExceeded = "limit-exceeded"
    case invalidName = "invalid-name"
    case nameCollision = "name-collision"
    case reservedName = "reserved-name"
    case unknownType = "unknown-type"
    case misplacedProperty = "misplaced-property"
    case invalidDefault = "invalid-default"
    case invalidConstraint = "invalid-constraint"
    case recursiveStruct = "recursive-struct"
    case invalidIndex = "invalid-index"
    case circularInheritance = "circular-inheritance"
    case emptyAbstract = "empty-abstract"
    case circularInverse = "circular-inverse"
    case unknownInverse = "unknown-inverse"
    case inverseMismatch = "inverse-mismatch"
    case ambiguousInverse = "ambiguous-inverse"
    case kindMismatch = "kind-mismatch"
    case unsafeNullify = "unsafe-nullify"
    case requiredCycle = "required-cycle"
    case inverseNotInferred = "inverse-not-inferred"
    case cascadeToShared = "cascade-to-shared"
    case danglingLink = "dangling-link"
    case unsupportedOnTarget = "unsupported-on-target"
    case limitedOnTarget = "limited-on-target"
    case dataLoss = "data-loss"
    case impossibleMigration = "impossible-migration"
    case reusedRawValue = "reused-raw-value"
    case invalidLock = "invalid-lock"
    case missingLock = "missing-lock"
    case incompleteTemplate = "incomplete-template"

    package var defaultSeverity: Severity {
        switch self {
        case .cutByComment, .emptyAbstract, .inverseNotInferred, .cascadeToShared, .danglingLink, .limitedOnTarget,
            .reusedRawValue,
            .missingLock, .incompleteTemplate:
            .warning
        default: .error
        }
    }
}

package enum Severity: String, Sendable {
    case error
    case warning
}

/// What `rules:` makes of a diagnostic.
package enum RuleLevel: String, CaseIterable, Sendable {
    case error
    case warning
    case off
}

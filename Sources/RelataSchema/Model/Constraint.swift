import RelataYAML

/// One limit on the values of an attribute. Nil is within every limit.
package struct Constraint: Sendable {
    /// The raw value is the key in a schema and in a lock file.
    package enum Kind: String, CaseIterable, Sendable {
        case min, max, minLength, maxLength, pattern

        /// The type of the bound on an attribute of `type`, or nil if such values cannot have this limit.
        package func boundType(for type: ValueType) -> Scalar? {
            switch (self, type.withRawValues.unwrapped) {
            case (.min, .scalar(let scalar)), (.max, .scalar(let scalar)):
                [.integer, .real, .decimal, .date].contains(scalar.representation) ? scalar : nil
            case (.pattern, .scalar(.string)): .string
            case (.min, _), (.max, _), (.pattern, _): nil
            case (_, .scalar(.string)), (_, .scalar(.data)), (_, .array), (_, .set), (_, .dictionary): .int
            default: nil
            }
        }
    }

    package var kind: Kind
    package var bound: DefaultValue
    package var span: SourceSpan = .startOfFile
    /// In a lowered hierarchy, the tags of the classes that it holds for, unless those are all that have the attribute.
    package var tags: [String]?

    /// Whether a value passes. One that is only known later, such as `now`, does.
    func allows(_ value: DefaultValue) -> Bool {
        switch (kind, value, bound) {
        case (.min, _, _): !value.isBelow(bound)
        case (.max, _, _): !bound.isBelow(value)
        case (.minLength, _, _): value.length.map { !$0.isBelow(bound) } ?? true
        case (.maxLength, _, _): value.length.map { !bound.isBelow($0) } ?? true
        case (.pattern, .string(let text), .string(let pattern)):
            (try? Self.expression(for: pattern).wholeMatch(in: text)) != nil
        case (.pattern, _, _): true
        }
    }

    /// Whether whatever passes this passes `other` too.
    func implies(_ other: Constraint) -> Bool {
        guard kind == other.kind, tags.map({ other.tags?.allSatisfy($0.contains) == true }) ?? true else {
            return false
        }
        return switch kind {
        case .min, .minLength: !bound.isBelow(other.bound)
        case .max, .maxLength: !other.bound.isBelow(bound)
        case .pattern: bound == other.bound
        }
    }

    /// As generated code matches it.
    static func expression(for pattern: String) throws -> Regex<AnyRegexOutput> {
        try Regex(pattern).matchingSemantics(.unicodeScalar)
    }
}

extension Schema {
    package var hasConstraints: Bool {
        hasAttribute { !$0[$1].constraints.isEmpty }
    }

    /// Whether `attribute`, or a field inside it, has a constraint.
    package func isConstrained(_ attribute: Attribute) -> Bool {
        anyPart(of: attribute) { !$0.constraints.isEmpty }
    }
}

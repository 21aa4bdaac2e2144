import RelataYAML

/// The type of an attribute.
package indirect enum ValueType: Hashable, Sendable, CustomStringConvertible {
    case scalar(Scalar)
    case enumeration(String)
    case structure(String)
    case array(ValueType)
    /// Keyed by `String`.
    case dictionary(ValueType)
    /// Never directly inside another optional.
    case optional(ValueType)

    package var isOptional: Bool {
        if case .optional = self { true } else { false }
    }

    /// The type without its outer `?`.
    package var unwrapped: ValueType {
        if case .optional(let wrapped) = self { wrapped } else { self }
    }

    /// The scalar, enum or struct inside all collections and optionals.
    package var innermost: ValueType {
        switch self {
        case .array(let inner), .dictionary(let inner), .optional(let inner): inner.innermost
        case .scalar, .enumeration, .structure: self
        }
    }

    /// The type as a schema spells it.
    package var description: String {
        switch self {
        case .scalar(let scalar): scalar.rawValue
        case .enumeration(let name), .structure(let name): name
        case .array(let element): "[\(element)]"
        case .dictionary(let value): "[String: \(value)]"
        case .optional(let wrapped): "\(wrapped)?"
        }
    }
}

package struct EnumType: Named {
    package struct Case: Named {
        package var name: String
        package var span: SourceSpan
        package var rawValue: RawValue

        package init(name: String, rawValue: RawValue, at span: SourceSpan) {
            self.name = name
            self.rawValue = rawValue
            self.span = span
        }
    }

    package enum RawValue: Hashable, Sendable {
        case string(String)
        case integer(Int64)
    }

    package var name: String
    package var span: SourceSpan = .startOfFile
    package var doc: String?
    /// Never empty. The raw values differ, and are all strings or all integers.
    package var cases: [Case]

    package init(name: String, cases: [Case]) {
        self.name = name
        self.cases = cases
    }

    package var rawType: Scalar {
        if case .integer = cases.first?.rawValue { .int } else { .string }
    }
}

/// A value with fields that is kept inside a row.
package struct StructType: Named {
    package var name: String
    package var span: SourceSpan = .startOfFile
    package var identity: Identity = .unassigned
    package var doc: String?
    package var renamedFrom: Located<String>?
    package var attributes: [Attribute] = []

    package init(name: String) {
        self.name = name
    }
}

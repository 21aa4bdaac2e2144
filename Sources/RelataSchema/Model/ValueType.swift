import RelataYAML

/// The type of an attribute.
package enum ValueType: Hashable, Sendable, CustomStringConvertible {
    case scalar(Scalar)
    indirect case enumeration(String)
    indirect case structure(String)
    /// A type of the user's own, which is stored as its raw value.
    indirect case raw(String, Scalar)
    /// A type of the user's own, which is stored as JSON.
    indirect case codable(String)
    indirect case array(ValueType)
    /// Of a scalar that has no fields, an enum or a raw type.
    indirect case set(ValueType)
    /// Keyed by `String`.
    indirect case dictionary(ValueType)
    /// Never directly inside another optional.
    indirect case optional(ValueType)

    package var isOptional: Bool {
        if case .optional = self { true } else { false }
    }

    /// The type without its outer `?`.
    package var unwrapped: ValueType {
        if case .optional(let wrapped) = self { wrapped } else { self }
    }

    /// The named type inside all collections and optionals.
    package var innermost: ValueType {
        switch self {
        case .array(let inner), .set(let inner), .dictionary(let inner), .optional(let inner): inner.innermost
        case .scalar, .enumeration, .structure, .raw, .codable: self
        }
    }

    /// The type directly inside a collection or an optional.
    package var inner: ValueType? {
        switch self {
        case .array(let inner), .set(let inner), .dictionary(let inner), .optional(let inner): inner
        case .scalar, .enumeration, .structure, .raw, .codable: nil
        }
    }

    /// Whether the user declares it in Swift.
    package var isOwn: Bool {
        switch self {
        case .raw, .codable: true
        default: false
        }
    }

    /// Whether it is a set, or a collection or optional around one.
    package var holdsSet: Bool {
        if case .set = self { true } else { inner?.holdsSet ?? false }
    }

    /// The type with its scalar in place of a raw type, which is what storage sees.
    package var withRawValues: ValueType {
        if case .raw(_, let scalar) = innermost { holding(.scalar(scalar)) } else { self }
    }

    /// The same collections and optionals around another type.
    package func holding(_ innermost: ValueType) -> ValueType {
        switch self {
        case .array(let inner): .array(inner.holding(innermost))
        case .set(let inner): .set(inner.holding(innermost))
        case .dictionary(let inner): .dictionary(inner.holding(innermost))
        case .optional(let inner): .optional(inner.holding(innermost))
        case .scalar, .enumeration, .structure, .raw, .codable: innermost
        }
    }

    /// The type as a schema spells it.
    package var description: String {
        switch self {
        case .scalar(let scalar): scalar.rawValue
        case .enumeration(let name), .structure(let name), .raw(let name, _), .codable(let name): name
        case .array(let element): "[\(element)]"
        case .set(let element): "Set<\(element)>"
        case .dictionary(let value): "[String: \(value)]"
        case .optional(let wrapped): String(joining: wrapped.description, "?")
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

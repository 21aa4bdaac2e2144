/// The smallest part of a ``Condition``. Where a value is nil, it fails unless it says otherwise.
enum Predicate: Sendable {
    enum Comparison: String, Sendable {
        // `=` lets SQLite start from the far side of a join, which `IS` does not.
        case equal = "="
        case less = "<"
        case lessOrEqual = "<="
        case greater = ">"
        case greaterOrEqual = ">="
        // For these two, nil is a value like any other.
        case same = "IS"
        case different = "IS NOT"
    }

    enum TextMatch: Sendable {
        case prefix, suffix, substring
    }

    case compare(Expression, Comparison, Expression)
    case isNil(Expression)
    /// The list may hold nil.
    case isIn(Expression, [_Datum])
    case matches(Expression, TextMatch, String)
    /// Whether an array has all the elements of another.
    case containsAll(Expression, _Datum)
    /// Whether a to-many leads to any object.
    case exists(_RelationPath)
    /// By the key of the class.
    case isOfClass(String, _FieldPath)
    /// A comparison with what no property can hold. Building a query cannot throw, so running it does.
    case unstorable(ValueError, property: String, of: _FieldPath)

    /// Whether it is the commonest kind, which is known to have no subquery without looking for one.
    var isOfOwnRow: Bool {
        if case .compare(.property, _, .constant) = self { true } else { false }
    }

    /// As ``Expression/subqueries``.
    var subqueries: [Condition?] {
        switch self {
        case .compare(let left, _, let right): left.subqueries + right.subqueries
        case .isNil(let value), .isIn(let value, _), .matches(let value, _, _), .containsAll(let value, _):
            value.subqueries
        case .exists(let relation): [relation.condition]
        case .isOfClass, .unstorable: []
        }
    }

    /// The value that it tests, and a predicate that holds wherever this one fails and that value is not nil.
    ///
    /// An index serves such a predicate, and never a negation.
    var opposite: (subject: Expression, predicate: Predicate)? {
        guard case .compare(let subject, let comparison, .constant(let datum)) = self else { return nil }
        let opposite: (Comparison, _Datum)? =
            switch (comparison, datum) {
            case (.equal, .bool(let flag)): (.equal, .bool(!flag))
            case (.less, _): (.greaterOrEqual, datum)
            case (.lessOrEqual, _): (.greater, datum)
            case (.greater, _): (.lessOrEqual, datum)
            case (.greaterOrEqual, _): (.less, datum)
            default: nil
            }
        return opposite.map { (subject, .compare(subject, $0, .constant($1))) }
    }
}

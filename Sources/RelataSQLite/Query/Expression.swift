/// Stands for the rows of one query or subquery, so that a nested closure can use the fields of an outer one.
final class Scope: Sendable {}

/// An object that a query reaches from one of its rows by following to-ones. For generated code alone.
///
/// It is a class with no generic parameter, since each of those makes generated code quicker to compile.
public final class _FieldPath: Sendable {
    let scope: Scope
    let steps: [String]

    init(scope: Scope, steps: [String] = []) {
        self.scope = scope
        self.steps = steps
    }

    func following(_ end: String) -> _FieldPath {
        _FieldPath(scope: scope, steps: steps + [end])
    }
}

/// A value that a query works out for each row. ``SelectBuilder`` alone turns it into SQL.
indirect enum Expression: Sendable {
    /// An attribute, a key or `rowID`.
    case property(String, of: _FieldPath)
    case constant(_Datum)
    /// How many objects a to-many leads to.
    case count(_RelationPath)
    case caseFolded(Expression)
    /// A decimal's text, to be ordered by its value.
    case decimal(Expression)
    /// A collection or struct, with each -0.0 as 0.0.
    case withUnsignedZeros(Expression)

    /// The relation whose objects it counts, if it does.
    var subquery: _RelationPath? {
        switch self {
        case .property, .constant: nil
        case .count(let relation): relation
        case .caseFolded(let inner), .decimal(let inner), .withUnsignedZeros(let inner): inner.subquery
        }
    }
}

/// The smallest part of a ``Condition``. Where a value is nil, it fails unless it says otherwise.
enum Predicate: Sendable {
    enum Comparison: Sendable {
        case equal, less, lessOrEqual, greater, greaterOrEqual
        /// For these two, nil is a value like any other.
        case same, different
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
    /// A comparison with what no property can hold. Building a query cannot throw, so running it does.
    case unstorable(ValueError, property: String, of: _FieldPath)

    var subqueries: [_RelationPath] {
        switch self {
        case .compare(let left, _, let right): [left.subquery, right.subquery].compactMap { $0 }
        case .isNil(let value), .isIn(let value, _), .matches(let value, _, _), .containsAll(let value, _):
            value.subquery.map { [$0] } ?? []
        case .exists(let relation): [relation]
        case .unstorable: []
        }
    }
}

/// Stands for the rows of one query or subquery, so that a nested closure can use the fields of an outer one.
final class Scope: Sendable {}

/// An object that a query reaches from one of its rows by following to-ones. For generated code alone.
///
/// It is a class with no generic parameter, since each of those makes generated code quicker to compile.
public final class _FieldPath: Sendable {
    enum Step: Hashable {
        case end(String)
        /// To the same object if it is of the class with this key, and otherwise to none.
        case cast(String)
    }

    let scope: Scope
    let steps: [Step]

    init(scope: Scope, steps: [Step] = []) {
        self.scope = scope
        self.steps = steps
    }

    func following(_ end: String) -> _FieldPath {
        _FieldPath(scope: scope, steps: steps + [.end(end)])
    }

    /// For generated code: whether the object is of that class, or of that family.
    public func _is(_ type: (some Model).Type) -> Condition {
        Condition(.isOfClass(type._classKey, self))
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
    /// By the key of the class.
    case isOfClass(String, _FieldPath)
    /// A comparison with what no property can hold. Building a query cannot throw, so running it does.
    case unstorable(ValueError, property: String, of: _FieldPath)

    var subqueries: [_RelationPath] {
        switch self {
        case .compare(let left, _, let right): [left.subquery, right.subquery].compactMap { $0 }
        case .isNil(let value), .isIn(let value, _), .matches(let value, _, _), .containsAll(let value, _):
            value.subquery.map { [$0] } ?? []
        case .exists(let relation): [relation]
        case .isOfClass, .unstorable: []
        }
    }
}

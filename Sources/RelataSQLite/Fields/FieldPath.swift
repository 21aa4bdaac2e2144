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

    func casting(to type: (some Model).Type) -> _FieldPath {
        _FieldPath(scope: scope, steps: steps + [.cast(type._classKey)])
    }

    /// Whether the object is the one with that identity, or is absent if that is nil.
    func leads<Target>(to rowID: RowID<Target>?) -> Condition {
        Field<RowID<Target>?>(self, StoredClass.rowID) == rowID
    }

    /// For generated code: whether the object is of that class, or of that family.
    public func _is(_ type: (some Model).Type) -> Condition {
        Condition(.isOfClass(type._classKey, self))
    }
}

/// A relation in a query's closure. For the runtime alone.
public struct _RelationPath: Sendable {
    var source: _FieldPath
    /// Empty for the members of a group.
    let end: String
    /// Each closure that refined the relation saw its targets through a scope of its own.
    var scopes: [Scope] = []
    var condition: Condition?
    var orderings: [Ordering] = []
    /// How many targets are included for each source.
    var limit: Int?
    /// The key of the class that its targets are narrowed to.
    var className: String?

    var isGroup: Bool { end.isEmpty }
    /// The object that a to-one leads to.
    var target: _FieldPath { source.following(end) }
}

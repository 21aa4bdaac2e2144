/// What an `order` closure can return: a property, which sorts ascending, or an ``Ordering``.
public protocol SortKey {
    var ordering: Ordering { get }
}

/// A property and a direction. Nil sorts below every value.
public struct Ordering: SortKey, Sendable {
    let key: Expression
    var isDescending: Bool = false

    /// The ordering itself.
    public var ordering: Ordering { self }

    /// The same key, from the least value to the greatest.
    public var ascending: Ordering { Ordering(key: key) }

    /// The same key, from the greatest value to the least.
    public var descending: Ordering { Ordering(key: key, isDescending: true) }
}

extension Field: SortKey where Value._Wrapped: SortableValue {
    /// A field by itself sorts ascending.
    public var ordering: Ordering { ascending }

    /// Sorts from the least value to the greatest.
    public var ascending: Ordering { Ordering(key: ordered) }

    /// Sorts from the greatest value to the least.
    public var descending: Ordering { Ordering(key: ordered, isDescending: true) }
}

extension Condition: SortKey {
    /// A condition by itself sorts the rows that fail it first.
    public var ordering: Ordering { Ordering(key: .test(self)) }

    /// Sorts the rows that meet the condition first.
    public var descending: Ordering { ordering.descending }
}

/// What an `order` closure can return: a property, which sorts ascending, or an ``Ordering``.
public protocol SortKey {
    var ordering: Ordering { get }
}

/// A property and a direction. Nil sorts below every value.
public struct Ordering: SortKey, Sendable {
    let key: Expression
    let isDescending: Bool

    public var ordering: Ordering { self }
}

extension Field: SortKey where Value._Wrapped: SortableValue {
    public var ordering: Ordering { ascending }

    public var ascending: Ordering { Ordering(key: ordered, isDescending: false) }

    public var descending: Ordering { Ordering(key: ordered, isDescending: true) }
}

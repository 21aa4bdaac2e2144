extension Field where Value._Wrapped: StoredEnum {
    /// Compares and sorts by the order in which the cases are declared: `$0.priority.ordinal >= .medium`.
    public var ordinal: OrdinalField<Value._Wrapped> { OrdinalField(field: retyped()) }
}

/// An enum in a query's closure, in the order in which its cases are declared. Nil sorts below every case.
public struct OrdinalField<Case: StoredEnum>: SortKey, Sendable {
    fileprivate let field: Field<Case>

    /// A field by itself sorts ascending.
    public var ordering: Ordering { place.ascending }

    /// Sorts from the first case to the last.
    public var ascending: Ordering { place.ascending }

    /// Sorts from the last case to the first.
    public var descending: Ordering { place.descending }

    /// Whether the stored case is declared before `value`.
    public static func < (field: OrdinalField, value: Case) -> Condition { field.compare(with: value, <) }

    /// Whether `value` is declared before the stored case.
    public static func < (value: Case, field: OrdinalField) -> Condition { field > value }

    /// Whether the left case is declared before the right one.
    public static func < (left: OrdinalField, right: OrdinalField) -> Condition { left.place < right.place }

    /// Whether the stored case is declared no later than `value`.
    public static func <= (field: OrdinalField, value: Case) -> Condition { field.compare(with: value, <=) }

    /// Whether `value` is declared no later than the stored case.
    public static func <= (value: Case, field: OrdinalField) -> Condition { field >= value }

    /// Whether the left case is declared no later than the right one.
    public static func <= (left: OrdinalField, right: OrdinalField) -> Condition { left.place <= right.place }

    /// Whether the stored case is declared after `value`.
    public static func > (field: OrdinalField, value: Case) -> Condition { field.compare(with: value, >) }

    /// Whether `value` is declared after the stored case.
    public static func > (value: Case, field: OrdinalField) -> Condition { field < value }

    /// Whether the left case is declared after the right one.
    public static func > (left: OrdinalField, right: OrdinalField) -> Condition { left.place > right.place }

    /// Whether the stored case is declared no earlier than `value`.
    public static func >= (field: OrdinalField, value: Case) -> Condition { field.compare(with: value, >=) }

    /// Whether `value` is declared no earlier than the stored case.
    public static func >= (value: Case, field: OrdinalField) -> Condition { field <= value }

    /// Whether the left case is declared no earlier than the right one.
    public static func >= (left: OrdinalField, right: OrdinalField) -> Condition { left.place >= right.place }

    private var place: Field<Int?> {
        field.derived(.place(of: field.stored, among: Case.allCases.map { (try? $0._encode()) ?? .null }))
    }

    /// As a list of cases, which an index serves.
    private func compare(with value: Case, _ holds: (Int, Int) -> Bool) -> Condition {
        let cases = Array(Case.allCases)
        let bound = cases.firstIndex(of: value) ?? 0
        return field.isIn(cases.indices.filter { holds($0, bound) }.map { cases[$0] })
    }
}

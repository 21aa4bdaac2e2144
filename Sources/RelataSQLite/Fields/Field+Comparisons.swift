extension Field {
    private func encoded(_ value: some StoredValue) throws -> _Datum {
        let datum = try value._encode()
        guard !datum.holdsCodable else { throw ValueError("a query cannot compare a codable type, except with nil") }
        if !folding.isEmpty, case .text(let text) = datum { return .text(folding.applied(to: text)) }
        return datum
    }

    private func condition(_ predicate: () throws -> Predicate) -> Condition {
        do {
            return Condition(try predicate())
        } catch {
            return Condition(.unstorable(error as? ValueError ?? ValueError("\(error)"), property: property, of: path))
        }
    }

    private func equality(_ comparison: Predicate.Comparison, with value: Value) -> Condition {
        condition {
            let datum = try encoded(value)
            if datum == .null, comparison == .equal { return .isNil(stored) }
            return datum.holdsZero
                ? .compare(stored.withUnsignedZeros, comparison, .constant(datum.withUnsignedZeros))
                : .compare(compared, comparison, .constant(datum))
        }
    }

    private func equality(_ comparison: Predicate.Comparison, with other: Field<some StoredValue>) -> Condition {
        guard Value._Wrapped.self is any SortableValue.Type else {
            return Condition(.compare(stored.withUnsignedZeros, comparison, other.stored.withUnsignedZeros))
        }
        return compare(stored, comparison, with: other)
    }

    private func order(_ comparison: Predicate.Comparison, with value: some StoredValue) -> Condition {
        condition { .compare(ordered, comparison, .constant(try encoded(value))) }
    }

    private func compare(_ left: Expression, _ comparison: Predicate.Comparison, with other: Field<some StoredValue>)
        -> Condition
    {
        let folding = folding.union(other.folding)
        return folding.isEmpty
            ? Condition(.compare(left, comparison, other.stored))
            : Condition(.compare(stored.folded(by: folding), comparison, other.stored.folded(by: folding)))
    }
}

// MARK: Equality

extension Field {
    /// Whether the stored value equals `value`.
    public static func == (field: Field, value: Value) -> Condition {
        field.equality(.equal, with: value)
    }

    /// Whether the stored value differs from `value`.
    public static func != (field: Field, value: Value) -> Condition {
        // As a negation, an index serves it.
        Value._Wrapped.self == Bool.self ? !(field == value) : field.equality(.different, with: value)
    }

    /// Whether `value` equals the stored value.
    public static func == (value: Value, field: Field) -> Condition { field == value }

    /// Whether `value` differs from the stored value.
    public static func != (value: Value, field: Field) -> Condition { field != value }

    /// Whether the left value equals the right one.
    public static func == <Other>(left: Field, right: Field<Other>) -> Condition
    where Other._Wrapped == Value._Wrapped {
        left.equality(.same, with: right)
    }

    /// Whether the left value differs from the right one.
    public static func != <Other>(left: Field, right: Field<Other>) -> Condition
    where Other._Wrapped == Value._Wrapped {
        left.equality(.different, with: right)
    }

    /// Whether the value is one of `values`, of which there may be any number.
    public func isIn(_ values: some Collection<Value>) -> Condition {
        condition {
            let data = try values.map(encoded)
            return data.contains(where: \.holdsZero)
                ? .isIn(stored.withUnsignedZeros, data.map(\.withUnsignedZeros)) : .isIn(compared, data)
        }
    }

    /// Whether the value is not nil, and is one of `values`.
    @_disfavoredOverload
    public func isIn<Wrapped>(_ values: some Collection<Wrapped>) -> Condition where Value == Wrapped? {
        isIn(values.map { Value.some($0) })
    }
}

// The constraint lets a struct's field be called `contains` too.
extension Field where Value._Wrapped: Collection {
    /// Whether an array holds `element`.
    public func contains<Element: StoredValue>(_ element: Element) -> Condition where Value._Wrapped == [Element] {
        condition { .containsAll(stored, try encoded([element])) }
    }

    /// Whether a set holds `element`.
    public func contains<Element: SortableValue>(_ element: Element) -> Condition where Value._Wrapped == Set<Element> {
        condition { .containsAll(stored, try encoded([element])) }
    }
}

// MARK: Order

extension Field where Value._Wrapped: ComparableValue {
    /// Whether the stored value is less than `value`.
    public static func < (field: Field, value: Value._Wrapped) -> Condition {
        field.order(.less, with: value)
    }

    /// Whether the stored value is at most `value`.
    public static func <= (field: Field, value: Value._Wrapped) -> Condition {
        field.order(.lessOrEqual, with: value)
    }

    /// Whether the stored value is greater than `value`.
    public static func > (field: Field, value: Value._Wrapped) -> Condition {
        field.order(.greater, with: value)
    }

    /// Whether the stored value is at least `value`.
    public static func >= (field: Field, value: Value._Wrapped) -> Condition {
        field.order(.greaterOrEqual, with: value)
    }

    /// Whether `value` is less than the stored value.
    public static func < (value: Value._Wrapped, field: Field) -> Condition { field > value }

    /// Whether `value` is at most the stored value.
    public static func <= (value: Value._Wrapped, field: Field) -> Condition { field >= value }

    /// Whether `value` is greater than the stored value.
    public static func > (value: Value._Wrapped, field: Field) -> Condition { field < value }

    /// Whether `value` is at least the stored value.
    public static func >= (value: Value._Wrapped, field: Field) -> Condition { field <= value }

    /// Whether the left value is less than the right one.
    public static func < <Other>(left: Field, right: Field<Other>) -> Condition where Other._Wrapped == Value._Wrapped {
        left.compare(left.ordered, .less, with: right)
    }

    /// Whether the left value is at most the right one.
    public static func <= <Other>(left: Field, right: Field<Other>) -> Condition
    where Other._Wrapped == Value._Wrapped {
        left.compare(left.ordered, .lessOrEqual, with: right)
    }

    /// Whether the left value is greater than the right one.
    public static func > <Other>(left: Field, right: Field<Other>) -> Condition where Other._Wrapped == Value._Wrapped {
        left.compare(left.ordered, .greater, with: right)
    }

    /// Whether the left value is at least the right one.
    public static func >= <Other>(left: Field, right: Field<Other>) -> Condition
    where Other._Wrapped == Value._Wrapped {
        left.compare(left.ordered, .greaterOrEqual, with: right)
    }

    /// Whether the value is in `range`, bounds included.
    public func isIn(_ range: ClosedRange<Value._Wrapped>) -> Condition {
        order(.greaterOrEqual, with: range.lowerBound) && order(.lessOrEqual, with: range.upperBound)
    }

    /// Whether the value is in `range`, which leaves its upper bound out.
    public func isIn(_ range: Range<Value._Wrapped>) -> Condition {
        order(.greaterOrEqual, with: range.lowerBound) && order(.less, with: range.upperBound)
    }
}

extension Field where Value._Wrapped: Collection {
    /// Whether an array, a set, a dictionary or data is there, and holds nothing.
    @_disfavoredOverload
    public var isEmpty: Condition {
        Condition(.isIn(stored, [.array([]), .object([:]), .blob(.init())]))
    }
}

/// Makes a field one reference, so that the compiler emits less for each one that generated code returns.
private final class FieldStorage: Sendable {
    let path: _FieldPath
    let property: String
    let ignoresCase: Bool
    let stored: Expression

    init(path: _FieldPath, property: String, ignoresCase: Bool, stored: Expression) {
        self.path = path
        self.property = property
        self.ignoresCase = ignoresCase
        self.stored = stored
    }
}

/// A property in a query's closure: the `$0.name` of `Student.where { $0.name == "Ada" }`.
///
/// Conditions mean what they would in Swift: nil is unequal to every value, and is neither above nor below one.
public struct Field<Value: StoredValue>: Sendable {
    private let storage: FieldStorage

    var path: _FieldPath { storage.path }
    var property: String { storage.property }
    var ignoresCase: Bool { storage.ignoresCase }
    /// The value as it is stored.
    var stored: Expression { storage.stored }
    /// The value as it is tested for equality.
    var compared: Expression { ignoresCase ? .caseFolded(stored) : stored }
    /// The value as it is ordered.
    var ordered: Expression { Value._Wrapped.isCollated ? .decimal(stored) : compared }

    /// For generated code: the property `name` of the object at `path`.
    public init(_ path: _FieldPath, _ name: String) {
        self.init(path, property: name, stored: .property(name, of: path))
    }

    init(_ path: _FieldPath, property: String, ignoresCase: Bool = false, stored: Expression) {
        storage = FieldStorage(path: path, property: property, ignoresCase: ignoresCase, stored: stored)
    }

    private func encoded(_ value: some StoredValue) throws -> _Datum {
        let datum = try value._encode()
        guard !datum.holdsCodable else { throw ValueError("a query cannot compare a codable type, except with nil") }
        if ignoresCase, case .text(let text) = datum { return .text(text.caseFolded) }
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
                ? .compare(.withUnsignedZeros(stored), comparison, .constant(datum.withUnsignedZeros))
                : .compare(compared, comparison, .constant(datum))
        }
    }

    private func equality(_ comparison: Predicate.Comparison, with other: Field<some StoredValue>) -> Condition {
        guard Value._Wrapped.self is any SortableValue.Type else {
            return Condition(.compare(.withUnsignedZeros(stored), comparison, .withUnsignedZeros(other.stored)))
        }
        return compare(stored, comparison, with: other)
    }

    private func order(_ comparison: Predicate.Comparison, with value: some StoredValue) -> Condition {
        condition { .compare(ordered, comparison, .constant(try encoded(value))) }
    }

    private func compare(_ left: Expression, _ comparison: Predicate.Comparison, with other: Field<some StoredValue>)
        -> Condition
    {
        ignoresCase || other.ignoresCase
            ? Condition(.compare(.caseFolded(stored), comparison, .caseFolded(other.stored)))
            : Condition(.compare(left, comparison, other.stored))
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
        field.equality(.different, with: value)
    }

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
                ? .isIn(.withUnsignedZeros(stored), data.map(\.withUnsignedZeros)) : .isIn(compared, data)
        }
    }

    /// Whether the value is not nil, and is one of `values`.
    @_disfavoredOverload
    public func isIn<Wrapped>(_ values: some Collection<Wrapped>) -> Condition where Value == Wrapped? {
        isIn(values.map { Value.some($0) })
    }

    /// Whether an array holds `element`.
    public func contains<Element: StoredValue>(_ element: Element) -> Condition where Value._Wrapped == [Element] {
        condition { .containsAll(stored, try encoded([element])) }
    }

    /// Whether a set holds `element`.
    public func contains<Element: SortableValue>(_ element: Element) -> Condition where Value._Wrapped == Set<Element> {
        condition { .containsAll(stored, try encoded([element])) }
    }
}

// MARK: Raw values

extension Field where Value: StoredRawValue {
    /// What is stored, for comparing and adding up: `$0.speed.rawValue > 1.5`.
    public var rawValue: Field<Value.RawValue> { .init(path, property: property, stored: stored) }
}

extension Field where Value._Wrapped: StoredRawValue {
    /// What is stored, or nil, for comparing and adding up.
    @_disfavoredOverload
    public var rawValue: Field<Value._Wrapped.RawValue?> { .init(path, property: property, stored: stored) }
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

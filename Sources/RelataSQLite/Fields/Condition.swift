/// What a `where` closure can return: a comparison, or a `Bool` property by itself.
public protocol ConditionConvertible {
    var condition: Condition { get }
}

/// A test of a row. Combine conditions with `&&`, `||` and `!`.
///
/// A condition can nest 1,000 levels deep. A query with a deeper one throws ``StoreError/Code/misuse``.
public struct Condition: ConditionConvertible, Sendable {
    indirect enum Node: Sendable {
        case predicate(Predicate)
        case not(Condition)
        case all([Condition])
        case any([Condition])
        /// Stands in for a tree past the limits, which would overflow the stack even as it was released.
        case tooComplex
    }

    static let maximumDepth: Int = 1_000
    /// A condition that is used twice in the next one, again and again, doubles each time.
    static let maximumSize: Int = 1_000_000
    /// The levels that a test of a to-many counts as, for the stack that a subquery takes.
    static let subqueryDepth: Int = 25

    let node: Node
    let depth: Int
    /// The number of its predicates.
    let size: Int

    /// A condition that every row meets, or none: the start for one that is built up in a loop.
    public init(_ constant: Bool) {
        self.init(constant ? .all([]) : .any([]), depth: 1, size: 0)
    }

    init(_ predicate: Predicate) {
        var (depth, size) = (0, 1)
        for condition in predicate.isOfOwnRow ? [] : predicate.subqueries {
            depth = max(depth, Self.subqueryDepth + (condition?.depth ?? 0))
            size += condition?.size ?? 0
        }
        self.init(.predicate(predicate), depth: depth, size: size)
    }

    private init(_ node: Node, depth: Int, size: Int) {
        let fits = depth <= Self.maximumDepth && size <= Self.maximumSize
        self.node = fits ? node : .tooComplex
        self.depth = min(depth, Self.maximumDepth + 1)
        self.size = min(size, Self.maximumSize + 1)
    }

    /// The condition itself.
    public var condition: Condition { self }

    // A chain of one operator is kept flat, so that it is one level however long it is.

    fileprivate func and(_ other: Condition) -> Condition {
        joined(with: other, as: Node.all) { if case .all(let parts) = $0 { parts } else { nil } }
    }

    fileprivate func or(_ other: Condition) -> Condition {
        joined(with: other, as: Node.any) { if case .any(let parts) = $0 { parts } else { nil } }
    }

    fileprivate var negated: Condition { Condition(.not(self), depth: depth + 1, size: size) }

    private func joined(with other: Condition, as join: ([Condition]) -> Node, parts: (Node) -> [Condition]?)
        -> Condition
    {
        let (left, right) = (parts(node), parts(other.node))
        return Condition(
            join((left ?? [self]) + (right ?? [other])),
            depth: max(depth + (left == nil ? 1 : 0), other.depth + (right == nil ? 1 : 0)), size: size + other.size)
    }
}

extension ConditionConvertible {
    /// Holds where both conditions do.
    public static func && (left: Self, right: some ConditionConvertible) -> Condition {
        left.condition.and(right.condition)
    }

    /// Holds where either condition does.
    public static func || (left: Self, right: some ConditionConvertible) -> Condition {
        left.condition.or(right.condition)
    }

    /// Holds where the condition does not.
    public static prefix func ! (operand: Self) -> Condition {
        operand.condition.negated
    }
}

extension Field: ConditionConvertible where Value._Wrapped == Bool {
    /// Holds where the value is true.
    public var condition: Condition { Condition(.compare(stored, .equal, .constant(.bool(true)))) }
}

extension Condition? {
    /// This condition, if there is one, and `other` too.
    func and(_ other: some ConditionConvertible) -> Condition {
        map { $0 && other } ?? other.condition
    }
}

/// A value that a query works out for each row. ``SelectBuilder`` alone turns it into SQL.
indirect enum Expression: Sendable {
    /// An attribute, a key or `rowID`.
    case property(String, of: _FieldPath)
    case constant(_Datum)
    /// Over the objects that a to-many leads to, or over the members of a group.
    case aggregate(Aggregate, Expression?, over: _RelationPath)
    /// A call of the SQL function with this name.
    case call(String, [Expression])
    case collated(Expression, by: String)
    /// With one of SQL's operators.
    case arithmetic(Expression, String, Expression)
    case asReal(Expression)
    /// Where among some values it is.
    case place(of: Expression, among: [_Datum])
    case transformed(Expression, by: Transform)
    /// Whether a condition holds, which is never nil.
    case test(Condition)
    /// Building a query cannot throw, so running it does.
    case refused(StoreError)

    /// More would overflow SQLite's parser, and in the end the stack.
    static let maximumSize: Int = 60

    /// A collection or struct, with each -0.0 as 0.0.
    var withUnsignedZeros: Expression { .call(Connection.unsignedZerosFunction, [self]) }

    var isProperty: Bool { if case .property = self { true } else { false } }

    /// The number of its terms.
    var size: Int { operands.reduce(1) { $0 + $1.size } }

    /// The condition of each subquery in it, or nil for one that has none.
    var subqueries: [Condition?] {
        let inner = operands.flatMap(\.subqueries)
        return switch self {
        case .aggregate(_, _, let relation): [relation.condition] + inner
        case .test(let condition): [condition]
        default: inner
        }
    }

    func folded(by folding: Folding) -> Expression {
        folding.isEmpty ? self : .call(folding.sqlName, [self])
    }

    private var operands: [Expression] {
        switch self {
        case .property, .constant, .test, .refused: []
        case .aggregate(_, let value, _): value.map { [$0] } ?? []
        case .call(_, let arguments): arguments
        case .arithmetic(let left, _, let right): [left, right]
        case .collated(let value, _), .asReal(let value), .place(let value, _), .transformed(let value, _): [value]
        }
    }
}

/// One of SQL's aggregate functions, or of the runtime's. Each leaves nil out.
enum Aggregate: String, Sendable {
    case count, min, max
    case integerSum = "sum"
    case realSum = "total"
    case average = "avg"
    // SQLite would add decimals up as doubles.
    case decimalSum = "relata_decimal_sum"
    case decimalAverage = "relata_decimal_average"

    static func sum<Value: SummableValue>(of _: Value.Type) -> Aggregate {
        Value.isCollated ? .decimalSum : Value.Sum.self == Double.self ? .realSum : .integerSum
    }

    static func average<Value: SummableValue>(of _: Value.Type) -> Aggregate {
        Value.isCollated ? .decimalAverage : .average
    }

    func sql(of value: String?, where filter: String? = nil) -> String {
        let call = "\(rawValue)(\(value ?? "*"))" + (filter.map { " FILTER (WHERE \($0))" } ?? "")
        return self == .integerSum ? "coalesce(\(call), 0)" : call
    }
}

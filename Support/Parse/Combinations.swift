import Foundation
import ParseSwift

// MARK: - Combined conditions

nonisolated extension SchemaStore {
    /// What `||` and `&&` make of two conditions. Its type tells the operators of two schemas in one module apart.
    public nonisolated struct Condition: Swift.Sendable {
        fileprivate indirect nonisolated enum Term: Swift.Sendable {
            case one(ParseSwift.QueryConstraint)
            case either(Term, Term)
            case both(Term, Term)

            func constraint<Model: Object>(on type: Model.Type) -> ParseSwift.QueryConstraint {
                func queries(_ terms: Term...) -> [ParseSwift.Query<Model>] {
                    terms.map { ParseSwift.Query<Model>($0.constraint(on: type)) }
                }
                return switch self {
                case .one(let constraint): SchemaStore.live(constraint, in: type)
                case .either(let left, let right): ParseSwift.or(queries: queries(left, right))
                case .both(let left, let right): ParseSwift.and(queries: queries(left, right))
                }
            }
        }

        fileprivate let term: Term
    }
}

nonisolated extension SchemaStore.Object {
    /// A query for the objects that meet conditions joined by `||` and `&&`.
    public static func `where`(_ condition: (Fields) -> SchemaStore.Condition) -> ParseSwift.Query<Self> {
        ParseSwift.Query<Self>().where(condition)
    }
}

nonisolated extension ParseSwift.Query where T: SchemaStore.Object {
    /// The query with more conditions, joined by `||` and `&&`.
    public func `where`(_ condition: (T.Fields) -> SchemaStore.Condition) -> Self {
        SchemaStore.narrow(self, by: condition(T.fields).term.constraint(on: T.self))
    }
}

/// Holds if either holds.
public nonisolated func || (left: ParseSwift.QueryConstraint, right: ParseSwift.QueryConstraint)
    -> SchemaStore.Condition
{
    .init(term: .either(.one(left), .one(right)))
}

/// Holds if either holds.
public nonisolated func || (left: SchemaStore.Condition, right: ParseSwift.QueryConstraint) -> SchemaStore.Condition {
    .init(term: .either(left.term, .one(right)))
}

/// Holds if either holds.
public nonisolated func || (left: ParseSwift.QueryConstraint, right: SchemaStore.Condition) -> SchemaStore.Condition {
    .init(term: .either(.one(left), right.term))
}

/// Holds if either holds.
public nonisolated func || (left: SchemaStore.Condition, right: SchemaStore.Condition) -> SchemaStore.Condition {
    .init(term: .either(left.term, right.term))
}

/// Holds if both hold.
public nonisolated func && (left: ParseSwift.QueryConstraint, right: ParseSwift.QueryConstraint)
    -> SchemaStore.Condition
{
    .init(term: .both(.one(left), .one(right)))
}

/// Holds if both hold.
public nonisolated func && (left: SchemaStore.Condition, right: ParseSwift.QueryConstraint) -> SchemaStore.Condition {
    .init(term: .both(left.term, .one(right)))
}

/// Holds if both hold.
public nonisolated func && (left: ParseSwift.QueryConstraint, right: SchemaStore.Condition) -> SchemaStore.Condition {
    .init(term: .both(.one(left), right.term))
}

/// Holds if both hold.
public nonisolated func && (left: SchemaStore.Condition, right: SchemaStore.Condition) -> SchemaStore.Condition {
    .init(term: .both(left.term, right.term))
}

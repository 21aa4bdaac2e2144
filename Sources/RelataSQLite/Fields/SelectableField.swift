import CRelataSQLite

/// What a `select` or `group` closure can return, alone or in a tuple: a property, a calculation, a condition or an object.
public protocol SelectableField: Sendable {
    /// What is fetched for it.
    associatedtype Selected: Sendable

    var _column: _Column { get }
    func _read(from row: _ResultRow) throws -> Selected
}

/// What a statement selects for one field. For the runtime alone.
public struct _Column: Sendable {
    enum Content {
        case value(Expression)
        case object(any Model.Type, at: _FieldPath)
    }

    let content: Content
    /// What makes two rows the same in it.
    let compared: Expression
    let ordered: Expression

    init(_ content: Content, compared: Expression, ordered: Expression) {
        self.content = content
        self.compared = compared
        self.ordered = ordered
    }

    init(_ value: Expression) {
        self.init(.value(value), compared: value, ordered: value)
    }
}

/// Gives the fields of a result row one after another. For the runtime alone.
public final class _ResultRow {
    let connection: Connection
    let statement: Statement
    /// What the query searches for.
    let terms: SearchTerms
    /// The next column to read.
    private var position: Int32 = 0
    /// Reads the columns that come before those of the fields.
    var onAdvance: ((_ResultRow) throws -> Void)?

    init(of statement: Statement, on connection: Connection, terms: SearchTerms) {
        self.connection = connection
        self.statement = statement
        self.terms = terms
    }

    /// Goes to the next row, if there is one.
    func advance() throws -> Bool {
        guard try connection.step(statement) else { return false }
        position = 0
        try onAdvance?(self)
        return true
    }

    func nextDatum() throws -> _Datum {
        position += 1
        return try statement.datum(at: position - 1)
    }

    /// Nil if a link on the way to it is absent.
    func nextObject<Object: Model>() throws -> Object? {
        let plan = try connection.plan(for: Object.self)
        defer { position += plan.columnCount }
        guard sqlite3_column_type(statement.handle, position) != SQLITE_NULL else { return nil }
        return try plan.decode(statement, offset: position) as Object
    }
}

extension Field: SelectableField {
    /// For the runtime: what the statement selects.
    public var _column: _Column {
        let isScalar = Value._Wrapped.self is any SortableValue.Type
        return _Column(.value(stored), compared: isScalar ? compared : stored.withUnsignedZeros, ordered: ordered)
    }

    /// For the runtime: the next value of a result row.
    public func _read(from row: _ResultRow) throws -> Value {
        do {
            let datum = try row.nextDatum()
            if case .null = datum, !stored.isProperty { return try Value.calculated(datum) }
            return try Value._decode(datum)
        } catch let error as ValueError {
            throw error.storeError(.undecodableValue, property: "'\(property)'")
        }
    }
}

extension Condition: SelectableField {
    /// For the runtime: what the statement selects.
    public var _column: _Column { _Column(.test(self)) }

    /// For the runtime: the next value of a result row.
    public func _read(from row: _ResultRow) throws -> Bool { try Bool._decode(row.nextDatum()) }
}

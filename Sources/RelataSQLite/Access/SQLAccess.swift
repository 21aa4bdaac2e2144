/// The `db` of a block: access to the database that ends with the block.
///
/// It is not `Sendable`. One that is kept past its block throws ``StoreError/Code/misuse``.
public class SQLAccess {
    @exclusivity(unchecked) private var current: Connection?

    @usableFromInline
    init(_ connection: Connection) {
        current = connection
    }

    @usableFromInline
    final func end() {
        current = nil
    }

    @usableFromInline
    final var connection: Connection {
        get throws {
            guard let current else {
                throw StoreError(.misuse, "this 'db' was kept past the end of its block; start another read or write")
            }
            if let error = current.abortingError { throw error }
            return current
        }
    }

    /// The rows of one SELECT.
    public final func fetch(sql: SQL) throws -> [SQLRow] {
        let connection = try connection
        return try connection.query(sql) { statement in
            var rows: [SQLRow] = []
            while try connection.step(statement) {
                do {
                    rows.append(
                        SQLRow(
                            columnNames: rows.first?.columnNames ?? statement.columnNames, values: try statement.data())
                    )
                } catch let error as ValueError {
                    throw error.storeError(.undecodableValue, property: "row \(rows.count + 1) of the result")
                }
            }
            return rows
        }
    }

    /// The first column of each row of one SELECT.
    public final func fetch<Value: StoredValue>(_ type: Value.Type, sql: SQL) throws -> [Value] {
        let connection = try connection
        return try connection.query(sql) { statement in
            var values: [Value] = []
            while try connection.step(statement) {
                values.append(try statement.value(at: 0, subject: "the first column"))
            }
            return values
        }
    }
}

/// Gives `access` to `body`, and makes it useless afterwards.
@inlinable
func lend<Access: SQLAccess, Result>(_ access: Access, to body: (Access) throws -> Result) rethrows -> Result {
    defer { access.end() }
    return try body(access)
}

@available(*, unavailable)
extension SQLAccess: Sendable {}

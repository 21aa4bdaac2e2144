/// The `db` of ``StoreOptions/onCreate``. Keys are checked once, when the block ends.
public final class NewDatabase: SQLAccess {
    /// Runs SQL statements, all or none, and returns how many rows changed.
    @discardableResult
    public func execute(sql: SQL) throws -> Int {
        try connection.execute(sql)
    }

    /// Stores a new object, and returns it with its identity.
    @discardableResult
    public func insert<Object: Model>(_ object: Object) throws -> Object {
        let connection = try connection
        guard Object._Store._layouts.last == connection.layout.json else {
            throw StoreError(.misuse, "\(Object._name) is a class of another schema", className: Object._name)
        }
        return try connection.insert(object, with: connection.plan(for: Object.self))
    }
}

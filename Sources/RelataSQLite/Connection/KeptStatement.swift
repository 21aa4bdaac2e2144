import CRelataSQLite

/// SQL that runs once for each object. It is prepared on first use, and then needs no lookup.
final class KeptStatement {
    let sql: String
    @exclusivity(unchecked) fileprivate var statement: Statement?

    init(_ sql: String) {
        self.sql = sql
    }
}

extension Connection {
    /// The statement, to be bound and stepped. Reset it before anything else can run.
    func ready(_ kept: KeptStatement) throws -> Statement {
        let statement = try kept.statement ?? prepareKept(kept)
        announce(statement)
        return statement
    }

    private func prepareKept(_ kept: KeptStatement) throws -> Statement {
        let statement = try prepare(kept.sql)
        kept.statement = statement
        return statement
    }

    /// The statement, with one identity or two as its arguments.
    func start(_ kept: KeptStatement, _ first: Int64, _ second: Int64? = nil) throws -> Statement {
        let statement = try ready(kept)
        sqlite3_bind_int64(statement.handle, 1, first)
        if let second { sqlite3_bind_int64(statement.handle, 2, second) }
        return statement
    }

    /// The same for a statement that its caller may step for long. Give it back with ``finish(_:)``.
    func start(_ kept: KeptStatement, arguments: some Sequence<_Datum>) throws -> Statement {
        if kept.statement?.isLent == true { return try start(kept.sql, arguments.map(Argument.value)) }
        let statement = try ready(kept)
        var index: Int32 = 0
        for datum in arguments {
            index += 1
            try statement.bind(datum, at: index)
        }
        statement.isLent = true
        return statement
    }

    func hasRow(_ kept: KeptStatement, _ first: Int64, _ second: Int64? = nil) throws -> Bool {
        let statement = try start(kept, first, second)
        defer { sqlite3_reset(statement.handle) }
        return try step(statement)
    }

    func integers(_ kept: KeptStatement, _ rowID: Int64) throws -> [Int64] {
        let statement = try start(kept, rowID)
        defer { sqlite3_reset(statement.handle) }
        var integers: [Int64] = []
        while try step(statement) { integers.append(statement.integer(at: 0)) }
        return integers
    }

    /// Returns how many rows it changed.
    @discardableResult
    func change(_ kept: KeptStatement, _ first: Int64, _ second: Int64? = nil) throws -> Int {
        try complete(start(kept, first, second))
    }
}

import CRelataSQLite

/// What the baselines run on: SQLite's C API with the store's pragmas, no mutex and statements prepared once.
final class HandWrittenStore {
    private var handle: OpaquePointer?
    private var statements: [String: OpaquePointer] = [:]

    init(path: String) throws {
        guard sqlite3_open_v2(path, &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nil) == SQLITE_OK else {
            throw failure
        }
        try execute("PRAGMA foreign_keys = ON; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
    }

    deinit {
        for statement in statements.values { sqlite3_finalize(statement) }
        sqlite3_close(handle)
    }

    func contents(of table: String) throws -> [[String]] {
        try rows("SELECT * FROM \(table)") { row in (0..<sqlite3_column_count(row)).map { Self.text(row, $0) } }
    }

    func transaction<Result>(_ begin: String = "BEGIN", _ body: () throws -> Result) throws -> Result {
        try complete(prepared(begin))
        let result = try body()
        try complete(prepared("COMMIT"))
        return result
    }

    func complete(_ statement: OpaquePointer) throws {
        sqlite3_step(statement)
        guard sqlite3_reset(statement) == SQLITE_OK else { throw failure }
    }

    static func text(_ row: OpaquePointer, _ column: Int32) -> String {
        String(decoding: bytes(of: sqlite3_column_value(row, column)), as: UTF8.self)
    }

    static func bytes(of value: OpaquePointer?) -> UnsafeRawBufferPointer {
        UnsafeRawBufferPointer(start: sqlite3_value_blob(value), count: Int(sqlite3_value_bytes(value)))
    }

    func rows<Row>(_ sql: String, _ decode: (OpaquePointer) -> Row) throws -> [Row] {
        var rows: [Row] = []
        try forEachRow(sql) { rows.append(decode($0)) }
        return rows
    }

    func forEachRow(_ sql: String, _ body: (OpaquePointer) -> Void) throws {
        let statement = try prepared(sql)
        while sqlite3_step(statement) == SQLITE_ROW { body(statement) }
        guard sqlite3_reset(statement) == SQLITE_OK else { throw failure }
    }

    func prepared(_ sql: String) throws -> OpaquePointer {
        if let statement = statements[sql] { return statement }
        var statement: OpaquePointer?
        sqlite3_prepare_v3(handle, sql, -1, UInt32(SQLITE_PREPARE_PERSISTENT), &statement, nil)
        guard let statement else { throw failure }
        statements[sql] = statement
        return statement
    }

    func execute(_ sql: String) throws {
        guard sqlite3_exec(handle, sql, nil, nil, nil) == SQLITE_OK else { throw failure }
    }

    private var failure: Failure { Failure(String(cString: sqlite3_errmsg(handle))) }
}

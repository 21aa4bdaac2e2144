import CRelataSQLite
@_spi(Import) import RelataSQLite
import RelataSources

/// Takes the values of rows one after another, and inserts many rows with each statement.
final class Insertion {
    private static let copied = unsafeBitCast(-1, to: sqlite3_destructor_type.self)

    private let destination: ImportDestination
    private let head: String
    private let width: Int
    private let batchSize: Int
    private var rowsLeft: Int
    private var statement: OpaquePointer?
    private var (statementRows, parameter): (Int, Int32) = (0, 0)

    /// - Parameters:
    ///   - table: Its name.
    ///   - columns: Quoted, if they need it.
    ///   - rowCount: How many rows are sure to come. Only those share statements, so none is ever left waiting.
    ///   - ignoresRepeats: Whether a row with the primary key of an earlier one is left out.
    ///   - destination: The new database.
    init(
        into table: String, columns: [String], rowCount: Int = 0, ignoresRepeats: Bool = false,
        in destination: ImportDestination
    ) {
        self.destination = destination
        head =
            "INSERT OR \(ignoresRepeats ? "IGNORE" : "FAIL") INTO \(table.sqlQuoted) (\(columns.joined(separator: ", "))) VALUES "
        width = columns.count
        batchSize = max(1, min(32, 999 / width))
        rowsLeft = rowCount
    }

    deinit {
        sqlite3_finalize(statement)
    }

    static func run(_ sql: String, in destination: ImportDestination) throws {
        let status = sqlite3_exec(destination.handle, sql, nil, nil, nil)
        guard status == SQLITE_OK else { throw destination.failure(status) }
    }

    func add(_ datum: _Datum) throws {
        try destination.bind(datum, to: next(), at: parameter)
        try finishValue(SQLITE_OK)
    }

    func add(integer: Int64) throws { try finishValue(sqlite3_bind_int64(next(), parameter, integer)) }

    func add(real: Double) throws { try finishValue(sqlite3_bind_double(next(), parameter, real)) }

    func add(text: UnsafeBufferPointer<UInt8>) throws {
        let start = UnsafeRawPointer(text.baseAddress)?.assumingMemoryBound(to: CChar.self)
        try finishValue(sqlite3_bind_text(next(), parameter, start, Int32(text.count), Self.copied))
    }

    func add(value: OpaquePointer?) throws { try finishValue(sqlite3_bind_value(next(), parameter, value)) }

    private func next() throws -> OpaquePointer {
        let rows = rowsLeft >= batchSize ? batchSize : 1
        parameter += 1
        if let statement, rows == statementRows { return statement }
        sqlite3_finalize(statement)
        let row = "(" + repeatElement("?", count: width).joined(separator: ", ") + ")"
        let sql = head + repeatElement(row, count: rows).joined(separator: ", ")
        let status = sqlite3_prepare_v2(destination.handle, sql, -1, &statement, nil)
        guard status == SQLITE_OK, let statement else { throw destination.failure(status) }
        statementRows = rows
        return statement
    }

    private func finishValue(_ status: Int32) throws {
        guard status == SQLITE_OK else { throw destination.failure(status) }
        guard parameter == statementRows * width else { return }
        defer { sqlite3_reset(statement) }
        let result = sqlite3_step(statement)
        guard result == SQLITE_DONE else { throw destination.failure(result) }
        (rowsLeft, parameter) = (rowsLeft - statementRows, 0)
    }
}

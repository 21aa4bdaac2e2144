import BenchModels
import CRelataSQLite
import Foundation
import RelataSQLite

/// The baseline: SQLite's C API with the store's pragmas, no mutex and statements prepared once. It checks no value.
final class HandWrittenStore {
    private static let columns = "name, note, count, code, serial, value, weight, isValid, takenAt, payload"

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

    func insert(_ readings: [Reading]) throws {
        let statement = try prepared("INSERT INTO Reading (\(Self.columns)) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
        let transient = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
        try execute("BEGIN IMMEDIATE")
        for reading in readings {
            sqlite3_clear_bindings(statement)
            sqlite3_bind_text(statement, 1, reading.name, Int32(reading.name.utf8.count), transient)
            if let note = reading.note { sqlite3_bind_text(statement, 2, note, Int32(note.utf8.count), transient) }
            sqlite3_bind_int64(statement, 3, Int64(reading.count))
            sqlite3_bind_int(statement, 4, reading.code)
            if let serial = reading.serial { sqlite3_bind_int64(statement, 5, serial) }
            sqlite3_bind_double(statement, 6, reading.value)
            if let weight = reading.weight { sqlite3_bind_double(statement, 7, weight) }
            sqlite3_bind_int(statement, 8, reading.isValid ? 1 : 0)
            sqlite3_bind_double(statement, 9, reading.takenAt.timeIntervalSinceReferenceDate)
            reading.payload?.withUnsafeBytes {
                _ = sqlite3_bind_blob(statement, 10, $0.baseAddress, Int32($0.count), transient)
            }
            guard sqlite3_step(statement) == SQLITE_DONE else { throw failure }
            sqlite3_reset(statement)
        }
        try execute("COMMIT")
    }

    func allReadings() throws -> [Reading] {
        var readings: [Reading] = []
        try forEachRow("SELECT rowID, \(Self.columns) FROM Reading") { readings.append(Self.reading($0)) }
        return readings
    }

    func readings(_ ids: [RowID<Reading>]) throws -> [Reading?] {
        let statement = try prepared("SELECT rowID, \(Self.columns) FROM Reading WHERE rowID = ?")
        try execute("BEGIN")
        let readings = ids.map { id in
            defer { sqlite3_reset(statement) }
            sqlite3_bind_int64(statement, 1, id.rawValue)
            return sqlite3_step(statement) == SQLITE_ROW ? Self.reading(statement) : nil
        }
        try execute("COMMIT")
        return readings
    }

    func families() throws -> [(Parent, [Child])] {
        var parents: [Parent] = []
        var children: [Int64: [Child]] = [:]
        try execute("BEGIN")
        try forEachRow("SELECT rowID, name FROM Parent") { row in
            var parent = Parent(name: Self.text(row, 1))
            parent.rowID = RowID(rawValue: sqlite3_column_int64(row, 0))
            parents.append(parent)
        }
        try forEachRow("SELECT rowID, name, rank, parentID FROM Child") { row in
            let key = sqlite3_column_int64(row, 3)
            var child = Child(
                name: Self.text(row, 1), rank: Int(sqlite3_column_int64(row, 2)), parentID: RowID(rawValue: key))
            child.rowID = RowID(rawValue: sqlite3_column_int64(row, 0))
            children[key, default: []].append(child)
        }
        try execute("COMMIT")
        return parents.map { ($0, children[$0.rowID.rawValue] ?? []) }
    }

    private static func reading(_ row: OpaquePointer) -> Reading {
        func has(_ column: Int32) -> Bool { sqlite3_column_type(row, column) != SQLITE_NULL }
        var reading = Reading(
            name: text(row, 1), note: has(2) ? text(row, 2) : nil, count: Int(sqlite3_column_int64(row, 3)),
            code: sqlite3_column_int(row, 4), serial: has(5) ? sqlite3_column_int64(row, 5) : nil,
            value: sqlite3_column_double(row, 6), weight: has(7) ? sqlite3_column_double(row, 7) : nil,
            isValid: sqlite3_column_int(row, 8) != 0,
            takenAt: Date(timeIntervalSinceReferenceDate: sqlite3_column_double(row, 9)),
            payload: sqlite3_column_blob(row, 10).map { Data(bytes: $0, count: Int(sqlite3_column_bytes(row, 10))) })
        reading.rowID = RowID(rawValue: sqlite3_column_int64(row, 0))
        return reading
    }

    static func text(_ row: OpaquePointer, _ column: Int32) -> String {
        String(cString: sqlite3_column_text(row, column))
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
        var statement = statements[sql]
        if statement == nil { sqlite3_prepare_v2(handle, sql, -1, &statement, nil) }
        guard let statement else { throw failure }
        statements[sql] = statement
        return statement
    }

    func execute(_ sql: String) throws {
        guard sqlite3_exec(handle, sql, nil, nil, nil) == SQLITE_OK else { throw failure }
    }

    private var failure: Failure { Failure(String(cString: sqlite3_errmsg(handle))) }
}

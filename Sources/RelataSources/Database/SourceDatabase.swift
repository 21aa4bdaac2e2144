/// A connection to another program's database.
package final class SourceDatabase {
    /// A running SELECT.
    package final class Rows {
        package let handle: OpaquePointer
        private let database: SourceDatabase

        fileprivate init(_ handle: OpaquePointer, in database: SourceDatabase) {
            self.handle = handle
            self.database = database
        }

        deinit {
            _ = database.library.finalize(handle)
        }

        /// Goes to the next row, if there is one.
        package func advance() throws -> Bool {
            let (row, done): (Int32, Int32) = (100, 101)
            let status = database.library.step(handle)
            guard status == row || status == done else { throw database.failure(status) }
            return status == row
        }

        package subscript(column: Int32) -> SourceValue {
            let library = database.library
            func bytes(from start: UnsafeRawPointer?) -> UnsafeRawBufferPointer {
                UnsafeRawBufferPointer(start: start, count: start == nil ? 0 : Int(library.byteCount(handle, column)))
            }
            switch library.columnType(handle, column) {
            case 1: return .integer(library.integer(handle, column))
            case 2: return .real(library.real(handle, column))
            case 3: return SourceValue(utf8: bytes(from: library.text(handle, column)))
            case 4: return .blob(Array(bytes(from: library.blob(handle, column))))
            default: return .null
            }
        }
    }

    package let file: SourceFile
    /// Its ordinary tables, in the order of their creation.
    package private(set) var tables: [SourceTable] = []
    /// Its views, triggers and virtual tables.
    package private(set) var otherObjects: [(type: String, name: String)] = []
    private var places: [String: Int] = [:]
    private let library: SQLiteLibrary
    private var handle: OpaquePointer?

    /// The full-text indexes that keep their own copy of the text, and the R*Trees, that are not empty.
    package var virtualTablesWithData: [String] {
        get throws {
            let names = Set(try rows("SELECT name FROM sqlite_master").compactMap { $0[0].asText })
            return try otherObjects.filter { $0.type == "virtual table" }.map(\.name).filter { table in
                try ["_content", "_rowid"].map { table + $0 }.filter(names.contains).contains {
                    try integer("SELECT 1 FROM \($0.sqlQuoted) LIMIT 1") == 1
                }
            }
        }
    }

    package init(_ file: SourceFile, library: SQLiteLibrary) throws {
        self.file = file
        self.library = library
        let (readOnly, readWrite, uri, noMutex): (Int32, Int32, Int32, Int32) = (1, 2, 0x40, 0x8000)
        let status = library.open(file.uri, &handle, (file.copy == nil ? readOnly : readWrite) | uri | noMutex, nil)
        guard status == 0 else { throw failure(status) }
        try run("PRAGMA trusted_schema = OFF")
        (tables, otherObjects) = try SourceTable.read(from: self)
        places = Dictionary(zip(tables.map(\.name.sqlFolded), tables.indices)) { first, _ in first }
        if file.lacksLog, try hasNeverHeldAnything { throw file.missingLog }
    }

    deinit {
        _ = library.close(handle)
    }

    package var isCoreDataStore: Bool { table(named: "Z_PRIMARYKEY") != nil && table(named: "Z_METADATA") != nil }

    package func table(named name: String) -> SourceTable? { places[name.sqlFolded].map { tables[$0] } }

    package func start(_ sql: String) throws -> Rows {
        var statement: OpaquePointer?
        let status = library.prepare(handle, sql, -1, &statement, nil)
        guard status == 0, let statement else { throw failure(status) }
        return Rows(statement, in: self)
    }

    package func rows(_ sql: String) throws -> [[SourceValue]] {
        let rows = try start(sql)
        var result: [[SourceValue]] = []
        while try rows.advance() { result.append((0..<library.columnCount(rows.handle)).map { rows[$0] }) }
        return result
    }

    /// The first value of the first row, or 0.
    package func integer(_ sql: String) throws -> Int64 {
        try rows(sql).first?.first?.asInteger ?? 0
    }

    /// For temporary tables and pragmas.
    package func run(_ sql: String) throws {
        _ = try rows(sql)
    }

    /// Core Data keeps a log beside a store even when it is empty, so a store with neither has been copied alone.
    private var hasNeverHeldAnything: Bool {
        get throws {
            guard isCoreDataStore else { return tables.isEmpty }
            return try integer("SELECT max(Z_MAX) FROM Z_PRIMARYKEY") == 0
                && tables.allSatisfy {
                    try $0.column(named: "Z_PK") == nil || integer("SELECT 1 FROM \($0.name.sqlQuoted) LIMIT 1") == 0
                }
        }
    }

    private func failure(_ status: Int32) -> SourceError {
        let (corrupt, notADatabase): (Int32, Int32) = (11, 26)
        let message = library.message(handle).map { String(cString: $0) } ?? "SQLite's error \(status)"
        let isDamaged = [corrupt, notADatabase].contains(status & 0xFF)
        return SourceError(
            "'\(file.path)' \(isDamaged ? "is damaged or truncated" : "cannot be read"): \(message.printable)")
    }
}

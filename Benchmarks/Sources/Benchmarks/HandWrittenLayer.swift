import BenchModels
import CRelataSQLite
import Foundation
import RelataSQLite

/// The baseline. It checks no value, and SQLite copies none of its text.
final class HandWrittenLayer: DataLayer {
    private static let columns = "name, note, count, code, serial, value, weight, isValid, takenAt, payload"
    private static let values = "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    private static let write = "BEGIN IMMEDIATE"

    private let store: HandWrittenStore
    /// Holds the bytes that are bound until their statement has run.
    private let scratch = UnsafeMutableRawPointer.allocate(byteCount: 1 << 16, alignment: 1)

    init(path: String) throws {
        store = try HandWrittenStore(path: path)
    }

    deinit {
        scratch.deallocate()
    }

    // MARK: Reading

    func readings() throws -> [Reading] {
        try store.rows("SELECT rowID, \(Self.columns) FROM Reading", Reading.init(row:))
    }

    func products() throws -> [Product] {
        try store.rows("SELECT rowID, token, page, price, sizes, sound FROM Product", Product.init(row:))
    }

    func families() throws -> [(Parent, [Child])] {
        try store.transaction {
            var families = try store.rows("SELECT rowID, name FROM Parent") { (Parent(row: $0), [Child]()) }
            let places = Dictionary(uniqueKeysWithValues: families.enumerated().map { ($1.0.rowID.rawValue, $0) })
            try store.forEachRow("SELECT rowID, name, rank, parentID FROM Child") { row in
                let child = Child(row: row)
                if let place = places[child.parentID.rawValue] { families[place].1.append(child) }
            }
            return families
        }
    }

    func readings(_ ids: [RowID<Reading>]) throws -> [Reading?] {
        let statement = try store.prepared("SELECT rowID, \(Self.columns) FROM Reading WHERE rowID = ?")
        return try store.transaction {
            ids.map { id in
                defer { sqlite3_reset(statement) }
                sqlite3_bind_int64(statement, 1, id.rawValue)
                return sqlite3_step(statement) == SQLITE_ROW ? Reading(row: statement) : nil
            }
        }
    }

    func contacts(byEmail emails: [String]) throws -> [Contact?] {
        let statement = try store.prepared("SELECT rowID, email, name, visits FROM Contact WHERE email = ?")
        return try store.transaction {
            emails.map { email in
                defer { sqlite3_reset(statement) }
                var free = scratch
                Self.bind(email, to: statement, at: 1, in: &free)
                return sqlite3_step(statement) == SQLITE_ROW ? Contact(row: statement) : nil
            }
        }
    }

    func children(of parents: [RowID<Parent>], fromRank rank: Int) throws -> [[Child]] {
        let statement = try store.prepared(
            "SELECT rowID, name, rank, parentID FROM Child WHERE parentID = ? AND rank >= ? ORDER BY rowID")
        return try store.transaction {
            parents.map { parent in
                defer { sqlite3_reset(statement) }
                sqlite3_bind_int64(statement, 1, parent.rawValue)
                sqlite3_bind_int64(statement, 2, Int64(rank))
                var children: [Child] = []
                while sqlite3_step(statement) == SQLITE_ROW { children.append(Child(row: statement)) }
                return children
            }
        }
    }

    // MARK: Writing

    func insertEach(_ readings: [Reading]) throws {
        try insert(readings, rowsAtOnce: 1)
    }

    func insertAtOnce(_ readings: [Reading]) throws {
        try insert(readings, rowsAtOnce: 100)
    }

    func commitEach(_ readings: [Reading]) throws {
        let (begin, commit) = (try store.prepared(Self.write), try store.prepared("COMMIT"))
        let statement = try store.prepared("INSERT INTO Reading (\(Self.columns)) VALUES \(Self.values)")
        for reading in readings {
            var free = scratch
            Self.bind(reading, to: statement, after: 0, in: &free)
            for step in [begin, statement, commit] { try store.complete(step) }
        }
    }

    func update(_ readings: [Reading]) throws {
        let statement = try store.prepared("UPDATE Reading SET (\(Self.columns)) = \(Self.values) WHERE rowID = ?")
        try store.transaction(Self.write) {
            for reading in readings {
                var free = scratch
                Self.bind(reading, to: statement, after: 0, in: &free)
                sqlite3_bind_int64(statement, 11, reading.rowID.rawValue)
                try store.complete(statement)
            }
        }
    }

    /// `ON CONFLICT` would take an identity for each row that it only updates, and needs RETURNING to say which it was.
    func upsert(_ contacts: [Contact]) throws {
        let find = try store.prepared("SELECT rowID FROM Contact WHERE email = ?")
        let update = try store.prepared("UPDATE Contact SET name = ?2, visits = ?3 WHERE rowID = ?1")
        let insert = try store.prepared("INSERT INTO Contact (email, name, visits) VALUES (?1, ?2, ?3)")
        try store.transaction(Self.write) {
            for contact in contacts {
                var free = scratch
                Self.bind(contact.email, to: find, at: 1, in: &free)
                let isStored = sqlite3_step(find) == SQLITE_ROW
                let statement = isStored ? update : insert
                if isStored {
                    sqlite3_bind_int64(update, 1, sqlite3_column_int64(find, 0))
                } else {
                    Self.bind(contact.email, to: insert, at: 1, in: &free)
                }
                sqlite3_reset(find)
                Self.bind(contact.name, to: statement, at: 2, in: &free)
                sqlite3_bind_int64(statement, 3, Int64(contact.visits))
                try store.complete(statement)
            }
        }
    }

    func link(_ pairs: [(Contact, Label)]) throws {
        let statement = try store.prepared("INSERT OR IGNORE INTO Label_contacts (ownerID, targetID) VALUES (?, ?)")
        try store.transaction(Self.write) {
            for (contact, label) in pairs {
                sqlite3_bind_int64(statement, 1, label.rowID.rawValue)
                sqlite3_bind_int64(statement, 2, contact.rowID.rawValue)
                try store.complete(statement)
            }
        }
    }

    func deleteEach(_ children: [RowID<Child>]) throws {
        let statement = try store.prepared("DELETE FROM Child WHERE rowID = ?")
        try store.transaction(Self.write) {
            for child in children {
                sqlite3_bind_int64(statement, 1, child.rawValue)
                try store.complete(statement)
            }
        }
    }

    func deleteWithChildren(_ parent: RowID<Parent>) throws {
        try store.transaction(Self.write) {
            try store.execute(
                "DELETE FROM Child WHERE parentID = \(parent); DELETE FROM Parent WHERE rowID = \(parent)")
        }
    }

    /// The count of `readings` must be a multiple of `rowsAtOnce`.
    private func insert(_ readings: [Reading], rowsAtOnce: Int) throws {
        let rows = Array(repeating: Self.values, count: rowsAtOnce).joined(separator: ", ")
        let statement = try store.prepared("INSERT INTO Reading (\(Self.columns)) VALUES \(rows)")
        try store.transaction(Self.write) {
            for start in stride(from: 0, to: readings.count, by: rowsAtOnce) {
                var free = scratch
                for row in 0..<rowsAtOnce {
                    Self.bind(readings[start + row], to: statement, after: Int32(row * 10), in: &free)
                }
                try store.complete(statement)
            }
        }
    }

    private static func bind(
        _ reading: Reading, to statement: OpaquePointer, after offset: Int32, in free: inout UnsafeMutableRawPointer
    ) {
        func null(_ index: Int32) -> Int32 { sqlite3_bind_null(statement, offset + index) }
        bind(reading.name, to: statement, at: offset + 1, in: &free)
        if let note = reading.note { bind(note, to: statement, at: offset + 2, in: &free) } else { _ = null(2) }
        sqlite3_bind_int64(statement, offset + 3, Int64(reading.count))
        sqlite3_bind_int(statement, offset + 4, reading.code)
        _ = reading.serial.map { sqlite3_bind_int64(statement, offset + 5, $0) } ?? null(5)
        sqlite3_bind_double(statement, offset + 6, reading.value)
        _ = reading.weight.map { sqlite3_bind_double(statement, offset + 7, $0) } ?? null(7)
        sqlite3_bind_int(statement, offset + 8, reading.isValid ? 1 : 0)
        sqlite3_bind_double(statement, offset + 9, reading.takenAt.timeIntervalSinceReferenceDate)
        guard let payload = reading.payload else {
            _ = null(10)
            return
        }
        payload.copyBytes(to: free.assumingMemoryBound(to: UInt8.self), count: payload.count)
        sqlite3_bind_blob(statement, offset + 10, free, Int32(payload.count), nil)
        free += payload.count
    }

    private static func bind(
        _ text: String, to statement: OpaquePointer, at index: Int32, in free: inout UnsafeMutableRawPointer
    ) {
        var text = text
        text.withUTF8 { bytes in
            if let start = bytes.baseAddress { free.copyMemory(from: start, byteCount: bytes.count) }
            sqlite3_bind_text(statement, index, free.assumingMemoryBound(to: CChar.self), Int32(bytes.count), nil)
            free += bytes.count
        }
    }
}

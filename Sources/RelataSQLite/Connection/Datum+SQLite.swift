import CRelataSQLite

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// `SQLITE_TRANSIENT`, a macro that Swift does not import: SQLite copies the bytes.
@inlinable
var copiedBySQLite: sqlite3_destructor_type { unsafeBitCast(-1, to: sqlite3_destructor_type.self) }

// Both directions are inlined, so that the optimiser drops the enum and the cases that a property cannot have.
extension _Datum {
    @inlinable @inline(__always)
    init(_ value: OpaquePointer?) throws {
        switch sqlite3_value_type(value) {
        case SQLITE_INTEGER: self = .integer(sqlite3_value_int64(value))
        case SQLITE_FLOAT: self = .real(sqlite3_value_double(value))
        case SQLITE_TEXT: self = .text(try Self.text(of: value))
        case SQLITE_BLOB: self = .blob(Self.bytes(of: value))
        default: self = .null
        }
    }

    @usableFromInline
    static func text(of value: OpaquePointer?) throws -> String {
        let bytes = storedBytes(of: value).assumingMemoryBound(to: UInt8.self)
        guard let text = validatedString(bytes) else { throw ValueError("the stored text is not UTF-8") }
        return text
    }

    @usableFromInline
    static func bytes(of value: OpaquePointer?) -> Data {
        sqlite3_value_blob(value).map { Data(bytes: $0, count: Int(sqlite3_value_bytes(value))) } ?? Data()
    }

    @inlinable @inline(__always)
    func bind(to statement: OpaquePointer, at index: Int32) throws {
        let status: Int32
        switch self {
        case .null: status = sqlite3_bind_null(statement, index)
        case .integer(let value): status = sqlite3_bind_int64(statement, index, value)
        case .real(let value): status = sqlite3_bind_double(statement, index, value)
        case .bool(let value): status = sqlite3_bind_int64(statement, index, value ? 1 : 0)
        case .text(let text): status = Self.bind(text, to: statement, at: index)
        case .blob(let data): status = Self.bind(data, to: statement, at: index)
        case .array, .object, .json: status = Self.bind(try json(), to: statement, at: index)
        }
        guard status == SQLITE_OK else { throw ValueError(String(cString: sqlite3_errstr(status))) }
    }

    @usableFromInline
    func json() throws -> String {
        try JSONWriter.text(of: self)
    }

    @usableFromInline
    static func bind(_ text: String, to statement: OpaquePointer, at index: Int32) -> Int32 {
        // An explicit length keeps what follows a NUL.
        let length = UInt64(text.utf8.count)
        return text.withCString {
            sqlite3_bind_text64(statement, index, $0, length, copiedBySQLite, UInt8(SQLITE_UTF8))
        }
    }

    @usableFromInline
    static func bind(_ data: Data, to statement: OpaquePointer, at index: Int32) -> Int32 {
        // Empty data has no address, and SQLite takes no address for NULL.
        guard !data.isEmpty else { return sqlite3_bind_zeroblob(statement, index, 0) }
        return data.withUnsafeBytes {
            sqlite3_bind_blob64(statement, index, $0.baseAddress, UInt64($0.count), copiedBySQLite)
        }
    }

    /// One of the five kinds of value that SQLite has.
    @inlinable @inline(__always)
    func asColumn() throws -> _Datum {
        switch self {
        case .bool(let value): .integer(value ? 1 : 0)
        case .array, .object, .json: .text(try json())
        default: self
        }
    }

    /// Whether a column holds exactly this: `==` would miss the sign of a zero, and how a text is normalised.
    @inlinable @inline(__always)
    func isStored(as value: OpaquePointer?) -> Bool {
        switch (self, sqlite3_value_type(value)) {
        case (.null, SQLITE_NULL): true
        case (.integer(let number), SQLITE_INTEGER): number == sqlite3_value_int64(value)
        case (.real(let number), SQLITE_FLOAT): number.bitPattern == sqlite3_value_double(value).bitPattern
        case (.text(let text), SQLITE_TEXT): Self.isStored(text, as: value)
        case (.blob(let data), SQLITE_BLOB): Self.isStored(data, as: value)
        default: false
        }
    }

    @usableFromInline
    static func isStored(_ text: String, as value: OpaquePointer?) -> Bool {
        var text = text
        return text.withUTF8 { areSame(UnsafeRawBufferPointer($0), storedBytes(of: value)) }
    }

    @usableFromInline
    static func isStored(_ data: Data, as value: OpaquePointer?) -> Bool {
        data.withUnsafeBytes { areSame($0, storedBytes(of: value)) }
    }

    private static func storedBytes(of value: OpaquePointer?) -> UnsafeRawBufferPointer {
        let start = sqlite3_value_blob(value)
        return UnsafeRawBufferPointer(start: start, count: start == nil ? 0 : Int(sqlite3_value_bytes(value)))
    }

    /// Makes this the result of an SQL function.
    func deliver(to context: OpaquePointer?) throws {
        switch self {
        case .null: sqlite3_result_null(context)
        case .integer(let value): sqlite3_result_int64(context, value)
        case .real(let value): sqlite3_result_double(context, value)
        case .bool(let value): sqlite3_result_int64(context, value ? 1 : 0)
        case .text(let text):
            sqlite3_result_text64(context, text, UInt64(text.utf8.count), copiedBySQLite, UInt8(SQLITE_UTF8))
        case .blob(let data) where data.isEmpty: sqlite3_result_zeroblob(context, 0)
        case .blob(let data):
            data.withUnsafeBytes { sqlite3_result_blob64(context, $0.baseAddress, UInt64($0.count), copiedBySQLite) }
        case .array, .object, .json: try _Datum.text(json()).deliver(to: context)
        }
    }
}

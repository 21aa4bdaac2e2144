import CRelataSQLite

/// A prepared statement, and the tables that it touches.
@usableFromInline
final class Statement {
    @usableFromInline let handle: OpaquePointer
    let sql: String
    let footprint: Footprint
    /// A cached statement that is still being stepped cannot serve a second caller.
    @exclusivity(unchecked) var isLent = false

    init(handle: OpaquePointer, sql: String, footprint: Footprint) {
        self.handle = handle
        self.sql = sql
        self.footprint = footprint
    }

    deinit {
        sqlite3_finalize(handle)
    }

    var columnNames: [String] {
        (0..<sqlite3_column_count(handle)).map { sqlite3_column_name(handle, $0).map(String.init(cString:)) ?? "" }
    }

    @inlinable
    func integer(at column: Int32) -> Int64 {
        sqlite3_column_int64(handle, column)
    }

    func datum(at column: Int32) throws -> _Datum {
        try _Datum(sqlite3_column_value(handle, column))
    }

    func data() throws -> [_Datum] {
        try (0..<sqlite3_column_count(handle)).map(datum(at:))
    }

    /// - Parameter subject: What an error calls the value.
    func value<Value: StoredValue>(at column: Int32, subject: String) throws -> Value {
        do {
            return try Value._decode(datum(at: column))
        } catch let error as ValueError {
            throw error.storeError(.undecodableValue, property: subject)
        }
    }

    func bind(_ datum: _Datum, at index: Int32) throws {
        do {
            try datum.bind(to: handle, at: index)
        } catch let error as ValueError {
            throw error.storeError(.unstorableValue, property: "argument \(index)")
        }
    }

    func bind(_ arguments: some Sequence<Argument>) throws {
        for (index, argument) in zip(Int32(1)..., arguments) {
            switch argument {
            case .value(let datum):
                try bind(datum, at: index)
            case .list(let elements):
                BoundList(elements).bind(to: handle, at: index)
            case .transform(let transform):
                transform.bind(to: handle, at: index)
            }
        }
    }
}

/// What a parameter is bound to.
@usableFromInline
enum Argument: Sendable {
    case value(_Datum)
    /// Any number of values in one parameter; see ``BoundList``.
    case list([_Datum])
    case transform(Transform)

    static func id(_ rowID: Int64) -> Argument { .value(.integer(rowID)) }
    static func text(_ text: String) -> Argument { .value(.text(text)) }
}

/// `name` as an SQL identifier.
func quoted(_ name: String) -> String {
    var text = "\""
    for scalar in name.unicodeScalars {
        if scalar == "\"" { text.unicodeScalars.append(scalar) }
        text.unicodeScalars.append(scalar)
    }
    return text + "\""
}

/// Text as a constant in SQL, for where no parameter can stand.
func textLiteral(_ text: String) -> String {
    "'" + text.unicodeScalars.map { $0 == "'" ? "''" : String($0) }.joined() + "'"
}

extension String {
    /// Equality as SQLite has it, in which Unicode normalisation counts.
    func hasSameBytes(as other: String) -> Bool {
        // Of equal strings, only those that are not ASCII can differ in their bytes.
        self == other && (utf8.count == utf16.count && utf8.count == other.utf8.count || utf8.elementsEqual(other.utf8))
    }
}

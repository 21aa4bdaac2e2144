import CRelataSQLite
@_spi(Import) import RelataSQLite
import RelataSources

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// Why a value does not fit. Whoever knows the row adds that.
struct Misfit: Error {
    var column: String?
    var reason: String
}

/// Reads one attribute from the rows of the source.
final class ValueReader {
    /// What can go from one statement to the other without the general conversion.
    private enum Shortcut {
        case integer(ClosedRange<Int64>)
        case real, date, text, blob, none
    }

    let attribute: DestinationAttribute
    private let place: ValuePlace?
    private let destination: ImportDestination
    private let dates: DateEncoding
    private let shortcut: Shortcut
    private let fields: [ValueReader]
    /// Where its first column is in the result.
    private let position: Int32

    init(
        _ attribute: DestinationAttribute, at place: ValuePlace?, position: Int32, usualDates: DateEncoding,
        for destination: ImportDestination
    ) {
        (self.attribute, self.place, self.position, self.destination) = (attribute, place, position, destination)
        dates = attribute.origin["as"].flatMap(DateEncoding.init) ?? usualDates
        var (fields, next): ([ValueReader], Int32) = ([], position)
        if case .structure(let parts) = attribute.kind, case .fields(let places) = place {
            for (part, place) in zip(parts, places) {
                fields.append(ValueReader(part, at: place, position: next, usualDates: usualDates, for: destination))
                next += Int32(place?.columns.count ?? 0)
            }
        }
        self.fields = fields
        guard case .scalar(let type) = attribute.kind, case .column(_, nil) = place else {
            shortcut = .none
            return
        }
        shortcut =
            switch type {
            case "Int", "Int64": .integer(.min ... .max)
            case "Int32": .integer(Int64(Int32.min)...Int64(Int32.max))
            case "Int16": .integer(Int64(Int16.min)...Int64(Int16.max))
            case "Bool": .integer(0...1)
            case "Double": .real
            case "Date" where dates == .referenceSeconds: .real
            case "Date": .date
            case "String": .text
            case "Data": .blob
            default: .none
            }
    }

    func copy(from rows: SourceDatabase.Rows, to insertion: Insertion) throws {
        if case .none = shortcut { return try insertion.add(value(in: rows)) }
        let value = sqlite3_column_value(rows.handle, position)
        switch (shortcut, sqlite3_value_type(value)) {
        case (.integer(let range), SQLITE_INTEGER):
            let number = sqlite3_value_int64(value)
            if range.contains(number) { return try insertion.add(integer: number) }
        case (.real, SQLITE_FLOAT), (.blob, SQLITE_BLOB): return try insertion.add(value: value)
        case (_, SQLITE_NULL) where attribute.isOptional: return try insertion.add(value: value)
        case (.date, SQLITE_INTEGER), (.date, SQLITE_FLOAT):
            if let seconds = dates.seconds(of: rows[position]) { return try insertion.add(real: seconds) }
        case (.text, SQLITE_TEXT):
            let start = sqlite3_value_text(value)
            let bytes = UnsafeBufferPointer(start: start, count: Int(sqlite3_value_bytes(value)))
            if start != nil, bytes.reduce(0, |) < 0x80 { return try insertion.add(text: bytes) }
        default: break
        }
        try insertion.add(self.value(in: rows))
    }

    private func value(in rows: SourceDatabase.Rows) throws -> _Datum {
        let column = place?.columns.first
        let isNull = (0..<Int32(place?.columns.count ?? 0)).allSatisfy {
            sqlite3_column_type(rows.handle, position + $0) == SQLITE_NULL
        }
        // What an older source lacks takes its default. Nil that the source has stays nil.
        if isNull, attribute.isOptional, place != nil { return .null }
        if isNull, fields.isEmpty || attribute.hasDefault {
            guard let fallback = destination.value(of: attribute, from: nil) else {
                throw Misfit(
                    column: column,
                    reason: column == nil
                        ? "the source has no such value, and it is required" : "it is NULL, and it is required")
            }
            return fallback
        }
        guard case .column(_, let folder) = place else {
            let members = try fields.map { ($0.attribute.storedName, try $0.value(in: rows)) }
            return .object(Dictionary(members.filter { $0.1 != .null }) { first, _ in first })
        }
        let source = rows[position]
        guard let value = try converted(folder.map { try Self.external(source, in: $0, column: column) } ?? source)
        else {
            throw Misfit(column: column, reason: "its \(source.storageClass) is no \(expected)")
        }
        return value
    }

    private func converted(_ value: SourceValue) -> _Datum? {
        let datum: _Datum?
        switch attribute.kind {
        case .scalar("String"): return value.asText.map(_Datum.text)
        case .scalar("Date"): return dates.seconds(of: value).map(_Datum.real)
        case .scalar("UUID"): return value.asUUIDText.map(_Datum.text)
        case .scalar("Bool"): return value.asBool.map(_Datum.bool)
        case .scalar("Data"): return value.asBytes.map { .blob(Data($0)) }
        case .scalar("Decimal"): datum = value.asDecimalText.map(_Datum.text)
        case .scalar("Double"), .scalar("Float"): datum = value.asDouble.map(_Datum.real)
        case .scalar("URL"), .enumeration(hasIntegers: false): datum = value.asText.map(_Datum.text)
        case .scalar, .enumeration: datum = value.asInteger.map(_Datum.integer)
        case .structure, .json:
            if case .blob(let bytes) = value, KeyedArchive.isOne(bytes) {
                datum = try? _Datum(unarchiving: bytes)
            } else {
                datum = value.asText.map(_Datum.text)
            }
        }
        return datum.flatMap { destination.value(of: attribute, from: $0) }
    }

    private var expected: String {
        switch attribute.kind {
        case .scalar("Date") where dates == .iso8601:
            "date such as 2024-01-31 09:30:00; for a number, 'importedFrom' needs an 'as' that gives its unit"
        case .scalar(let type): type
        case .enumeration: "case of the enum"
        case .structure, .json: "JSON or archive of that type"
        }
    }

    /// Core Data puts 1 before the bytes themselves, and 2 before the name of a file that has them.
    private static func external(_ value: SourceValue, in folder: String, column: String?) throws -> SourceValue {
        guard case .blob(let bytes) = value, let marker = bytes.first, marker == 1 || marker == 2 else {
            throw Misfit(column: column, reason: "it is not in the form of an external binary")
        }
        guard marker == 2 else { return .blob(Array(bytes.dropFirst())) }
        // Only a UUID, so that a store cannot name any other file.
        let name = SourceValue(utf8: bytes.dropFirst().prefix { $0 != 0 })
        guard case .text(let file) = name, name.asUUIDText != nil else {
            throw Misfit(column: column, reason: "it names no external file")
        }
        guard let size = try Files.state(of: folder + file)?.size, size <= 999_000_000 else {
            throw Misfit(column: column, reason: "its file '\(folder + file)' is missing, or is too large for SQLite")
        }
        return .blob(try Files.read(folder + file, count: size))
    }
}

extension SourceValue {
    fileprivate var storageClass: String {
        switch self {
        case .null: "NULL"
        case .integer: "integer"
        case .real: "real"
        case .text: "text"
        case .blob: "blob"
        }
    }
}

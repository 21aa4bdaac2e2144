import BenchModels
import CRelataSQLite
import Foundation
import RelataSQLite

// How the baseline reads each model. It takes the stored bytes to be exactly what the benchmark wrote.

extension Reading {
    init(row: OpaquePointer) {
        func present(_ column: Int32) -> OpaquePointer? {
            let value = sqlite3_column_value(row, column)
            return sqlite3_value_type(value) == SQLITE_NULL ? nil : value
        }
        self.init(
            name: HandWrittenStore.text(row, 1),
            note: present(2).map { String(decoding: HandWrittenStore.bytes(of: $0), as: UTF8.self) },
            count: Int(sqlite3_column_int64(row, 3)), code: sqlite3_column_int(row, 4),
            serial: present(5).map { sqlite3_value_int64($0) }, value: sqlite3_column_double(row, 6),
            weight: present(7).map { sqlite3_value_double($0) }, isValid: sqlite3_column_int(row, 8) != 0,
            takenAt: Date(timeIntervalSinceReferenceDate: sqlite3_column_double(row, 9)),
            payload: sqlite3_column_blob(row, 10).map { Data(bytes: $0, count: Int(sqlite3_column_bytes(row, 10))) })
        rowID = RowID(rawValue: sqlite3_column_int64(row, 0))
    }
}

extension Parent {
    init(row: OpaquePointer) {
        self.init(name: HandWrittenStore.text(row, 1))
        rowID = RowID(rawValue: sqlite3_column_int64(row, 0))
    }
}

extension Child {
    init(row: OpaquePointer) {
        self.init(
            name: HandWrittenStore.text(row, 1), rank: Int(sqlite3_column_int64(row, 2)),
            parentID: RowID(rawValue: sqlite3_column_int64(row, 3)))
        rowID = RowID(rawValue: sqlite3_column_int64(row, 0))
    }
}

extension Contact {
    init(row: OpaquePointer) {
        self.init(
            email: HandWrittenStore.text(row, 1), name: HandWrittenStore.text(row, 2),
            visits: Int(sqlite3_column_int64(row, 3)))
        rowID = RowID(rawValue: sqlite3_column_int64(row, 0))
    }
}

extension Product {
    init(row: OpaquePointer) {
        func bytes(_ column: Int32) -> UnsafeRawBufferPointer {
            HandWrittenStore.bytes(of: sqlite3_column_value(row, column))
        }
        self.init(
            token: Self.uuid(bytes(1)), page: URL(string: HandWrittenStore.text(row, 2)) ?? URL(fileURLWithPath: "/"),
            price: Self.decimal(bytes(3)), sizes: Self.integers(bytes(4)), sound: Self.sound(bytes(5)))
        rowID = RowID(rawValue: sqlite3_column_int64(row, 0))
    }

    private static func uuid(_ text: UnsafeRawBufferPointer) -> UUID {
        var halves: (UInt64, UInt64) = (0, 0)
        for byte in text where byte != UInt8(ascii: "-") {
            halves = (halves.0 << 4 | halves.1 >> 60, halves.1 << 4 | UInt64(byte > 0x39 ? byte &- 55 : byte &- 48))
        }
        return UUID(uuid: unsafeBitCast((halves.0.bigEndian, halves.1.bigEndian), to: uuid_t.self))
    }

    private static func decimal(_ text: UnsafeRawBufferPointer) -> Decimal {
        let digits = text.reduce(0 as UInt64) { $1 == UInt8(ascii: ".") ? $0 : $0 &* 10 &+ UInt64($1 &- 48) }
        let exponent = text.firstIndex(of: UInt8(ascii: ".")).map { $0 + 1 - text.count } ?? 0
        return Decimal(sign: .plus, exponent: exponent, significand: Decimal(digits))
    }

    private static func integers(_ json: UnsafeRawBufferPointer) -> [Int] {
        var (integers, current): ([Int], Int) = ([], 0)
        integers.reserveCapacity(4)
        for byte in json.dropFirst() {
            if byte &- 48 < 10 {
                current = current &* 10 &+ Int(byte &- 48)
            } else {
                integers.append(current)
                current = 0
            }
        }
        return integers
    }

    /// `{"bytes":12,"mime":"audio/mpeg"}`
    private static func sound(_ json: UnsafeRawBufferPointer) -> Sound {
        let digits = json.dropFirst(9).prefix { $0 != UInt8(ascii: ",") }
        let mime = UnsafeRawBufferPointer(rebasing: json[digits.endIndex + 9..<json.count - 2])
        return Sound(bytes: digits.reduce(0) { $0 &* 10 &+ Int($1 &- 48) }, mime: String(decoding: mime, as: UTF8.self))
    }
}

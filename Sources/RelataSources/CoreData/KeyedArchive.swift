/// What `NSKeyedArchiver` writes: objects that refer to each other by number, in a binary property list.
///
/// A value is decoded when it is asked for, one level at a time, so no file can make this recurse.
package final class KeyedArchive {
    package enum Value: Equatable {
        case null
        case bool(Bool)
        case integer(Int64)
        case real(Double)
        case text(String)
        case bytes([UInt8])
        /// The places of the elements in the property list.
        case list([Int])
        case members([String: Int])
        /// A place among the archive's objects.
        case reference(Int)

        package var text: String? { if case .text(let text) = self { text } else { nil } }
        package var integer: Int64? { if case .integer(let number) = self { number } else { nil } }
        package var isTrue: Bool { self == .bool(true) || self == .integer(1) }
    }

    private let bytes: [UInt8]
    private let subject: String
    private let (offsetSize, placeSize, count, tableStart): (Int, Int, Int, Int)
    /// How many more bytes may be decoded. Values can be shared, so a small file could otherwise take hours.
    private var budget: Int
    private var objects: [Int] = []
    package private(set) var root: Value = .null

    package static func isOne(_ bytes: [UInt8]) -> Bool { bytes.starts(with: "bplist00".utf8) }

    /// - Parameters:
    ///   - bytes: The property list.
    ///   - subject: What an error calls it.
    package init(_ bytes: [UInt8], subject: String) throws {
        guard Self.isOne(bytes), bytes.count >= 40 else { throw SourceError("\(subject) is no binary property list") }
        func number(endingAt end: Int) -> Int {
            Int(clamping: bytes[(end - 8)..<end].reduce(UInt64(0)) { $0 << 8 | UInt64($1) })
        }
        self.bytes = bytes
        self.subject = subject
        budget = 1_000_000 + 40 * min(bytes.count, 1 << 24)
        (offsetSize, placeSize) = (Int(bytes[bytes.count - 26]), Int(bytes[bytes.count - 25]))
        (count, tableStart) = (number(endingAt: bytes.count - 16), number(endingAt: bytes.count))
        guard (1...8).contains(offsetSize), (1...8).contains(placeSize), count <= bytes.count, tableStart <= bytes.count
        else {
            throw damaged
        }
        let top = try value(at: number(endingAt: bytes.count - 8))
        guard case .list(let objects) = try self["$objects", of: top] else { throw damaged }
        self.objects = objects
        root = try self["root", of: self["$top", of: top]]
    }

    /// What an object has encoded under `key`, or null.
    package subscript(key: String, of object: Value) -> Value {
        get throws {
            guard case .members(let members) = object, let place = members[key] else { return .null }
            return try resolved(at: place)
        }
    }

    package func className(of object: Value) throws -> String {
        try self["$classname", of: self["$class", of: object]].text ?? ""
    }

    /// The elements of an array or a set, or the values of a dictionary.
    package func elements(of object: Value, under key: String = "NS.objects") throws -> [Value] {
        guard case .list(let places) = try self[key, of: object] else { return [] }
        return try places.map(resolved)
    }

    private var damaged: SourceError { SourceError("\(subject) is damaged: it is no keyed archive") }

    private func resolved(at place: Int) throws -> Value {
        let value = try value(at: place)
        guard case .reference(let number) = value else { return value }
        guard objects.indices.contains(number) else { throw damaged }
        let object = number == 0 ? .null : try self.value(at: objects[number])
        // A mutable string is an object.
        guard case .members(let members) = object, let text = members["NS.string"] else { return object }
        return try self.value(at: text)
    }

    private func slice(_ position: inout Int, _ count: Int, of size: Int = 1) throws -> ArraySlice<UInt8> {
        guard position <= bytes.count, count <= (bytes.count - position) / size else { throw damaged }
        budget -= count * size + 1
        guard budget > 0 else { throw SourceError("\(subject) repeats its parts too often to be read") }
        position += count * size
        return bytes[(position - count * size)..<position]
    }

    private func bits(_ position: inout Int, size: Int) throws -> UInt64 {
        try slice(&position, size).reduce(0) { $0 << 8 | UInt64($1) }
    }

    private func value(at place: Int, isKey: Bool = false) throws -> Value {
        guard place < count else { throw damaged }
        var position = tableStart + place * offsetSize
        position = Int(clamping: try bits(&position, size: offsetSize))
        let marker = Int(try bits(&position, size: 1))
        let (kind, detail) = (marker >> 4, marker & 15)
        func length() throws -> Int {
            guard detail == 15 else { return detail }
            let size = 1 << Int(try bits(&position, size: 1) & 3)
            return Int(clamping: try bits(&position, size: size))
        }
        func places(_ count: Int) throws -> [Int] {
            guard count <= bytes.count else { throw damaged }
            return try (0..<count).map { _ in Int(clamping: try bits(&position, size: placeSize)) }
        }
        switch kind {
        case 0: return detail == 8 || detail == 9 ? .bool(detail == 9) : .null
        case 1 where detail <= 4: return .integer(Int64(bitPattern: try bits(&position, size: 1 << detail)))
        case 2 where detail == 2: return .real(Double(Float(bitPattern: UInt32(try bits(&position, size: 4)))))
        case 2 where detail == 3, 3 where detail == 3: return .real(Double(bitPattern: try bits(&position, size: 8)))
        case 4:
            let count = try length()
            return .bytes(Array(try slice(&position, count)))
        case 5:
            let count = try length()
            return .text(String(decoding: try slice(&position, count), as: UTF8.self))
        case 6:
            let count = try length()
            let pairs = Array(try slice(&position, count, of: 2))
            return .text(
                String(
                    decoding: (0..<count).map { UInt16(pairs[2 * $0]) << 8 | UInt16(pairs[2 * $0 + 1]) }, as: UTF16.self
                ))
        case 8: return .reference(Int(clamping: try bits(&position, size: detail + 1)))
        case 10, 12: return .list(try places(length()))
        case 13 where !isKey:
            let count = try length()
            let keys = try places(count).map { try value(at: $0, isKey: true).text ?? "" }
            return .members(Dictionary(zip(keys, try places(count))) { first, _ in first })
        default: throw damaged
        }
    }
}

import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// A value on its way between Swift and the store.
    nonisolated enum _Value: Swift.Equatable {
        case null
        case flag(Swift.Bool)
        case integer(Swift.Int64)
        case real(Swift.Double)
        case text(Swift.String)
        case bytes(Foundation.Data)
        case list([_Value])
        case map([Swift.String: _Value])

        /// Compares what would be stored: text by its bytes, and NaN as itself.
        static func == (left: Self, right: Self) -> Swift.Bool {
            switch (left, right) {
            case (.null, .null): true
            case (.flag(let left), .flag(let right)): left == right
            case (.integer(let left), .integer(let right)): left == right
            case (.real(let left), .real(let right)): left.bitPattern == right.bitPattern
            case (.text(let left), .text(let right)): hasSameBytes(left, right)
            case (.bytes(let left), .bytes(let right)): left == right
            case (.list(let left), .list(let right)): left == right
            case (.map(let left), .map(let right)): left == right
            default: false
            }
        }

        private static func hasSameBytes(_ left: Swift.String, _ right: Swift.String) -> Swift.Bool {
            var (left, right) = (left, right)
            return left.withUTF8 { left in
                right.withUTF8 { right in
                    guard left.count == right.count, let first = left.baseAddress, let second = right.baseAddress else {
                        return left.count == right.count
                    }
                    return first == second || Foundation.memcmp(first, second, left.count) == 0
                }
            }
        }

        @inline(__always)
        func checkStorable() throws {
            switch self {
            case .text(let text): try Self.check(text)
            case .list(let list): try Self.check(list)
            default: break
            }
        }

        private static func check(_ list: [Self]) throws {
            for element in list { try element.checkStorable() }
        }

        private static func check(_ text: Swift.String) throws {
            let hasNUL = text.utf8.withContiguousStorageIfAvailable { bytes in
                bytes.baseAddress.flatMap { Foundation.memchr($0, 0, bytes.count) } != nil
            }
            if hasNUL ?? text.utf8.contains(0) { throw _Unstorable(description: "ObjectBox ends text at a NUL") }
        }

        static func key(_ id: ObjectBox.Id) -> Self { id == 0 ? .null : .integer(Swift.Int64(bitPattern: id)) }

        /// The object that a key leads to.
        var id: ObjectBox.Id? {
            if case .integer(let number) = self { ObjectBox.Id(bitPattern: number) } else { nil }
        }
    }

    nonisolated struct _Unstorable: Swift.Error, Swift.CustomStringConvertible {
        let description: Swift.String
    }

    /// How values of one Swift type are stored.
    nonisolated struct _Codec<Value> {
        /// What stands in for a value that cannot be read, where the schema has no default.
        let blank: () -> Value
        let encode: (Value) throws -> _Value
        let decode: (_Value) -> Value?
    }

    /// The fields of a struct, under keys that stay the same through renames.
    nonisolated struct _Fields {
        var values: [Swift.String: _Value] = [:]

        func read<Value>(_ key: Swift.String, as codec: _Codec<Value>, else fallback: @autoclosure () -> Value) -> Value
        {
            values[key].flatMap(codec.decode) ?? fallback()
        }

        func read<Value>(_ key: Swift.String, as codec: _Codec<Value>) -> Value {
            read(key, as: codec, else: codec.blank())
        }

        mutating func write<Value>(_ value: Value, to key: Swift.String, as codec: _Codec<Value>) throws {
            values[key] = try codec.encode(value)
        }
    }
}

nonisolated extension SchemaStore._Value: Swift.Codable {
    init(from decoder: any Swift.Decoder) throws {
        let json = try decoder.singleValueContainer()
        if json.decodeNil() {
            self = .null
        } else if let text = try? json.decode(Swift.String.self) {
            self = .text(text)
        } else if let flag = try? json.decode(Swift.Bool.self) {
            self = .flag(flag)
        } else if let number = try? json.decode(Swift.Double.self) {
            // An integer cannot hold the sign of zero.
            self =
                number == 0 && number.sign == .minus
                ? .real(number) : (try? .integer(json.decode(Swift.Int64.self))) ?? .real(number)
        } else if let list = try? json.decode([Self].self) {
            self = .list(list)
        } else {
            self = .map(try json.decode([Swift.String: Self].self))
        }
    }

    func encode(to encoder: any Swift.Encoder) throws {
        var json = encoder.singleValueContainer()
        switch self {
        case .null: try json.encodeNil()
        case .flag(let flag): try json.encode(flag)
        case .integer(let number): try json.encode(number)
        case .real(let number):
            guard number.isFinite else { throw SchemaStore._Unstorable(description: "JSON has no \(number)") }
            try json.encode(number)
        case .text(let text): try json.encode(text)
        case .bytes(let data): try json.encode(data.base64EncodedString())
        case .list(let list): try json.encode(list)
        case .map(let map): try json.encode(map)
        }
    }
}

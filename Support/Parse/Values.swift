import Foundation
import ParseSwift

// MARK: - Values

nonisolated extension SchemaStore {
    nonisolated struct Key: Swift.CodingKey, Swift.ExpressibleByStringLiteral {
        let stringValue: Swift.String
        var intValue: Swift.Int? { nil }

        init(_ name: Swift.String) { stringValue = name }
        init(stringLiteral name: Swift.String) { stringValue = name }
        init(stringValue: Swift.String) { self.stringValue = stringValue }
        init?(intValue: Swift.Int) { nil }
    }

    /// A value in the form that the server holds.
    nonisolated struct Stored<Value: Swift.Codable>: Swift.Codable {
        let value: Value

        init(_ value: Value) {
            self.value = value
        }

        init(from decoder: any Swift.Decoder) throws {
            if let type = Value.self as? any Recoded.Type, let value = try type.stored(in: decoder) as? Value {
                self.value = value
                return
            }
            value = try decoder.singleValueContainer().decode(Value.self)
        }

        func encode(to encoder: any Swift.Encoder) throws {
            if Value.self is any Recoded.Type, let value = value as? any Recoded { return try value.store(in: encoder) }
            var container = encoder.singleValueContainer()
            try container.encode(value)
        }
    }

    /// A struct's field. One that was stored before the field was added, or became required, takes its default.
    static func read<Value: Swift.Codable>(
        _ key: Key, from values: Swift.KeyedDecodingContainer<Key>, default fallback: @autoclosure () -> Value
    ) throws -> Value {
        guard values.contains(key) else { return fallback() }
        if try values.decodeNil(forKey: key), !(Value.self is any Swift.ExpressibleByNilLiteral.Type) {
            return fallback()
        }
        return try read(key, from: values)
    }

    static func read<Value: Swift.Codable>(_ key: Key, from values: Swift.KeyedDecodingContainer<Key>) throws -> Value {
        try values.decode(Stored<Value>.self, forKey: key).value
    }

    /// What a server has made of Bytes inside a struct or a collection, as earlier apps sent them.
    fileprivate nonisolated struct MangledBytes: Swift.Decodable {
        private let buffer: [Swift.String: Swift.UInt8]
        private let position: Swift.Int

        var data: Foundation.Data? {
            guard (0...buffer.count).contains(position) else { return nil }
            let bytes = (0..<position).compactMap { buffer[Swift.String($0)] }
            return bytes.count == position ? .init(bytes) : nil
        }
    }

    /// A type whose own `Codable` does not suit the server.
    fileprivate nonisolated protocol Recoded {
        static func stored(in decoder: any Swift.Decoder) throws -> Self
        func store(in encoder: any Swift.Encoder) throws
    }

    /// The server takes some keys for an instruction, a path or an attack, and its database ends one at a NUL.
    fileprivate static func isStorable(key: Swift.String) -> Swift.Bool {
        !["__op", "__type", "_bsontype"].contains(key) && !key.utf8.contains { "$.\0".utf8.contains($0) }
            && ["constructor", "__proto__"].allSatisfy { key.range(of: $0, options: .literal) == nil }
    }

    fileprivate static func store(_ number: Swift.Int64, in encoder: any Swift.Encoder) throws {
        guard number.magnitude <= 1 << 53 else { throw Error(.unstorableValue, "\(number) is beyond 2^53") }
        try number.encode(to: encoder)
    }
}

nonisolated extension SchemaStore.Stored: Swift.Sendable where Value: Swift.Sendable {}

nonisolated extension Swift.Int: SchemaStore.Recoded {
    fileprivate static func stored(in decoder: any Swift.Decoder) throws -> Self { try Self(from: decoder) }
    fileprivate func store(in encoder: any Swift.Encoder) throws { try SchemaStore.store(.init(self), in: encoder) }
}

nonisolated extension Swift.Int64: SchemaStore.Recoded {
    fileprivate static func stored(in decoder: any Swift.Decoder) throws -> Self { try Self(from: decoder) }
    fileprivate func store(in encoder: any Swift.Encoder) throws { try SchemaStore.store(self, in: encoder) }
}

// The server refuses empty base64, so empty data is sent as padding alone.
nonisolated extension Foundation.Data: SchemaStore.Recoded {
    fileprivate static func stored(in decoder: any Swift.Decoder) throws -> Self {
        if let data = (try? SchemaStore.MangledBytes(from: decoder))?.data { return data }
        let text = try (try? Swift.String(from: decoder)) ?? ParseSwift.ParseBytes(from: decoder).base64
        guard let data = text == "=" ? Self() : Self(base64Encoded: text) else {
            throw Swift.DecodingError.dataCorrupted(
                .init(codingPath: decoder.codingPath, debugDescription: "not base64"))
        }
        return data
    }

    fileprivate func store(in encoder: any Swift.Encoder) throws {
        try ParseSwift.ParseBytes(base64: isEmpty ? "=" : base64EncodedString()).encode(to: encoder)
    }
}

// A number would become a double on the server.
nonisolated extension Foundation.Decimal: SchemaStore.Recoded {
    fileprivate static func stored(in decoder: any Swift.Decoder) throws -> Self {
        guard let number = try Self(string: Swift.String(from: decoder)) else {
            throw Swift.DecodingError.dataCorrupted(
                .init(codingPath: decoder.codingPath, debugDescription: "not a decimal"))
        }
        return number
    }

    fileprivate func store(in encoder: any Swift.Encoder) throws {
        guard !isNaN else { throw SchemaStore.Error(.unstorableValue, "it is not a number") }
        try description.encode(to: encoder)
    }
}

nonisolated extension ParseSwift.ParseFile: SchemaStore.Recoded {
    fileprivate static func stored(in decoder: any Swift.Decoder) throws -> Self { try Self(from: decoder) }

    fileprivate func store(in encoder: any Swift.Encoder) throws {
        guard url != nil else { throw SchemaStore.Error(.unstorableValue, "the file '\(name)' has to be saved first") }
        try encode(to: encoder)
    }
}

nonisolated extension Swift.Optional: SchemaStore.Recoded where Wrapped: Swift.Codable {
    fileprivate static func stored(in decoder: any Swift.Decoder) throws -> Self {
        try SchemaStore.Stored<Wrapped>?(from: decoder)?.value
    }

    fileprivate func store(in encoder: any Swift.Encoder) throws {
        try map { SchemaStore.Stored($0) }.encode(to: encoder)
    }
}

nonisolated extension Swift.Array: SchemaStore.Recoded where Element: Swift.Codable {
    fileprivate static func stored(in decoder: any Swift.Decoder) throws -> Self {
        try [SchemaStore.Stored<Element>](from: decoder).map(\.value)
    }

    fileprivate func store(in encoder: any Swift.Encoder) throws {
        try map { SchemaStore._Inner($0) }.encode(to: encoder)
    }
}

nonisolated extension Swift.Dictionary: SchemaStore.Recoded where Key == Swift.String, Value: Swift.Codable {
    fileprivate static func stored(in decoder: any Swift.Decoder) throws -> Self {
        try [Key: SchemaStore.Stored<Value>](from: decoder).mapValues(\.value)
    }

    fileprivate func store(in encoder: any Swift.Encoder) throws {
        for key in keys where !SchemaStore.isStorable(key: key) {
            throw SchemaStore.Error(.unstorableValue, "the server does not allow the key '\(key)'")
        }
        // As a single value, so that the SDK does not drop a key such as `score`.
        var container = encoder.singleValueContainer()
        try container.encode(mapValues { SchemaStore._Inner($0) })
    }
}

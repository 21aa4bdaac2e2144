import Foundation

nonisolated extension SchemaStoreJSON {
    /// A type whose own `Codable` does not give the stored form, or may hold one that does not.
    fileprivate nonisolated protocol Recoded {
        init(storedIn decoder: any Swift.Decoder) throws
        func store(in encoder: any Swift.Encoder) throws
    }

    /// An own type that is stored as its raw value.
    fileprivate nonisolated protocol RawRecoded: Recoded, Swift.RawRepresentable where RawValue: Swift.Codable {}
    /// An own type that is kept as JSON. Inside another value it is text, which a migration carries over unread.
    fileprivate nonisolated protocol JSONRecoded: Recoded, Swift.Codable {}

    /// A value in its stored form.
    fileprivate nonisolated struct Stored<Value: Swift.Codable>: Swift.Codable {
        let value: Value

        init(_ value: Value) {
            self.value = value
        }

        init(from decoder: any Swift.Decoder) throws {
            let recoded = try (Value.self as? any Recoded.Type)?.init(storedIn: decoder)
            value = try recoded.flatMap { $0 as? Value } ?? decoder.singleValueContainer().decode(Value.self)
        }

        func encode(to encoder: any Swift.Encoder) throws {
            if Value.self is any Recoded.Type, let recoded = value as? any Recoded {
                return try recoded.store(in: encoder)
            }
            var single = encoder.singleValueContainer()
            try single.encode(value)
        }
    }

    /// The name of a struct's field.
    fileprivate nonisolated struct Key: Swift.CodingKey {
        let stringValue: Swift.String
        var intValue: Swift.Int? { nil }

        init(stringValue: Swift.String) { self.stringValue = stringValue }
        init?(intValue: Swift.Int) { nil }
    }

    fileprivate static func field<Value: Swift.Codable>(_ name: Swift.String, in decoder: any Swift.Decoder) throws
        -> Value
    {
        try decoder.container(keyedBy: Key.self).decode(Stored<Value>.self, forKey: Key(stringValue: name)).value
    }

    fileprivate static func optionalField<Value: Swift.Codable>(_ name: Swift.String, in decoder: any Swift.Decoder)
        throws -> Value?
    {
        try decoder.container(keyedBy: Key.self).decodeIfPresent(Stored<Value>.self, forKey: Key(stringValue: name))?
            .value
    }

    /// It leaves nil out, as Swift's own encoding of a struct does.
    fileprivate static func store(
        _ value: (some Swift.Codable)?, as name: Swift.String, in fields: inout Swift.KeyedEncodingContainer<Key>
    ) throws {
        try fields.encodeIfPresent(value.map { Stored($0) }, forKey: Key(stringValue: name))
    }
}

nonisolated extension SchemaStoreJSON.RawRecoded {
    fileprivate init(storedIn decoder: any Swift.Decoder) throws {
        guard let value = Self(rawValue: try SchemaStoreJSON.Stored<RawValue>(from: decoder).value) else {
            throw Swift.DecodingError.dataCorrupted(.init(codingPath: decoder.codingPath, debugDescription: "refused"))
        }
        self = value
    }

    fileprivate func store(in encoder: any Swift.Encoder) throws {
        try SchemaStoreJSON.Stored(rawValue).encode(to: encoder)
    }
}

nonisolated extension SchemaStoreJSON.JSONRecoded {
    fileprivate init(storedIn decoder: any Swift.Decoder) throws {
        self =
            try decoder.codingPath.isEmpty
            ? Self(from: decoder) : SchemaStore._value(Self.self, json: Swift.String(from: decoder))
    }

    fileprivate func store(in encoder: any Swift.Encoder) throws {
        try encoder.codingPath.isEmpty ? encode(to: encoder) : SchemaStore._json(of: self).encode(to: encoder)
    }
}

nonisolated extension Swift.Array: SchemaStoreJSON.Recoded where Element: Swift.Codable {
    fileprivate init(storedIn decoder: any Swift.Decoder) throws {
        self = try [SchemaStoreJSON.Stored<Element>](from: decoder).map(\.value)
    }
    fileprivate func store(in encoder: any Swift.Encoder) throws {
        try map { SchemaStoreJSON.Stored($0) }.encode(to: encoder)
    }
}

nonisolated extension Swift.Set: SchemaStoreJSON.Recoded where Element: Swift.Codable {
    fileprivate init(storedIn decoder: any Swift.Decoder) throws { self.init(try [Element](storedIn: decoder)) }
    fileprivate func store(in encoder: any Swift.Encoder) throws { try SchemaStore._sorted(self).store(in: encoder) }
}

nonisolated extension Swift.Dictionary: SchemaStoreJSON.Recoded where Key == Swift.String, Value: Swift.Codable {
    fileprivate init(storedIn decoder: any Swift.Decoder) throws {
        self = try [Key: SchemaStoreJSON.Stored<Value>](from: decoder).mapValues(\.value)
    }
    fileprivate func store(in encoder: any Swift.Encoder) throws {
        try mapValues { SchemaStoreJSON.Stored($0) }.encode(to: encoder)
    }
}

nonisolated extension Swift.Optional: SchemaStoreJSON.Recoded where Wrapped: Swift.Codable {
    fileprivate init(storedIn decoder: any Swift.Decoder) throws {
        self = try SchemaStoreJSON.Stored<Wrapped>?(from: decoder)?.value
    }
    fileprivate func store(in encoder: any Swift.Encoder) throws {
        try map { SchemaStoreJSON.Stored($0) }.encode(to: encoder)
    }
}

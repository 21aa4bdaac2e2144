import Foundation
import ParseSwift

// MARK: - Sets and own types

nonisolated extension SchemaStore {
    /// An own type that is stored as its raw value, whatever its `Codable` does.
    fileprivate nonisolated protocol RawRecoded: Recoded, Swift.RawRepresentable where RawValue: Swift.Codable {}
    /// An own type that is stored as the text of its JSON, in which the server changes nothing.
    fileprivate nonisolated protocol JSONRecoded: Recoded, Swift.Codable {}
}

nonisolated extension SchemaStore.RawRecoded {
    fileprivate static func stored(in decoder: any Swift.Decoder) throws -> Self {
        let rawValue = try SchemaStore.Stored<RawValue>(from: decoder).value
        guard let value = Self(rawValue: rawValue) else {
            throw Swift.DecodingError.dataCorrupted(
                .init(codingPath: decoder.codingPath, debugDescription: "\(Self.self) refuses \(rawValue)"))
        }
        return value
    }

    fileprivate func store(in encoder: any Swift.Encoder) throws {
        try SchemaStore.Stored(rawValue).encode(to: encoder)
    }
    fileprivate func storeInside(_ encoder: any Swift.Encoder) throws {
        try SchemaStore._Inner(rawValue).encode(to: encoder)
    }
}

nonisolated extension SchemaStore.JSONRecoded {
    fileprivate static func stored(in decoder: any Swift.Decoder) throws -> Self {
        try SchemaStore._value(Self.self, json: Swift.String(from: decoder))
    }

    fileprivate func store(in encoder: any Swift.Encoder) throws { try SchemaStore._json(of: self).encode(to: encoder) }
}

nonisolated extension Swift.Set: SchemaStore.Recoded where Element: Swift.Codable {
    fileprivate static func stored(in decoder: any Swift.Decoder) throws -> Self {
        Self(try SchemaStore.Stored<[Element]>(from: decoder).value)
    }
    fileprivate func store(in encoder: any Swift.Encoder) throws {
        try SchemaStore.Stored(SchemaStore._sorted(self)).encode(to: encoder)
    }
}

nonisolated extension SchemaStore._Property {
    /// A raw value that the type refuses reads as nil, and stays as it is on the server.
    static func raw<Value: Swift.Codable & Swift.Sendable & Swift.RawRepresentable>(
        _ name: Swift.String, _ path: Swift.WritableKeyPath<Model, Value?>, key: Swift.String,
        isRequired: Swift.Bool = false, default value: (() -> Value)? = nil
    ) -> Self where Value.RawValue: Swift.Codable {
        var property = attribute(name, path, key: key, isRequired: isRequired, default: value)
        property.decode = {
            $1[keyPath: path] = try $0.decodeIfPresent(
                SchemaStore.Stored<Value.RawValue>.self, forKey: SchemaStore.Key(key)
            )
            .flatMap { Value(rawValue: $0.value) }
        }
        return property
    }
}

nonisolated extension SchemaStore.Field {
    /// Whether a set holds `element`.
    public func contains<Element: Swift.Codable & Swift.Sendable>(_ element: Element) -> ParseSwift.QueryConstraint
    where Value == Swift.Set<Element> {
        SchemaStore.Field<[Element]>(key).contains(element)
    }
}

nonisolated extension SchemaStore.SortableField
where Value: Swift.RawRepresentable, Value.RawValue: Swift.Codable & Swift.Sendable {
    /// What is stored, for comparing: `$0.speed.rawValue > 1.5`.
    public var rawValue: SchemaStore.SortableField<Value.RawValue> { .init(key) }
}

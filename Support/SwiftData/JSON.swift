import Foundation

/// Stores collections and structs as JSON, in which equal values are equal bytes.
nonisolated enum SchemaStoreJSON {
    /// Stands for a value that would not read back, since a setter cannot throw. The store refuses it.
    static var unstorable: Foundation.Data { .init([0]) }

    static func encode<Value: Swift.Codable>(_ value: Value) -> Foundation.Data {
        #if OWN_VALUES
            if Value.self is any Recoded.Type { return encode(Stored(value)) }
        #endif
        let encoder = Foundation.JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        encoder.nonConformingFloatEncodingStrategy = .convertToString(
            positiveInfinity: "Infinity", negativeInfinity: "-Infinity", nan: "NaN")
        // With those numbers allowed, this fails only for a struct that nests itself hundreds deep.
        guard let data = try? encoder.encode(value) else { return unstorable }
        // JSON5, which `decode` may need, has no NUL.
        let hasNUL = data.range(of: Foundation.Data(#"\u0000"#.utf8)) != nil
        return hasNUL && decode(Value.self, from: data) == nil ? unstorable : data
    }

    static func decode<Value: Swift.Codable>(_ type: Value.Type, from data: Foundation.Data?) -> Value? {
        #if OWN_VALUES
            if Value.self is any Recoded.Type { return decode(Stored<Value>.self, from: data)?.value }
        #endif
        let decoder = Foundation.JSONDecoder()
        decoder.nonConformingFloatDecodingStrategy = .convertFromString(
            positiveInfinity: "Infinity", negativeInfinity: "-Infinity", nan: "NaN")
        guard let data else { return nil }
        if let value = try? decoder.decode(type, from: data) { return value }
        // A `Decimal` that is NaN is written bare, which only JSON5 allows.
        decoder.allowsJSON5 = true
        return try? decoder.decode(type, from: data)
    }
}

import Foundation

nonisolated extension SchemaStore {
    /// The one JSON text of a value of a codable type.
    static func _json(of value: some Swift.Encodable) throws -> Swift.String {
        let encoder = Foundation.JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        encoder.nonConformingFloatEncodingStrategy = .convertToString(
            positiveInfinity: "Infinity", negativeInfinity: "-Infinity", nan: "NaN")
        return Swift.String(decoding: try encoder.encode(value), as: Swift.UTF8.self)
    }

    static func _value<Value: Swift.Decodable>(_ type: Value.Type, json: Swift.String) throws -> Value {
        let decoder = Foundation.JSONDecoder()
        decoder.nonConformingFloatDecodingStrategy = .convertFromString(
            positiveInfinity: "Infinity", negativeInfinity: "-Infinity", nan: "NaN")
        return try decoder.decode(type, from: Foundation.Data(json.utf8))
    }

    /// The elements in the order in which a set is stored: that of their raw values, and for text that of its bytes.
    static func _sorted<Element>(_ set: Swift.Set<Element>) -> [Element] {
        set.map { (key: _SortKey($0), element: $0) }.sorted { $0.key.precedes($1.key) }.map(\.element)
    }

    private nonisolated enum _SortKey {
        case integer(Swift.Int64)
        case real(Swift.Double)
        case decimal(Foundation.Decimal)
        case bytes([Swift.UInt8])

        init(_ value: some Any) {
            switch value {
            case let value as any Swift.RawRepresentable: self.init(rawValueOf: value)
            case let number as any Swift.BinaryInteger: self = .integer(Swift.Int64(clamping: number))
            case let number as any Swift.BinaryFloatingPoint: self = .real(Swift.Double(number))
            case let number as Foundation.Decimal: self = .decimal(number)
            case let date as Foundation.Date: self = .real(date.timeIntervalSinceReferenceDate)
            case let data as Foundation.Data: self = .bytes(.init(data))
            default: self = .bytes(.init("\(value)".utf8))
            }
        }

        private init(rawValueOf value: some Swift.RawRepresentable) {
            self.init(value.rawValue)
        }

        func precedes(_ other: Self) -> Swift.Bool {
            switch (self, other) {
            case (.integer(let left), .integer(let right)): left < right
            case (.real(let left), .real(let right)): left < right
            case (.decimal(let left), .decimal(let right)): left < right
            case (.bytes(let left), .bytes(let right)): left.lexicographicallyPrecedes(right)
            default: false
            }
        }
    }
}

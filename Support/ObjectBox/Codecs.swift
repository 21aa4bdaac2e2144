import Foundation
import ObjectBox

nonisolated extension SchemaStore._Codec {
    static func integer() -> Self where Value: Swift.FixedWidthInteger {
        Self(
            blank: { 0 }, encode: { .integer(Swift.Int64($0)) },
            decode: {
                if case .integer(let number) = $0 { Value(exactly: number) } else { nil }
            })
    }

    static func real() -> Self where Value: Swift.BinaryFloatingPoint {
        Self(
            blank: { 0 }, encode: { .real(Swift.Double($0)) },
            decode: {
                switch $0 {
                case .real(let number): Value(number)
                case .integer(let number): Value(number)
                default: nil
                }
            })
    }

    static func optional<Wrapped>(_ wrapped: SchemaStore._Codec<Wrapped>) -> Self where Value == Wrapped? {
        Self(
            blank: { nil }, encode: { try $0.map(wrapped.encode) ?? .null },
            decode: {
                if case .null = $0 { .some(nil) } else { wrapped.decode($0).map { .some($0) } }
            })
    }

    static func array<Element>(_ element: SchemaStore._Codec<Element>) -> Self where Value == [Element] {
        Self(
            blank: { [] }, encode: { .list(try $0.map(element.encode)) },
            decode: {
                guard case .list(let list) = $0 else { return nil }
                // A removed enum case becomes nil, or else is left out.
                return list.compactMap { element.decode($0) ?? element.decode(.null) }
            })
    }

    static func dictionary<Element>(_ element: SchemaStore._Codec<Element>) -> Self
    where Value == [Swift.String: Element] {
        Self(
            blank: { [:] }, encode: { .map(try $0.mapValues(element.encode)) },
            decode: {
                guard case .map(let map) = $0 else { return nil }
                return map.compactMapValues { element.decode($0) ?? element.decode(.null) }
            })
    }

    static func enumeration<Raw>(_ raw: SchemaStore._Codec<Raw>, blank: Value) -> Self
    where Value: Swift.RawRepresentable, Value.RawValue == Raw {
        Self(
            blank: { blank }, encode: { try raw.encode($0.rawValue) },
            decode: {
                raw.decode($0).flatMap(Value.init(rawValue:))
            })
    }

    static func structure(
        read: @escaping (SchemaStore._Fields) -> Value,
        write: @escaping (Value, inout SchemaStore._Fields) throws -> Swift.Void
    ) -> Self {
        Self(
            blank: { read(.init()) },
            encode: { value in
                var fields = SchemaStore._Fields()
                try write(value, &fields)
                return .map(fields.values)
            },
            decode: { if case .map(let map) = $0 { read(.init(values: map)) } else { nil } })
    }

    static func json(_ inner: Self) -> Self {
        Self(
            blank: inner.blank,
            encode: { value in
                let encoder = Foundation.JSONEncoder()
                encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
                return .text(Swift.String(decoding: try encoder.encode(inner.encode(value)), as: Swift.UTF8.self))
            },
            decode: { stored in
                guard case .text(let text) = stored else { return nil }
                return (try? Foundation.JSONDecoder().decode(SchemaStore._Value.self, from: Foundation.Data(text.utf8)))
                    .flatMap(inner.decode)
            })
    }
}

nonisolated extension SchemaStore._Codec<Swift.String> {
    static var string: Self {
        Self(
            blank: { "" }, encode: { .text($0) },
            decode: { if case .text(let text) = $0 { text } else { nil } })
    }
}

nonisolated extension SchemaStore._Codec<Swift.Bool> {
    static var bool: Self {
        Self(
            blank: { false }, encode: { .flag($0) },
            decode: { if case .flag(let flag) = $0 { flag } else { nil } })
    }
}

nonisolated extension SchemaStore._Codec<Foundation.Date> {
    /// Seconds since 2001, which is what a `Date` holds: any other epoch would round it.
    static var date: Self {
        Self(
            blank: { Foundation.Date(timeIntervalSince1970: 0) },
            encode: { date in
                guard date.timeIntervalSince1970.magnitude < 9e15 else {
                    throw SchemaStore._Unstorable(description: "the date does not fit 64 bits of milliseconds")
                }
                return .real(date.timeIntervalSinceReferenceDate)
            },
            decode: {
                SchemaStore._Codec<Swift.Double>.real().decode($0).map(
                    Foundation.Date.init(timeIntervalSinceReferenceDate:))
            })
    }
}

nonisolated extension SchemaStore._Codec<Foundation.Data> {
    static var data: Self {
        Self(
            blank: { Foundation.Data() }, encode: { .bytes($0) },
            decode: {
                switch $0 {
                case .bytes(let data): data
                case .text(let base64): Foundation.Data(base64Encoded: base64)
                default: nil
                }
            })
    }
}

nonisolated extension SchemaStore._Codec<Foundation.UUID> {
    static var uuid: Self {
        Self(
            blank: { Foundation.UUID(uuid: (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)) },
            encode: { .text($0.uuidString) },
            decode: {
                if case .text(let text) = $0 { Foundation.UUID(uuidString: text) } else { nil }
            })
    }
}

nonisolated extension SchemaStore._Codec<Foundation.URL> {
    static var url: Self {
        Self(
            blank: { Foundation.URL(fileURLWithPath: "/") },
            encode: { url in
                guard url.baseURL == nil,
                    Foundation.URL(string: url.absoluteString)?.absoluteString == url.absoluteString
                else {
                    throw SchemaStore._Unstorable(
                        description: "the URL would not read back the same; store its absoluteURL")
                }
                return .text(url.absoluteString)
            },
            decode: { if case .text(let text) = $0 { Foundation.URL(string: text) } else { nil } })
    }
}

nonisolated extension SchemaStore._Codec<Foundation.Decimal> {
    static var decimal: Self {
        Self(
            blank: { 0 },
            encode: { number in
                // Parsing drops spare zeros, so that equal numbers have equal text.
                guard !number.isNaN, let parsed = Foundation.Decimal(string: number.description), parsed == number
                else {
                    throw SchemaStore._Unstorable(description: "\(number) would not read back the same")
                }
                return .text(parsed.description)
            },
            decode: {
                switch $0 {
                case .text(let text): Foundation.Decimal(string: text)
                case .integer(let number): Foundation.Decimal(number)
                default: nil
                }
            })
    }
}

import CRelataSQLite

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

// Only statements use these functions. No committed table or index does, so any SQLite tool can open and change the file.
extension Connection {
    /// The collation that orders stored decimals by value.
    static let decimalCollation: String = "relata_decimal"
    static let unsignedZerosFunction: String = "relata_unsigned_zeros"
    /// Whether one JSON array has every element of another.
    static let containsAllFunction: String = "relata_contains_all"
    static let naturalKeyFunction: String = "relata_natural_key"
    /// Rounds a result as `Float` arithmetic does.
    static let floatFunction: String = "relata_float"

    func addQueryFunctions() throws {
        try addTextFunctions()
        try addCollation(Self.decimalCollation, DecimalText.compare)
        try addDecimalAggregates()
        try addFunction(Self.floatFunction, arity: 1) {
            try Double?._decode($0[0]).map { .real(Double(Float($0))) } ?? .null
        }
        try addFunction(Self.unsignedZerosFunction, arity: 1) { arguments in
            guard case .text(let json) = arguments[0], json.utf8.contains(UInt8(ascii: "-")) else {
                return arguments[0]
            }
            return try JSONParser.parse(json).withUnsignedZeros
        }
        try addFunction(Self.containsAllFunction, arity: 2) { arguments in
            guard arguments[0] != .null else { return .null }
            let elements = try arguments[0].elements()
            return .bool(try arguments[1].elements().allSatisfy { elements.contains(where: $0.isEqualInQueries) })
        }
        try addFunction(JSONField.function, arity: 3, JSONField.value)
        try addBoundObjectFunctions()
    }

    private func addTextFunctions() throws {
        func add(_ name: String, _ body: @escaping (String) -> _Datum) throws {
            try addFunction(name, arity: 1) { if case .text(let text) = $0[0] { body(text) } else { .null } }
        }
        // SQLite's own `lower` knows ASCII alone.
        for folding in [Folding.letterCase, .diacritics, .all] {
            try add(folding.sqlName) { .text(folding.applied(to: $0)) }
            try addCollation(folding.sqlName) { left, right in
                folding.applied(to: left).utf8.lexicographicallyPrecedes(folding.applied(to: right).utf8)
            }
        }
        try add(Self.naturalKeyFunction) { .blob(Data(NaturalOrder.key(of: $0))) }
        try addFunction(SearchIndex.tokensFunction, arity: 1) { arguments in
            guard case .blob(let bytes) = arguments[0] else { return .null }
            return .text(SearchToken.indexed(String(decoding: bytes, as: UTF8.self)))
        }
    }

    private func addDecimalAggregates() throws {
        for function in [Aggregate.decimalSum, .decimalAverage] {
            try addAggregate(function.rawValue) { DecimalTotal(isAverage: function == .decimalAverage) }
        }
    }
}

private final class DecimalTotal: Accumulator {
    private let isAverage: Bool
    private var (sum, count) = (Decimal.zero, 0)

    init(isAverage: Bool) {
        self.isAverage = isAverage
    }

    func add(_ value: _Datum) throws {
        do {
            guard let number = try Decimal?._decode(value) else { return }
            (sum, count) = (sum + number, count + 1)
            guard !sum.isNaN else { throw ValueError("it overflows") }
        } catch let error as ValueError {
            throw error.storeError(.undecodableValue, property: "a sum of decimals")
        }
    }

    func result() throws -> _Datum {
        try isAverage ? (count == 0 ? .null : (sum / Decimal(count))._encode()) : sum._encode()
    }
}

import Foundation
import ObjectBox

nonisolated extension SchemaStore._Codec {
    /// Generated code reads such a value only as an optional, in a collection, or with a default to fall back on.
    private static func noBlank() -> Value {
        Swift.preconditionFailure(
            "nothing can stand in for a \(Value.self); generate the code with the built-in templates")
    }

    static func rawValue(_: Value.Type, _ raw: SchemaStore._Codec<Value.RawValue>) -> Self
    where Value: Swift.RawRepresentable {
        Self(
            blank: { noBlank() }, encode: { try raw.encode($0.rawValue) },
            decode: { raw.decode($0).flatMap { Value(rawValue: $0) } })
    }

    static func codable(_: Value.Type) -> Self where Value: Swift.Codable {
        Self(
            blank: { noBlank() }, encode: { .text(try SchemaStore._json(of: $0)) },
            decode: { if case .text(let json) = $0 { try? SchemaStore._value(Value.self, json: json) } else { nil } })
    }

    static func set<Element>(_ element: SchemaStore._Codec<Element>) -> Self where Value == Swift.Set<Element> {
        let array = SchemaStore._Codec<[Element]>.array(element)
        return Self(
            blank: { [] }, encode: { try array.encode(SchemaStore._sorted($0)) },
            decode: { array.decode($0).map { Value($0) } })
    }

    /// For a struct that cannot do without a value of an own type.
    static func structure(
        readIfAccepted read: @escaping (SchemaStore._Fields) -> Value?,
        write: @escaping (Value, inout SchemaStore._Fields) throws -> Swift.Void
    ) -> Self {
        Self(
            blank: { noBlank() }, encode: structure(read: { _ in noBlank() }, write: write).encode,
            decode: { if case .map(let map) = $0 { read(.init(values: map)) } else { nil } })
    }
}

nonisolated extension SchemaStore {
    /// Keeps an upgrade from writing a stand-in over a value that an own type refuses today, and may accept again.
    nonisolated struct _KeptValues {
        private var values: [(id: Swift.Int, stored: _Value, read: _Value)] = []

        /// - Parameter object: What `row` has just been read as.
        init(of object: any Object, in row: _Row) throws {
            guard let ids = Self.columns[row.table.name] else { return }
            var read = row
            try object._write(to: &read)
            values = ids.filter { row.values[$0] != .null }.map { ($0, row.values[$0], read.values[$0]) }
        }

        /// Puts back what the upgrade itself has not changed.
        func restore(in row: inout _Row) {
            for (id, stored, read) in values where row.values[id] == read { row.values[id] = stored }
        }
    }
}

import Foundation
import ParseSwift

// MARK: - Queries

nonisolated extension SchemaStore {
    /// The key of an attribute.
    public nonisolated class Field<Value: Swift.Codable & Swift.Sendable> {
        /// The field's name on the server.
        public let key: Swift.String

        init(_ key: Swift.String) {
            self.key = key
        }

        /// Whether the field has no value.
        public var isNil: ParseSwift.QueryConstraint { ParseSwift.isNull(key: key) }
        /// Whether the field has a value.
        public var isNotNil: ParseSwift.QueryConstraint { ParseSwift.isNotNull(key: key) }

        /// Whether the value is one of `values`.
        public func isIn(_ values: some Swift.Sequence<Value>) -> ParseSwift.QueryConstraint {
            ParseSwift.containedIn(key: key, array: values.map(Stored.init))
        }

        /// Whether an array holds `element`.
        public func contains<Element: Swift.Codable & Swift.Sendable>(_ element: Element) -> ParseSwift.QueryConstraint
        where Value == [Element] {
            ParseSwift.containsAll(key: key, array: [Stored(element)])
        }

        /// Whether the stored value equals `value`.
        public static func == (field: Field, value: Value) -> ParseSwift.QueryConstraint { field.key == Stored(value) }
        /// Whether the stored value differs from `value`.
        public static func != (field: Field, value: Value) -> ParseSwift.QueryConstraint { field.key != Stored(value) }
    }

    /// The key of an attribute that the server can compare.
    public nonisolated final class SortableField<Value: Swift.Codable & Swift.Sendable>: Field<Value> {
        /// Sorts from the least value to the greatest.
        public var ascending: Ordering { Ordering(key: key, isDescending: false) }
        /// Sorts from the greatest value to the least.
        public var descending: Ordering { Ordering(key: key, isDescending: true) }

        /// Whether the text begins with `prefix`.
        public func hasPrefix(_ prefix: Swift.String) -> ParseSwift.QueryConstraint where Value == Swift.String {
            ParseSwift.hasPrefix(key: key, prefix: prefix)
        }

        /// Whether the stored value is less than `value`.
        public static func < (field: SortableField, value: Value) -> ParseSwift.QueryConstraint {
            field.key < Stored(value)
        }
        /// Whether the stored value is at most `value`.
        public static func <= (field: SortableField, value: Value) -> ParseSwift.QueryConstraint {
            field.key <= Stored(value)
        }
        /// Whether the stored value is greater than `value`.
        public static func > (field: SortableField, value: Value) -> ParseSwift.QueryConstraint {
            field.key > Stored(value)
        }
        /// Whether the stored value is at least `value`.
        public static func >= (field: SortableField, value: Value) -> ParseSwift.QueryConstraint {
            field.key >= Stored(value)
        }
    }

    /// A field and a direction to sort by.
    public nonisolated struct Ordering: Swift.Sendable {
        fileprivate let key: Swift.String
        fileprivate let isDescending: Swift.Bool
    }

    /// A way along one pointer or several, for `including`.
    public nonisolated class PointerPath {
        /// The name on the server.
        public let key: Swift.String

        init(_ key: Swift.String) {
            self.key = key
        }
    }

    /// The key of a to-one that its object holds.
    public nonisolated final class PointerField<Target: Object>: PointerPath {
        /// Whether the field has no value.
        public var isNil: ParseSwift.QueryConstraint { ParseSwift.isNull(key: key) }
        /// Whether the field has a value.
        public var isNotNil: ParseSwift.QueryConstraint { ParseSwift.isNotNull(key: key) }

        /// Includes a pointer of the target too.
        public func including(_ path: (Target.Fields) -> PointerPath) -> PointerPath {
            PointerPath(key + "." + path(Target.fields).key)
        }

        /// Holds where the target is among the results of `query`.
        public func matches(_ query: ParseSwift.Query<Target>) -> ParseSwift.QueryConstraint { key == query }

        /// Whether the pointer leads to `target`.
        public static func == (field: PointerField, target: Target) -> ParseSwift.QueryConstraint {
            SchemaStore.pointing(field.key, at: target.objectId.map { [$0] } ?? [], of: Target.self)
        }
    }

    /// The key of a to-one that is stored elsewhere, for `all(including:)`.
    public nonisolated final class ToOneField<Target: Object> {
        fileprivate let end: Swift.String

        init(_ end: Swift.String) {
            self.end = end
        }
    }

    /// The key of a to-many, for `all(including:)`.
    public nonisolated class ToManyField<Target: Object> {
        fileprivate let end: Swift.String

        init(_ end: Swift.String) {
            self.end = end
        }
    }

    /// The key of a to-many that its object holds.
    public nonisolated final class StoredToManyField<Target: Object>: ToManyField<Target> {
        /// The field's name on the server.
        public let key: Swift.String

        init(_ end: Swift.String, key: Swift.String) {
            self.key = key
            super.init(end)
        }

        /// Whether `target` is linked.
        public func contains(_ target: Target) -> ParseSwift.QueryConstraint {
            SchemaStore.pointing(key, at: target.objectId.map { [$0] } ?? [], of: Target.self)
        }
    }

    /// The order of a query, which the SDK reveals only by encoding it.
    private nonisolated struct Sorting<Model: ParseSwift.ParseObject>: Swift.Decodable {
        var order: [ParseSwift.Query<Model>.Order]?
    }

    fileprivate static func order<Model>(of query: ParseSwift.Query<Model>) -> [ParseSwift.Query<Model>.Order] {
        let encoded = try? Model.getJSONEncoder().encode(query)
        return encoded.flatMap { try? Model.getDecoder().decode(Sorting<Model>.self, from: $0).order } ?? []
    }

    /// A query's `where`, `limit` and the rest, as they are sent.
    private static func parts<Model>(of query: ParseSwift.Query<Model>) throws -> [Swift.String: JSON] {
        try Model.getDecoder().decode([Swift.String: JSON].self, from: Model.getJSONEncoder().encode(query))
    }

    /// Of two conditions with the same field and operator the SDK sends either one, so such a pair goes under `$and`.
    fileprivate static func narrow<Model>(
        _ query: ParseSwift.Query<Model>, by constraint: ParseSwift.QueryConstraint
    ) -> ParseSwift.Query<Model> {
        let addition = ParseSwift.Query<Model>(constraint)
        // A value that cannot be encoded is reported when the query runs.
        guard var parts = try? parts(of: query), case .object(let old)? = parts["where"],
            case .object(let new)? = try? Self.parts(of: addition)["where"],
            new.contains(where: { key, condition in old[key].map { !canShareField($0, condition) } ?? false })
        else { return query.where(constraint) }
        // Decoding is the only way to take the conditions off a query.
        parts["where"] = .object([:])
        let bare = try? Model.getDecoder().decode(
            ParseSwift.Query<Model>.self, from: Model.getJSONEncoder().encode(parts))
        return (bare ?? query).where(ParseSwift.and(queries: [query, addition]))
    }

    private static func canShareField(_ left: JSON, _ right: JSON) -> Swift.Bool {
        guard case .object(let left) = left, case .object(let right) = right else { return false }
        return left.keys.allSatisfy { $0.hasPrefix("$") }
            && right.keys.allSatisfy { $0.hasPrefix("$") && left[$0] == nil }
    }

    fileprivate static func all<Model>(_ query: ParseSwift.Query<Model>, options: ParseSwift.API.Options) async throws
        -> [Model]
    {
        let order = order(of: query)
        let sorted = query.order(order + [.ascending("objectId")]).limit(1000).skip(0)
        var page = sorted
        var objects: [Model] = []
        while true {
            let found = try await page.find(options: options)
            if let last = found.last?.objectId, last == objects.last?.objectId, order.isEmpty || found.count >= 100 {
                throw Error(.misuse, "the same page came back twice; a URL cache may be ignoring the query")
            }
            objects += found
            // A server may cap a page, but is trusted to allow its own default of 100.
            guard found.count >= 100, let last = found.last?.objectId else { return objects }
            page = order.isEmpty ? narrow(sorted, by: "objectId" > last) : sorted.skip(objects.count)
        }
    }
}

nonisolated extension SchemaStore.Object {
    /// A query for the objects that meet a constraint.
    public static func `where`(_ constraint: (Fields) -> ParseSwift.QueryConstraint) -> ParseSwift.Query<Self> {
        ParseSwift.Query<Self>(constraint(fields))
    }
}

nonisolated extension ParseSwift.Query where T: SchemaStore.Object {
    /// The query with one more constraint.
    public func `where`(_ constraint: (T.Fields) -> ParseSwift.QueryConstraint) -> Self {
        SchemaStore.narrow(self, by: constraint(T.fields))
    }

    /// Sorts by this key, after any that the query has already.
    public func order(_ ordering: (T.Fields) -> SchemaStore.Ordering) -> Self {
        let next = ordering(T.fields)
        return order(SchemaStore.order(of: self) + [next.isDescending ? .descending(next.key) : .ascending(next.key)])
    }

    /// Fetches the target of a pointer with each result.
    public func including(_ path: (T.Fields) -> SchemaStore.PointerPath) -> Self {
        include(path(T.fields).key)
    }

    /// Every result, page by page and in the query's order. Its limit and skip are ignored.
    public func all(options: ParseSwift.API.Options = []) async throws -> [T] {
        try await SchemaStore.all(self, options: SchemaStore.Client(options).options)
    }

    /// Every result, with the target of a to-one.
    public func all<Target>(
        including field: (T.Fields) -> SchemaStore.ToOneField<Target>, options: ParseSwift.API.Options = []
    ) async throws -> [(T, Target?)] {
        let end = try SchemaStore.End(named: field(T.fields).end)
        let pairs: [(T, [Target])] = try await SchemaStore.Client(options).pair(all(options: options), along: end)
        return pairs.map { ($0, $1.first) }
    }

    /// Every result, with the members of a to-many.
    public func all<Target>(
        including field: (T.Fields) -> SchemaStore.ToManyField<Target>, options: ParseSwift.API.Options = []
    ) async throws -> [(T, [Target])] {
        let end = try SchemaStore.End(named: field(T.fields).end)
        return try await SchemaStore.Client(options).pair(all(options: options), along: end)
    }
}

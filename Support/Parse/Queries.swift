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
            ParseSwift.containedIn(key: key, array: values.map { Operand(Stored($0), for: key, as: .choice) })
        }

        /// Whether an array holds `element`.
        public func contains<Element: Swift.Codable & Swift.Sendable>(_ element: Element) -> ParseSwift.QueryConstraint
        where Value == [Element] {
            ParseSwift.containsAll(key: key, array: [Operand(_Inner(element), for: key, as: .element)])
        }

        /// Whether the stored value equals `value`.
        public static func == (field: Field, value: Value) -> ParseSwift.QueryConstraint {
            field.key == Operand(Stored(value), for: field.key, as: .whole)
        }
        /// Whether the stored value differs from `value`.
        public static func != (field: Field, value: Value) -> ParseSwift.QueryConstraint {
            field.key != Operand(Stored(value), for: field.key, as: .whole)
        }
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

        /// Whether the text ends with `suffix`. No index helps.
        public func hasSuffix(_ suffix: Swift.String) -> ParseSwift.QueryConstraint where Value == Swift.String {
            matches(Self.quoted(suffix) + "$(?!\\n)", ignoringCase: false)
        }

        /// Whether `text` occurs in the text. No index helps.
        public func contains(_ text: Swift.String, ignoringCase: Swift.Bool = false) -> ParseSwift.QueryConstraint
        where Value == Swift.String {
            matches(Self.quoted(text), ignoringCase: ignoringCase)
        }

        private func matches(_ pattern: Swift.String, ignoringCase: Swift.Bool) -> ParseSwift.QueryConstraint {
            ParseSwift.matchesRegex(key: key, regex: pattern, modifiers: ignoringCase ? "i" : nil)
        }

        /// A pattern for exactly `text`, which the database and a LiveQuery server read alike.
        private static func quoted(_ text: Swift.String) -> Swift.String {
            text.unicodeScalars.map { scalar in
                let isPlain =
                    !scalar.isASCII || scalar == " " || Swift.Character(scalar).isLetter || ("0"..."9").contains(scalar)
                return isPlain ? Swift.String(scalar) : Swift.String(format: "\\x%02x", scalar.value)
            }
            .joined()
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
            field.isIn([target])
        }

        /// Whether the pointer leads elsewhere, or nowhere.
        public static func != (field: PointerField, target: Target) -> ParseSwift.QueryConstraint {
            let pointers = target.objectId.map { [JSON.pointer(to: $0, of: Target.self)] }
            return ParseSwift.notContainedIn(key: field.key, array: pointers ?? [])
        }

        /// Whether the pointer leads to one of `targets`.
        public func isIn(_ targets: some Swift.Sequence<Target>) -> ParseSwift.QueryConstraint {
            SchemaStore.pointing(key, at: targets.compactMap(\.objectId), of: Target.self)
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
}

nonisolated extension SchemaStore.Field<ParseSwift.ParseGeoPoint> {
    /// Sorts by distance, nearest first, and leaves out what has no place. It cannot be counted, or be part of `||`.
    public func near(_ point: Value) -> ParseSwift.QueryConstraint {
        ParseSwift.near(key: key, geoPoint: point)
    }

    /// Whether the place is at most that far from `center`.
    public func isWithin(kilometers: Swift.Double, of center: Value) -> ParseSwift.QueryConstraint {
        let radians = kilometers / 6371
        let sphere: [SchemaStore.JSON] = [
            .array([.number(center.longitude), .number(center.latitude)]), .number(radians),
        ]
        return ParseSwift.equalToNoComparator(key: key, value: ["$geoWithin": ["$centerSphere": sphere]])
    }

    /// Whether the place is in the box with these corners, which must not cross the date line.
    public func isWithin(southwest: Value, northeast: Value) -> ParseSwift.QueryConstraint {
        ParseSwift.withinGeoBox(key: key, fromSouthWest: southwest, toNortheast: northeast)
    }
}

nonisolated extension SchemaStore.Object {
    /// A query for the objects that meet a constraint.
    public static func `where`(_ constraint: (Fields) -> ParseSwift.QueryConstraint) -> ParseSwift.Query<Self> {
        ParseSwift.Query<Self>().where(constraint)
    }
}

nonisolated extension ParseSwift.Query where T: SchemaStore.Object {
    /// The query with one more constraint.
    public func `where`(_ constraint: (T.Fields) -> ParseSwift.QueryConstraint) -> Self {
        SchemaStore.narrow(self, by: SchemaStore.live(constraint(T.fields), in: T.self))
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

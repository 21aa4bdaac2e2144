import Foundation
import ParseSwift

// MARK: - Conditions

nonisolated extension SchemaStore {
    /// A value that a field is compared with. One that the server would compare wrongly fails the query.
    fileprivate nonisolated struct Operand<Value: Swift.Codable & Swift.Sendable>: Swift.Codable, Swift.Sendable {
        nonisolated enum Role: Swift.Codable { case whole, choice, element }

        private let value: Value
        private let key: Swift.String
        private let role: Role

        init(_ value: Value, for key: Swift.String, as role: Role) {
            (self.value, self.key, self.role) = (value, key, role)
        }

        func encode(to encoder: any Swift.Encoder) throws {
            guard try isComparable(SchemaStore.json(of: value, in: Probe.self)) else {
                throw ParseSwift.ParseError(
                    code: .invalidQuery,
                    message: "the server cannot compare '\(key)' with this struct, dictionary or array; "
                        + "compare its parts, by a key such as '\(key).name'")
            }
            var container = encoder.singleValueContainer()
            try container.encode(value)
        }

        private func isComparable(_ json: JSON) -> Swift.Bool {
            switch json {
            case .object(let members) where members["__type"] != nil: true
            case .object: role == .element && Self.isPlain(json)
            // The server takes a list of arrays for a list of their elements.
            case .array: role != .choice && Self.isPlain(json)
            default: true
            }
        }

        /// The server converts no date inside a value, and its database compares the order of an object's keys too.
        private static func isPlain(_ json: JSON) -> Swift.Bool {
            switch json {
            case .object(let members): members.count <= 1 && members.values.allSatisfy(isPlain)
            case .array(let elements): elements.allSatisfy(isPlain)
            default: true
            }
        }
    }

    /// Lends the SDK's coders, which only its objects have.
    private nonisolated struct Probe: ParseSwift.ParseObject {
        var objectId: Swift.String?
        var createdAt: Foundation.Date?
        var updatedAt: Foundation.Date?
        // swift-format-ignore: AlwaysUseLowerCamelCase
        var ACL: ParseSwift.ParseACL?
        var originalData: Foundation.Data?
    }

    fileprivate static func json<Model: ParseSwift.ParseObject>(of value: some Swift.Encodable, in _: Model.Type) throws
        -> JSON
    {
        try Model.getDecoder().decode(JSON.self, from: Model.getJSONEncoder().encode(value))
    }

    /// A query's `where`, as it is sent. Nil for one that cannot be encoded, which is reported when it runs.
    fileprivate static func conditions<Model>(of query: ParseSwift.Query<Model>) -> [Swift.String: JSON]? {
        guard case .object(let parts)? = try? json(of: query, in: Model.self) else { return nil }
        guard case .object(let conditions)? = parts["where"] else { return [:] }
        return conditions
    }

    /// The query with its order, its includes and the rest, but other conditions.
    ///
    /// The SDK can lose a later condition on one of their keys, so a query for the caller gets only `$and` this way.
    fileprivate static func replacingConditions<Model>(
        of query: ParseSwift.Query<Model>, with conditions: [Swift.String: JSON]
    ) throws -> ParseSwift.Query<Model> {
        guard case .object(var parts) = try json(of: query, in: Model.self) else { return query }
        // Decoding is the only way to take the conditions off a query.
        parts["where"] = .object([:])
        let bare = try Model.getDecoder().decode(
            ParseSwift.Query<Model>.self, from: Model.getJSONEncoder().encode(parts))
        return conditions.reduce(bare) { $0.where(ParseSwift.equalToNoComparator(key: $1.key, value: $1.value)) }
    }

    /// Of two conditions on one field the SDK may send either, and the server may join them by "or". So such a pair goes
    /// under `$and`.
    fileprivate static func narrow<Model>(
        _ query: ParseSwift.Query<Model>, by constraint: ParseSwift.QueryConstraint
    ) -> ParseSwift.Query<Model> {
        guard var all = conditions(of: query), let new = conditions(of: ParseSwift.Query<Model>(constraint)),
            !Swift.Set(all.keys).isDisjoint(with: new.keys)
        else { return query.where(constraint) }
        guard case .array(let earlier)? = all.removeValue(forKey: "$and") else {
            return query.where(ParseSwift.equalToNoComparator(key: "$and", value: [new]))
        }
        // A list of ids stays outside, where `all` can split it.
        var listed: [ParseSwift.QueryConstraint] = []
        if case .object(let onID)? = all["objectId"], onID.count == 1, case .array(let ids)? = onID["$in"] {
            all["objectId"] = nil
            listed = [ParseSwift.containedIn(key: "objectId", array: ids)]
        }
        let joined = (all.isEmpty ? [] : [JSON.object(all)]) + earlier + [.object(new)]
        let rebuilt = try? replacingConditions(of: query, with: ["$and": .array(joined)])
        return listed.reduce(rebuilt ?? query.where(constraint)) { $0.where($1) }
    }

    /// The same condition, in a form that a LiveQuery server also gets right.
    ///
    /// That tells a missing field from a null. It also crashes on `$ne: null` if the field holds any object, and on a
    /// list with a null in it if the field holds a pointer.
    fileprivate static func live<Model: Object>(_ constraint: ParseSwift.QueryConstraint, in _: Model.Type)
        -> ParseSwift.QueryConstraint
    {
        guard let (key, condition) = conditions(of: ParseSwift.Query<Model>(constraint))?.first,
            condition == .null || condition == .object(["$ne": .null])
        else { return constraint }
        let isPointer = Model._properties.contains { $0.key == key && $0.target != nil }
        let forms: [JSON] = [.object(["$exists": .bool(false)]), isPointer ? .null : .object(["$in": .array([.null])])]
        let test = [condition == .null ? "$or" : "$nor": forms.map { [key: $0] }]
        return ParseSwift.equalToNoComparator(key: "$and", value: [test])
    }
}

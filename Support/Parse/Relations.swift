import Foundation
import ParseSwift

nonisolated extension SchemaStore {
    /// A relation, whose links are in the field `key` of its holder.
    fileprivate nonisolated struct Relation: Swift.Sendable {
        nonisolated enum Form { case pointer, array, relation }

        let key: Swift.String
        let form: Form
        /// Whether the holder cannot exist without its link.
        let isRequired: Swift.Bool
        let holder: Side
        let target: Side
    }

    fileprivate nonisolated struct Side: Swift.Sendable {
        nonisolated enum Rule { case nullify, cascade, deny }

        let type: any Object.Type
        /// The name of the end that this side declares, if it declares one.
        let end: Swift.String?
        let rule: Rule
        let isToOne: Swift.Bool
        /// An array of pointers that gives the order of links which are kept elsewhere.
        let orderKey: Swift.String?

        init(
            _ type: any Object.Type, _ end: Swift.String? = nil, _ rule: Rule = .nullify, isToOne: Swift.Bool = false,
            orderKey: Swift.String? = nil
        ) {
            (self.type, self.end, self.rule, self.isToOne, self.orderKey) = (type, end, rule, isToOne, orderKey)
        }
    }

    /// A relation as seen from one of its sides.
    fileprivate nonisolated struct End: Swift.Sendable {
        private static let all: [End] = relationsOfSchemaStore.flatMap {
            [End(relation: $0, isHolder: true), End(relation: $0, isHolder: false)]
        }
        private static let byClass: [Swift.String: [End]] = .init(grouping: all) { $0.near.type.className }

        let relation: Relation
        let isHolder: Swift.Bool

        var near: Side { isHolder ? relation.holder : relation.target }
        var far: Side { isHolder ? relation.target : relation.holder }
        var reversed: End { End(relation: relation, isHolder: !isHolder) }
        /// The array on the near side that has the links in order.
        var orderKey: Swift.String? { isHolder && relation.form == .array ? relation.key : near.orderKey }

        static func all(of type: any Object.Type) -> [End] { byClass[type.className] ?? [] }

        /// What the far objects of `source` meet, unless they are listed in a field of `source` itself.
        func membership(of source: Swift.String) -> ParseSwift.QueryConstraint? {
            guard isHolder else { return SchemaStore.pointing(relation.key, at: [source], of: near.type) }
            return relation.form == .relation ? near.type.members(ofRelation: relation.key, in: source) : nil
        }

        /// Throws unless a far object, whose link is required, is to be deleted when it is unlinked.
        func checkOrphaning(_ orphan: Swift.String) throws {
            guard near.rule != .cascade else { return }
            throw Error(
                .requiredLink,
                "cannot unlink \(far.type) \(orphan): '\(far.end ?? relation.key)' is required; "
                    + "link it to another \(near.type) or delete it")
        }
    }

    /// For each source, the ids that it is linked to.
    fileprivate typealias Links = [Swift.String: [Swift.String]]

    fileprivate static func inverted(_ links: Links) -> Links {
        var inverted: Links = [:]
        for (source, destinations) in links {
            for destination in destinations { inverted[destination, default: []].append(source) }
        }
        return inverted
    }

    /// `$in`, unlike `$eq`, works on a Pointer, an array and a Relation alike.
    fileprivate static func pointing(_ key: Swift.String, at ids: [Swift.String], of type: any Object.Type)
        -> ParseSwift.QueryConstraint
    {
        ParseSwift.containedIn(key: key, array: ids.map { JSON.pointer(to: $0, of: type) })
    }
}

nonisolated extension SchemaStore.End {
    private static let byName: [Swift.String?: Self] = .init(all.map { ($0.near.end, $0) }) { first, _ in first }

    fileprivate init(named name: Swift.String) throws {
        guard let end = Self.byName[name] else {
            throw SchemaStore.Error(.misuse, "the schema has no relation '\(name)'")
        }
        self = end
    }
}

nonisolated extension SchemaStore.Object {
    fileprivate static func members(ofRelation key: Swift.String, in id: Swift.String) -> ParseSwift.QueryConstraint {
        ParseSwift.related(key: key, object: ParseSwift.Pointer<Self>(objectId: id))
    }
}

nonisolated extension SchemaStore.JSON {
    fileprivate static func pointer(to id: Swift.String, of type: any SchemaStore.Object.Type) -> Self {
        .object(["__type": .string("Pointer"), "className": .string(type.className), "objectId": .string(id)])
    }

    /// The ids in a pointer, or in an array of them.
    fileprivate var ids: [Swift.String] {
        if case .array(let elements) = self { return elements.flatMap(\.ids) }
        guard case .object(let members) = self, case .string(let id) = members["objectId"] else { return [] }
        return [id]
    }
}

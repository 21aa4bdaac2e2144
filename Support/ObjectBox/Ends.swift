import Foundation
import ObjectBox

nonisolated extension SchemaStore {
    /// One side of a relation. The far side of a one-way relation has no name.
    nonisolated final class _End: Swift.CustomStringConvertible {
        nonisolated enum Storage: Swift.Equatable {
            /// In this property of the class itself.
            case key(Swift.Int)
            /// In this property of the target.
            case backlink(Swift.Int)
            case relation(Swift.UInt32, Swift.UInt64)
            case inverseRelation(Swift.UInt32)
        }

        nonisolated enum Count { case required, optional, many }
        nonisolated enum Rule { case nullify, cascade, deny }

        let name: Swift.String?
        let keyPath: Swift.AnyKeyPath?
        let storage: Storage
        let rule: Rule
        /// The property that lists the targets in their order.
        let order: Swift.Int?
        let targetType: any Object.Type
        private let count: Count
        private let inversePosition: Swift.Int

        init(
            _ name: Swift.String? = nil, _ keyPath: Swift.AnyKeyPath? = nil, to count: Count, _ target: any Object.Type,
            inverse: Swift.Int, in storage: Storage, rule: Rule = .nullify, order: Swift.Int? = nil
        ) {
            self.name = name
            self.keyPath = keyPath
            self.count = count
            self.targetType = target
            self.inversePosition = inverse
            self.storage = storage
            self.rule = rule
            self.order = order
        }

        var isToMany: Swift.Bool { count == .many }
        var isRequired: Swift.Bool { count == .required }
        var target: _Table { targetType._table }
        var source: _Table { inverse.target }
        var inverse: _End { target.ends[inversePosition] }
        var description: Swift.String { name.map { "\(source.name).\($0)" } ?? inverse.description }

        func error(_ code: Error.Code, _ message: Swift.String) -> Error {
            Error(code, message, in: source, properties: name.map { [$0] } ?? [])
        }
    }

    /// The links of one stored object along one end.
    nonisolated struct _Links: Swift.Hashable {
        let end: _End
        let id: ObjectBox.Id

        init(_ end: _End, of id: ObjectBox.Id) {
            self.end = end
            self.id = id
        }

        var owner: _Reference { _Reference(end.source, id) }

        static func == (left: Self, right: Self) -> Swift.Bool { left.end === right.end && left.id == right.id }

        func hash(into hasher: inout Swift.Hasher) {
            hasher.combine(Swift.ObjectIdentifier(end))
            hasher.combine(id)
        }

        func targets(in store: ObjectBox.Store) throws -> [ObjectBox.Id] {
            if case .key(let key) = end.storage { return try owner.row(in: store)?.values[key].id.map { [$0] } ?? [] }
            func ids<Target: Object>(_ type: Target.Type) throws -> [ObjectBox.Id] {
                try toMany(of: type, in: store).getUncachedIdsFromDb()
            }
            return try ids(end.targetType)
        }

        /// Those of `candidates` that are linked.
        func linked(among candidates: [ObjectBox.Id], in store: ObjectBox.Store) throws -> Swift.Set<ObjectBox.Id> {
            // Asking a few members is quicker than listing many.
            guard end.isToMany, !end.inverse.isToMany else {
                return try Swift.Set(targets(in: store)).intersection(candidates)
            }
            return try Swift.Set(candidates.filter { try _Links(end.inverse, of: $0).targets(in: store).contains(id) })
        }

        /// ObjectBox's view of an end that holds no key.
        func toMany<Target: Object>(of type: Target.Type, in store: ObjectBox.Store) -> ObjectBox.ToMany<Target> {
            func make<Owner: Object>(_: Owner.Type) -> ObjectBox.ToMany<Target> {
                let (box, owner) = (store.box(for: type), ObjectBox.EntityId<Owner>(id))
                switch end.storage {
                case .key: return nil
                case .backlink(let key):
                    return .backlink(
                        sourceBox: box, sourceProperty: .init(propertyId: Swift.UInt32(key)), targetId: owner)
                case .relation(let relation, _): return .relation(sourceId: owner, targetBox: box, relationId: relation)
                case .inverseRelation(let relation):
                    return .backlink(sourceBox: box, targetId: owner, relationId: relation)
                }
            }
            return make(end.inverse.targetType)
        }

        /// The order that is stored. It may name objects that have left, and miss some that have come.
        func storedOrder(in store: ObjectBox.Store) throws -> [ObjectBox.Id] {
            guard let order = end.order, case .list(let list)? = try owner.row(in: store)?.values[order] else {
                return []
            }
            return list.compactMap(\.id)
        }

        /// Each id once, where it comes last in `order`. Those that it misses follow, oldest first.
        static func sorted(_ ids: [ObjectBox.Id], by order: [ObjectBox.Id]) -> [ObjectBox.Id] {
            let ranks = Swift.Dictionary(Swift.zip(order, 0...)) { _, last in last }
            return Swift.Set(ids).sorted { (ranks[$0] ?? .max, $0) < (ranks[$1] ?? .max, $1) }
        }

        func checkCount(in store: ObjectBox.Store) throws {
            #if HIERARCHIES
                if end.limitsClasses { try requireClasses(toLink: targets(in: store), in: store) }
            #endif
            guard !end.isToMany else { return }
            let count = try targets(in: store).count
            guard count > 1 || (count == 0 && end.isRequired) else { return }
            #if HIERARCHIES
                if count == 0, try !isRequiredOfOwner(in: store) { return }
            #endif
            throw end.error(.migrationFailed, "\(owner) has \(count) links in '\(end)'")
        }
    }
}

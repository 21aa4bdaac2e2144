import Foundation
import SwiftData

// MARK: Relations

// Either end of a relation will do. An object that can belong to one owner only is moved from its former one. An object
// whose link is required cannot exist unlinked: unlinking deletes it if the other end cascades, and is refused otherwise.
nonisolated extension SchemaStore {
    /// Links `object`, last if the relation is ordered. If it is linked already, nothing changes.
    public func add<Owner: SchemaStoreModel, Object: SchemaStoreModel>(
        _ object: Object, to relation: Swift.ReferenceWritableKeyPath<Owner, [Object]>, of owner: Owner
    ) throws {
        try add(contentsOf: [object], to: relation, of: owner)
    }

    /// Links all of the objects or none.
    public func add<Owner: SchemaStoreModel, Object: SchemaStoreModel>(
        contentsOf objects: [Object], to relation: Swift.ReferenceWritableKeyPath<Owner, [Object]>, of owner: Owner
    ) throws {
        #if HIERARCHIES
            try Self.graph.route(relation).requireClasses(linking: owner, to: objects)
        #endif
        try edit(involving: [owner] + objects) { try $0.add(objects, to: Self.graph.route(relation), of: owner) }
    }

    /// Unlinks `object`, if it is linked.
    public func remove<Owner: SchemaStoreModel, Object: SchemaStoreModel>(
        _ object: Object, from relation: Swift.ReferenceWritableKeyPath<Owner, [Object]>, of owner: Owner
    ) throws {
        try edit(involving: [owner, object]) {
            try $0.remove(from: Self.graph.route(relation), of: owner) { $0 === object }
        }
    }

    /// Links exactly `objects`, in that order if the relation is ordered, and removes the others.
    public func replace<Owner: SchemaStoreModel, Object: SchemaStoreModel>(
        _ relation: Swift.ReferenceWritableKeyPath<Owner, [Object]>, of owner: Owner, with objects: [Object]
    ) throws {
        #if HIERARCHIES
            try Self.graph.route(relation).requireClasses(linking: owner, to: objects)
        #endif
        try edit(involving: [owner] + objects) { try $0.replace(Self.graph.route(relation), of: owner, with: objects) }
    }

    /// Moves a member of an ordered relation so that it ends up at `index`.
    public func move<Owner: SchemaStoreModel, Object: SchemaStoreModel>(
        _ object: Object, in relation: Swift.ReferenceWritableKeyPath<Owner, [Object]>, of owner: Owner,
        to index: Swift.Int
    ) throws {
        try edit(involving: [owner, object]) {
            try $0.move(object, in: Self.graph.route(relation), of: owner, to: index)
        }
    }

    /// Links `target` in place of the present one, or unlinks that.
    public func set<Owner: SchemaStoreModel, Object: SchemaStoreModel>(
        _ relation: Swift.ReferenceWritableKeyPath<Owner, Object?>, of owner: Owner, to target: Object?
    ) throws {
        let route = try Self.graph.route(relation)
        let targets = target.map { [$0] } ?? []
        #if HIERARCHIES
            try route.requireClasses(linking: owner, to: targets)
            if targets.isEmpty, route.near.isRequired, !route.requiresLink(of: owner) { return }
        #endif
        if targets.isEmpty, route.near.isRequired { throw route.near.missingLink }
        try edit(involving: [owner] + targets) { $0.replace(route, of: owner, with: targets) }
    }

    private func beginEdit() -> SchemaStoreGraph.Edit {
        context.processPendingChanges()
        return .init(Self.graph)
    }

    private func edit(
        involving objects: [any SchemaStoreModel], _ body: (inout SchemaStoreGraph.Edit) throws -> Swift.Void
    ) throws {
        for object in objects { try requireStored(object) }
        var edit = beginEdit()
        try body(&edit)
        try commit(&edit, checkingKeys: Self.keysHoldLinks)
    }

    private func commit(_ edit: inout SchemaStoreGraph.Edit, checkingKeys: Swift.Bool = false) throws {
        let doomed = try edit.commit { relinked in
            if checkingKeys { try requireUniqueKeys(ofAny: relinked.compactMap { $0 as? any SchemaStoreModel }) }
        }
        // They are unlinked by now, so SwiftData's own rules find nothing to do.
        for case let object as any SchemaStoreModel in doomed { context.delete(object) }
    }

    /// SwiftData would insert a linked object unchecked.
    private func requireTargetsStored(of objects: [any SchemaStoreModel]) throws {
        let batch = Swift.Set(objects.map { Swift.ObjectIdentifier($0) })
        for object in objects {
            for case let target as any SchemaStoreModel in Self.graph.neighbors(of: object)
            where !batch.contains(Swift.ObjectIdentifier(target)) {
                try requireStored(target)
            }
        }
    }

    /// Takes back what linking has done for a new object that is not to be stored.
    private func withdraw(_ object: some SchemaStoreModel) {
        Self.graph.unlink(object)
        if object.modelContext != nil { context.delete(object) }
    }

    private static let graph: SchemaStoreGraph = {
        var graph = SchemaStoreGraph()
        addRelations(to: &graph)
        return graph
    }()
}

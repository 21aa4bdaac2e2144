import Foundation
import SwiftData

// MARK: Unique keys

nonisolated extension SchemaStore {
    /// A value of a unique key. A class's `by` methods make these.
    public nonisolated struct Lookup<Object> {
        let className: Swift.String
        let names: [Swift.String]
        let values: [Swift.AnyHashable?]
        let read: (Object) -> [Swift.AnyHashable?]
        /// Every saved object with these values, and perhaps others.
        let candidates: (SwiftData.ModelContext) throws -> [Object]
    }

    /// The object with this key, whether or not it has been saved.
    public func find<Object: SchemaStoreModel>(_ key: Lookup<Object>) throws -> Object? {
        try holders(of: key, among: pendingObjects.compactMap { $0 as? Object }).first
    }

    /// Overwrites the object that shares a unique key with `object` and returns it, or else inserts `object`.
    ///
    /// The stored object takes every attribute, and each to-one link that `object` has. It keeps its other links.
    @discardableResult
    public func upsert<Object: SchemaStoreModel>(_ object: Object) throws -> Object {
        guard Self.isNew(object) else {
            try requireStored(object)
            try Self.requireStorableValues(in: object)
            try requireUniqueKeys(of: [object])
            return object
        }
        let pending = pendingObjects.compactMap { $0 as? Object }
        let matches = try Object._uniqueKeys(of: object).compactMap { $0 }.flatMap { key in
            try holders(of: key, among: pending).filter { $0 !== object }.map { (key: key, holder: $0) }
        }
        guard let stored = matches.first?.holder else { return try insert(object) }
        var edit = beginEdit()
        do {
            try Self.requireStorableValues(in: object)
            if let other = matches.first(where: { $0.holder !== stored }) { throw Self.violation(of: other.key) }
            #if HIERARCHIES
                let rules = _ClassRules.shared
                try rules.fault(ofChanging: rules.tag(of: stored), to: rules.tag(of: object), in: "\(Object.self)")?
                    .raise()
            #endif
            try edit.adoptLinks(of: object, for: stored)
            try requireTargetsStored(of: [object])
            try commit(&edit)
        } catch {
            withdraw(object)
            throw error
        }
        Object._overwrite(stored, with: object)
        withdraw(object)
        return stored
    }

    private func holders<Object: SchemaStoreModel>(of key: Lookup<Object>, among pending: [Object]) throws -> [Object] {
        try (key.candidates(context) + pending).filter { !$0.isDeleted && key.read($0) == key.values }
    }

    /// SwiftData itself would overwrite the other object without a word.
    private func requireUniqueKeys<Object: SchemaStoreModel>(of objects: [Object]) throws {
        guard let first = objects.first, !Object._uniqueKeys(of: first).isEmpty else { return }
        let keys = objects.map { Object._uniqueKeys(of: $0) }
        let unsaved = objects + pendingObjects.compactMap { $0 as? Object }
        for index in keys[0].indices {
            guard let read = keys.lazy.compactMap({ $0[index]?.read }).first else { continue }
            let groups = Swift.Dictionary(grouping: unsaved, by: read)
            for (object, keys) in Swift.zip(objects, keys) {
                guard let key = keys[index] else { continue }
                if try holders(of: key, among: groups[key.values] ?? []).contains(where: { $0 !== object }) {
                    throw Self.violation(of: key)
                }
            }
        }
    }

    private func requireUniqueKeys(ofAny objects: [any SchemaStoreModel]) throws {
        func check<Object: SchemaStoreModel>(_ first: Object, and others: [any SchemaStoreModel]) throws {
            try requireUniqueKeys(of: others.compactMap { $0 as? Object })
        }
        let classes = Swift.Dictionary(grouping: objects) { Swift.ObjectIdentifier(Swift.type(of: $0)) }
        for members in classes.values { try check(members[0], and: members) }
    }

    private static func violation<Object>(of key: Lookup<Object>) -> SchemaStoreError {
        .init(
            .uniqueViolation, "another \(key.className) has the same \(key.names.joined(separator: " and "))",
            className: key.className, propertyNames: key.names)
    }
}

import Foundation
import ParseSwift

// MARK: - Saving

nonisolated extension SchemaStore {
    /// One save: it checks every object that it will write, and only then writes them, children first.
    fileprivate nonisolated final class Saving {
        /// Equal for the copies of one value.
        nonisolated struct Identity: Swift.Hashable {
            private let objectId: Swift.String?
            private let mark: Swift.ObjectIdentifier

            init(_ object: some Object) {
                objectId = object.objectId
                mark = Swift.ObjectIdentifier(object._edits.mark)
            }

            /// Stands for the id of an unsaved object while the checks run.
            var placeholder: Swift.String { "unsaved \(mark)" }
        }

        let client: Client
        /// Holding the objects keeps their identities from being used again.
        private var checked: [Identity: any Object] = [:]
        private var written: [Identity: any Object] = [:]
        private var planned: [Swift.String: (type: any Object.Type, rows: [Row])] = [:]
        private var targets: [Swift.String: (type: any Object.Type, ids: [Swift.String])] = [:]
        private var unchecked: [any Object] = []
        /// The class and id of each object that this save has created, until a one-to-one leads to it.
        private var unclaimed: Swift.Set<[Swift.String]> = []

        init(_ options: ParseSwift.API.Options) {
            client = Client(options)
        }

        func save<Model: Object>(_ objects: [Model]) async throws -> [Model] {
            try await checkAll(objects)
            return try await write(objects)
        }

        /// Does all that saving a new object does, short of writing the object itself.
        func preparing<Model: Object>(_ object: Model) async throws -> Model {
            try await checkAll([object])
            var prepared = [Self.completed(object)]
            for property in Model._properties { try await property.prepare?(&prepared, self) }
            prepared[0]._edits = _Edits()
            return prepared[0]
        }

        private func checkAll(_ objects: [some Object]) async throws {
            for object in objects { try check(object) }
            while let child = unchecked.popLast() { try check(child) }
            for (type, ids) in targets.values { try await client.requireStored(ids, of: type) }
            #if HIERARCHIES
                try await ClassCheck.run(on: .init(checked.values), with: client)
            #endif
            for (type, rows) in planned.values { try await client.checkUniqueKeys(of: rows, in: type) }
        }

        private func check<Model: Object>(_ object: Model) throws {
            guard checked.updateValue(object, forKey: Identity(object)) == nil else { return }
            let row = try Self.changes(of: Self.completed(object))
            #if CONSTRAINTS
                // Only what is sent counts, as the server may hold values from before a constraint.
                try Model._validate(Self.completed(object)) { name in
                    Model._properties.contains { $0.name == name && row.fields[$0.key] != nil }
                }
            #endif
            planned[Model.className, default: (Model.self, [])].rows.append(row)
            for property in Model._properties {
                guard let target = property.target?(object) else { continue }
                if target.isNewTarget {
                    unchecked.append(target)
                } else if !object.isSaved || object._edits.keys.contains(property.key) {
                    let type = Swift.type(of: target)
                    targets[type.className, default: (type, [])].ids.append(try target.savedID())
                }
            }
        }

        func write<Model: Object>(_ objects: [Model]) async throws -> [Model] {
            var seen: Swift.Set<Identity> = []
            let distinct = objects.filter { written[Identity($0)] == nil && seen.insert(Identity($0)).inserted }
            var prepared = distinct.map(Self.completed)
            for property in Model._properties where !prepared.isEmpty { try await property.prepare?(&prepared, self) }
            // Some may have been written meanwhile, as the children of others.
            let pending = Swift.zip(distinct.map { Identity($0) }, prepared).filter { written[$0.0] == nil }
            let changes = try pending.map { try Self.changes(of: $0.1) }
            let rows =
                try await affectsOthers(changes, of: Model.self)
                ? client.store(changes, of: Model.self) : client.send(changes, of: Model.self)
            unclaimed.formUnion(rows.filter(\.isNew).compactMap(\.id).map { [Model.className, $0] })
            for ((identity, object), row) in Swift.zip(pending, rows) {
                written[identity] = try Self.finished(object, as: row)
            }
            return objects.map { written[Identity($0)] as? Model ?? $0 }
        }

        /// Whether a pointer among `rows` may take its target from another holder, or changes an order.
        private func affectsOthers(_ rows: [Row], of type: any Object.Type) -> Swift.Bool {
            var affectsOthers = false
            for end in End.all(of: type) where end.isHolder && end.relation.form == .pointer {
                let values = rows.compactMap { $0.fields[end.relation.key] }
                if end.far.orderKey != nil, !values.isEmpty { affectsOthers = true }
                for id in values.flatMap(\.ids) where end.far.isToOne {
                    if unclaimed.remove([end.far.type.className, id]) == nil { affectsOthers = true }
                }
            }
            return affectsOthers
        }

        /// A new object takes the defaults of the properties that nothing has been assigned to.
        private static func completed<Model: Object>(_ object: Model) -> Model {
            guard !object.isSaved else { return object }
            var completed = object
            for property in Model._properties where property.isNil(object) && !object._edits.keys.contains(property.key)
            {
                property.applyDefault?(&completed)
            }
            return completed
        }

        private static func changes<Model: Object>(of object: Model) throws -> Row {
            var row = Row(id: object.objectId, isNew: !object.isSaved, acl: object.ACL)
            for property in Model._properties where row.isNew || object._edits.keys.contains(property.key) {
                if let value = try value(of: property, in: object) {
                    row.fields[property.key] = value
                } else if !row.isNew {
                    row.fields[property.key] = .deletion
                } else if property.applyDefault != nil {
                    // Leaving it out would ask for the server's default.
                    row.fields[property.key] = .null
                }
            }
            if !row.isNew, object._edits.keys.contains("ACL"), let acl = object.ACL {
                row.fields["ACL"] = try JSON(acl, in: Model.self)
            }
            return row
        }

        private static func value<Model>(of property: _Property<Model>, in object: Model) throws -> JSON? {
            var name: Swift.String { "'\(Model.self).\(property.name)'" }
            if property.isRequired, property.isNil(object) {
                throw Error(property.target != nil ? .requiredLink : .missingValue, "\(name) is required, but nil")
            }
            do {
                return try property.json(object)
            } catch Swift.EncodingError.invalidValue(let value, _) {
                throw Error(.unstorableValue, "cannot store \(name): the server has no form for \(value)")
            } catch let error as Error {
                throw Error(error.code, "cannot store \(name): \(error)")
            }
        }

        private static func finished<Model: Object>(_ object: Model, as row: Row) throws -> Model {
            var saved = object
            if let original = object.originalData {
                saved = try object.merge(with: Model.getDecoder().decode(Model.self, from: original))
            }
            saved.objectId = row.id
            saved.createdAt = row.createdAt ?? saved.createdAt
            saved.updatedAt = row.updatedAt ?? saved.updatedAt
            if row.isNew { saved.ACL = row.acl }
            saved.originalData = nil
            saved._edits = _Edits()
            return saved
        }
    }
}

nonisolated extension SchemaStore.Client {
    /// Creates the new rows and updates those that have changes. Returns them all, in the same order.
    fileprivate func send(_ rows: [SchemaStore.Row], of type: any SchemaStore.Object.Type) async throws -> [SchemaStore
        .Row]
    {
        var updated = try await update(rows.filter { !$0.isNew && !$0.fields.isEmpty }, of: type).makeIterator()
        var created = try await create(rows.filter(\.isNew), of: type).makeIterator()
        return rows.map { ($0.isNew ? created.next() : $0.fields.isEmpty ? nil : updated.next()) ?? $0 }
    }

    /// Throws if `rows` would share a unique key with each other or with a stored object. Nil is never a duplicate.
    fileprivate func checkUniqueKeys(of rows: [SchemaStore.Row], in type: any SchemaStore.Object.Type) async throws {
        for keys in type._uniqueKeys {
            let changed = rows.filter { row in keys.contains { row.fields[$0] != nil } }
            let partial = changed.filter { row in !row.isNew && keys.contains { row.fields[$0] == nil } }
            var stored: [Swift.String?: SchemaStore.Row] = [:]
            let rest = try await SchemaStore.unlessHidden {
                try await self.rows(partial.compactMap(\.id), of: type, keys: keys)
            }
            for row in rest ?? [] { stored[row.id] = row }

            let violation = SchemaStore.Error(
                .uniqueViolation, "another \(type) has the same \(keys.joined(separator: " and "))")
            var claimed: Swift.Set<[SchemaStore.JSON]> = []
            for row in changed {
                let values = keys.map { row.fields[$0] ?? stored[row.id]?.fields[$0] ?? .null }
                if values.contains(.null) || values.contains(.deletion) { continue }
                guard claimed.insert(values).inserted else { throw violation }
            }
            // What these objects hold now is about to go.
            let rewritten = Swift.Set(changed.compactMap(\.id))
            for chunk in SchemaStore.chunks(of: .init(claimed), size: 25) as [[[SchemaStore.JSON]]] {
                let constraints = keys.enumerated().map { index, key in
                    ParseSwift.containedIn(key: key, array: chunk.map { $0[index] })
                }
                let others = try await SchemaStore.unlessHidden {
                    try await self.rows(of: type, where: constraints, keys: keys)
                }
                for other in others ?? [] {
                    guard let id = other.id, !rewritten.contains(id) else { continue }
                    if claimed.contains(keys.map { other.fields[$0] ?? .null }) { throw violation }
                }
            }
        }
    }
}

nonisolated extension SchemaStore.Object {
    /// None, for a class that declares none.
    public static var _uniqueKeys: [[Swift.String]] { [] }
}

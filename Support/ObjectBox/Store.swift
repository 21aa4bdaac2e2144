import Foundation
import ObjectBox

/// The ObjectBox database of the SchemaName schema.
///
/// Read through ``box(for:)``. Write with `save` and `delete`, which keep the schema's rules.
public nonisolated struct SchemaStore: @unchecked Swift.Sendable {
    /// ObjectBox's own store, for whatever else it offers.
    public let objectBox: ObjectBox.Store

    /// Opens or creates the database in a folder, and upgrades what an earlier version stored.
    ///
    /// - Parameter repair: Runs during an upgrade, before the data is checked. It is given the version that stored it.
    public init(
        directoryPath: Swift.String,
        maxDbSizeInKByte: Swift.UInt64 = 1024 * 1024,
        fileMode: Swift.UInt32 = 0o644,
        maxReaders: Swift.UInt32 = 0,
        readOnly: Swift.Bool = false,
        repair: (Self, _ version: Swift.Int) throws -> Swift.Void = { _, _ in }
    ) throws {
        do {
            objectBox = try ObjectBox.Store(
                model: Self.model(), directory: directoryPath, maxDbSizeInKByte: maxDbSizeInKByte, fileMode: fileMode,
                maxReaders: maxReaders, readOnly: readOnly)
        } catch ObjectBox.ObjectBoxError.schema(let message) {
            throw Error(
                .schemaMismatch,
                "'\(directoryPath)' was written with a later version, another draft, another schema, "
                    + "or ObjectBox's own generator, whose databases cannot be adopted yet: \(message)")
        } catch {
            throw readOnly ? Self.explainingReadOnly(error, at: directoryPath) : error
        }
        do {
            try _Journal.of(objectBox).log.resume()
            try checkVersion(repair: repair)
        } catch {
            close()
            throw readOnly ? Self.explainingReadOnly(error, at: directoryPath) : error
        }
    }

    /// Opening writes only to upgrade, and ObjectBox says that it cannot in several ways.
    private static func explainingReadOnly(_ error: any Swift.Error, at path: Swift.String) -> any Swift.Error {
        let text = "\(error)".lowercased()
        guard text.contains("read-only transaction") || text.contains("read only store") else { return error }
        return Error(.schemaMismatch, "'\(path)' holds an earlier version; open it once without readOnly to upgrade it")
    }

    /// A new, empty database that is kept in memory.
    public static func inMemory() throws -> Self {
        try Self(directoryPath: ObjectBox.Store.inMemoryPrefix + Foundation.UUID().uuidString)
    }

    /// Lets go of the database, which releasing the store does not. Use neither the store nor its objects afterwards.
    public func close() {
        objectBox.close()
    }

    /// ObjectBox's own box for a class, for queries.
    public func box<Stored: Object>(for type: Stored.Type = Stored.self) -> ObjectBox.Box<Stored> {
        objectBox.box(for: type)
    }

    /// Runs `body` in one transaction. A throw rolls it back, and makes what it saved unsaved again.
    public func write<Outcome>(_ body: () throws -> Outcome) throws -> Outcome {
        try _Journal.transaction(in: objectBox, isRecoverable: false) { _ in try body() }
    }

    /// Stores what is new or changed in the objects, and in all that they lead to in memory.
    public func save(_ objects: any Object...) throws {
        try save(contentsOf: objects)
    }

    /// Saves an array of objects in one transaction.
    public func save(contentsOf objects: [any Object]) throws {
        try _Session.run(in: objectBox) { try $0.save(objects, isDeep: true) }
    }

    /// Saves an array of objects of one class in one transaction.
    public func save<Stored: Object>(contentsOf objects: [Stored]) throws {
        try Swift.withExtendedLifetime(objects) {
            try _Session.run(in: objectBox) {
                try $0.save(uncounted: objects.map { _Uncounted(object: $0) }, isDeep: true)
            }
        }
    }

    /// A new object with the attributes of `object` and no links. Save it to bring back a deleted object, or to copy one
    /// to another store.
    public static func unsavedCopy<Stored: Object>(of object: Stored) throws -> Stored {
        var row = _Row(Stored._table)
        try object._write(to: &row)
        return Stored(_row: row)
    }

    /// Deletes the objects by the schema's delete rules, or throws and deletes nothing.
    public func delete(_ objects: any Object...) throws {
        try delete(contentsOf: objects)
    }

    /// Deletes an array of objects in one transaction.
    public func delete(contentsOf objects: [any Object]) throws {
        try _Session.run(in: objectBox) { try $0.delete(objects: objects) }
    }

    /// Links `object`, last if the relation is ordered. If it is linked already, nothing changes.
    public func add<Owner: Object, Target: Object>(
        _ object: Target, to relation: Swift.KeyPath<Owner, ObjectBox.ToMany<Target>>, of owner: Owner
    ) throws {
        try edit(relation, of: owner, [object]) { try $0.link($1, to: $2) }
    }

    /// Unlinks `object`, if it is linked. If its link is required, `cascade` deletes it; otherwise that throws.
    public func remove<Owner: Object, Target: Object>(
        _ object: Target, from relation: Swift.KeyPath<Owner, ObjectBox.ToMany<Target>>, of owner: Owner
    ) throws {
        try edit(relation, of: owner, [object]) { try $0.unlink($1, from: $2) }
    }

    /// Links exactly `objects`, in that order if the relation is ordered, and removes the others.
    public func replace<Owner: Object, Target: Object>(
        _ relation: Swift.KeyPath<Owner, ObjectBox.ToMany<Target>>, of owner: Owner, with objects: [Target]
    ) throws {
        try edit(relation, of: owner, objects, discardsEdits: true) { try $0.replace($1, with: $2) }
    }

    /// Moves a member of an ordered relation so that it ends up at `index`.
    public func move<Owner: Object, Target: Object>(
        _ object: Target, in relation: Swift.KeyPath<Owner, ObjectBox.ToMany<Target>>, of owner: Owner,
        to index: Swift.Int
    ) throws {
        try edit(relation, of: owner, [object]) { session, links, _ in
            try session.move(object.rowID, in: links, to: index)
        }
    }

    /// Links `target` in place of the present one, or unlinks that.
    public func set<Owner: Object, Target: Object>(
        _ relation: Swift.KeyPath<Owner, ObjectBox.ToOne<Target>>, of owner: Owner, to target: Target?
    ) throws {
        try edit(relation, of: owner, target.map { [$0] } ?? [], discardsEdits: true) { try $0.replace($1, with: $2) }
    }

    private func edit(
        _ relation: Swift.AnyKeyPath, of owner: any Object, _ targets: [any Object], discardsEdits: Swift.Bool = false,
        _ body: (_Session, _Links, [ObjectBox.Id]) throws -> Swift.Void
    ) throws {
        guard let end = owner._table.ends.first(where: { $0.keyPath == relation }) else {
            throw Error(.misuse, "the key path names no relation of \(owner._table.name)", in: owner._table)
        }
        try _Session.run(in: objectBox) { session in
            try body(session, _Links(end, of: session.storedID(of: owner)), targets.map(session.storedID))
            for object in [owner] + targets { session.involve(object) }
            if discardsEdits { owner._state.slots.removeAll { $0.end === end } }
        }
    }
}

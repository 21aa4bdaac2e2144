import Foundation
import SwiftData

/// A class of the SchemaName schema.
public nonisolated protocol SchemaStoreModel: SwiftData.PersistentModel {
    /// One for each unique key; nil where the object's key holds nil.
    static func _uniqueKeys(of object: Self) -> [SchemaStore.Lookup<Self>?]
    static func _overwrite(_ stored: Self, with object: Self)
    #if CONSTRAINTS
        static func _validate(_ object: Self, where isChecked: (Swift.String) -> Swift.Bool) throws
    #endif
}

nonisolated extension SchemaStoreModel {
    /// None, for a class that declares none.
    public static func _uniqueKeys(of object: Self) -> [SchemaStore.Lookup<Self>?] { [] }
    /// Does nothing, for a class with no unique key.
    public static func _overwrite(_ stored: Self, with object: Self) {}
}

/// Changes the objects of a model context under the rules of the SchemaName schema.
///
/// A method that throws has changed none of the stored objects. None of them saves, except ``save()``.
public nonisolated struct SchemaStore {
    /// The context whose objects are changed.
    public let context: SwiftData.ModelContext

    /// A store that works on `context`.
    public init(_ context: SwiftData.ModelContext) {
        self.context = context
    }

    /// The store of the context that SwiftUI uses. It turns that context's autosave off, which would save past the rules.
    @_Concurrency.MainActor
    public init(mainContextOf container: SwiftData.ModelContainer) {
        context = container.mainContext
        context.autosaveEnabled = false
    }
}

// MARK: Objects

nonisolated extension SchemaStore {
    /// Inserts a new object. If that is refused, the object loses its links: make another to try again.
    @discardableResult
    public func insert<Object: SchemaStoreModel>(_ object: Object) throws -> Object {
        try insert(contentsOf: [object])
        return object
    }

    /// Inserts all of the objects or none.
    public func insert<Object: SchemaStoreModel>(contentsOf objects: [Object]) throws {
        guard objects.allSatisfy({ Self.isNew($0) && !$0.isDeleted }) else {
            throw SchemaStoreError(.misuse, "this \(Object.self) is not a new object", className: "\(Object.self)")
        }
        var edit = beginEdit()
        do {
            try objects.forEach(Self.requireStorableValues)
            try requireUniqueKeys(of: objects)
            for object in objects { try edit.adoptLinks(of: object, for: object) }
            try requireTargetsStored(of: objects)
        } catch {
            objects.forEach(withdraw)
            throw error
        }
        // Linking can insert an object, and on iOS 17 inserting it again crashes.
        for object in objects where object.modelContext == nil { context.insert(object) }
        try commit(&edit)
    }

    /// Deletes the object and applies the delete rules.
    public func delete(_ object: some SchemaStoreModel) throws {
        try delete(contentsOf: [object])
    }

    /// Deletes the objects as one delete, so that none of them holds back another.
    public func delete(contentsOf objects: [any SchemaStoreModel]) throws {
        try edit(involving: objects) { $0.delete(objects) }
    }

    /// Saves the context, unless an assignment has broken a rule of the schema.
    public func save() throws {
        try pendingObjects.forEach(Self.requireStorableValues)
        for object in pendingObjects { try Self.graph.requireLinks(of: object) }
        try requireUniqueKeys(ofAny: pendingObjects)
        try context.save()
    }

    private var pendingObjects: [any SchemaStoreModel] {
        (context.insertedModelsArray + context.changedModelsArray).compactMap { $0 as? any SchemaStoreModel }
            .filter { !$0.isDeleted }
    }

    private static func unstorable(_ name: Swift.String, of className: Swift.String) -> SchemaStoreError {
        .init(
            .unstorableValue, "'\(className).\(name)' holds a value that cannot be stored, such as NaN",
            className: className, propertyNames: [name])
    }

    private static func isNew(_ object: some SchemaStoreModel) -> Swift.Bool {
        object.persistentModelID.storeIdentifier == nil
    }

    private func requireStored<Object: SchemaStoreModel>(_ object: Object) throws {
        guard object.isDeleted || object.modelContext !== context else { return }
        let name = "\(Object.self)"
        if object.modelContext != nil, !object.isDeleted {
            throw SchemaStoreError(.misuse, "this \(name) belongs to another context", className: name)
        }
        throw Self.isNew(object) && !object.isDeleted
            ? SchemaStoreError(.unsaved, "this \(name) has not been inserted", className: name)
            : SchemaStoreError(.notFound, "this \(name) has been deleted", className: name)
    }
}

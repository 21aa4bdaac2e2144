import Foundation
import ParseSwift

// MARK: - Objects

nonisolated extension SchemaStore.Object {
    /// Saves a new object, or the properties that have been assigned to since it was fetched. Nil clears a field.
    ///
    /// Unsaved objects that it points to are saved first, and have their ids in the result.
    @discardableResult
    public func save(options: ParseSwift.API.Options) async throws -> Self {
        try await SchemaStore.Saving(options).save([self])[0]
    }

    /// Saves with the default options.
    @discardableResult
    public func save() async throws -> Self {
        try await save(options: [])
    }

    /// Deletes the object by the schema's delete rules.
    public func delete(options: ParseSwift.API.Options) async throws {
        try await SchemaStore.Client(options).delete([savedID()], of: Self.self)
    }

    /// Deletes with the default options.
    public func delete() async throws {
        try await delete(options: [])
    }

    /// The object as the server has it now.
    public func fetch(includeKeys: [Swift.String]? = nil, options: ParseSwift.API.Options = []) async throws -> Self {
        try await fetchByQuery(includeKeys: includeKeys, options: options)
    }

    fileprivate func fetchByQuery(includeKeys: [Swift.String]?, options: ParseSwift.API.Options) async throws -> Self {
        // The SDK's own fetch takes an object with a field called `message` or `error` for a failure.
        let id = try savedID()
        // In this form, the server asks for the permission to get, and not that to find.
        var query = ParseSwift.Query<Self>(ParseSwift.equalToNoComparator(key: "objectId", value: id))
        if let includeKeys { query = query.include(includeKeys) }
        let found = try await SchemaStore.translating("fetch \(Self.self) \(id)") {
            try await query.find(options: SchemaStore.Client(options).options)
        }
        guard let object = found.first else {
            throw SchemaStore.Error(.notFound, "\(Self.self) \(id) is not on the server, or this user may not see it")
        }
        return object
    }

    /// Fetches with the default options.
    public func fetch() async throws -> Self {
        try await fetch(includeKeys: nil, options: [])
    }

    /// This object, with the values of `object` for the properties that it neither has nor has cleared.
    public func merge(with object: Self) throws -> Self {
        try mergeProperties(with: object)
    }

    fileprivate func mergeProperties(with object: Self) throws -> Self {
        var merged = try mergeParse(with: object)
        for property in Self._properties where !_edits.keys.contains(property.key) && property.isNil(self) {
            property.copy(object, &merged)
        }
        merged._edits = _edits
        return merged
    }

    /// Reads an object from the server's JSON.
    public init(from decoder: any Swift.Decoder) throws {
        self.init()
        let values = try decoder.container(keyedBy: SchemaStore.Key.self)
        objectId = try values.decodeIfPresent(Swift.String.self, forKey: "objectId")
        createdAt = try values.decodeIfPresent(Foundation.Date.self, forKey: "createdAt")
        updatedAt = try values.decodeIfPresent(Foundation.Date.self, forKey: "updatedAt")
        ACL = try values.decodeIfPresent(ParseSwift.ParseACL.self, forKey: "ACL")
        for property in Self._properties { try property.decode(values, &self) }
        if Self.self is any ParseSwift.ParseUser.Type {
            let data = try values.decodeIfPresent(Foundation.Data.self, forKey: "originalData")
            _edits.keys = try data.map { try Self.getDecoder().decode(Swift.Set<Swift.String>.self, from: $0) } ?? []
        } else {
            _edits.keys = try values.decodeIfPresent(Swift.Set<Swift.String>.self, forKey: "originalData") ?? []
        }
    }

    /// Writes the object as the server's JSON.
    public func encode(to encoder: any Swift.Encoder) throws {
        var values = encoder.container(keyedBy: SchemaStore.Key.self)
        try values.encodeIfPresent(objectId, forKey: "objectId")
        try values.encodeIfPresent(createdAt, forKey: "createdAt")
        try values.encodeIfPresent(updatedAt, forKey: "updatedAt")
        try values.encodeIfPresent(ACL, forKey: "ACL")
        for property in Self._properties { try property.encode(self, &values) }
        // An archived object keeps its unsaved edits, under a key that the SDK never sends.
        guard !_edits.keys.isEmpty else { return }
        guard Self.self is any ParseSwift.ParseUser.Type else {
            return try values.encode(_edits.keys.sorted(), forKey: "originalData")
        }
        // The SDK finds its session by reading the archived user as a type of its own, for which this is Data.
        try values.encode(Self.getJSONEncoder().encode(_edits.keys.sorted()), forKey: "originalData")
    }

    /// With custom ids, the SDK takes the target of a bare pointer for an unsaved object.
    fileprivate var isNewTarget: Swift.Bool {
        objectId == nil || (!isSaved && Self._properties.contains { !$0.isNil(self) })
    }

    fileprivate func savedID() throws -> Swift.String {
        guard let objectId else {
            throw SchemaStore.Error(.unsaved, "this \(Self.self) has not been saved; use the value that save returns")
        }
        return objectId
    }
}

nonisolated extension Swift.Sequence where Element: SchemaStore.Object {
    /// Saves every object as `save()` does, in batches, and returns them in the same order. A failed item throws.
    @discardableResult
    public func saveAll(options: ParseSwift.API.Options = []) async throws -> [Element] {
        try await SchemaStore.Saving(options).save(.init(self))
    }

    /// Deletes every object by the schema's delete rules, in batches. A failed item throws.
    public func deleteAll(options: ParseSwift.API.Options = []) async throws {
        try await SchemaStore.Client(options).delete(map { try $0.savedID() }, of: Element.self)
    }
}

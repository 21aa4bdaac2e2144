/// What changed between two consecutive versions. `relata diff` and every target ask this, and compare nothing themselves.
///
/// Every look-up takes constant time, and gives nil for what is new in ``newer``.
package struct SchemaDifference: Sendable {
    package let older: SchemaVersion
    package let newer: SchemaVersion
    private let olderPlaces: Places
    private let newerPlaces: Places

    package init(from older: SchemaVersion, to newer: SchemaVersion) {
        self.older = older
        self.newer = newer
        olderPlaces = Places(in: older.schema)
        newerPlaces = Places(in: newer.schema)
    }

    package func earlier(_ modelClass: ModelClass) -> ModelClass? {
        olderPlaces.classes[modelClass.identity].map { older.schema.classes[$0] }
    }

    package func earlier(_ structure: StructType) -> StructType? {
        olderPlaces.structs[structure.identity].map { older.schema.structs[$0] }
    }

    /// The earlier form of a class's attribute or a struct's field.
    package func earlier(_ attribute: Attribute) -> Attribute? {
        if let place = olderPlaces.attributes[attribute.identity] {
            return older.schema.classes[place.type].attributes[place.member]
        }
        return olderPlaces.fields[attribute.identity].map { older.schema.structs[$0.type].attributes[$0.member] }
    }

    /// A new end may still have links, as the inverse of an old one: ask for its side's change to find those.
    package func earlier(_ end: RelationEnd) -> RelationEnd? {
        olderPlaces.ends[end.identity].map { older.schema.classes[$0.type].ends[$0.member] }
    }

    package func earlier(_ member: Member) -> Member? {
        switch member {
        case .attribute(let attribute): earlier(attribute).map(Member.attribute)
        case .end(let end): earlier(end).map(Member.end)
        }
    }

    /// Whether the class, struct or property of the older version that has `identity` is in the newer one too.
    package func keeps(_ identity: Identity) -> Bool {
        newerPlaces.attributes[identity] != nil || newerPlaces.ends[identity] != nil
            || newerPlaces.classes[identity] != nil || newerPlaces.fields[identity] != nil
            || newerPlaces.structs[identity] != nil
    }

    /// The later form of a class of the older version.
    package func later(_ modelClass: ModelClass) -> ModelClass? {
        newerPlaces.classes[modelClass.identity].map { newer.schema.classes[$0] }
    }

    /// The later form of an end of the older version.
    package func later(_ end: RelationEnd) -> RelationEnd? {
        newerPlaces.ends[end.identity].map { newer.schema.classes[$0.type].ends[$0.member] }
    }

    /// The classes of the older version whose objects are discarded.
    package var removedClasses: [ModelClass] {
        older.schema.classes.filter { !keeps($0.identity) }
    }

    /// Whether a field of the struct's earlier form is gone.
    package func removesFields(of structure: StructType) -> Bool {
        earlier(structure)?.attributes.contains { !keeps($0.identity) } ?? false
    }

    /// Whether the class's earlier form had a unique key of the same properties, in any order.
    package func keeps(_ key: PropertyKey, uniqueIn modelClass: ModelClass) -> Bool {
        guard let old = earlier(modelClass) else { return false }
        let members = Set(modelClass.members(of: key).map(\.identity))
        return old.uniqueKeys.contains { Set(old.members(of: $0).map(\.identity)) == members }
    }
}

/// Where each identity of one schema is declared.
private struct Places: Sendable {
    typealias Place = (type: Int, member: Int)

    var classes: [Identity: Int] = [:]
    var structs: [Identity: Int] = [:]
    var attributes: [Identity: Place] = [:]
    var fields: [Identity: Place] = [:]
    var ends: [Identity: Place] = [:]

    init(in schema: Schema) {
        for (type, modelClass) in schema.classes.enumerated() {
            classes[modelClass.identity] = type
            for member in modelClass.attributes.indices {
                attributes[modelClass.attributes[member].identity] = (type, member)
            }
            for member in modelClass.ends.indices {
                ends[modelClass.ends[member].identity] = (type, member)
            }
        }
        for (type, structure) in schema.structs.enumerated() {
            structs[structure.identity] = type
            for member in structure.attributes.indices {
                fields[structure.attributes[member].identity] = (type, member)
            }
        }
    }
}

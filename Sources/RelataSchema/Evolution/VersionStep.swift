/// Two consecutive versions, with the means to follow a declaration from the newer one back to the older.
///
/// Every look-up takes constant time, and gives nil for what is new in ``newer``.
package struct VersionStep: Sendable {
    /// The relation of the older version whose links a relation of the newer one holds.
    package struct RelationOrigin: Sendable {
        package var relation: Relation
        /// Whether the relation is now stored from its other side, so that owners and targets change places.
        package var isFlipped: Bool
    }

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

    /// A new end may still have links, as the inverse of an old one: ask for its relation to find those.
    package func earlier(_ end: RelationEnd) -> RelationEnd? {
        olderPlaces.ends[end.identity].map { older.schema.classes[$0.type].ends[$0.member] }
    }

    package func earlier(_ relation: Relation) -> RelationOrigin? {
        let ownerPlace = olderPlaces.ends[relation.end.identity]
        guard let place = ownerPlace ?? relation.inverse.flatMap({ olderPlaces.ends[$0.identity] }) else { return nil }
        let end = older.schema.classes[place.type].ends[place.member]
        let inverse = older.schema.inverse(of: end)
        if !end.isOwner, let inverse {
            let earlier = Relation(ownerIndex: end.targetIndex, end: inverse, inverse: end)
            return RelationOrigin(relation: earlier, isFlipped: ownerPlace != nil)
        }
        let earlier = Relation(ownerIndex: place.type, end: end, inverse: inverse)
        return RelationOrigin(relation: earlier, isFlipped: ownerPlace == nil)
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

    /// The relations of the older version that have no end left.
    package var removedRelations: [Relation] {
        older.schema.relations.filter { relation in
            !keeps(relation.end.identity) && !(relation.inverse.map { keeps($0.identity) } ?? false)
        }
    }

    /// The enum cases that `attribute` could hold in the older version, and whose values are discarded.
    ///
    /// It looks through collections and optionals. For an enum inside a struct, ask about the struct's field.
    package func removedCases(of attribute: Attribute) -> [EnumType.Case] {
        guard let new = newer.schema.enumeration(heldBy: attribute),
            let old = earlier(attribute).flatMap(older.schema.enumeration(heldBy:))
        else { return [] }
        let kept = Set(new.cases.map(\.rawValue)).subtracting(attribute.droppedCases)
        return old.cases.filter { !kept.contains($0.rawValue) }
    }
}

/// Where each identity of one schema is declared.
private struct Places: Sendable {
    typealias Member = (type: Int, member: Int)

    var classes: [Identity: Int] = [:]
    var structs: [Identity: Int] = [:]
    var attributes: [Identity: Member] = [:]
    var fields: [Identity: Member] = [:]
    var ends: [Identity: Member] = [:]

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

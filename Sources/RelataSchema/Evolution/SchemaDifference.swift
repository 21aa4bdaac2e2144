/// What changed between two consecutive versions. `relata diff` and every target ask this, and compare nothing themselves.
///
/// Every look-up takes constant time, and gives nil for what is new in ``newer``.
package struct SchemaDifference: Sendable {
    package let older: SchemaVersion
    package let newer: SchemaVersion
    let olderPlaces: Places
    private let newerPlaces: Places

    package init(from older: SchemaVersion, to newer: SchemaVersion) {
        self.older = older
        self.newer = newer
        olderPlaces = Places(in: older.schema)
        newerPlaces = Places(in: newer.schema, withSources: true)
    }

    package func earlier(_ modelClass: ModelClass) -> ModelClass? {
        olderPlaces.classes[modelClass.identity].map { older.schema.classes[$0] }
    }

    package func earlier(_ structure: StructType) -> StructType? {
        olderPlaces.structs[structure.identity].map { older.schema.structs[$0] }
    }

    /// The earlier form of a class's attribute or a struct's field.
    package func earlier(_ attribute: Attribute) -> Attribute? {
        if let place = olderPlaces.attributes[attribute.identity]
            ?? attribute.sources.first.flatMap({ olderPlaces.attributes[$0] })
        {
            return older.schema.classes[place.type].attributes[place.member]
        }
        return olderPlaces.fields[attribute.identity].map { older.schema.structs[$0.type].attributes[$0.member] }
    }

    /// A new end may still have links, as the inverse of an old one: ask for its side's change to find those.
    package func earlier(_ end: RelationEnd) -> RelationEnd? {
        (olderPlaces.ends[end.identity] ?? end.sources.first.flatMap { olderPlaces.ends[$0] }).map {
            older.schema.classes[$0.type].ends[$0.member]
        }
    }

    package func earlier(_ member: Member) -> Member? {
        switch member {
        case .attribute(let attribute): earlier(attribute).map(Member.attribute)
        case .end(let end): earlier(end).map(Member.end)
        }
    }

    /// Its earlier form and its ``Member/sources``.
    package func predecessors(of member: Member) -> [Member] {
        olderMembers([member.identity] + member.sources)
    }

    /// The properties of the older version that a filled one takes the place of.
    package func replaced(by member: Member) -> [Member] {
        olderMembers(member.filling?.replaces ?? [])
    }

    private func olderMembers(_ identities: [Identity]) -> [Member] {
        identities.compactMap { identity in
            olderPlaces.attributes[identity].map { .attribute(older.schema.classes[$0.type].attributes[$0.member]) }
                ?? olderPlaces.ends[identity].map { .end(older.schema.classes[$0.type].ends[$0.member]) }
        }
    }

    /// The classes that could have objects in the older version, and are in the family of `modelClass` now.
    package func populatedClasses(in modelClass: ModelClass) -> [ModelClass] {
        newer.schema.family(of: modelClass).filter { earlier($0)?.isAbstract == false }
    }

    /// The later forms of the classes whose objects were those of `modelClass`, a class of the older version.
    package func survivingClasses(of modelClass: ModelClass) -> [ModelClass] {
        older.schema.concreteClasses(in: modelClass).compactMap(later)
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

    /// Those of the older version's attributes whose values are discarded.
    func removed(among olds: [Attribute]) -> [Attribute] {
        olds.indices.filter { !keeps(olds[$0].identity) }.map { olds[$0] }
    }

    /// Whether a field of the struct's earlier form is gone.
    package func removesFields(of structure: StructType) -> Bool {
        earlier(structure)?.attributes.contains { !keeps($0.identity) } ?? false
    }

    /// Whether the class's earlier form had a unique key of the same properties, in any order.
    package func keeps(_ key: PropertyKey, uniqueIn modelClass: ModelClass) -> Bool {
        guard let old = earlier(modelClass) else { return false }
        let members = Set(newer.schema.members(of: key, in: modelClass).map(\.identity))
        return old.uniqueKeys.contains { Set(older.schema.members(of: $0, in: old).map(\.identity)) == members }
    }
}

/// Where each identity of one schema is declared.
struct Places: Sendable {
    typealias Place = (type: Int, member: Int)

    var classes: [Identity: Int] = [:]
    var structs: [Identity: Int] = [:]
    var attributes: [Identity: Place] = [:]
    var fields: [Identity: Place] = [:]
    var ends: [Identity: Place] = [:]

    /// - Parameter withSources: Whether a property that has merged into another is found in that one's place.
    init(in schema: Schema, withSources: Bool = false) {
        classes.reserveCapacity(schema.classes.count)
        attributes.reserveCapacity(schema.classes.indices.reduce(0) { $0 + schema.classes[$1].attributes.count })
        ends.reserveCapacity(schema.classes.indices.reduce(0) { $0 + schema.classes[$1].ends.count })
        for (type, modelClass) in schema.classes.enumerated() {
            classes[modelClass.identity] = type
            for member in modelClass.attributes.indices {
                attributes[modelClass.attributes[member].identity] = (type, member)
                for source in modelClass.attributes[member].sources where withSources && attributes[source] == nil {
                    attributes[source] = (type, member)
                }
            }
            for member in modelClass.ends.indices {
                ends[modelClass.ends[member].identity] = (type, member)
                for source in modelClass.ends[member].sources where withSources && ends[source] == nil {
                    ends[source] = (type, member)
                }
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

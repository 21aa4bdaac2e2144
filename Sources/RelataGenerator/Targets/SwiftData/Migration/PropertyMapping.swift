import RelataSchema

/// Where each stored property of a version gets its values from.
///
/// SwiftData is trusted with adding, removing and renaming a property, and with making one optional. For anything else
/// the property is a new one, which generated code fills.
struct PropertyMapping {
    enum Origin {
        /// SwiftData keeps the values of the older property.
        case kept(StoredProperty)
        /// Generated code copies them from it.
        case copied(StoredProperty)
        /// It starts afresh, under a name that something else had in the older version.
        case reusingName
    }

    let difference: SchemaDifference
    /// What has no entry is simply new.
    private(set) var origins: [StoredProperty.Role: Origin] = [:]

    /// The stored names of both versions that begin with `old_`.
    let namesLikeOldOnes: Set<String>

    /// Gives the properties of `newer` their original names, and its entities what they inherit.
    init(_ difference: SchemaDifference, from older: StoredVersion, to newer: inout StoredVersion) {
        self.difference = difference
        namesLikeOldOnes = Set(
            (older.entities + newer.entities).flatMap { $0.properties.map(\.name) }.filter { $0.hasPrefix("old_") })
        let olderEntities = Dictionary(older.entities.map { ($0.modelClass.identity, $0) }) { first, _ in first }
        let predecessors = Self.predecessors(of: newer, in: older, difference: difference)
        if difference.staysInCloudKit { Self.keepDerivedNames(of: predecessors, in: &newer) }

        var copied = convertedAttributes
        for entity in newer.entities {
            let olderNames = Set(olderEntities[entity.modelClass.identity]?.properties.map(\.name) ?? [])
            for property in entity.properties {
                guard let old = predecessors[property.role] else {
                    if olderNames.contains(property.name) { origins[property.role] = .reusingName }
                    continue
                }
                let takesAnothersName = property.name != old.name && olderNames.contains(property.name)
                // Leaving CloudKit makes every to-many required.
                let becomesRequired = property.link != nil && old.isOptional && !property.isOptional
                if takesAnothersName || becomesRequired || property.link?.isToMany != old.link?.isToMany {
                    copied.formUnion([property.role, property.role.opposite ?? property.role])
                }
            }
        }
        for (role, old) in predecessors { origins[role] = copied.contains(role) ? .copied(old) : .kept(old) }

        for index in newer.entities.indices {
            guard let old = olderEntities[newer.entities[index].modelClass.identity] else { continue }
            inherit(&newer.entities[index], from: old)
        }
    }

    var hasSteps: Bool { !difference.newer.schema.steps.isEmpty }

    /// The older property whose values SwiftData keeps in `property`.
    func kept(_ property: StoredProperty) -> StoredProperty? {
        if case .kept(let old)? = origins[property.role] { old } else { nil }
    }

    /// The older property whose values generated code copies into `property`.
    func source(of property: StoredProperty) -> StoredProperty? {
        if case .copied(let old)? = origins[property.role] { old } else { nil }
    }

    private var convertedAttributes: Set<StoredProperty.Role> {
        let changes = ValueChanges(difference)
        let attributes = difference.newer.schema.classes.lazy.flatMap(\.attributes)
        return Set(attributes.filter(changes.needsConverting).map { .attribute($0.identity) })
    }

    private static func predecessors(
        of newer: StoredVersion, in older: StoredVersion, difference: SchemaDifference
    ) -> [StoredProperty.Role: StoredProperty] {
        let olderProperties = older.propertiesByRole
        var predecessors: [StoredProperty.Role: StoredProperty] = [:]
        for property in newer.entities.lazy.flatMap(\.properties) where property.link == nil {
            predecessors[property.role] = olderProperties[property.role]
        }
        for change in difference.newer.schema.relations.compactMap(difference.change) {
            for side in [change, change.other] {
                predecessors[.link(side.new.id)] = olderProperties[.link(side.old.id)]
            }
        }
        return predecessors
    }

    /// CloudKit cannot rename, and adding or removing an inverse is no rename that the user could avoid.
    private static func keepDerivedNames(
        of predecessors: [StoredProperty.Role: StoredProperty], in version: inout StoredVersion
    ) {
        for entity in version.entities.indices {
            let properties = version.entities[entity].properties
            for (index, property) in properties.enumerated() {
                guard let link = property.link, let old = predecessors[property.role],
                    !link.isRecorded || old.link?.isRecorded == false || old.name.hasPrefix("inverseOf"),
                    !properties.contains(where: { $0.name == old.name })
                else { continue }
                version.entities[entity].properties[index].name = old.name
            }
        }
    }

    private func inherit(_ entity: inout StoredEntity, from old: StoredEntity) {
        let spent = old.spentNames.union(old.properties.lazy.flatMap { [$0.name, $0.key] })
        let names = Set(entity.properties.map(\.name))
        entity.spentNames = spent
        for (index, property) in entity.properties.enumerated() {
            var key = property.name
            if case .kept(let old)? = origins[property.role] {
                key = old.key
            } else if spent.contains(key) || property.needsFillMark {
                key = SwiftDataNames.free("\(key)V\(difference.newer.number)") {
                    spent.contains($0) || names.contains($0)
                }
            }
            entity.properties[index].originalName = key == property.name ? nil : key
        }
        // The checksum leaves indexes out, and SwiftData builds them only for an entity whose checksum changes.
        let isReindexed =
            difference.older.schema.declaredIndexes(of: old.modelClass)
            != difference.newer.schema.declaredIndexes(of: entity.modelClass)
        entity.revision = isReindexed ? "v\(difference.newer.number)" : old.revision
    }
}

extension ModelClass {
    /// The attributes of each index. SwiftData indexes links and unique keys by itself.
    var indexedAttributes: [[Attribute]] {
        var seen: Set<[Identity]> = [[]]
        return indexes.map { members(of: $0).compactMap(\.attribute) }.filter {
            seen.insert($0.map(\.identity)).inserted
        }
    }
}

extension Schema {
    /// What `#Index` declares.
    fileprivate func declaredIndexes(of model: ModelClass) -> Set<[Identity]> {
        settings(for: .swiftdata).hasIndexMacros ? Set(model.indexedAttributes.map { $0.map(\.identity) }) : []
    }
}

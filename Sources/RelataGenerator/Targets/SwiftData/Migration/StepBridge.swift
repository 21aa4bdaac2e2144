import RelataSchema

/// Makes a bridge what steps work on: the new properties under their own names, and all that the version drops or converts.
struct StepBridge {
    private let mapping: PropertyMapping
    private let older: StoredVersion
    private let newer: StoredVersion
    /// What the bridge calls each older property that SwiftData does not keep.
    private var oldNames: [StoredProperty.Role: String] = [:]
    private var copied: Set<StoredProperty.Role> = []

    init(_ mapping: PropertyMapping, from older: StoredVersion, to newer: StoredVersion) {
        (self.mapping, self.older, self.newer) = (mapping, older, newer)
        let properties = newer.entities.flatMap(\.properties)
        let kept = Set(properties.compactMap(mapping.kept).map(\.role))
        copied = Set(properties.compactMap(mapping.source).map(\.role))
        for entity in older.entities {
            for property in entity.properties where !kept.contains(property.role) {
                let isDropped = !mapping.difference.keeps(entity.modelClass.identity)
                oldNames[property.role] = isDropped ? property.name : mapping.oldNameInBridge(property)
            }
        }
    }

    /// The entity whose one object says that the steps have run, should the stage be cut short after that.
    private var markerName: String {
        SwiftDataNames.free("RelataSteps") { name in (older.entities + newer.entities).contains { $0.name == name } }
    }

    /// - Parameter entities: Those of the newer version, with their new properties under their keys.
    func completing(_ entities: [StoredEntity]) -> [StoredEntity] {
        let dropped = older.entities.filter { !mapping.difference.keeps($0.modelClass.identity) }.map { entity in
            var kept = entity
            (kept.properties, kept.compoundKeys) = (entity.properties.map(leftOver), [])
            return kept
        }
        let done = StoredProperty(role: .placeholder, name: "areDone", type: "Swift.Bool", initialValue: "true")
        let marker = StoredEntity(modelClass: ModelClass(name: markerName), name: markerName, properties: [done])
        return zip(entities, newer.entities).map(completing) + dropped + [marker]
    }

    private func completing(_ bridged: StoredEntity, of entity: StoredEntity) -> StoredEntity {
        var bridged = bridged
        bridged.isForSteps = true
        for (index, property) in entity.properties.enumerated() {
            let stored = "self." + bridged.properties[index].name
            if property.member?.filling != nil, property.isOptional { bridged.properties[index].initialValue = nil }
            if property.needsFillMark {
                let mark = SwiftDataNames.free("isFilled_" + property.name) { name in
                    entity.properties.contains { $0.name == name }
                }
                bridged.properties.append(
                    .init(role: .placeholder, name: mark, type: "Swift.Bool", initialValue: "false"))
                bridged.accessors.append(
                    (
                        property.name, property.type + "?", "self.\(mark) ? \(stored) : nil",
                        "(self.\(mark), \(stored)) = (newValue != nil, newValue ?? \(stored))"
                    ))
            } else if bridged.properties[index].name != property.name {
                bridged.accessors.append((property.name, property.type, stored, stored + " = newValue"))
            }
        }
        let before = older.entities.first { $0.modelClass.identity == entity.modelClass.identity }
        bridged.properties += (before?.properties ?? []).filter { oldNames[$0.role] != nil && $0.role != .placeholder }
            .map { old in
                var property = leftOver(old)
                // The objects that a step makes have no old value.
                guard let attribute = old.member?.attribute, !old.isOptional else { return property }
                if copied.contains(old.role) {
                    property.initialValue =
                        old.initialValue
                        ?? PropertyMapping.blank(for: attribute.type, in: mapping.difference.older.schema)
                } else {
                    (property.type, property.initialValue) = (old.type + "?", nil)
                }
                return property
            }
        return bridged
    }

    private func leftOver(_ old: StoredProperty) -> StoredProperty {
        var property = old
        property.name = oldNames[old.role] ?? old.name
        property.originalName = old.key == property.name ? nil : old.key
        property.isUnique = false
        property.link?.deleteRule = .nullify
        if let inverse = old.role.opposite.flatMap({ oldNames[$0] }) { property.link?.inverse = inverse }
        return property
    }
}

extension StoredProperty {
    /// Whether a step fills it and it cannot hold nil, so that a bridge must note whether it has been given a value.
    var needsFillMark: Bool { member?.attribute?.filling != nil && !isOptional }
}

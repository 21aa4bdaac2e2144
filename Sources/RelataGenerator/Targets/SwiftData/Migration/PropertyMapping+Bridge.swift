import RelataSchema

extension PropertyMapping {
    /// The newer version, with its new properties under their keys, and the older properties that they are copied from.
    func bridge(from older: StoredVersion, to newer: StoredVersion, named typeName: String) -> StoredVersion {
        let properties = newer.propertiesByRole
        let entities = newer.entities.map { entity in
            var bridge = entity
            bridge.properties = []
            bridge.compoundKeys = []
            for var property in entity.properties {
                if !hasSteps, let source = source(of: property) { bridge.properties.append(source) }
                let old = kept(property)
                // A new key waits until the values are in place and have been checked.
                property.isUnique = property.isUnique && old?.isUnique == true
                if let inverse = property.role.opposite.flatMap({ properties[$0] }) {
                    property.link?.inverse = nameInBridge(inverse)
                }
                if old == nil {
                    (property.name, property.originalName) = (property.key, nil)
                    // A step gives a new class's objects their values as it makes them.
                    let needsBlank = !hasSteps || difference.earlier(entity.modelClass) != nil || property.needsFillMark
                    if needsBlank, property.initialValue == nil, !property.isOptional,
                        let attribute = property.member?.attribute
                    {
                        property.initialValue = Self.blank(for: attribute.type, in: difference.newer.schema)
                    }
                }
                bridge.properties.append(property)
            }
            return bridge
        }
        var bridge = StoredVersion(
            typeName: typeName, identifier: "\(difference.older.number), 1, 0",
            entities: hasSteps ? StepBridge(self, from: older, to: newer).completing(entities) : entities)
        bridge.markRevision("bridge\(difference.newer.number)")
        return bridge
    }

    /// For a property of the newer version.
    func nameInBridge(_ property: StoredProperty) -> String {
        kept(property) == nil ? property.key : property.name
    }

    /// For a property of the older version that SwiftData does not keep.
    func oldNameInBridge(_ property: StoredProperty) -> String {
        guard hasSteps else { return property.name }
        return SwiftDataNames.free("old_" + property.name, isTaken: namesLikeOldOnes.contains)
    }

    /// SwiftData can add a required property only if it has a default.
    static func blank(for type: ValueType, in schema: Schema) -> String {
        guard case .plain(let scalar) = StoredForm(schema.rawType(of: type)) else { return "Foundation.Data()" }
        return SwiftSpelling(schema).storedLiteral(scalar.blank, of: .scalar(scalar))
    }
}

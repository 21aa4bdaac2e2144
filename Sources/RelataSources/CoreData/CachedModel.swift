/// Reads the model that a Core Data or SwiftData store keeps in `Z_MODELCACHE`.
package struct CachedModel {
    private typealias Value = KeyedArchive.Value

    package static let maximumSize: Int = 64 << 20

    private let archive: KeyedArchive
    private let subject: String
    private var attributeCount = 0

    /// Nil for a store that is too old to have one.
    package static func read(from database: SourceDatabase) throws -> CoreDataModel? {
        guard database.table(named: "Z_MODELCACHE") != nil,
            case .blob(let bytes)? = try database.rows("SELECT Z_CONTENT FROM Z_MODELCACHE LIMIT 1").first?.first
        else { return nil }
        let subject = "the model in '\(database.file.path)'"
        return try read(Inflate.inflated(bytes, limit: maximumSize, subject: subject), subject: subject)
    }

    package static func read(_ bytes: [UInt8], subject: String) throws -> CoreDataModel {
        let archive = try KeyedArchive(bytes, subject: subject)
        var reader = CachedModel(archive: archive, subject: subject)
        let table = try archive["NSEntities", of: archive.root]
        // Core Data's own kind of dictionary has its values under a key, with text in the empty slots.
        let objects = try (archive.elements(of: archive["values", of: table]) + archive.elements(of: table))
        let entities = try objects.filter { $0.text == nil && $0 != .null }.map { try reader.entity($0) }
        guard !entities.isEmpty else { throw SourceError("\(subject) has no entities") }
        return try CoreDataModel(entities, subject: subject)
    }

    private func name(_ key: String, of object: Value) throws -> String {
        guard let name = try archive[key, of: object].text else {
            throw SourceError("\(subject) is damaged: it lacks an \(key)")
        }
        return name
    }

    private mutating func entity(_ object: Value) throws -> CoreDataModel.Entity {
        let parent = try archive["NSSuperentity", of: object]
        var entity = try CoreDataModel.Entity(
            name: name("NSEntityName", of: object), parent: parent == .null ? nil : name("NSEntityName", of: parent))
        entity.isAbstract = try archive["NSIsAbstract", of: object].isTrue
        entity.renamingID = try archive["NSRenamingIdentifier", of: object].text
        let inherited = Set(
            try archive.elements(of: archive["NSProperties", of: parent], under: "NS.keys").compactMap(\.text))
        let table = try archive["NSProperties", of: object]
        let properties = try zip(
            archive.elements(of: table, under: "NS.keys").map { $0.text ?? "" }, archive.elements(of: table))
        for (name, property) in properties.sorted(by: { $0.0 < $1.0 }) where !inherited.contains(name) {
            switch try archive.className(of: property) {
            case "NSRelationshipDescription": entity.relationships.append(try relationship(property))
            case "NSFetchedPropertyDescription": entity.fetchedProperties.append(name)
            default:
                entity.attributes.append(try attribute(property, depth: 0))
                if try archive["NSIsIndexed", of: property].isTrue { entity.indexes.append([name]) }
            }
        }
        func names(_ list: Value) throws -> [String] {
            try archive.elements(of: list).map { try $0.text ?? archive["NSPropertyName", of: $0].text ?? "" }
        }
        entity.uniqueKeys = try archive.elements(of: archive["NSUniqueTuples", of: object]).map(names)
        entity.indexes += try archive.elements(of: archive["NSCompoundIndexes", of: object]).map(names)
        entity.indexes += try archive.elements(of: archive["NSFetchIndexDescriptions", of: object]).map {
            try names(archive["NSIndexElements", of: $0])
        }
        return entity
    }

    private mutating func attribute(_ object: Value, depth: Int) throws -> CoreDataModel.Attribute {
        attributeCount += 1
        guard depth <= CoreDataModel.maximumDepth, attributeCount <= CoreDataModel.maximumAttributes else {
            throw SourceError("\(subject) has too many attributes, or composites that nest too deep")
        }
        let type = try archive["NSAttributeType", of: object].integer.flatMap(CoreDataModel.AttributeType.init)
        var attribute = CoreDataModel.Attribute(name: try name("NSPropertyName", of: object), type: type ?? .undefined)
        attribute.isOptional = try archive["NSIsOptional", of: object].isTrue
        attribute.isTransient = try archive["NSIsTransient", of: object].isTrue
        attribute.isDerived = try archive.className(of: object) == "NSDerivedAttributeDescription"
        attribute.isExternal = try (archive["NSFlagsKey", of: object].integer ?? 0) & 4 != 0
        attribute.defaultValue = try sourceValue(archive["NSDefaultValue", of: object])
        attribute.hasUnreadRules = try !archive.elements(of: archive["NSValidationPredicates", of: object]).isEmpty
        guard type == .composite, case .members(let members) = object else { return attribute }
        // No store with a composite has been seen, so its parts are looked for under every key.
        for key in members.keys.sorted() where attribute.parts.isEmpty {
            let parts = try archive.elements(of: archive[key, of: object]).filter {
                try archive["NSAttributeType", of: $0] != .null
            }
            attribute.parts = try parts.map { try self.attribute($0, depth: depth + 1) }
        }
        return attribute
    }

    private func sourceValue(_ value: Value) throws -> SourceValue {
        switch value {
        case .bool(let flag): return .integer(flag ? 1 : 0)
        case .integer(let number): return .integer(number)
        case .real(let number): return .real(number)
        case .text(let text): return .text(text)
        case .bytes(let bytes): return .blob(bytes)
        case .members:
            // A date, a UUID, a URL or data. Anything else is a default that cannot be read, which a blob stands for.
            for key in ["NS.time", "NS.uuidbytes", "NS.relative", "NS.data"] {
                let inner = try archive[key, of: value]
                if case .members = inner { continue } else if inner != .null { return try sourceValue(inner) }
            }
            return .blob([0xFF])
        default: return .null
        }
    }

    private func relationship(_ object: Value) throws -> CoreDataModel.Relationship {
        func nested(_ key: String, _ inner: String) throws -> String? {
            try archive[inner, of: archive[key, of: object]].text
        }
        let (least, most) = try (
            archive["NSMinCount", of: object].integer ?? 0, archive["NSMaxCount", of: object].integer ?? 0
        )
        var relationship = try CoreDataModel.Relationship(
            name: name("NSPropertyName", of: object),
            destination: nested("NSDestinationEntity", "NSEntityName") ?? name("_NSDestinationEntityName", of: object),
            inverse: nested("NSInverseRelationship", "NSPropertyName")
                ?? archive["_NSInverseRelationshipName", of: object].text,
            isToMany: most != 1)
        relationship.isOrdered = try relationship.isToMany && archive["NSIsOrdered", of: object].isTrue
        relationship.isOptional = try archive["NSIsOptional", of: object].isTrue
        relationship.isTransient = try archive["NSIsTransient", of: object].isTrue
        relationship.deleteRule =
            try archive["NSDeleteRule", of: object].integer.flatMap { .init(rawValue: $0) } ?? .nullify
        relationship.hasCountLimits = relationship.isToMany && (least > 0 || most > 1)
        return relationship
    }
}

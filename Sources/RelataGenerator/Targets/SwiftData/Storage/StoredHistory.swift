import RelataSchema

/// What SwiftData stores in each version of a schema, and how each version's properties follow from the one before.
struct StoredHistory {
    let names: SwiftDataNames
    private(set) var versions: [StoredVersion] = []
    /// One fewer than ``versions``.
    private(set) var mappings: [PropertyMapping] = []

    /// By the identity of each class that any version has.
    private(set) var entityNames: [Identity: String] = [:]
    private var spentEntityNames: Set<String> = []

    init(_ history: SchemaHistory) {
        names = SwiftDataNames(prefix: history.current.schema.name)
        let differences = history.differences
        var outlines: Set<Set<String>> = []
        for (index, version) in history.versions.enumerated() {
            nameEntities(of: version)
            let builder = EntityBuilder(
                version.schema, entityNames: entityNames,
                lateInverses: index == differences.count ? history.lateInverses : [])
            var stored = StoredVersion(
                typeName: names.version(version.number), identifier: "\(version.number), 0, 0",
                entities: builder.entities)
            if let older = versions.last {
                mappings.append(PropertyMapping(differences[index - 1], from: older, to: &stored))
            }
            // A store from a draft with other steps must not pass for one that has had these.
            if !versions.isEmpty, !version.schema.steps.isEmpty {
                stored.markRevision((["v\(version.number)"] + version.schema.steps.map(\.name)).joined(separator: " "))
            }
            // SwiftData crashes on a plan in which two versions have one checksum.
            if !differences.isEmpty, !outlines.insert(stored.outline).inserted {
                stored.markRevision("v\(version.number)")
                outlines.insert(stored.outline)
            }
            stored.nameInverses()
            versions.append(stored)
        }
    }

    /// A class keeps the name under which it was first stored, and no other class ever takes that.
    private mutating func nameEntities(of version: SchemaVersion) {
        let added = version.schema.classes.filter { entityNames[$0.identity] == nil }
        var derived: [ModelClass] = []
        for model in added {
            if Self.canNameEntity(model.name), spentEntityNames.insert(model.name).inserted {
                entityNames[model.identity] = model.name
            } else {
                derived.append(model)
            }
        }
        for model in derived.sorted(by: { $0.identity < $1.identity }) {
            let wanted = SwiftDataNames.joined(
                model.name, Self.canNameEntity(model.name) ? "V\(version.number)" : "Entity")
            entityNames[model.identity] = SwiftDataNames.free(wanted) { !spentEntityNames.insert($0).inserted }
        }
    }

    private static func canNameEntity(_ name: String) -> Bool {
        SwiftDataNames.isPlain(name) && !SwiftDataNames.reservedTypes.contains(name)
            && !SwiftDataNames.nestedNames.contains(name) && !SwiftDataNames.reservedProperties.contains(name)
    }
}

extension StoredVersion {
    /// Makes this version's checksum differ from every earlier one's.
    mutating func markRevision(_ revision: String) {
        let first = entities.indices.min {
            (entities[$0].properties.isEmpty ? 1 : 0, entities[$0].name)
                < (entities[$1].properties.isEmpty ? 1 : 0, entities[$1].name)
        }
        guard let first else { return }
        entities[first].revision = revision
        if entities[first].properties.isEmpty {
            entities[first].properties = [StoredProperty(role: .placeholder, name: "revision", type: "Swift.Int?")]
        }
    }

    fileprivate mutating func nameInverses() {
        let names = propertiesByRole.mapValues(\.name)
        for entity in entities.indices {
            for index in entities[entity].properties.indices {
                guard let opposite = entities[entity].properties[index].role.opposite else { continue }
                entities[entity].properties[index].link?.inverse = names[opposite] ?? ""
            }
        }
    }

    var propertiesByRole: [StoredProperty.Role: StoredProperty] {
        Dictionary(entities.lazy.flatMap(\.properties).map { ($0.role, $0) }) { first, _ in first }
    }
}

import RelataSchema
import Testing

/// Loads a schema that must have no errors.
func load(_ yaml: String) throws -> Schema {
    let loaded = SchemaLoader.load(Array(yaml.utf8), fileName: "App.relata.yaml")
    let errors = loaded.problems.filter { $0.severity == .error }.map(\.message)
    try #require(errors == [], "\(yaml)")
    return try #require(loaded.schema)
}

/// The lock file that locking each schema in turn leaves.
func lockText(_ versions: String...) throws -> String {
    var text: String?
    for yaml in versions {
        let evolution = try evolve(yaml, from: text)
        text = try #require(evolution.updatedLockText as String?, "\(evolution.problems)")
    }
    return try #require(text)
}

func evolve(_ yaml: String, from lock: String?) throws -> Evolution {
    Evolution(schema: try load(yaml), lock: try lock.map { try LockFile(parsing: Array($0.utf8)) })
}

/// A schema with one class, `A`, that has these attributes.
func attributes(_ list: String, _ rest: String = "") -> String {
    "classes: {A: {attributes: {\(list)}}}\n\(rest)"
}

/// A schema whose classes `A` and `B` have these relations.
func relations(_ ofA: String, _ ofB: String = "", _ rest: String = "") -> String {
    "classes: {A: {relations: {\(ofA)}}, B: {relations: {\(ofB)}}}\n\(rest)"
}

extension Schema {
    /// The identity of `Type` or `Type.member`.
    func identity(_ path: String) -> Identity? {
        identities.first { $0.path == path }?.identity
    }

    var identities: [(path: String, identity: Identity)] {
        var found: [(path: String, identity: Identity)] = []
        for type in classes {
            found.append((type.name, type.identity))
            found += type.attributes.map { ("\(type.name).\($0.name)", $0.identity) }
            found += type.ends.map { ("\(type.name).\($0.name)", $0.identity) }
        }
        for type in structs {
            found.append((type.name, type.identity))
            found += type.attributes.map { ("\(type.name).\($0.name)", $0.identity) }
        }
        return found
    }

    /// Everything that a lock must keep, in an order of its own and worked out apart from the lock's writer.
    var facts: [String] {
        var facts = identities.map { "\($0)" } + [name] + dropped.map { "dropped \($0.value)" }
        func add(_ attributes: [Attribute], of type: String) {
            for item in attributes {
                let value = item.defaultValue.map(\.withSortedFields)
                facts.append("\((type, item.name, item.storedName, item.type, value, item.renamedFrom?.value))")
            }
        }
        for type in classes {
            facts.append("\((type.name, type.storedName, type.renamedFrom?.value))")
            add(type.attributes, of: type.name)
            for end in type.ends {
                let names = (type.name, end.name, end.storedName, target(of: end).name, inverse(of: end)?.name)
                facts.append("\(names) \((end.cardinality, end.kind, end.deleteRule, end.isOrdered, end.isOwner))")
            }
            facts += type.uniqueKeys.map { "unique \(type.name) \(type.members(of: $0).map(\.name))" }
            facts += type.indexes.map { "index \(type.name) \(type.members(of: $0).map(\.name))" }
        }
        for type in structs {
            add(type.attributes, of: type.name)
        }
        for type in enums {
            facts += type.cases.map { "\((type.name, $0.name, $0.rawValue))" }
        }
        for target in targets {
            facts += target.renames.map { "\((target.name, $0.original.value, $0.name.value))" }
        }
        return facts.sorted()
    }
}

extension DefaultValue {
    fileprivate var withSortedFields: DefaultValue {
        func sorted(_ entries: [Entry]) -> [Entry] {
            entries.map { Entry(key: $0.key, value: $0.value.withSortedFields) }
        }
        return switch self {
        case .array(let elements): .array(elements.map(\.withSortedFields))
        case .dictionary(let entries): .dictionary(sorted(entries))
        case .structure(let entries): .structure(sorted(entries).sorted { $0.key < $1.key })
        default: self
        }
    }
}

extension SchemaHistory {
    /// Every stored property of every version, positions and order included.
    var contents: [String] {
        versions.map { version in
            let schema = version.schema
            return "\((version.number, schema.name, schema.classes, Array(schema.structs), Array(schema.enums)))"
                + "\((schema.targets, schema.access))"
        }
    }
}

extension SchemaDifference {
    /// The relations of the older version that have no end left.
    var removedRelations: [RelationSide] {
        older.schema.relations.filter { ![$0.end, $0.other.end].contains { $0.map { keeps($0.identity) } == true } }
    }
}

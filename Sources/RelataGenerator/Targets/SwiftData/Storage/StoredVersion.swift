import RelataSchema

/// One `VersionedSchema`. SwiftData finds a store's version by a checksum of all this but the delete rules and the
/// defaults, so nothing else in it may differ between two runs on one locked version.
struct StoredVersion {
    var typeName: String
    /// The arguments of `Schema.Version`.
    var identifier: String
    var entities: [StoredEntity]

    /// Less than SwiftData's checksum covers, so two versions that differ in this differ in that.
    var outline: Set<String> {
        Set(
            entities.flatMap { entity in entity.properties.map { "\(entity.name) \(entity.revision ?? "") \($0.name)" }
            })
    }

    /// A hash of what SwiftData's checksum covers, which tells one draft of a version from another.
    var fingerprint: String {
        let lines = entities.flatMap { entity in
            ["\(entity.name) \(entity.revision ?? "") \(entity.compoundKeys.count)"]
                + entity.properties.map {
                    "\(entity.name).\($0.name) \($0.type) \($0.isUnique) \($0.link?.inverse ?? "")"
                }
        }
        var hash = StableHash()
        hash.add(lines.sorted().joined(separator: "\n").utf8)
        return String(hash.value, radix: 16)
    }
}

/// One `@Model` class.
struct StoredEntity {
    var modelClass: ModelClass
    /// The class's first name, since SwiftData cannot rename one.
    var name: String
    var properties: [StoredProperty]
    /// The members of each key in `#Unique`.
    var compoundKeys: [[StoredProperty.Role]] = []
    /// A hash modifier, which makes SwiftData see a change that its checksum would miss.
    var revision: String?
    /// Every name and key that a property has had in an earlier version.
    var spentNames: Set<String> = []
    /// What the steps see of the properties that a bridge stores under other names.
    var accessors: [(name: String, type: String, getter: String, setter: String)] = []
    /// Whether steps make objects of it.
    var isForSteps: Bool = false
}

/// One property that SwiftData stores.
struct StoredProperty {
    /// What it is for. No two properties of a version have the same role.
    enum Role: Hashable {
        case attribute(Identity)
        case link(RelationSide.ID)
        /// The order of the end that has this identity.
        case order(Identity)
        /// What orders know the objects of this class by.
        case orderID(Identity)
        /// Carries the hash modifier of a version that stores nothing else, or a note that steps keep.
        case placeholder

        var opposite: Role? {
            if case .link(let side) = self { .link(side.other) } else { nil }
        }
    }

    struct Link {
        /// An entity's name.
        var target: String
        var isToMany: Bool
        var deleteRule: DeleteRule
        /// Whether the version's record in the lock file names this side.
        var isRecorded: Bool
        /// The name of the property on the other side.
        var inverse: String = ""
    }

    var role: Role
    /// What the class declares for it, unless only generated code knows it.
    var member: Member?
    var name: String
    /// The name by which SwiftData follows it through renames, if that is not ``name``.
    var originalName: String?
    var type: String
    var initialValue: String?
    var isUnique: Bool = false
    var link: Link?

    var key: String { originalName ?? name }
    var isInverse: Bool {
        if case .link(let side) = role { !side.isOwner } else { false }
    }
    var isOptional: Bool { type.utf8.last == UInt8(ascii: "?") }
}

/// How an attribute's values are stored.
enum StoredForm: Equatable {
    case plain(Scalar)
    /// SwiftData cannot query, index or safely add an enum, or a type that it does not know.
    case rawValue
    /// SwiftData flattens a struct into columns that it can neither migrate nor always read back.
    case json

    init(_ type: ValueType) {
        switch type.unwrapped {
        case .scalar(let scalar) where scalar.builtInFields == nil: self = .plain(scalar)
        case .enumeration, .raw: self = .rawValue
        default: self = .json
        }
    }
}

extension SchemaDifference {
    /// Whether CloudKit holds the older version's records and is to hold the newer one's.
    var staysInCloudKit: Bool {
        older.schema.settings(for: .swiftdata).cloudKit && newer.schema.settings(for: .swiftdata).cloudKit
    }
}

extension Schema {
    /// Whether `#Unique` declares the key.
    func declaresCompound(_ key: PropertyKey) -> Bool {
        key.isCompound && settings(for: .swiftdata).hasIndexMacros
    }

    /// The stored property that holds the links of `end`.
    func role(of end: RelationEnd) -> StoredProperty.Role {
        .link(side(of: end).id)
    }

    func role(of member: Member) -> StoredProperty.Role {
        switch member {
        case .attribute(let attribute): .attribute(attribute.identity)
        case .end(let end): role(of: end)
        }
    }
}

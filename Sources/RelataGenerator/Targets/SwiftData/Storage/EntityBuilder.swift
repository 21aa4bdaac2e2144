import RelataSchema

/// Works out what one version stores, without regard to the versions before it.
struct EntityBuilder {
    private let schema: Schema
    private let spelling: SwiftSpelling
    private let entityNames: [Identity: String]
    private let takenTypeNames: Set<String>
    private let lateInverses: Set<Identity>
    private let usesCloudKit: Bool
    private let sides: [Identity: [RelationSide]]

    init(_ schema: Schema, entityNames: [Identity: String], lateInverses: Set<Identity>) {
        self.schema = schema
        self.entityNames = entityNames
        self.lateInverses = lateInverses
        spelling = SwiftSpelling(schema)
        takenTypeNames = Set(schema.classes.compactMap { entityNames[$0.identity] })
        usesCloudKit = schema.settings(for: .swiftdata).cloudKit
        sides = schema.sidesByClass
    }

    var entities: [StoredEntity] { schema.classes.map(entity) }

    private func name(of model: ModelClass) -> String {
        entityNames[model.identity] ?? model.name
    }

    private func entity(_ model: ModelClass) -> StoredEntity {
        let sides = sides[model.identity] ?? []
        let unique = Set(model.uniqueKeys.filter { !$0.isCompound }.flatMap(model.members).map(\.identity))
        var properties = model.attributes.map { property(of: $0, isUnique: unique.contains($0.identity)) }
        properties += sides.map(property)
        for end in model.ends where end.isOrdered {
            let name = SwiftDataNames.joined(end.name, "Order")
            properties.append(.init(role: .order(end.identity), name: name, type: "Foundation.Data?"))
        }
        if sides.contains(where: \.other.isOrdered) {
            properties.append(.init(role: .orderID(model.identity), name: "orderID", type: "Foundation.UUID?"))
        }
        separateNames(of: &properties)
        let keys = model.uniqueKeys.filter(schema.declaresCompound).map { model.members(of: $0).map(schema.role) }
        return StoredEntity(modelClass: model, name: name(of: model), properties: properties, compoundKeys: keys)
    }

    private func property(of attribute: Attribute, isUnique: Bool) -> StoredProperty {
        var property = StoredProperty(
            role: .attribute(attribute.identity), member: .attribute(attribute), name: attribute.name, type: "",
            isUnique: isUnique)
        let value = attribute.defaultValue == .null ? nil : attribute.defaultValue
        switch StoredForm(attribute.type) {
        case .plain(let scalar):
            property.name = storableName(attribute.name)
            property.type = spelling.type(scalar)
            property.initialValue = value.map { spelling.storedLiteral($0, of: .scalar(scalar)) }
        case .rawValue:
            let raw = schema.rawType(of: attribute.type.unwrapped)
            property.name = SwiftDataNames.joined(attribute.name, "RawValue")
            property.type = spelling.type(raw)
            property.initialValue = value.map {
                spelling.storedLiteral(schema.rawValue(of: $0, in: attribute.type), of: raw)
            }
            // CloudKit wants a default for every field. No rule applies to an object whose class has no such tag.
            if usesCloudKit, schema.isClassAttribute(attribute) {
                property.initialValue = property.initialValue ?? "\"\""
            }
        case .json:
            property.name = SwiftDataNames.joined(attribute.name, "JSON")
            property.type = "Foundation.Data"
            // What cannot be decoded reads as the default.
            property.initialValue = value.map { $0.emptyJSON ?? "Foundation.Data()" }
        }
        if attribute.type.isOptional { property.type += "?" }
        return property
    }

    /// A side with no end gets a property too: without one, SwiftData leaves a link to a deleted object, which traps.
    private func property(of side: RelationSide) -> StoredProperty {
        let target = name(of: side.other.modelClass)
        let recorded = side.end.flatMap { lateInverses.contains($0.identity) ? nil : $0 }
        let needsAccessor = side.isOrdered || (side.isToMany && usesCloudKit)
        let name =
            recorded.map { needsAccessor ? SwiftDataNames.joined("stored", $0.name) : storableName($0.name) }
            ?? SwiftDataNames.joined("inverseOf", target, side.other.end?.name ?? "")
        // Even a required link is optional in storage: SwiftData traps when it clears one that is not.
        let type = side.isToMany ? "[\(target)]" + (usesCloudKit ? "?" : "") : target + "?"
        return StoredProperty(
            role: .link(side.id), member: side.end.map(Member.end), name: name, type: type,
            initialValue: side.isToMany ? "[]" : nil,
            link: .init(
                target: target, isToMany: side.isToMany, deleteRule: side.deleteRule, isRecorded: recorded != nil))
    }

    /// The rules refuse a reserved name, but one can be in a version that was locked for another target.
    private func storableName(_ name: String) -> String {
        let isStorable =
            SwiftDataNames.isPlain(name) && !SwiftDataNames.reservedProperties.contains(name)
            && !takenTypeNames.contains(name)
        return isStorable ? name : SwiftDataNames.joined("stored", name)
    }

    /// Derived names give way to declared ones and to each other, whatever their order in the file.
    private func separateNames(of properties: inout [StoredProperty]) {
        let declared = properties.map { $0.link?.isRecorded == false ? nil : $0.member?.name }
        let derived = properties.indices.filter { properties[$0].name != declared[$0] }
        guard !derived.isEmpty else { return }
        var taken = Set(declared.compactMap { $0 })
        for index in derived.sorted(by: { properties[$0].rank < properties[$1].rank }) {
            properties[index].name = SwiftDataNames.free(properties[index].name) {
                takenTypeNames.contains($0) || !taken.insert($0).inserted
            }
        }
    }
}

extension StoredProperty {
    fileprivate var rank: (Identity, Int) {
        switch role {
        case .attribute(let identity), .orderID(let identity): (identity, 0)
        case .link(let side): (side.relation, side.isOwner ? 0 : 1)
        case .order(let identity): (identity, 2)
        case .placeholder: (.unassigned, 0)
        }
    }
}

extension DefaultValue {
    /// The stored form of an empty collection.
    var emptyJSON: String? {
        switch self {
        case .array([]): #"Foundation.Data("[]".utf8)"#
        case .dictionary([]): #"Foundation.Data("{}".utf8)"#
        default: nil
        }
    }
}

import RelataSchema
import RelataSources

/// Turns a Core Data model into a draft. Entities and properties keep their names where Swift allows it.
struct CoreDataDraft {
    private static let types: [CoreDataModel.AttributeType: String] = [
        .int16: "Int16", .int32: "Int32", .int64: "Int64", .decimal: "Decimal", .double: "Double", .float: "Float",
        .string: "String", .bool: "Bool", .date: "Date", .binary: "Data", .uuid: "UUID", .uri: "URL",
        .transformable: "Data",
    ]

    let draft = Draft(matching: .exact)
    private let model: CoreDataModel
    /// Whether the model comes from a store, in which SwiftData has frozen a default such as `Date()`.
    private let isCached: Bool
    private var classes: [String: DraftType] = [:]
    private var composites: [String: DraftType] = [:]
    private var ends: [[String]: DraftProperty] = [:]

    init(_ model: CoreDataModel, isCached: Bool) {
        self.model = model
        self.isCached = isCached
        let entities = model.entitiesInStoreOrder
        for entity in entities {
            let type = DraftType(
                name: draft.typeName(SwiftNames.keeping(entity.name, else: SwiftNames.type)), sourceName: entity.name)
            if type.name != entity.name { type.notes.append("renamed, as Swift cannot have it under its own name") }
            (type.parent, type.isAbstract) = (entity.parent.flatMap { classes[$0] }, entity.isAbstract)
            classes[entity.name] = type
        }
        draft.classes = model.entities.compactMap { classes[$0.name] }
        for (entity, type) in entities.compactMap({ entity in classes[entity.name].map { (entity, $0) } }) {
            for attribute in entity.attributes { add(attribute, to: type) }
            for relationship in entity.relationships { add(relationship, of: entity, to: type) }
            type.omissions += entity.fetchedProperties.map { "the fetched property '\($0)'; write it as a query" }
            addKeys(of: entity, to: type)
        }
        for entity in entities { for relationship in entity.relationships { pair(relationship, of: entity) } }
    }

    private func add(_ name: String, to type: DraftType, holding content: DraftProperty.Content) -> DraftProperty {
        let wanted = SwiftNames.keeping(name, else: SwiftNames.property)
        let property = type.add(wanted, from: name, holding: content)
        if wanted != name { property.notes.append("renamed, as Swift cannot have it under its own name") }
        return property
    }

    // MARK: Attributes

    private mutating func add(_ attribute: CoreDataModel.Attribute, to type: DraftType) {
        guard !attribute.isTransient else {
            return type.omissions.append("the transient attribute '\(attribute.name)', which is not stored")
        }
        if attribute.type == .composite, attribute.parts.count == 1, attribute.compositeName == nil,
            attribute.parts[0].name == attribute.name
        {
            // That is how SwiftData keeps an enum.
            var part = attribute.parts[0]
            part.isOptional = attribute.isOptional
            add(part, to: type)
            type.properties.last?.notes.append("probably an enum; declare its cases to have one again")
            return
        }
        guard let content = content(of: attribute, in: type) else {
            return type.omissions.append("the attribute '\(attribute.name)', whose type is undefined or unknown")
        }
        let property = add(attribute.name, to: type, holding: content)
        property.isOptional = attribute.isOptional
        property.encoding = attribute.isExternal && Self.types[attribute.type] == "Data" ? .externalBinary : nil
        if attribute.type == .transformable {
            property.notes.append("a transformable, kept as the bytes that its transformer wrote")
        }
        if attribute.isDerived {
            property.notes.append("was derived; its values come across, and your code must now keep it up to date")
        }
        if attribute.hasUnreadRules {
            property.notes.append("without its validation rules, which only the .xcdatamodel gives")
        }
        guard case .builtIn(let scalar) = content else { return }
        setDefault(of: property, from: attribute, as: scalar)
        let (keys, boundType) = scalar == "String" ? (["minLength", "maxLength"], "Int") : (["min", "max"], scalar)
        for (key, bound) in zip(keys, [attribute.bounds.min, attribute.bounds.max])
        where bound != .null && bound != .text("") {
            guard let literal = bound.literal(of: boundType) else {
                property.notes.append("without its '\(key)', which is no \(boundType)")
                continue
            }
            property.constraints.append((key, literal))
        }
        if let pattern = attribute.pattern { property.constraints.append(("pattern", LockSpelling.quoted(pattern))) }
    }

    private mutating func content(of attribute: CoreDataModel.Attribute, in owner: DraftType) -> DraftProperty.Content?
    {
        guard attribute.type == .composite else { return Self.types[attribute.type].map(DraftProperty.Content.builtIn) }
        guard !attribute.parts.isEmpty else { return nil }
        if let known = attribute.compositeName.flatMap({ composites[$0] }) { return .declared(known) }
        let name = attribute.compositeName ?? owner.name + SwiftIdentifier.capitalized(attribute.name)
        let type = DraftType(name: draft.typeName(SwiftNames.keeping(name, else: SwiftNames.type)), sourceName: name)
        for part in attribute.parts { add(part, to: type) }
        draft.structs.append(type)
        composites[name] = type
        return .declared(type)
    }

    private func setDefault(of property: DraftProperty, from attribute: CoreDataModel.Attribute, as scalar: String) {
        let value = attribute.defaultValue
        guard value != .null, value != .text("") || scalar == "String" else { return }
        let isFrozenDate = scalar == "Date" && value.asInteger == nil
        if isCached, isFrozenDate || scalar == "UUID" {
            property.defaultValue = isFrozenDate ? "now" : "random"
            property.notes.append("the default is a guess, as the store has only the value that it once gave")
        } else if isCached, scalar == "String", value.asUUIDText != nil {
            property.notes.append("without its default, which seems to have been a new UUID each time")
        } else {
            property.defaultValue = attribute.type == .transformable ? nil : value.literal(of: scalar)
            if property.defaultValue == nil {
                property.notes.append("without its default, which a schema cannot spell")
            }
        }
    }

    // MARK: Relationships

    private mutating func add(
        _ relationship: CoreDataModel.Relationship, of entity: CoreDataModel.Entity, to type: DraftType
    ) {
        guard !relationship.isTransient else {
            return type.omissions.append("the transient relationship '\(relationship.name)', which is not stored")
        }
        guard let target = classes[relationship.destination] else {
            return type.omissions.append(
                "the relationship '\(relationship.name)', whose destination is not in the model")
        }
        let end = add(relationship.name, to: type, holding: relationship.isToMany ? .toMany(target) : .toOne(target))
        (end.isOptional, end.isOrdered) = (relationship.isOptional, relationship.isOrdered)
        switch relationship.deleteRule {
        case .cascade: end.deleteRule = .cascade
        case .deny: end.deleteRule = .deny
        case .noAction: end.notes.append("nullify in place of No Action, which would leave links to deleted objects")
        case .nullify: break
        }
        if relationship.hasCountLimits {
            end.notes.append("without its least and greatest count, which Relata does not check")
        }
        ends[[entity.name, relationship.name]] = end
    }

    private func pair(_ relationship: CoreDataModel.Relationship, of entity: CoreDataModel.Entity) {
        guard let end = ends[[entity.name, relationship.name]], end.inverse == nil else { return }
        guard let (declarer, inverse) = model.inverse(of: relationship),
            let other = ends[[declarer.name, inverse.name]]
        else {
            // Core Data keeps such a to-many as a key in its targets.
            end.isExclusive = relationship.isToMany
            return
        }
        guard other !== end, other.inverse == nil, declarer.name == relationship.destination,
            inverse.destination == entity.name,
            inverse.inverse == relationship.name
        else {
            end.isExclusive = !inverse.isToMany
            let cause =
                other === end
                ? "it is its own inverse"
                : "its inverse '\(declarer.name).\(inverse.name)' is not between the same two entities"
            return end.notes.append("one-way, as \(cause); set both sides yourself")
        }
        // The end that owns the other reads best with the `inverse`.
        let isOtherOwner =
            (other.isToMany && !end.isToMany) || (other.deleteRule == .cascade && end.deleteRule != .cascade)
        isOtherOwner ? other.pair(with: end) : end.pair(with: other)
    }

    private func addKeys(of entity: CoreDataModel.Entity, to type: DraftType) {
        let properties = type.lineage.flatMap(\.properties)
        for (names, isUnique) in entity.uniqueKeys.map({ ($0, true) }) + entity.indexes.map({ ($0, false) })
        where !names.isEmpty {
            let key = names.compactMap { name in properties.first { $0.sourceName == name && !$0.isToMany } }
            // Every key of a relation has an index anyway.
            let isRedundant =
                (!isUnique && key.count == 1 && key[0].target != nil)
                || type.lineage.flatMap { $0.uniqueKeys + (isUnique ? [] : $0.indexes) }.contains {
                    $0.elementsEqual(key, by: ===)
                }
            if key.count < names.count {
                type.omissions.append(
                    "the \(isUnique ? "unique key" : "index") on \(names.joined(separator: " and ")), as not all of that is a stored value"
                )
            } else if !isRedundant {
                isUnique ? type.uniqueKeys.append(key) : type.indexes.append(key)
            }
        }
    }
}

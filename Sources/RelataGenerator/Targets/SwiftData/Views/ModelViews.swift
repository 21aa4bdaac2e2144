import RelataMustache
import RelataSchema

/// What Templates/swiftdata/model sees.
struct ModelViews {
    let spelling: SwiftSpelling
    let names: SwiftDataNames
    let version: StoredVersion
    private let entityNames: [Identity: String]
    private let propertyNames: [Identity: [String]]
    private let storedNames: [StoredProperty.Role: String]
    private let supportsIndexes: Bool

    var schema: Schema { spelling.schema }

    init(_ schema: Schema, _ stored: StoredHistory) {
        names = stored.names
        version = stored.versions[stored.versions.count - 1]
        entityNames = stored.entityNames
        propertyNames = Dictionary(version.entities.map { ($0.modelClass.identity, $0.properties.map(\.name)) }) {
            $0 + $1
        }
        storedNames = version.propertiesByRole.mapValues(\.name)
        supportsIndexes = schema.settings(for: .swiftdata).hasIndexMacros
        // A renamed class is stored under its former name, which hides a value type that has taken it since.
        let formerNames = version.entities.filter { $0.name != $0.modelClass.name }.map(\.name)
        spelling = SwiftSpelling(schema, nestedNames: SwiftDataNames.nestedNames.union(formerNames))
    }

    func model(_ entity: StoredEntity) -> TemplateValue {
        let model = entity.modelClass
        let stored = entity.propertyViews { property in
            guard let member = property.member else { return (nil, nil) }
            let alias = "What ``\(member.name)`` is stored as, for predicates and sorting."
            return (member.name == property.name ? member.doc : alias, schema.access)
        }
        let attributes = entity.properties.compactMap { property in property.member?.attribute.map { ($0, property) } }
        let required = model.ends.filter { schema.side(of: $0).isRequiredWhereHeld }
        let indexes = model.indexedAttributes.map { attributes -> TemplateValue in
            ["members": .list(attributes.map { .text(storedName(.attribute($0.identity))) })]
        }
        return [
            "name": .text(SwiftText.identifier(model.name)), "nameLiteral": .text(SwiftText.stringLiteral(model.name)),
            "access": .text(schema.access.rawValue), "doc": .docComment(model.doc), "store": .text(names.store),
            // @Model makes its members public or internal, never package. The version around the class still limits it.
            "classAccess": .text(schema.access == .internal ? "internal" : "public"),
            "version": .text(version.typeName), "entity": .text(entity.name), "stored": .list(stored),
            "indexes": .list(indexes), "supportsIndexes": .flag(supportsIndexes),
            "compoundKeys": entity.compoundKeyViews,
            "claims": .list(required.filter(\.kind.isExclusive).map(claim)),
            "parameters": .list(model.attributes.map(parameter) + required.map(parameter)),
            "initAccess": .text(model.lowered == nil ? schema.access.rawValue : "private"),
            "factories": HierarchyViews(spelling: spelling).factories(of: model, result: entity.name) { end in
                end.cardinality == .required ? (target(of: end), nil) : nil
            },
            "assignments": .list(assignments(of: model).map(TemplateValue.text)),
            "accessors": .list(attributes.compactMap(accessor) + model.ends.compactMap(accessor)),
            "attributes": .list(attributes.map { .text($1.name) }),
            "uniqueKeys": .list(model.uniqueKeys.map { uniqueKey($0, of: model) }),
        ]
    }

    func storedName(_ role: StoredProperty.Role) -> String {
        storedNames[role] ?? ""
    }

    /// Where the initialiser keeps the target of a required one-to-one that another object holds.
    func claimName(of end: RelationEnd) -> String {
        let model = schema.side(of: end).modelClass
        let taken = Set(model.members.map(\.name) + (propertyNames[model.identity] ?? []))
        // A number keeps apart two names that differ in the case of their first letter.
        let twins = model.ends.filter { SwiftDataNames.joined("x", $0.name) == SwiftDataNames.joined("x", end.name) }
        let suffix = twins.count > 1 ? String(twins.prefix { $0.name != end.name }.count) : ""
        return SwiftDataNames.free(SwiftDataNames.joined("claimed", end.name, suffix)) { taken.contains($0) }
    }

    func entityName(of model: ModelClass) -> String {
        entityNames[model.identity] ?? model.name
    }

    private func target(of end: RelationEnd) -> String {
        entityName(of: schema.target(of: end))
    }

    private func inverseName(of end: RelationEnd) -> String {
        schema.role(of: end).opposite.map(storedName) ?? ""
    }

    private func claim(of end: RelationEnd) -> TemplateValue {
        ["name": .text(claimName(of: end)), "type": .text(target(of: end))]
    }

    private func parameter(_ attribute: Attribute) -> TemplateValue {
        [
            "name": .text(SwiftText.identifier(attribute.name)), "type": .text(spelling.type(attribute.type)),
            "default": TemplateValue(spelling.initialValue(of: attribute)),
        ]
    }

    private func parameter(_ end: RelationEnd) -> TemplateValue {
        [
            "name": .text(SwiftText.identifier(end.name)),
            "type": .text(target(of: end) + (end.isRequiredOfHolders ? "?" : "")),
            "default": end.isRequiredOfHolders ? .text("nil") : .null,
        ]
    }

    private func assignments(of model: ModelClass) -> [String] {
        var lines = model.attributes.map {
            "self.\(storedName(.attribute($0.identity))) = " + storedValue(SwiftText.identifier($0.name), of: $0.type)
        }
        if let orderID = storedNames[.orderID(model.identity)] { lines.append("self.\(orderID) = Foundation.UUID()") }
        for end in model.ends where schema.side(of: end).isRequiredWhereHeld {
            let target = SwiftText.identifier(end.name)
            let link = "self.\(storedName(schema.role(of: end))) = \(target)"
            var claim: String { "self.\(claimName(of: end)) = \(target)" }
            let line =
                end.kind.isExclusive
                ? "if \(target).\(inverseName(of: end)) == nil { \(link) } else { \(claim) }" : link
            lines.append(end.isRequiredOfHolders ? "if let \(target) { \(line) }" : line)
        }
        return lines
    }

    private func storedValue(_ value: String, of type: ValueType) -> String {
        switch StoredForm(type) {
        case .plain: value
        case .rawValue: value + (type.isOptional ? "?.rawValue" : ".rawValue")
        case .json: type.isOptional ? "\(value).map(\(names.json).encode)" : "\(names.json).encode(\(value))"
        }
    }

    private func accessor(_ attribute: Attribute, _ property: StoredProperty) -> TemplateValue? {
        guard attribute.name != property.name else { return nil }
        let (stored, type) = ("self." + property.name, spelling.type(attribute.type.unwrapped))
        let initial = attribute.defaultValue.flatMap { $0 == .null ? nil : spelling.literal($0, of: attribute.type) }
        let mayBeUnreadable = schema.lacksStandIn(attribute)
        let getter: String
        switch StoredForm(attribute.type) {
        case .rawValue where attribute.type.unwrapped.isOwn:
            func read(_ raw: String) -> String {
                "\(names.store)._value(\(type).self, \(raw))" + (initial.map { " ?? " + $0 } ?? "")
            }
            getter = attribute.type.isOptional ? "\(stored).flatMap { \(read("$0")) }" : read(stored)
        case .plain:
            getter = stored
        case .rawValue where attribute.type.isOptional:
            let named = attribute.defaultValue.flatMap {
                $0 == .null ? nil : " ?? " + spelling.literal($0, of: attribute.type, namingTypes: true)
            }
            getter = "\(stored).flatMap { \(type)(rawValue: $0)\(named ?? "") }"
        case .rawValue:
            let fallback = attribute.defaultValue ?? firstCase(of: attribute.type)
            getter =
                "\(type)(rawValue: \(stored)) ?? " + spelling.literal(fallback, of: attribute.type, namingTypes: true)
        case .json where attribute.type.isOptional && initial != nil:
            getter =
                "\(stored).flatMap { \(names.json).decode(\(type).self, from: $0) ?? \(namedDefault(of: attribute)) }"
        case .json:
            let fallback = initial == nil ? "\(names.json).blank()" : namedDefault(of: attribute)
            getter =
                "\(names.json).decode(\(type).self, from: \(stored))"
                + (attribute.type.isOptional || mayBeUnreadable ? "" : " ?? " + fallback)
        }
        let isReadOnly = schema.isClassAttribute(attribute)
        let setter = "\(stored) = " + storedValue("newValue", of: attribute.type)
        guard !mayBeUnreadable else {
            let note = "It is nil only if your type refuses what is stored. Assigning nil changes nothing."
            return accessor(
                attribute.name, type: type + "?", doc: attribute.doc.map { $0 + "\n" + note } ?? note, getter: getter,
                setter: "if let newValue { \(setter) }")
        }
        return accessor(
            attribute.name, type: spelling.type(attribute.type), doc: attribute.doc, getter: getter,
            setter: isReadOnly ? nil : setter)
    }

    /// After `??`, a bare `.init` or `.none` could be taken for the optional's.
    private func namedDefault(of attribute: Attribute) -> String {
        spelling.literal(attribute.defaultValue ?? .null, of: attribute.type, namingTypes: true)
    }

    func firstCase(of type: ValueType) -> DefaultValue {
        .enumCase(schema.enums[named: type.description]?.cases.first?.name ?? "")
    }

    private func accessor(_ end: RelationEnd) -> TemplateValue? {
        let name = storedName(schema.role(of: end))
        guard end.name != name else { return nil }
        let usesCloudKit = schema.settings(for: .swiftdata).cloudKit
        var getter = "self.\(name)" + (end.isToMany && usesCloudKit ? " ?? []" : "")
        var setter = "self.\(name) = newValue"
        if end.isOrdered {
            let order = "self." + storedName(.order(end.identity))
            let id = "id: \\." + storedName(.orderID(schema.target(of: end).identity))
            getter = "\(names.order).sorted(\(getter), by: \(order), \(id), then: \\.persistentModelID)"
            setter = "(self.\(name), \(order)) = (newValue, \(names.order).encode(newValue, \(id)))"
        }
        let type = end.isToMany ? "[\(target(of: end))]" : target(of: end) + "?"
        return accessor(end.name, type: type, doc: end.doc, getter: getter, setter: setter)
    }

    private func accessor(_ name: String, type: String, doc: String?, getter: String, setter: String?) -> TemplateValue
    {
        [
            "name": .text(SwiftText.identifier(name)), "type": .text(type), "doc": .docComment(doc),
            "getter": .text(getter), "setter": TemplateValue(setter),
        ]
    }

    /// Its parameters are never optional, since nil is not unique.
    private func uniqueKey(_ key: PropertyKey, of model: ModelClass) -> TemplateValue {
        var siblings: String?
        var terms: [TemplateValue] = []
        let members = model.members(of: key).map { member -> TemplateValue in
            let name = SwiftText.identifier(member.name)
            let stored = storedName(schema.role(of: member))
            let type: String
            var value = name
            var isOptional = true
            switch member {
            case .attribute(let attribute):
                (type, isOptional) = (
                    spelling.type(attribute.type.unwrapped), attribute.type.isOptional || schema.lacksStandIn(attribute)
                )
                value = storedValue(name, of: attribute.type.unwrapped)
                terms.append(.text(stored))
            case .end(let end):
                let inverse = name + "." + inverseName(of: end)
                type = target(of: end)
                siblings = siblings ?? (end.kind.isExclusive ? inverse + ".map { [$0] } ?? []" : inverse)
            }
            return [
                "name": .text(name), "label": .text(SwiftText.label(member.name)), "type": .text(type),
                "nameLiteral": .text(SwiftText.stringLiteral(member.name)), "isOptional": .flag(isOptional),
                "storedName": .text(stored), "storedValue": stored == value ? .null : .text(value),
            ]
        }
        // A longer predicate is slow to compile. The store compares the rest, and links, in memory.
        return [
            "members": .list(members), "siblings": TemplateValue(siblings),
            "searched": .list(siblings == nil ? Array(terms.prefix(2)) : []),
        ]
    }
}

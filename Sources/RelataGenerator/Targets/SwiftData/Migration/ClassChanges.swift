import RelataSchema

/// What a migration does to, and asks of, only some classes of a lowered hierarchy. It works in the bridge.
struct ClassChanges {
    private let mapping: PropertyMapping
    private let entity: StoredEntity
    private let demands: [LoweredHierarchy.Demand]
    private let sides: [RelationSide]
    private var model: ModelClass { entity.modelClass }

    /// By the identities of the entities of `newer`. There are none where no class of a hierarchy has changed so.
    static func all(in newer: StoredVersion, _ mapping: PropertyMapping) -> [Identity: ClassChanges] {
        let schema = mapping.difference.newer.schema
        guard schema.classes.compactMap(\.lowered).contains(where: { !$0.fills.isEmpty || !$0.demands.isEmpty }) else {
            return [:]
        }
        let sides = schema.sidesByClass
        let all = newer.entities.map { entity in
            ClassChanges(
                mapping: mapping, entity: entity, demands: entity.modelClass.lowered?.demands ?? [],
                sides: sides[entity.modelClass.identity] ?? [])
        }
        return Dictionary(all.map { ($0.model.identity, $0) }) { first, _ in first }
    }

    /// About `object`, after its new properties have been filled.
    func statements(using converter: inout ValueConverter) -> [String] {
        var statements: [String] = []
        for fill in model.lowered?.fills ?? [] {
            guard let property = property(.attribute(fill.attribute)), var attribute = property.member?.attribute
            else { continue }
            attribute.defaultValue = fill.value == .null ? nil : fill.value
            let name = mapping.nameInBridge(property)
            let test = isAmong(fill.tags, "object") + (fill.kind == .replacingNil ? ", object.\(name) == nil" : "")
            statements.append(
                "if \(test) { \(converter.fill(name, for: attribute, from: nil).joined(separator: "; ")) }")
        }
        for demand in demands {
            let steps: [String] =
                switch demand.kind {
                // Once it is unlinked, no delete rule reaches past it.
                case .deletion: entity.properties.filter { $0.link != nil }.map(clearing) + ["context.delete(object)"]
                case .unlinking(let side): links.filter { side.matches($0.side) }.map { clearing($0.property) }
                case .absence, .noLinks, .link: []
                }
            guard !steps.isEmpty else { continue }
            statements.append("if \(isAmong([demand.tag], "object")) { \(steps.joined(separator: "; ")) }")
        }
        return statements
    }

    /// That a class which becomes abstract has no objects.
    var checksInOlder: [DataChecks.Check] {
        demands.compactMap { demand in
            guard case .absence = demand.kind else { return nil }
            // Before the hierarchy, every object was of that class.
            let tag = classProperty.flatMap(mapping.kept)
            let condition = tag.map { "$0.\($0.name) == \(SwiftText.stringLiteral(demand.tag))" } ?? "_ in true"
            return check(condition, failure: "'\(demand.className)' is now abstract, and has objects", end: nil)
        }
    }

    /// That links fit the classes, once those that are given up have gone.
    var checksInBridge: [DataChecks.Check] {
        links.flatMap { side, property in
            let name = mapping.nameInBridge(property)
            let hasNone =
                !side.isToMany
                ? "$0.\(name) == nil" : property.isOptional ? "($0.\(name) ?? []).isEmpty" : "$0.\(name).isEmpty"
            var checks: [DataChecks.Check] = []
            var mayLackLink = side.other.modelClass.lowered?.demands.contains(where: \.removesLinks) == true
            for demand in demands {
                if case .link(let wanted) = demand.kind, wanted.matches(side) { mayLackLink = true }
                guard case .noLinks(let wanted) = demand.kind, wanted.matches(side) else { continue }
                checks.append(
                    check(
                        "\(isAmong([demand.tag], "$0")) && !(\(hasNone))",
                        failure: "some \(demand.className) is linked in '\(side.name)'", end: side.end))
            }
            guard mayLackLink, side.isRequiredWhereHeld, let end = side.end else { return checks }
            let holders = model.lowered?.classes.filter { $0.requires(end.identity) == true }.map(\.tag)
            let condition = (holders.map { isAmong($0, "$0") + " && " } ?? "") + hasNone
            return checks + [check(condition, failure: "some \(model.name) has no link in '\(end.name)'", end: end)]
        }
    }

    private var classProperty: StoredProperty? { model.lowered.flatMap { property(.attribute($0.classAttribute)) } }

    private var links: [(side: RelationSide, property: StoredProperty)] {
        sides.compactMap { side in
            property(.link(side.id)).map { (side, $0) }
        }
    }

    private func property(_ role: StoredProperty.Role) -> StoredProperty? {
        entity.properties.first { $0.role == role }
    }

    private func isAmong(_ tags: [String], _ object: String) -> String {
        "\(HierarchyViews.literal(of: tags)).contains(\(object).\(classProperty.map(mapping.nameInBridge) ?? ""))"
    }

    private func clearing(_ link: StoredProperty) -> String {
        "object.\(mapping.nameInBridge(link)) = " + (link.link?.isToMany == true ? "[]" : "nil")
    }

    private func check(_ condition: String, failure: String, end: RelationEnd?) -> DataChecks.Check {
        DataChecks.Check(
            entity: entity.name, test: .none(meets: condition), failure: failure, className: model.name,
            propertyNames: end.map { [$0.name] } ?? [])
    }
}

import RelataSchema

/// What the stored data must fit for a migration to go ahead. SwiftData would merge or drop what does not.
struct DataChecks {
    /// Something that the data must fit.
    struct Check {
        enum Test {
            /// A condition on `$0` that no object may meet.
            case none(meets: String)
            /// Properties whose values no two objects may share.
            case distinct([String])
        }

        var entity: String
        var test: Test
        var failure: String
        var className: String
        var propertyNames: [String]
    }

    /// Those that can run before anything has changed.
    private(set) var inOlder: [Check] = []
    /// Those that need values which the migration brings.
    private(set) var inBridge: [Check] = []

    private let mapping: PropertyMapping
    private var difference: SchemaDifference { mapping.difference }

    init(
        _ mapping: PropertyMapping, from older: StoredVersion, to newer: StoredVersion,
        classChanges: [Identity: ClassChanges]
    ) {
        self.mapping = mapping
        inOlder = linkChecks(in: newer)
        let (schema, properties) = (difference.newer.schema, newer.propertiesByRole)
        for entity in newer.entities where difference.earlier(entity.modelClass) != nil || mapping.hasSteps {
            let model = entity.modelClass
            if mapping.hasSteps { inBridge += checksAfterSteps(of: entity, from: older) }
            inOlder += classChanges[model.identity]?.checksInOlder ?? []
            inBridge += classChanges[model.identity]?.checksInBridge ?? []
            for key in model.uniqueKeys where mapping.hasSteps || needsChecking(key, of: model) {
                let members = model.members(of: key).compactMap { properties[schema.role(of: $0)] }
                let kept = members.compactMap(mapping.kept)
                let isInOlder = kept.count == members.count && !mapping.hasSteps
                let declared = model.members(of: key).map(\.name)
                let check = Check(
                    entity: entity.name,
                    test: .distinct(isInOlder ? kept.map(\.name) : members.map(mapping.nameInBridge)),
                    failure: "several \(model.name) objects have the same \(declared.joined(separator: " and "))",
                    className: model.name, propertyNames: declared)
                if isInOlder { inOlder.append(check) } else { inBridge.append(check) }
            }
        }
    }

    /// That the steps have filled what they list, and have given every object the links that are newly required.
    private func checksAfterSteps(of entity: StoredEntity, from older: StoredVersion) -> [Check] {
        let (schema, model) = (difference.newer.schema, entity.modelClass)
        let olderProperties = older.propertiesByRole
        let tag = entity.properties.first { $0.role == model.lowered.map { .attribute($0.classAttribute) } }
        return entity.properties.sorted { $0.name < $1.name }.flatMap { property -> [Check] in
            guard let member = property.member else { return [] }
            func check(_ condition: String, _ reason: String) -> Check {
                let subject = member.filling.map { "the step '\($0.step)' left" } ?? "the steps left"
                return Check(
                    entity: entity.name, test: .none(meets: "$0.\(property.name) == nil" + condition),
                    failure: "\(subject) '\(model.name).\(member.name)' nil in some \(model.name), \(reason)",
                    className: model.name, propertyNames: [member.name])
            }
            let side = member.end.map(schema.side)
            let isNewlyRequired = side.map {
                $0.isRequiredWhereHeld && difference.change(of: $0)?.old.isRequiredWhereHeld != true
            }
            guard member.filling != nil || isNewlyRequired == true else { return [] }
            if side?.isRequired ?? !property.isOptional { return [check("", "and it is required")] }
            let tags = (model.lowered?.classes ?? []).filter { $0.requires(member.identity) == true }.map(\.tag)
            let ofClasses = tag.flatMap {
                tags.isEmpty ? nil : " && \(HierarchyViews.literal(of: tags)).contains($0.\($0.name))"
            }
            return (ofClasses.map { [check($0, "and it is required")] } ?? [])
                + difference.replaced(by: member).compactMap { olderProperties[difference.older.schema.role(of: $0)] }
                .map {
                    check(
                        " && $0.\(mapping.oldNameInBridge($0)) != nil",
                        "which had a value; to allow that, list it under 'dropped'")
                }
        }
    }

    /// Whether objects of the older version could share the key.
    private func needsChecking(_ key: PropertyKey, of model: ModelClass) -> Bool {
        var olderRoles: Set<StoredProperty.Role> = []
        let members = model.members(of: key)
        for member in members {
            switch (mapping.origins[difference.newer.schema.role(of: member)], member) {
            case (.kept(let old), _): olderRoles.insert(old.role)
            case (.copied, _): break
            case (_, .attribute(let attribute)):
                // Neither nil nor a random value is ever shared.
                let value = attribute.defaultValue ?? .null
                if value == .null || value.isRandom { return false }
            case (_, .end): return false
            }
        }
        guard let old = difference.earlier(model), olderRoles.count == members.count else { return true }
        // Only the store kept the key until now, and code can go around that.
        if difference.newer.schema.declaresCompound(key), !difference.older.schema.declaresCompound(key) { return true }
        return !old.uniqueKeys.contains {
            Set(old.members(of: $0).map(difference.older.schema.role)) == olderRoles
        }
    }

    private func linkChecks(in newer: StoredVersion) -> [Check] {
        let properties = newer.propertiesByRole
        let sides = difference.newer.schema.sidesByClass
        return newer.entities.flatMap { entity in
            (sides[entity.modelClass.identity] ?? []).compactMap(difference.change).flatMap { change in
                properties[.link(change.new.id)].map { checks(of: $0, in: entity, after: change) } ?? []
            }
        }
    }

    private func checks(of property: StoredProperty, in entity: StoredEntity, after change: SideChange) -> [Check] {
        guard change.isNarrowed, let old = mapping.kept(property) ?? mapping.source(of: property) else { return [] }
        let (className, end) = (entity.modelClass.name, property.link?.isRecorded == true ? change.new.end : nil)
        let links = old.isOptional ? "($0.\(old.name) ?? [])" : "$0.\(old.name)"
        func check(_ condition: String, finding problem: String) -> [Check] {
            let failure = "some \(className) has \(problem) in '\(end?.name ?? property.name)'"
            return [
                Check(
                    entity: entity.name, test: .none(meets: condition), failure: failure, className: className,
                    propertyNames: end.map { [$0.name] } ?? [])
            ]
        }
        let isMissing = change.old.isToMany ? "\(links).isEmpty" : "$0.\(old.name) == nil"
        return (change.becomesToOne ? check("\(links).count > 1", finding: "several links") : [])
            + (change.becomesRequired && end != nil && !mapping.hasSteps ? check(isMissing, finding: "no link") : [])
    }
}

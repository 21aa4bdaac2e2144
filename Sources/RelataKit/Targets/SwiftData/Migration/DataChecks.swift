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

    init(_ mapping: PropertyMapping, leadingTo newer: StoredVersion, classChanges: [Identity: ClassChanges]) {
        self.mapping = mapping
        inOlder = linkChecks(in: newer)
        let (schema, properties) = (difference.newer.schema, newer.propertiesByRole)
        for entity in newer.entities where difference.earlier(entity.modelClass) != nil {
            let model = entity.modelClass
            inOlder += classChanges[model.identity]?.checksInOlder ?? []
            inBridge += classChanges[model.identity]?.checksInBridge ?? []
            for key in model.uniqueKeys where needsChecking(key, of: model) {
                let members = model.members(of: key).compactMap { properties[schema.role(of: $0)] }
                let kept = members.compactMap(mapping.kept)
                let isInOlder = kept.count == members.count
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
            + (change.becomesRequired && end != nil ? check(isMissing, finding: "no link") : [])
    }
}

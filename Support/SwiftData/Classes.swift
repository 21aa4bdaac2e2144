nonisolated extension SchemaStoreError.Code {
    /// An object has a property or a link that its class cannot have, or would change its class.
    public static let wrongClass: Self = .init(description: "wrongClass")
    /// An attribute that the object's class requires is nil.
    public static let missingValue: Self = .init(description: "missingValue")
}

nonisolated extension SchemaStore._ClassRules.Fault {
    func raise() throws {
        throw SchemaStoreError(
            isMissingValue ? .missingValue : .wrongClass, description, className: className,
            propertyNames: [propertyName])
    }
}

nonisolated extension SchemaStoreGraph.Route {
    private var rules: SchemaStore._ClassRules { .shared }
    private var side: SchemaStore._ClassRules.Side {
        ("\(near.className).\(near.name)", "\(far.className).\(far.name)")
    }

    /// Whether the object's class is one that a required link is required of.
    func requiresLink(of object: SchemaStoreGraph.Object) -> Swift.Bool {
        rules.requiresLink(of: rules.tag(of: object), on: side)
    }

    func requireClasses(linking object: SchemaStoreGraph.Object, to targets: [SchemaStoreGraph.Object]) throws {
        guard !targets.isEmpty else { return }
        try rules.fault(ofLinking: rules.tag(of: object), on: side)?.raise()
        let far = reversed.side
        for target in targets { try rules.fault(ofLinking: rules.tag(of: target), on: far)?.raise() }
    }

    /// Checks the links that the object has. A member of a one-to-many checks its own, so no long list is loaded.
    func requireClasses(of object: SchemaStoreGraph.Object) throws {
        let checksTargets = rules.limits(reversed.side) && (!near.isToMany || far.isToMany)
        guard checksTargets || rules.fault(ofLinking: rules.tag(of: object), on: side) != nil else { return }
        try requireClasses(linking: object, to: near.read(object) + (near.claim(object).map { [$0] } ?? []))
    }
}

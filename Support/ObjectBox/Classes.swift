import ObjectBox

nonisolated extension SchemaStore.Error.Code {
    /// An object has a property or a link that its class cannot have.
    public static let wrongClass: Self = .init(description: "wrongClass")
    /// An attribute that the object's class requires is nil.
    public static let missingValue: Self = .init(description: "missingValue")
}

nonisolated extension SchemaStore._ClassRules.Fault {
    func raise(among tables: SchemaStore._Table...) throws {
        throw SchemaStore.Error(
            isMissingValue ? .missingValue : .wrongClass, description, in: tables.first { $0.name == className },
            properties: [propertyName])
    }
}

nonisolated extension SchemaStore._End {
    var side: SchemaStore._ClassRules.Side {
        (name.map { "\(source.name).\($0)" }, inverse.name.map { "\(target.name).\($0)" })
    }

    /// Whether only some classes can be on one of the relation's sides.
    var limitsClasses: Swift.Bool { SchemaStore._ClassRules.shared.limits(side) || inverse.limitsOwner }

    fileprivate var limitsOwner: Swift.Bool { SchemaStore._ClassRules.shared.limits(side) }
}

nonisolated extension SchemaStore._Links {
    private var rules: SchemaStore._ClassRules { .shared }

    /// Whether the owner's class is one that a required link is required of.
    func isRequiredOfOwner(in store: ObjectBox.Store) throws -> Swift.Bool {
        try rules.requiresLink(of: tag(in: store), on: end.side)
    }

    func requireClasses(toLink targets: [ObjectBox.Id], in store: ObjectBox.Store) throws {
        guard end.limitsClasses, !targets.isEmpty else { return }
        for links in [self] + targets.map({ Self(end.inverse, of: $0) }) {
            try rules.fault(ofLinking: links.tag(in: store), on: links.end.side)?.raise(among: end.source, end.target)
        }
    }

    /// Nil where every class is allowed, which spares a read.
    private func tag(in store: ObjectBox.Store) throws -> Swift.String? {
        guard end.limitsOwner, let row = try owner.row(in: store) else { return nil }
        return rules.tag(of: end.source.type.init(_row: row))
    }
}

nonisolated extension SchemaStore {
    /// What a version does to the objects of one class. It goes by stored tags, as the class may be known no longer.
    nonisolated struct _ClassUpgrade {
        nonisolated enum Action {
            case delete
            /// The class of that name has become abstract.
            case refuse(Swift.String)
            case unlink(end: Swift.Int)
        }

        let version: Swift.Int
        let table: Swift.String
        let column: Swift.Int
        let tags: [_Value]
        let action: Action

        /// - Returns: The objects that a repair must delete, each with the name of its class.
        func run(on table: _Table, in store: ObjectBox.Store) throws -> [(object: _Reference, className: Swift.String)]
        {
            let ids = try table.type._ids(in: store).filter {
                try table.row(of: $0, in: store).map { tags.contains($0.values[column]) } == true
            }
            switch action {
            case .delete:
                if !ids.isEmpty { try table.type._remove(ids, in: store) }
            case .refuse(let name):
                return ids.map { (_Reference(table, $0), name) }
            case .unlink(let position):
                let end = table.ends[position]
                try _Session.run(in: store) { session in
                    for id in ids {
                        let targets = try _Links(end, of: id).targets(in: store)
                        guard !targets.isEmpty else { continue }
                        try _StoredLinks(session: session).write(targets, of: id, at: end, areLinked: false)
                    }
                }
            }
            return []
        }
    }
}

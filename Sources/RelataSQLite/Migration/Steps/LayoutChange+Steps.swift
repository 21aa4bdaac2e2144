extension LayoutChange {
    /// The new layout as its steps meet it: with a ``Scaffold``, and with room for nil in what they have yet to fill.
    var stepLayout: Layout {
        var scaffold = Scaffold()
        let continued = continuedRelations
        for root in new.roots { scaffold.oldColumns[root.table] = oldColumns(in: root, sparing: continued) }
        var classes: [String: StoredClass] = [:]
        for stored in new.classes.flatMap(\.lineage) where classes[stored.id] == nil {
            let attributes = stored.attributes.map(Self.startingAsNil)
            for attribute in attributes {
                if attribute.defaultValue != nil { scaffold.addDefault(of: attribute) }
                if attribute.filling != nil || earlierClasses(in: stored).isEmpty {
                    scaffold.written.insert(attribute.id)
                }
            }
            classes[stored.id] = StoredClass(
                id: stored.id, name: stored.name, table: stored.table, parent: stored.parent.flatMap { classes[$0.id] },
                attributes: attributes, uniqueKeys: stored.uniqueKeys, indexes: stored.indexes,
                concreteClasses: stored.concreteClasses, isInHierarchy: stored.isInHierarchy)
        }
        let relations = new.relations.map { relation in
            var end = relation.end
            if relation.isRequired, !LinkTransfer(relation, in: self, rows: quoted).linksEveryOwner {
                end.cardinality = .optional
            }
            return StoredRelation(
                owner: classes[relation.owner.id] ?? relation.owner,
                target: classes[relation.target.id] ?? relation.target,
                end: end, inverse: relation.inverse, storedName: relation.storedName, isExclusive: relation.isExclusive)
        }
        return Layout(
            json: new.json, schemaName: new.schemaName, version: new.version, enums: new.enums, structs: new.structs,
            classes: new.classes.compactMap { classes[$0.id] }, relations: relations, steps: new.steps,
            scaffold: scaffold)
    }

    /// The old tables that lose rows, each with the columns that a step would search it by.
    var tablesLosingRows: [(name: String, keys: [String])] {
        let continued = continuedRelations
        let ofObjects = old.roots.filter { !$0.concreteClasses.allSatisfy(keeps) }
        let ofLinks = old.relations.filter { !$0.isKey && !continued.contains(ObjectIdentifier($0)) }
        return ofObjects.map { ($0.table, [quoted(StoredClass.rowID)]) }
            + ofLinks.map { ($0.storedName, [$0.ownerColumn, $0.targetColumn]) }
    }

    private static func startingAsNil(_ attribute: StoredAttribute) -> StoredAttribute {
        guard attribute.filling != nil else { return attribute }
        var open = attribute
        (open.type, open.defaultValue) = (.optional(attribute.type.unwrapped), nil)
        return open
    }

    /// The old relations of which every link goes on.
    private var continuedRelations: Set<ObjectIdentifier> {
        let sources = new.relations.compactMap { LinkTransfer($0, in: self, rows: quoted).plainSource }
        return Set(sources.map { ObjectIdentifier($0.relation) })
    }

    /// The columns of the table of `root` whose values do not all go on as they are.
    private func oldColumns(in root: StoredClass, sparing continued: Set<ObjectIdentifier>) -> [String] {
        guard let before = earlierRoot(of: root) else { return [] }
        let attributes = old.hierarchy(of: before).flatMap { stored in
            let heirs = new.hierarchy(of: root).filter { heir in stored.concreteClasses.contains { $0.id == heir.id } }
            return stored.attributes.filter { attribute in
                !heirs.allSatisfy {
                    $0.allAttributes.contains { $0.id == attribute.id && !converts(attribute, to: $0) }
                }
            }
        }
        let keys = old.keys(inTableOf: before).filter { !continued.contains(ObjectIdentifier($0)) }
        return attributes.map(\.storedName) + keys.map(\.storedName)
    }
}

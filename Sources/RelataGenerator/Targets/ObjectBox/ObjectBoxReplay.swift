import RelataSchema

/// Derives ObjectBox's ids by going through the versions in order. This is a stored format.
///
/// Whatever is new in a version takes the next free id, in the order of identities, so file order plays no part.
struct ObjectBoxReplay {
    var model: ObjectBoxModel = ObjectBoxModel()
    /// What ObjectBox cannot do in the last version. In an earlier one it starts afresh, as no database can have got there.
    var problems: [Problem] = []

    /// The version in hand, and the difference that led to it.
    private(set) var schema: Schema
    private(set) var version: Int = 0
    private(set) var difference: SchemaDifference?
    /// A sum, so that order does not count.
    var fingerprint: UInt64 = 0
    /// The keys that each struct has ever used in JSON.
    var takenKeys: [Identity: Set<String>] = [:]
    var names: ObjectBoxNames = ObjectBoxNames()

    init(_ history: SchemaHistory) {
        schema = history.current.schema
        var previous: SchemaVersion?
        for current in history.versions {
            difference = previous.map { SchemaDifference(from: $0, to: current) }
            (schema, version, previous, fingerprint, problems) = (current.schema, current.number, current, 0, [])
            let classes = schema.classes.sorted { $0.identity < $1.identity }
            let past = model
            let changedStructs = replayStructs()
            for modelClass in classes { replay(modelClass, changedStructs: changedStructs) }
            replayRelations()
            for modelClass in classes { replayKeys(of: modelClass) }
            if !schema.steps.isEmpty { replaySteps(after: past, changedStructs: changedStructs) }
            warnOfEarlierSteps(in: history)
            for case let modelClass? in (difference?.attributesToCheck ?? []).map(schema.declaringClass) {
                model.entities[modelClass.identity]?.changedIn = version
            }
            model.fingerprints.append(fingerprint >> 1)
        }
    }

    func hash(_ purpose: ObjectBoxHash.Purpose, _ identity: Identity) -> ObjectBoxHash {
        ObjectBoxHash(purpose, identity, UInt64(version))
    }

    mutating func nextProperty(of owner: Identity, uid: ObjectBoxHash) -> ObjectBoxModel.ID {
        let id = ObjectBoxModel.ID(id: (model.entities[owner]?.lastProperty.id ?? 0) + 1, uid: uid.value)
        model.entities[owner]?.lastProperty = id
        return id
    }

    mutating func nextIndex(for identity: Identity) -> ObjectBoxModel.ID {
        let id = ObjectBoxModel.ID(id: (model.lastIndex?.id ?? 0) + 1, uid: hash(.index, identity).value)
        model.lastIndex = id
        return id
    }

    /// Has an upgrade go through the objects of a class, unless the class is new.
    mutating func noteChange(in modelClass: ModelClass) {
        if difference?.earlier(modelClass) != nil { model.entities[modelClass.identity]?.changedIn = version }
    }

    private mutating func replay(_ modelClass: ModelClass, changedStructs: Set<Identity>) {
        let owner = modelClass.identity
        if model.entities[owner] == nil {
            model.lastEntity = .init(id: model.lastEntity.id + 1, uid: hash(.entity, owner).value)
            let rowID = ObjectBoxModel.ID(id: 1, uid: hash(.rowID, owner).value)
            let name = names.claim(modelClass.storedName, id: model.lastEntity, in: .unassigned)
            model.entities[owner] = .init(id: model.lastEntity, name: name, rowID: rowID, lastProperty: rowID)
        }
        fingerprint &+= ObjectBoxHash(.entity, owner).value

        let indexed = modelClass.indexedAttributes(in: schema)
        for attribute in modelClass.attributes.sorted(by: { $0.identity < $1.identity }) {
            var column = column(for: attribute, of: modelClass)
            column.index =
                indexed.contains(attribute.identity) ? column.index ?? nextIndex(for: attribute.identity) : nil
            model.columns[attribute.identity] = column

            var shape = ObjectBoxHash(
                .property, attribute.identity, UInt64(column.id.id), UInt64(column.index?.id ?? 0))
            shape.add(attribute.type, in: schema)
            fingerprint &+= shape.value
            if difference?.earlier(modelClass) != nil, replayValues(of: attribute) {
                noteChange(in: modelClass)
            }
        }
        for fill in modelClass.lowered?.fills ?? [] {
            model.fills.append((version, fill))
            noteChange(in: modelClass)
        }
        for demand in modelClass.lowered?.demands ?? [] {
            model.demands.append((version, owner, demand))
            noteChange(in: modelClass)
        }
        // What the objects of a hierarchy give up may be a link that this class requires.
        for end in modelClass.ends where schema.side(of: end).isRequiredWhereHeld {
            if schema.target(of: end).lowered?.demands.contains(where: \.removesLinks) == true {
                noteChange(in: modelClass)
            }
        }
        if !changedStructs.isEmpty,
            schema.structs(heldBy: modelClass.attributes).contains(where: { changedStructs.contains($0.identity) })
        {
            noteChange(in: modelClass)
        }
    }

    private mutating func column(for attribute: Attribute, of modelClass: ModelClass) -> ObjectBoxModel.Column {
        let type = ObjectBoxType(attribute.type, in: schema)
        if let column = model.columns[attribute.identity] {
            if column.type == type { return column }
            // A change that is impossible on every target has been reported as such.
            if let change = difference?.change(of: attribute), change.type != .incompatible {
                problems.append(ObjectBoxRules.problem(with: change, in: schema))
            }
        }
        // With the type in it, ObjectBox refuses a database of a draft that had another.
        var uid = hash(.property, attribute.identity)
        uid.add(attribute.type.unwrapped, in: schema)
        let id = nextProperty(of: modelClass.identity, uid: uid)
        let name = names.claim(attribute.storedName, id: id, in: modelClass.identity)
        var column = ObjectBoxModel.Column(id: id, name: name, type: type)
        if type == .date {
            column.exact = nextProperty(of: modelClass.identity, uid: hash(.exactDate, attribute.identity))
        }
        return column
    }

    private mutating func replayKeys(of modelClass: ModelClass) {
        for key in modelClass.uniqueKeys {
            let members = modelClass.members(of: key)
            fingerprint &+=
                ObjectBoxHash(.uniqueKey, modelClass.identity, members.reduce(0) { $0 &+ $1.identity.rawValue }).value
            if difference?.keeps(key, uniqueIn: modelClass) == false { noteChange(in: modelClass) }
            for member in members where model.column(for: member, in: schema) == nil {
                problems.append(ObjectBoxRules.problem(withFarMember: member, of: key, in: modelClass))
            }
        }
    }
}

extension ModelClass {
    /// ObjectBox has no compound index, so each attribute of a key that can have an index gets one of its own.
    fileprivate func indexedAttributes(in schema: Schema) -> Set<Identity> {
        let attributes = (uniqueKeys + indexes).flatMap(members).compactMap(\.attribute)
        return Set(attributes.filter { ObjectBoxType($0.type, in: schema).isIndexable }.map(\.identity))
    }
}

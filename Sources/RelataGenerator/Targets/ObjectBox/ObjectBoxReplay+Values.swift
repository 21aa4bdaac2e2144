import RelataSchema

extension ObjectBoxReplay {
    /// Gives each stored field its key in JSON. Returns the structs whose stored values must be rewritten.
    mutating func replayStructs() -> Set<Identity> {
        guard !schema.structs.isEmpty else { return [] }
        var changed: Set<Identity> = []
        for type in schema.structs(heldBy: schema.classes.flatMap(\.attributes)) {
            let wasStored = takenKeys[type.identity] != nil
            var taken = takenKeys[type.identity] ?? []
            for field in type.attributes.sorted(by: { $0.identity < $1.identity }) {
                let isNew = model.fieldKeys[field.identity] == nil
                var key = model.fieldKeys[field.identity] ?? field.storedName
                // A field that takes the name of a former one must not read its values.
                while isNew, !taken.insert(key).inserted { key += "#\(version)" }
                model.fieldKeys[field.identity] = key

                var shape = ObjectBoxHash(.field, field.identity)
                shape.add(key)
                shape.add(field.type, in: schema)
                fingerprint &+= shape.value
                if wasStored, replayValues(of: field) { changed.insert(type.identity) }
            }
            takenKeys[type.identity] = taken
            if difference?.removesFields(of: type) == true { changed.insert(type.identity) }
        }
        return changed
    }

    /// Notes what the values that exist become. Returns whether any of them changes.
    ///
    /// They get the default of the version that needs one, whatever it is later.
    mutating func replayValues(of attribute: Attribute) -> Bool {
        guard let difference else { return false }
        let identity = attribute.identity
        guard let change = difference.change(of: attribute) else {
            guard attribute.filling == nil, let value = attribute.defaultValue, value != .null else { return false }
            if schema.declaringClass(of: attribute) == nil {
                model.fallbacks[identity] = value
            } else {
                model.additions[identity] = .init(version: version, value: value)
            }
            return true
        }
        func carried(_ value: DefaultValue) -> DefaultValue? {
            difference.carried(value, from: change.old.type.innermost, to: attribute.type.innermost)
                ?? attribute.defaultValue
        }
        model.fallbacks[identity] = model.fallbacks[identity].flatMap(carried)
        model.additions[identity] = model.additions[identity].flatMap { addition in
            carried(addition.value).map { .init(version: addition.version, value: $0) }
        }
        model.fills = model.fills.compactMap { version, fill in
            guard fill.attribute == identity else { return (version, fill) }
            // What is required now reads as its default wherever it is nil.
            if change.becomesRequired, fill.kind == .replacingNil { return nil }
            var fill = fill
            fill.value = carried(fill.value) ?? .null
            if change.becomesRequired, fill.value == .null { fill.value = attribute.defaultValue ?? .null }
            return (version, fill)
        }
        guard change.replacesValues else { return change.becomesSet }
        model.fallbacks[identity] = attribute.defaultValue
        return true
    }
}

extension SchemaDifference {
    /// A value of the older version in the newer one's names, unless it is a removed case. The types are innermost ones.
    fileprivate func carried(_ value: DefaultValue, from old: ValueType, to new: ValueType) -> DefaultValue? {
        switch value {
        case .enumCase(let name):
            let rawValue = older.schema.enums[named: old.description]?.cases.first { $0.name == name }?.rawValue
            let successor = newer.schema.enums[named: new.description]?.cases.first { $0.rawValue == rawValue }
            return successor.map { .enumCase($0.name) }
        case .array(let elements):
            return .array(elements.compactMap { carried($0, from: old, to: new) })
        case .dictionary(let entries):
            return .dictionary(
                entries.compactMap { entry in
                    carried(entry.value, from: old, to: new).map { .init(key: entry.key, value: $0) }
                })
        case .structure(let entries):
            guard case .structure = new else { return value }
            var fields: [DefaultValue.Entry] = []
            for field in newer.schema.fields(of: new) {
                let kept = earlier(field).flatMap { was in
                    entries.first { $0.key == was.name && ($0.value != .null || field.type.isOptional) }
                        .flatMap { carried($0.value, from: was.type.innermost, to: field.type.innermost) }
                }
                guard let value = kept ?? field.defaultValue ?? (field.type.isOptional ? .null : nil) else {
                    return nil
                }
                fields.append(.init(key: field.name, value: value))
            }
            return .structure(fields)
        default:
            return value
        }
    }
}

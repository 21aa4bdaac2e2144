import RelataSchema

/// Finds the attributes whose stored values a migration must rewrite.
struct ValueChanges {
    private let difference: SchemaDifference
    /// The names of the newer version's structs whose older JSON would not read as it should.
    private(set) var changedStructs: Set<String> = []

    init(_ difference: SchemaDifference) {
        self.difference = difference
        var holders: [String: [String]] = [:]
        var pending: [String] = []
        for type in difference.newer.schema.structs {
            guard difference.earlier(type) != nil else { continue }
            if difference.removesFields(of: type) || type.attributes.contains(where: changesJSON) {
                pending.append(type.name)
            }
            for field in type.attributes where difference.earlier(field) != nil {
                if case .structure(let name) = field.type.innermost { holders[name, default: []].append(type.name) }
            }
        }
        while let name = pending.popLast() {
            if changedStructs.insert(name).inserted { pending += holders[name] ?? [] }
        }
    }

    /// For an attribute of a class in the newer version.
    func needsConverting(_ attribute: Attribute) -> Bool {
        guard let change = difference.change(of: attribute) else { return false }
        if case .structure(let name) = attribute.type.innermost, changedStructs.contains(name) { return true }
        return StoredForm(change.old.type.withRawValues) != StoredForm(attribute.type.withRawValues)
            || change.replacesValues || change.becomesSet
    }

    /// JSON spells a wider number as it does a narrower one, and leaves nil out.
    private func changesJSON(_ field: Attribute) -> Bool {
        guard let change = difference.change(of: field) else { return (field.defaultValue ?? .null) != .null }
        return change.isRenamed || change.replacesValues || change.becomesSet
    }
}

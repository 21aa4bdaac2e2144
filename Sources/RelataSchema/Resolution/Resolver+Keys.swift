import RelataYAML

extension Resolver {
    /// Resolves unique keys and indexes, which needs to know which ends hold their keys.
    mutating func resolveKeys(of declarations: [TypeDeclaration], log: ProblemLog) {
        for (owner, written) in declarations.enumerated() where !written.uniqueKeys.isEmpty || !written.indexes.isEmpty
        {
            let attributes = Dictionary(schema.classes[owner].attributes.enumerated().map { ($1.name, $0) }) {
                first, _ in
                first
            }
            var seen: Set<[PropertyKey.Position]> = []
            func resolve(_ key: KeyDeclaration) -> PropertyKey? {
                var members: [PropertyKey.Position] = []
                var names: Set<String> = []
                for name in key.names {
                    if !names.insert(name.value).inserted {
                        log.add(
                            .invalidIndex, "\(name.value.cited) is in this key twice", at: name.span,
                            help: "remove one of the two")
                    } else if let index = attributes[name.value] {
                        members.append(.attribute(index))
                    } else if let index = keyHolder(named: name, in: owner, log: log) {
                        members.append(.end(index))
                    }
                }
                let isNew = members.count == key.names.count && seen.insert(members).inserted
                return isNew ? PropertyKey(members, at: key.span) : nil
            }
            let (uniqueKeys, indexes) = (written.uniqueKeys.compactMap(resolve), written.indexes.compactMap(resolve))
            schema.classes[owner].uniqueKeys = uniqueKeys
            schema.classes[owner].indexes = indexes
        }
    }

    private func keyHolder(named name: Located<String>, in owner: Int, log: ProblemLog) -> Int? {
        guard let index = classes[owner].endPositions[name.value] else {
            if !classes[owner].mayHaveLost(name.value) { reportMissing(name, in: schema.classes[owner], log: log) }
            return nil
        }
        let position = EndPosition(owner: owner, index: index)
        let end = self[position]
        if end.isToMany {
            log.add(
                .invalidIndex, "\(cited(position)) is a to-many, so it cannot be part of a key", at: name.span,
                notes: [.init("it is declared here", at: end.span)],
                help: "remove it; a key is made of attributes and to-one relations")
        } else if !end.isOwner, let other = inverse(of: position) {
            log.add(
                .invalidIndex, "\(className(owner)) does not store \(cited(position)), so it cannot be part of a key",
                at: name.span, notes: [.init("the relation is stored from \(cited(other))", at: self[other].span)],
                help: "remove it; a one-to-one is unique and indexed already")
        }
        return end.holdsKey ? index : nil
    }

    private func reportMissing(_ name: Located<String>, in model: ModelClass, log: ProblemLog) {
        var nearest: String?
        if log.canAffordSearch(of: model.attributes.count + model.ends.count) {
            nearest =
                model.ends.first { $0.keyName == name.value }?.name
                ?? model.attributes.first { $0.storedName == name.value }?.name
                ?? Suggestion.nearest(to: name.value, among: model.attributes.map(\.name) + model.ends.map(\.name))
        }
        log.add(
            .invalidIndex, "\(model.name) has no property \(name.value.cited)", at: name.span,
            help: nearest.map { "did you mean \($0.cited)?" }
                ?? "name an attribute or a to-one relation of \(model.name)")
    }
}

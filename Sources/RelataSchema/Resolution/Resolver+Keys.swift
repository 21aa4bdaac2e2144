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
                            help: "remove one of the two", remedies: [.removing(name.value, at: name.span)])
                    } else if let index = attributes[name.value] {
                        members.append(.attribute(index))
                    } else if let position = inheritedAttribute(named: name.value, in: owner) {
                        members.append(position)
                    } else if let end = keyHolder(named: name, in: owner, log: log) {
                        members.append(end.owner == owner ? .end(end.index) : .inherited(end.owner, .end(end.index)))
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

    private func inheritedAttribute(named name: String, in owner: Int) -> PropertyKey.Position? {
        schema.ancestry(of: owner).dropFirst().lazy.compactMap { ancestor in
            schema.classes[ancestor].attributes.firstIndex { $0.name == name }.map {
                .inherited(ancestor, .attribute($0))
            }
        }.first
    }

    private func keyHolder(named name: Located<String>, in owner: Int, log: ProblemLog) -> EndPosition? {
        let own = classes[owner].endPositions[name.value].map { EndPosition(owner: owner, index: $0) }
        guard let position = own ?? inheritedEnd(named: name.value, in: owner) else {
            if !mayHaveLost(name.value, in: owner) { reportMissing(name, in: schema.classes[owner], log: log) }
            return nil
        }
        let end = self[position]
        if end.isToMany {
            log.add(
                .invalidIndex, "\(cited(position)) is a to-many, so it cannot be part of a key", at: name.span,
                notes: [.init("it is declared here", at: end.span)],
                help: "remove it; a key is made of attributes and to-one relations",
                remedies: [.removing(name.value, at: name.span)])
        } else if !end.isOwner, let other = inverse(of: position) {
            log.add(
                .invalidIndex, "\(className(owner)) does not store \(cited(position)), so it cannot be part of a key",
                at: name.span, notes: [.init("the relation is stored from \(cited(other))", at: self[other].span)],
                help: "remove it; a one-to-one is unique and indexed already",
                remedies: [.removing(name.value, at: name.span)])
        }
        return end.holdsKey ? position : nil
    }

    private func reportMissing(_ name: Located<String>, in model: ModelClass, log: ProblemLog) {
        var near: [String] = []
        if log.canAffordSearch(of: model.attributes.count + model.ends.count) {
            let members = schema.allMembers(of: model)
            let exact =
                members.first { $0.end?.keyName == name.value }
                ?? members.first { $0.attribute?.storedName == name.value }
            near = exact.map { [$0.name] } ?? Suggestion.near(name.value, among: members.map(\.name))
        }
        log.add(
            .invalidIndex, "\(model.name) has no property \(name.value.cited)", at: name.span,
            help: near.first.map { "did you mean \($0.cited)?" }
                ?? "name an attribute or a to-one relation of \(model.name)",
            remedies: Remedy.respellings(of: name.value, as: near, in: name.span))
    }
}

/// Reads the ends and keys of one locked version's classes.
enum RelationReader {
    private static let endKeys: LockKey.Group = [
        .id, .type, .kind, .inverse, .deleteRule, .ordered, .owner, .sources, .storedAs, .renamedFrom, .key, .filledBy,
        .replaces, .importedFrom,
    ]

    /// `nodes` are the declarations of `classes`, which have their attributes already.
    static func read(
        _ nodes: [LockNode], into classes: inout [ModelClass], at classPositions: NameIndex, version: Int,
        register: inout IdentityRegister
    ) throws(LockError) {
        let declared = try nodes.map { node throws(LockError) in try node.entries(under: .relations) }
        let endPositions = declared.map { NameIndex($0.map { $0.name }) }

        for index in classes.indices {
            classes[index].ends.reserveCapacity(declared[index].count)
            for (name, node) in declared[index] {
                let position = EndPosition(owner: index, index: classes[index].ends.count)
                var end = try readEnd(name, at: position, from: node, classPositions: classPositions)
                let role = IdentityRegister.Role.end(of: classes[index].identity, to: classes[end.targetIndex].identity)
                end.identity = try register.read(from: node, as: role, version: version)
                end.sources = try register.identities(under: .sources, in: node)
                end.filling = try register.filling(of: node)
                end.inverseIndex = try node[.inverse]?.parse("a relation of that class") {
                    endPositions[end.targetIndex][$0]
                }
                end.pairing = end.inverseIndex == nil ? .oneWay : .explicit
                classes[index].ends.append(end)
            }
        }
        for index in classes.indices {
            for position in classes[index].ends.indices where !isSound(position, ofClassAt: index, in: classes) {
                let (name, node) = declared[index][position]
                throw node.error("the type, kind, owner and inverse of '\(classes[index].name).\(name)' do not agree")
            }
            classes[index].uniqueKeys = try readKeys(nodes[index][.unique], of: index, among: classes)
            classes[index].indexes = try readKeys(nodes[index][.indexes], of: index, among: classes)
        }
    }

    private static func readEnd(
        _ name: String, at position: EndPosition, from node: LockNode, classPositions: NameIndex
    ) throws(LockError) -> RelationEnd {
        try node.allowKeys(endKeys)
        let (target, cardinality) = try node.value(.type).parse("a class of this version") { text in
            let bytes = text.utf8
            let (name, cardinality): (Substring.UTF8View, Cardinality) =
                switch (bytes.first, bytes.last) {
                case (UInt8(ascii: "["), UInt8(ascii: "]")): (bytes.dropFirst().dropLast(), .many)
                case (_, UInt8(ascii: "?")): (bytes.dropLast(), .optional)
                default: (bytes[...], .required)
                }
            return classPositions[String(decoding: name, as: UTF8.self)].map { ($0, cardinality) }
        }
        let kind = try node.value(.kind).parse("a kind of relation") { RelationKind(rawValue: $0) }
        var end = RelationEnd(name: name, at: position, targetIndex: target, cardinality: cardinality, kind: kind)
        end.deleteRule = try node[.deleteRule]?.parse("a delete rule") { DeleteRule(rawValue: $0) } ?? .nullify
        end.isOrdered = try node[.ordered]?.flag() ?? false
        end.isOwner = try node[.owner]?.flag() ?? false
        end.key = try node.name(under: .key)
        end.importedFrom = try node.importOrigin()
        end.storedAs = try node.name(under: .storedAs)
        end.renamedFrom = try node.name(under: .renamedFrom)
        return end
    }

    private static func isSound(_ position: Int, ofClassAt index: Int, in classes: [ModelClass]) -> Bool {
        let end = classes[index].ends[position]
        guard end.isToMany == (end.kind == .oneToMany || end.kind == .manyToMany), end.isToMany || !end.isOrdered else {
            return false
        }
        guard let inverse = end.inverseIndex.map({ classes[end.targetIndex].ends[$0] }) else { return end.isOwner }
        return inverse.targetIndex == index && inverse.inverseIndex == position && inverse.isOwner != end.isOwner
            && inverse.isToMany != end.kind.isExclusive && !(end.isOwner && end.kind == .oneToMany)
    }

    private static func readKeys(_ list: LockNode?, of index: Int, among classes: [ModelClass]) throws(LockError)
        -> [PropertyKey]
    {
        func position(of name: String, in index: Int) -> PropertyKey.Position? {
            classes[index].attributes.firstIndex { $0.name == name }.map { .attribute($0) }
                ?? classes[index].ends.firstIndex { $0.name == name && $0.holdsKey }.map { .end($0) }
        }
        var keys: [PropertyKey] = []
        for node in try list?.items() ?? [] {
            let members = try node.items().map { item throws(LockError) in
                try item.parse("a property that '\(classes[index].name)' stores") { name in
                    sequence(first: index) { classes[$0].parentIndex }.compactMap { owner in
                        position(of: name, in: owner).map { owner == index ? $0 : .inherited(owner, $0) }
                    }.first
                }
            }
            guard !members.isEmpty else { throw node.error("a key has no properties") }
            keys.append(PropertyKey(members, at: .startOfFile))
        }
        return keys
    }
}

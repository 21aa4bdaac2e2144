/// Follows classes, attributes and relations from one layout to another by their identities.
struct LayoutChange {
    let old: Layout
    let new: Layout
    /// From each version to the next, if it spans several.
    private(set) var parts: [LayoutChange] = []
    private let oldClasses: [String: StoredClass]
    private let newClasses: [String: StoredClass]
    private let oldEnds: [String: Traversal]

    init(from old: Layout, to new: Layout) {
        self.old = old
        self.new = new
        oldClasses = Dictionary(old.classes.map { ($0.id, $0) }) { first, _ in first }
        newClasses = Dictionary(new.classes.map { ($0.id, $0) }) { first, _ in first }
        let traversals = old.relations.flatMap { [$0.forward, $0.backward] }
        oldEnds = Dictionary(traversals.compactMap { traversal in traversal.end.map { ($0.id, traversal) } }) {
            first, _ in first
        }
    }

    /// One that does all that `parts`, which must follow one another, do in turn.
    init(joining parts: [LayoutChange]) {
        guard parts.count > 1 else {
            self = parts[0]
            return
        }
        self.init(from: parts[0].old, to: parts[parts.count - 1].new)
        self.parts = parts
    }

    func earlier(_ stored: StoredClass) -> StoredClass? {
        oldClasses[stored.id]
    }

    /// The root of the old table that holds the objects of the table of `stored`.
    func earlierRoot(of stored: StoredClass) -> StoredClass? {
        new.hierarchy(of: stored).lazy.compactMap(earlier).first?.root
    }

    /// What the objects of an old class are now. Nil if they are discarded, or if there can be none.
    func later(_ concrete: StoredClass.Concrete) -> StoredClass.Concrete? {
        newClasses[concrete.id]?.ownClass
    }

    func keeps(_ concrete: StoredClass.Concrete) -> Bool {
        newClasses[concrete.id] != nil
    }

    /// The old classes whose objects are those of `stored` now.
    func earlierClasses(in stored: StoredClass) -> [StoredClass] {
        stored.concreteClasses.compactMap { oldClasses[$0.id] }.filter { $0.ownClass != nil }
    }

    /// The old relation, in the direction that leads from the new one's owner to its target.
    func earlier(_ relation: StoredRelation) -> Traversal? {
        guard parts.isEmpty else { return tracing(relation) { $0.earlier($1).map { [$0] } ?? [] }.first }
        return traversals(ofEnds: [relation.end.id], inverses: relation.inverse.map { [$0.id] } ?? [], for: relation)
            .first
    }

    /// The same, with any others that have merged into it.
    func sources(of relation: StoredRelation) -> [Traversal] {
        guard parts.isEmpty else { return tracing(relation) { $0.sources(of: $1) } }
        guard old.version < new.version else { return earlier(relation).map { [$0] } ?? [] }
        let inverses = relation.inverse.map { [$0.id] + $0.sources } ?? []
        return traversals(ofEnds: [relation.end.id] + relation.end.sources, inverses: inverses, for: relation)
    }

    /// Goes back through the parts, as an end of one version may be known in the next only by its inverse.
    private func tracing(_ relation: StoredRelation, by step: (LayoutChange, StoredRelation) -> [Traversal])
        -> [Traversal]
    {
        parts.reversed().reduce([relation.forward]) { later, part in
            later.flatMap { now in step(part, now.relation).map { now.isForward ? $0 : $0.reversed } }
        }
    }

    private func traversals(ofEnds ends: [String], inverses: [String], for relation: StoredRelation) -> [Traversal] {
        let own = ends.compactMap { oldEnds[$0] }
        let candidates = own.isEmpty ? inverses.compactMap { oldEnds[$0]?.reversed } : own
        return candidates.filter {
            $0.source.root === earlierRoot(of: relation.owner)
                && $0.destination.root === earlierRoot(of: relation.target)
        }
    }

    /// The raw values that `attribute` loses here. A version discards them once, on the way from the one before it.
    func droppedCases(of attribute: StoredAttribute) -> Set<_Datum> {
        old.version < new.version ? attribute.droppedCases : []
    }

    // MARK: Additions

    /// What the new layout does besides adding to the old, or nil if it only adds.
    var obstacleToAdding: String? {
        if old.steps != new.steps, new.version > 1 {
            func listed(_ steps: [String]) -> String { steps.isEmpty ? "none" : steps.joined(separator: ", ") }
            return "its steps were \(listed(old.steps)), and are now \(listed(new.steps))"
        }
        for before in old.classes {
            guard let after = newClasses[before.id], after.table == before.table else {
                return "the class \(before.name) is gone or renamed"
            }
            let keepsTag = !before.isInHierarchy || before.ownClass?.tag == after.ownClass?.tag
            guard before.parent?.id == after.parent?.id, before.ownClass == nil || (after.ownClass != nil && keepsTag)
            else {
                return "the class \(before.name) has another place in its hierarchy"
            }
            var visited: Set<[String]> = []
            if let obstacle = obstacle(from: before.attributes, to: after.attributes, in: after.name, &visited) {
                return obstacle
            }
            guard before.uniqueKeys.allSatisfy(after.uniqueKeys.contains),
                before.indexes.allSatisfy((after.indexes + after.uniqueKeys).contains)
            else { return "an index or unique key of \(before.name) is gone" }
        }
        return relationObstacle
    }

    private var relationObstacle: String? {
        var continued: Set<ObjectIdentifier> = []
        for relation in new.relations {
            guard let before = earlier(relation) else {
                guard relation.isRequired, earlier(relation.owner) != nil else { continue }
                return "'\(relation.forward.name)' is new and required"
            }
            continued.insert(ObjectIdentifier(before.relation))
            // A new inverse can move the storage to the other side.
            let isMoved = !before.isForward
            guard before.source.id == relation.owner.id, before.destination.id == relation.target.id,
                isMoved || before.relation.storedName == relation.storedName,
                isMoved || before.relation.isExclusive == relation.isExclusive || before.relation.inverse == nil,
                Self.keeps(before, as: relation.forward), Self.keeps(before.reversed, as: relation.backward)
            else { return "'\(relation.forward.name)' has changed" }
        }
        let gone = old.relations.first { !continued.contains(ObjectIdentifier($0)) }
        return gone.map { "'\($0.forward.name)' is gone or renamed" }
    }

    private static func keeps(_ before: Traversal, as after: Traversal) -> Bool {
        let keepsOrder = before.position == nil || after.position != nil
        guard let oldEnd = before.end, let newEnd = after.end else {
            return keepsOrder && (!before.isToOne || after.isToOne)
        }
        return keepsOrder && oldEnd.cardinality == newEnd.cardinality
    }

    private func obstacle(
        from before: [StoredAttribute], to after: [StoredAttribute], in owner: String, _ visited: inout Set<[String]>
    ) -> String? {
        for attribute in before {
            guard let successor = after.first(where: { $0.id == attribute.id }),
                successor.storedName == attribute.storedName
            else { return "'\(owner).\(attribute.name)' is gone or renamed" }
            let name = "\(owner).\(attribute.name)"
            if let obstacle = obstacle(from: attribute.type, to: successor.type, of: name, &visited) { return obstacle }
        }
        let unfillable = after.first { new in !new.canBeFilledIn && !before.contains { $0.id == new.id } }
        return unfillable.map { "'\(owner).\($0.name)' is new, required and has no default" }
    }

    private func obstacle(
        from before: StoredType, to after: StoredType, of property: String, _ visited: inout Set<[String]>
    ) -> String? {
        switch (before, after) {
        case (.array(let before), .array(let after)), (.dictionary(let before), .dictionary(let after)),
            (.set(let before), .set(let after)), (.optional(let before), .optional(let after)):
            return obstacle(from: before, to: after, of: property, &visited)
        case (.enumeration(let before), .enumeration(let after)):
            guard keepsCases(of: before, in: after) else { return "a case of \(before) is gone" }
            let rawValues = new.enums[after]?.named ?? [:]
            let moved = old.enums[before]?.named.filter { rawValues[$0.key] ?? $0.value != $0.value }.keys.min()
            return moved.map { "the case '\(before).\($0)' has another raw value" }
        case (.structure(let before), .structure(let after)):
            guard visited.insert([before, after]).inserted else { return nil }
            return obstacle(from: old.structs[before] ?? [], to: new.structs[after] ?? [], in: after, &visited)
        default:
            return before == after ? nil : "'\(property)' has another type"
        }
    }

    func keepsCases(of before: String, in after: String) -> Bool {
        old.enums[before]?.rawValues.isSubset(of: new.enums[after]?.rawValues ?? []) ?? true
    }
}

extension Layout {
    /// Whether a file of one layout can be used, as it is, with the other.
    func storesTheSame(as other: Layout) -> Bool {
        version == other.version && tables == other.tables && searchIndexes == other.searchIndexes
            && LayoutChange(from: self, to: other).obstacleToAdding == nil
            && LayoutChange(from: other, to: self).obstacleToAdding == nil
    }
}

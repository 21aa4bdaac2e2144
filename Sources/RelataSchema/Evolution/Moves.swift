/// Follows the properties that one class of a hierarchy has taken over from another.
///
/// It goes by the classes that both versions have: what one of them had under a name, it still has under that name,
/// whichever ancestor declares it.
struct Moves {
    private let older: Schema
    private let newer: Schema
    /// For each newer class, its position among the older ones.
    private let origins: [Int?]
    private let drops: Drops
    private let hasHierarchies: Bool

    init(from older: Schema, to newer: Schema, origins: [Int?], drops: Drops) {
        (self.older, self.newer, self.origins, self.drops) = (older, newer, origins, drops)
        hasHierarchies = older.hasHierarchies || newer.hasHierarchies
    }

    /// Whether the two ends lead to one class, or to classes that some object could be of in both versions.
    func canKeepLinks(of old: RelationEnd, as new: RelationEnd) -> Bool {
        origins[new.targetIndex] == old.targetIndex
            || hasHierarchies
                && origins.indices.contains { index in
                    origins[index].map { older.ancestry(of: $0).contains(old.targetIndex) } == true
                        && newer.ancestry(of: index).contains(new.targetIndex)
                }
    }

    /// - Parameter classes: The newer ones, whose properties have the identities that their own classes give them.
    func apply(to classes: inout [ModelClass]) {
        guard hasHierarchies else { return }
        apply(to: &classes, \.attributes) { _, _ in true }
        apply(to: &classes, \.ends, fits: canKeepLinks)
    }

    private struct Place: Hashable {
        var owner: Int
        var index: Int
    }

    private func apply<Moved: Property & Evolving>(
        to classes: inout [ModelClass], _ list: WritableKeyPath<ModelClass, [Moved]>,
        fits: (Moved, Moved) -> Bool
    ) {
        var sources: [Place: Set<Identity>] = [:]
        for case (let index, let origin?) in origins.enumerated() {
            var places: [Place] = []
            for owner in newer.ancestry(of: index) {
                let properties: [Moved] = classes[owner][keyPath: list]
                places += properties.indices.map { Place(owner: owner, index: $0) }
            }
            let present = Set(places.map { classes[$0.owner][keyPath: list][$0.index].identity })
            var had: [(owner: Int, property: Moved)] = []
            for owner in older.ancestry(of: origin) { had += older.classes[owner][keyPath: list].map { (owner, $0) } }
            let known = Set(had.map(\.property.identity))
            let left = had.filter { !present.contains($0.property.identity) }
            for place in places where !left.isEmpty {
                let new = classes[place.owner][keyPath: list][place.index]
                guard !known.contains(new.identity) else { continue }
                let candidates = left.filter { owner, old in
                    origins[place.owner] != owner && fits(old, new) && !isCutOff(old, of: owner, from: place.owner)
                }.map(\.property)
                let source =
                    candidates.first { $0.name == new.renamedFrom?.value } ?? candidates.first { $0.name == new.name }
                    ?? candidates.first { $0.storedName == new.storedName }
                if let source { sources[place, default: []].insert(source.identity) }
            }
        }
        var taken = Set(classes.flatMap { $0[keyPath: list].map(\.identity) })
        // By name, so that the order of the file does not decide which of two heirs keeps an identity.
        for (place, identities) in sources.sorted(by: {
            (classes[$0.key.owner].name, $0.key.index) < (classes[$1.key.owner].name, $1.key.index)
        }) {
            var property = classes[place.owner][keyPath: list][place.index]
            if property.identity == .unassigned, let free = identities.subtracting(taken).min() {
                property.identity = free
                taken.insert(free)
            }
            property.sources = identities.subtracting([property.identity]).sorted()
            classes[place.owner][keyPath: list][place.index] = property
        }
    }

    /// `dropped` starts a property afresh, unless it has moved down, where it only gives up the other classes' values.
    private func isCutOff(_ old: some Named, of owner: Int, from heir: Int) -> Bool {
        let successor = origins.firstIndex(of: owner)
        let names = (older: older.classes[owner].name, newer: successor.map { newer.classes[$0].name })
        guard drops.allows(Drops.Member(name: old.name, olderType: names.older, newerType: names.newer ?? names.older))
        else { return false }
        return origins.indices.allSatisfy { index in
            origins[index].map { older.ancestry(of: $0).contains(owner) } != true
                || newer.ancestry(of: index).contains(heir)
        }
    }
}

/// One version with each hierarchy turned into its root class.
///
/// The identities follow from the version before, so what this gives for a locked version is a stored format.
struct Lowering {
    let version: SchemaVersion
    let tags: [Identity: String]
    var schema: Schema
    /// For each declared class and attribute, the identity of what stands for it.
    private(set) var identities: [Identity: Identity] = [:]
    /// For each declared class, the position of the class that stands for it.
    private(set) var places: [Identity: Int] = [:]

    /// For a lowered class that was stored before it had a hierarchy, the tag of the objects from that time.
    private var firstTags: [Identity: String] = [:]
    /// The classes that are concrete in this version, or were in an earlier one.
    private var onceConcrete: Set<Identity>
    private var optionalAttributes: Set<Identity> = []
    private var hierarchies: Set<Identity> = []
    private var taken: Set<Identity> = []
    /// Where each declared class's ends begin among those of the class that stands for it.
    private var endOffsets: [Identity: Int] = [:]

    var declared: Schema { version.schema }

    init(_ version: SchemaVersion, after previous: Lowering?, tags: [Identity: String]) {
        (self.version, self.tags, schema) = (version, tags, version.schema)
        onceConcrete = (previous?.onceConcrete ?? []).union(
            version.schema.classes.filter { !$0.isAbstract }.map(\.identity))
        let families = declared.classes.filter { !$0.hasParent }.map(declared.family)
        for (place, family) in families.enumerated() {
            var offset = 0
            for model in family {
                (places[model.identity], endOffsets[model.identity]) = (place, offset)
                offset += model.ends.count
            }
        }
        schema.classes = []
        for family in families { schema.classes.append(lower(family, after: previous)) }
    }

    /// Siblings' attributes of one name and type share a property.
    static func groups(in family: [ModelClass]) -> [[Attribute]] {
        var groups: [[Attribute]] = []
        var places: [String: Int] = [:]
        for attribute in family.flatMap(\.attributes) {
            let place = places["\(attribute.name) \(attribute.type.unwrapped)"] ?? groups.count
            if place == groups.count { groups.append([]) }
            places["\(attribute.name) \(attribute.type.unwrapped)"] = place
            groups[place].append(attribute)
        }
        return groups
    }

    /// The class that stands for a declared one.
    func lowered(_ model: ModelClass) -> ModelClass { schema.classes[place(of: model)] }

    static func enumName(for root: ModelClass) -> String { root.name + "ConcreteClass" }

    private mutating func lower(_ family: [ModelClass], after previous: Lowering?) -> ModelClass {
        let root = family[0]
        var model = root
        (model.childIndices, model.isAbstract, model.familyName) = ([], false, nil)
        model.identity = claim(for: family.map(\.identity), after: previous)
        model.attributes = attributes(of: family, after: previous)
        model.ends = family.flatMap { owner in owner.ends.map { lower($0, of: owner) } }
        if root.isInHierarchy || previous?.standsForHierarchy(model.identity) == true {
            let classAttribute = classAttribute(of: model, standingFor: root, after: previous)
            model.attributes.insert(classAttribute, at: 0)
            hierarchies.insert(model.identity)
            model.lowered = LoweredHierarchy(
                classAttribute: classAttribute.identity, classes: declared.concreteClasses(in: root).map(concrete),
                firstTag: firstTags[model.identity])
        } else {
            firstTags[model.identity] = tags[root.identity]
        }
        model.uniqueKeys = keys(\.uniqueKeys, of: family, in: model)
        let unique = Set(model.uniqueKeys.map(\.positions))
        model.indexes = keys(\.indexes, of: family, in: model).filter { !unique.contains($0.positions) }
        if model.lowered != nil { model.indexes.append(PropertyKey([.attribute(0)], at: root.span)) }
        return model
    }

    /// A class goes on doing so when its last subclass has gone, as a database that skips versions needs its tags.
    private func standsForHierarchy(_ identity: Identity) -> Bool { hierarchies.contains(identity) }

    /// The identity that stood for one of `members` or `sources` before, or else one of their own.
    private mutating func claim(for members: [Identity], sources: [Identity] = [], after previous: Lowering?)
        -> Identity
    {
        let former = (members + sources).compactMap { previous?.identities[$0] }.sorted()
        var identity = (former + members.sorted()).first { !taken.contains($0) } ?? members[0]
        while !taken.insert(identity).inserted { identity = Self.derived(from: identity) }
        for member in members { identities[member] = identity }
        return identity
    }

    private static func derived(from identity: Identity) -> Identity {
        var hash = StableHash()
        hash.add("lowered \(identity.rawValue)".utf8)
        return Identity(rawValue: hash.value >> 1)
    }

    private mutating func attributes(of family: [ModelClass], after previous: Lowering?) -> [Attribute] {
        let groups = Self.groups(in: family).map { $0.sorted { $0.identity < $1.identity } }
        // By identity, so that the order of the file does not decide which of two heirs keeps one.
        for group in groups.sorted(by: { $0[0].identity < $1[0].identity }) {
            _ = claim(for: group.map(\.identity), sources: group.flatMap(\.sources), after: previous)
        }
        let common = Set(family[0].attributes.map(\.identity))
        return groups.map { group in
            var attribute = held(group[0])
            (attribute.sources, attribute.droppedCases) = ([], group.flatMap(\.droppedCases))
            attribute.constraints = constraints(of: group)
            attribute.filling?.replaces = Set(
                group.flatMap { $0.filling?.replaces ?? [] }.compactMap { previous?.identities[$0] }
            ).sorted()
            // Storage cannot tell that every object has a value, and without a default it would have to.
            let staysOptional =
                attribute.defaultValue == nil && previous?.optionalAttributes.contains(attribute.identity) == true
            if !common.contains(group[0].identity) || staysOptional {
                (attribute.type, attribute.defaultValue) = (.optional(attribute.type.unwrapped), nil)
            }
            if attribute.type.isOptional { optionalAttributes.insert(attribute.identity) }
            return attribute
        }
    }

    /// Where siblings differ, each constraint names the classes that it holds for.
    private func constraints(of group: [Attribute]) -> [Constraint] {
        guard group.count > 1 else { return group[0].constraints }
        func tags(of attributes: [Attribute]) -> [String] {
            attributes.flatMap { declared.concreteClasses(in: declared.declarer(of: .attribute($0))) }
                .compactMap { self.tags[$0.identity] }.sorted()
        }
        var merged: [Constraint] = []
        for var constraint in group.flatMap(\.constraints) {
            func isSame(_ other: Constraint) -> Bool {
                other.kind == constraint.kind && other.bound == constraint.bound
            }
            guard !merged.contains(where: isSame) else { continue }
            let holders = group.filter { $0.constraints.contains(where: isSame) }
            constraint.tags = holders.count == group.count ? nil : tags(of: holders)
            merged.append(constraint)
        }
        return merged
    }

    /// The attribute under the identity and in the class of the property that holds it.
    private func held(_ attribute: Attribute) -> Attribute {
        var held = attribute
        held.identity = identities[attribute.identity] ?? attribute.identity
        held.declarer = .modelClass(place(of: declared.declarer(of: .attribute(attribute))))
        return held
    }

    private func place(of model: ModelClass) -> Int { places[model.identity] ?? 0 }

    private func lower(_ end: RelationEnd, of owner: ModelClass) -> RelationEnd {
        let target = declared.target(of: end)
        var lowered = end
        lowered.position = EndPosition(
            owner: place(of: owner), index: endOffsets[owner.identity, default: 0] + end.position.index)
        lowered.targetIndex = place(of: target)
        lowered.inverseIndex = end.inverseIndex.map { endOffsets[target.identity, default: 0] + $0 }
        lowered.sources = []
        if owner.hasParent, end.cardinality == .required {
            (lowered.cardinality, lowered.isRequiredOfHolders) = (.optional, true)
        }
        if target.hasParent {
            lowered.targetTags = declared.concreteClasses(in: target).compactMap { tags[$0.identity] }
        }
        return lowered
    }

    private func concrete(_ model: ModelClass) -> LoweredHierarchy.Concrete {
        let lineage = declared.lineage(of: model)
        let ends = lineage.flatMap { owner in
            owner.ends.map { end in
                var lowered = lower(end, of: owner)
                lowered.cardinality = end.cardinality
                return lowered
            }
        }
        return .init(
            name: model.name, span: model.span, caseName: model.caseName, tag: tags[model.identity] ?? model.name,
            doc: model.doc,
            attributes: lineage.flatMap(\.attributes).map(held), ends: ends)
    }

    /// It also adds the attribute's enum to the schema.
    private mutating func classAttribute(of model: ModelClass, standingFor root: ModelClass, after previous: Lowering?)
        -> Attribute
    {
        // A class that has become abstract keeps its case, by which a repair can find its objects.
        let concrete = declared.family(of: root).filter { onceConcrete.contains($0.identity) }
        // An enum needs a case, though the rules refuse a hierarchy that has none.
        let cases = (concrete.isEmpty ? [root] : concrete).map {
            EnumType.Case(name: $0.caseName, rawValue: .string(tags[$0.identity] ?? $0.name), at: $0.span)
        }
        var type = EnumType(name: Self.enumName(for: root), cases: cases)
        (type.span, type.doc) = (root.span, "The classes that an object of ``\(root.name)`` can have.")
        schema.enums = NamedList(schema.enums + [type])

        var attribute = Attribute(
            name: ModelClass.classProperty, of: .modelClass(place(of: root)), type: .enumeration(type.name))
        (attribute.identity, attribute.span, attribute.typeSpan) = (
            Self.derived(from: model.identity), root.span, root.span
        )
        attribute.doc = "Which class the object has. That never changes."
        firstTags[model.identity] = previous?.firstTags[model.identity]
        attribute.defaultValue = firstTags[model.identity].map { tag in
            .enumCase((cases.first { $0.rawValue == .string(tag) } ?? cases[0]).name)
        }
        return attribute
    }

    private func keys(_ list: KeyPath<ModelClass, [PropertyKey]>, of family: [ModelClass], in model: ModelClass)
        -> [PropertyKey]
    {
        func position(of member: Member) -> PropertyKey.Position? {
            model.attributes.firstIndex { $0.identity == identities[member.identity] }.map { .attribute($0) }
                ?? model.ends.firstIndex { $0.identity == member.identity }.map { .end($0) }
        }
        var seen: Set<[PropertyKey.Position]> = []
        return family.flatMap { owner in
            owner[keyPath: list].map {
                PropertyKey(declared.members(of: $0, in: owner).compactMap(position), at: $0.span)
            }
        }.filter { seen.insert($0.positions).inserted }
    }
}

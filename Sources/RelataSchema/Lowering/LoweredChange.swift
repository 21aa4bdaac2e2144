import RelataYAML

/// What a change asks of the objects of each class, which one class for the whole hierarchy would not show.
struct LoweredChange {
    private(set) var problems: [Problem] = []
    /// By the position of the lowered class.
    private(set) var fills: [Int: [LoweredHierarchy.Fill]] = [:]

    private let older: Lowering
    private let newer: Lowering
    private let difference: SchemaDifference
    private let target: TargetName
    private let canRewrite: Bool

    init(from older: Lowering, to newer: Lowering, on target: TargetName, canRewrite: Bool) {
        (self.older, self.newer, self.target, self.canRewrite) = (older, newer, target, canRewrite)
        difference = SchemaDifference(from: older.version, to: newer.version)
        for old in older.declared.classes.sorted(by: { $0.name < $1.name }) where !old.isAbstract {
            let place = newer.schema.classes.firstIndex { $0.identity == older.identities[old.identity] }
            guard let place else { continue }
            guard let new = difference.later(old) else {
                refuse(
                    "delete the objects of the subclass '\(old.name)'", at: newer.schema.classes[place].span,
                    help: "keep the class in the schema, and delete its objects in your app")
                continue
            }
            guard old.isInHierarchy || new.isInHierarchy else { continue }
            if new.isAbstract {
                refuse("check that '\(new.name)' has no objects", at: new.span, help: "keep the class concrete")
                continue
            }
            compareAttributes(of: old, and: new, at: place)
            compareEnds(of: old, and: new, at: place)
        }
        for end in newer.declared.classes.flatMap(\.ends) where end.isOneWay { compareTargets(of: end) }
    }

    private mutating func refuse(_ deed: String, at span: SourceSpan, help: String) {
        problems.append(
            Problem(.unsupportedOnTarget, "the \(target.rawValue) target cannot \(deed)", at: span, help: help))
    }

    private mutating func compareAttributes(of old: ModelClass, and new: ModelClass, at place: Int) {
        let had = older.declared.allMembers(of: old).compactMap(\.attribute)
        let has = newer.declared.allMembers(of: new).compactMap(\.attribute)
        for held in newer.schema.classes[place].attributes {
            let before = had.first { older.identities[$0.identity] == held.identity }
            guard let attribute = has.first(where: { newer.identities[$0.identity] == held.identity }) else {
                if before != nil { fill(held, with: .null, .discarding, in: new, at: place) }
                continue
            }
            let value = attribute.defaultValue ?? .null
            guard let source = had.first(where: { ([attribute.identity] + attribute.sources).contains($0.identity) })
            else {
                let isFilledAnyway =
                    held.defaultValue != nil
                    && (!held.type.isOptional || !older.identities.values.contains(held.identity))
                if before != nil {
                    fill(held, with: value, .discarding, in: new, at: place)
                } else if value != .null, !isFilledAnyway {
                    fill(held, with: value, .adding, in: new, at: place)
                }
                continue
            }
            guard source.identity == before?.identity else {
                refuse(
                    "move the values of '\(new.name).\(attribute.name)' to or from a property that a sibling shares",
                    at: attribute.span, help: "give the siblings' attributes the same new name, or keep their names")
                continue
            }
            guard value != .null, held.defaultValue == nil else { continue }
            let dropsCases = difference.change(of: attribute)?.removedCases.isEmpty == false
            if !attribute.type.isOptional, source.type.isOptional || dropsCases {
                fill(held, with: value, .replacingNil, in: new, at: place)
            } else if dropsCases, attribute.type.unwrapped == attribute.type.innermost {
                refuse(
                    "give '\(new.name).\(attribute.name)' its default in place of a dropped case", at: attribute.span,
                    help: "remove the default in this version, so that those values become nil")
            }
        }
    }

    private mutating func fill(
        _ held: Attribute, with value: DefaultValue, _ kind: LoweredHierarchy.Fill.Kind, in model: ModelClass,
        at place: Int
    ) {
        if kind == .discarding, !canRewrite {
            refuse(
                "discard the values of '\(held.name)' for '\(model.name)' alone", at: model.span,
                help: "keep the attribute in '\(model.name)', or drop it from every class that has it")
        }
        let tag = newer.tags[model.identity] ?? model.name
        let same = fills[place]?.firstIndex { ($0.attribute, $0.value, $0.kind) == (held.identity, value, kind) }
        if let same {
            fills[place]?[same].tags.append(tag)
        } else {
            fills[place, default: []].append(.init(attribute: held.identity, tags: [tag], value: value, kind: kind))
        }
    }

    private mutating func compareEnds(of old: ModelClass, and new: ModelClass, at place: Int) {
        let had = older.declared.allMembers(of: old).compactMap(\.end)
        let has = newer.declared.allMembers(of: new).compactMap(\.end)
        for end in has {
            guard let source = had.first(where: { ([end.identity] + end.sources).contains($0.identity) }) else {
                continue
            }
            let label = "'\(new.name).\(end.name)'"
            if source.identity != end.identity {
                refuse(
                    "move the links of \(label) to another relation", at: end.span,
                    help: "add the relation under a new name, and copy the links in your app")
            } else if end.cardinality == .required, source.cardinality != .required,
                newer.declared.declarer(of: .end(end)).hasParent
            {
                refuse("check that every \(label) has a link", at: end.typeSpan, help: "keep it optional")
            }
        }
        // An end that is new may be the inverse of an old one, whose links it then has.
        for end in newer.schema.classes[place].ends where !has.contains(where: { $0.identity == end.identity }) {
            let side = difference.change(of: newer.declared.side(of: declaredEnd(end)))?.old
            guard let side, older.declared.lineage(of: old).contains(where: { $0.identity == side.modelClass.identity })
            else { continue }
            refuse(
                "take the links of '\(end.name)' from '\(new.name)' alone", at: end.span,
                help: "leave the relation where it was, or add it under a new name and drop the old one")
        }
    }

    private func declaredEnd(_ lowered: RelationEnd) -> RelationEnd {
        newer.declared.classes.lazy.flatMap(\.ends).first { $0.identity == lowered.identity } ?? lowered
    }

    /// The classes at a declared end are compared with their other properties.
    private mutating func compareTargets(of end: RelationEnd) {
        guard let old = difference.change(of: newer.declared.side(of: end))?.old.other.modelClass else { return }
        let family = Set(newer.declared.family(of: newer.declared.target(of: end)).map(\.identity))
        guard let left = difference.survivingClasses(of: old).first(where: { !family.contains($0.identity) }) else {
            return
        }
        refuse(
            "check that '\(newer.declared.side(of: end).name)' leads to no '\(left.name)'", at: end.typeSpan,
            help: "keep its type, or add it under a new name and drop the old one")
    }
}

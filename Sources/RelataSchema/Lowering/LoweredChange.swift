import RelataYAML

/// What a change asks of the objects of each class, which one class for the whole hierarchy would not show.
struct LoweredChange {
    private(set) var problems: [Problem] = []
    /// By the position of the lowered class.
    private(set) var fills: [Int: [LoweredHierarchy.Fill]] = [:]
    private(set) var demands: [Int: [LoweredHierarchy.Demand]] = [:]

    private let older: Lowering
    private let newer: Lowering
    private let difference: SchemaDifference
    private let target: TargetName
    private let canRewrite: Bool

    init(from older: Lowering, to newer: Lowering, on target: TargetName, canRewrite: Bool) {
        (self.older, self.newer, self.target, self.canRewrite) = (older, newer, target, canRewrite)
        difference = SchemaDifference(from: older.version, to: newer.version)
        let places = Dictionary(zip(newer.schema.classes.map(\.identity), 0...)) { first, _ in first }
        let sides = Dictionary(grouping: newer.declared.relations.flatMap { [$0, $0.other] }) {
            newer.places[$0.modelClass.identity]
        }
        for old in older.declared.classes.sorted(by: { $0.name < $1.name }) where !old.isAbstract {
            guard let place = older.identities[old.identity].flatMap({ places[$0] }),
                newer.schema.classes[place].lowered != nil
            else { continue }
            guard let new = difference.later(old) else {
                demand(
                    .deletion, of: old, at: place, deed: "delete the objects of the subclass '\(old.name)'",
                    span: newer.schema.classes[place].span,
                    help: "keep the class in the schema, and delete its objects in your app")
                continue
            }
            if new.isAbstract {
                demand(
                    .absence, of: new, at: place, deed: "check that '\(new.name)' has no objects", span: new.span,
                    help: "keep the class concrete")
                continue
            }
            refuseSharedFills(in: new)
            compareAttributes(of: old, and: new, at: place)
            refuseMergedEnds(of: old, and: new)
            for side in (sides[place] ?? []).sorted(by: {
                ($0.id.relation, $0.isOwner ? 0 : 1) < ($1.id.relation, $1.isOwner ? 0 : 1)
            }) {
                compareLinks(of: old, and: new, on: side, at: place)
            }
        }
    }

    private mutating func demand(
        _ kind: LoweredHierarchy.Demand.Kind, of model: ModelClass, at place: Int, deed: String, span: SourceSpan,
        help: String
    ) {
        if !canRewrite { refuse(deed, at: span, help: help) }
        let tag = newer.tags[model.identity] ?? model.name
        demands[place, default: []].append(.init(kind: kind, tag: tag, className: model.name))
    }

    private mutating func refuse(_ deed: String, at span: SourceSpan, help: String) {
        problems.append(target.refusal(to: deed, at: span, help: help))
    }

    private mutating func compareAttributes(of old: ModelClass, and new: ModelClass, at place: Int) {
        let had = older.declared.allMembers(of: old).compactMap(\.attribute)
        let has = newer.declared.allMembers(of: new).compactMap(\.attribute)
        for held in newer.schema.classes[place].attributes {
            let before = had.first { older.identities[$0.identity] == held.identity }
            guard let attribute = has.first(where: { newer.identities[$0.identity] == held.identity }) else {
                // If its values go on in another property, the refusal below says so.
                if let before, !has.contains(where: { $0.identity == before.identity }) {
                    fill(held, with: .null, .discarding, in: new, at: place)
                }
                continue
            }
            guard attribute.filling == nil else { continue }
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
                    at: attribute.span,
                    help:
                        "change the siblings' attributes alike, or add an attribute under a new name and drop this one")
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

    /// A property cannot start afresh for one class and go on for its sibling.
    private mutating func refuseSharedFills(in new: ModelClass) {
        for attribute in newer.declared.allMembers(of: new).compactMap(\.attribute) where attribute.filling != nil {
            let sharers = newer.declared.attributes.filter {
                newer.identities[$0.identity] == newer.identities[attribute.identity]
            }
            guard let sibling = sharers.first(where: { $0.filling == nil }).map(newer.declared.name) else { continue }
            refuse(
                "fill '\(newer.declared.name(of: attribute))' alone, as '\(sibling)' shares its property",
                at: attribute.span,
                help: "list '\(sibling)' under 'fills' too, or give one of the two another name")
        }
    }

    private mutating func refuseMergedEnds(of old: ModelClass, and new: ModelClass) {
        let had = Set(older.declared.allMembers(of: old).map(\.identity))
        for end in newer.declared.allMembers(of: new).compactMap(\.end) where end.sources.contains(where: had.contains)
        {
            refuse(
                "move the links of '\(new.name).\(end.name)' to another relation", at: end.span,
                help: "add the relation under a new name, and copy the links in your app")
        }
    }

    private mutating func compareLinks(of old: ModelClass, and new: ModelClass, on side: RelationSide, at place: Int) {
        guard let before = difference.change(of: side)?.old else { return }
        let had = older.declared.lineage(of: old).contains { $0.identity == before.modelClass.identity }
        let has = newer.declared.lineage(of: new).contains { $0.identity == side.modelClass.identity }
        let end = side.end ?? side.owningEnd
        let help = "leave the relation as it was, or add it under a new name and drop the old one"
        if has, side.isRequired, side.modelClass.hasParent, !(had && before.isRequired) {
            demand(
                .link(.init(side)), of: new, at: place,
                deed: "check that every \(new.name) has a link in '\(side.name)'",
                span: end.typeSpan, help: "keep it optional")
        } else if had, !has, before.end != nil, side.end != nil {
            // The end has moved down, which `dropped` had to allow.
            demand(
                .unlinking(.init(side)), of: new, at: place, deed: "take '\(end.name)' from '\(new.name)' alone",
                span: end.span, help: help)
        } else if had, !has {
            demand(
                .noLinks(.init(side)), of: new, at: place,
                deed: "check that no \(new.name) is linked in '\(side.name)'",
                span: end.typeSpan, help: help)
        }
    }
}

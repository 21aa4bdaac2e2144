import RelataYAML

extension ChangeReview {
    mutating func compareHierarchies() {
        guard keepsTablesApart() else { return }
        for new in newer.classes {
            if let old = difference.earlier(new) {
                comparePlace(of: old, and: new)
            } else if hasOldObjects(new) {
                compareAttributes([], of: new.name, with: new.attributes, of: new.name, at: new.span)
                compareKeys(of: ModelClass(name: new.name), and: new)
            }
            for member in new.members { reviewMove(of: member, in: new) }
        }
        for old in older.classes {
            if !difference.keeps(old.identity), let heir = difference.survivingClasses(of: old).first {
                compareAttributes(old.attributes, of: old.name, with: [], of: old.name, at: heir.span)
            }
            if !difference.keeps(old.identity), !old.isAbstract, old.isInHierarchy { findRequiredLinks(to: old) }
            for member in old.members where difference.keeps(member.identity) { findLosers(of: member, in: old) }
        }
    }

    /// No delete rule runs when a class is dropped, so an object that needs one of its objects stops the migration.
    private mutating func findRequiredLinks(to removed: ModelClass) {
        let lineage = Set(older.lineage(of: removed).map(\.identity))
        for model in newer.classes where hasOldObjects(model) {
            for end in model.ends where end.cardinality == .required {
                guard let old = difference.earlier(end), lineage.contains(older.target(of: old).identity) else {
                    continue
                }
                record(
                    .dependsOnData,
                    "'\(model.name).\(end.name)' is required, which fails if it leads to \(removed.name.withArticle)")
            }
        }
    }

    /// Whether stored objects are of this class of the newer version.
    func hasOldObjects(_ new: ModelClass) -> Bool {
        new.hasFamily ? !difference.populatedClasses(in: new).isEmpty : difference.earlier(new)?.isAbstract == false
    }

    /// Whether objects of this class of the older version go on.
    func keepsObjects(_ old: ModelClass) -> Bool {
        old.hasFamily ? !difference.survivingClasses(of: old).isEmpty : difference.keeps(old.identity)
    }

    /// Whether stored objects are of this class that were not before.
    func gainsClasses(_ new: ModelClass) -> Bool {
        new.hasSubclasses && !classes(in: new, notFrom: difference.earlier(new).map { [$0] } ?? []).isEmpty
    }

    /// The classes with stored objects that are in the family of `new`, and were in that of none of `olds`.
    func classes(in new: ModelClass, notFrom olds: [ModelClass]) -> [ModelClass] {
        let former = Set(olds.flatMap(older.family).map(\.identity))
        return difference.populatedClasses(in: new).filter { !former.contains($0.identity) }
    }

    /// An object's identity is unique only within its hierarchy, so each hierarchy must go on as exactly one.
    private mutating func keepsTablesApart() -> Bool {
        var byNewRoot: [Identity: (oldRoot: Identity, model: ModelClass)] = [:]
        var byOldRoot: [Identity: (newRoot: Identity, model: ModelClass)] = [:]
        for new in newer.classes {
            guard let old = difference.earlier(new) else { continue }
            let (oldRoot, newRoot) = (older.root(of: old).identity, newer.root(of: new).identity)
            let event: String
            let other: ModelClass
            if let first = byNewRoot[newRoot], first.oldRoot != oldRoot {
                (event, other) = ("joins the hierarchy of", first.model)
            } else if let first = byOldRoot[oldRoot], first.newRoot != newRoot {
                (event, other) = ("leaves the hierarchy of", first.model)
            } else {
                byNewRoot[newRoot] = byNewRoot[newRoot] ?? (oldRoot, new)
                byOldRoot[oldRoot] = byOldRoot[oldRoot] ?? (newRoot, new)
                continue
            }
            refuse(
                .impossible, "class '\(new.name)' \(event) '\(other.name)', which would change its objects' identities",
                at: new.parentSpan ?? new.span, notes: [.init("'\(other.name)' is declared here", at: other.span)],
                help: "leave it where it was; or add a new class in the new place, copy the objects to it, and drop "
                    + "'\(new.name)' in a later version")
            return false
        }
        return true
    }

    private mutating func comparePlace(of old: ModelClass, and new: ModelClass) {
        let parent = newer.parent(of: new)
        if older.parent(of: old)?.identity != parent?.identity {
            let event = parent.map { "now inherits from '\($0.name)'" } ?? "no longer has a parent"
            record(.safe, "class '\(new.name)' \(event)")
        }
        if new.isAbstract, !old.isAbstract {
            record(.dependsOnData, "class '\(new.name)' becomes abstract, which fails if it has objects of its own")
        } else if old.isAbstract, !new.isAbstract {
            record(.safe, "class '\(new.name)' becomes concrete")
        }
    }

    /// For the classes that did not have it, a property that has moved is as one that is added.
    private mutating func reviewMove(of member: Member, in new: ModelClass) {
        let olds = difference.predecessors(of: member)
        guard let first = olds.first else { return }
        let (label, declarers) = ("'\(new.name).\(member.name)'", olds.map(older.declarer))
        if declarers.map(\.identity) != [new.identity] {
            let names = olds.map { "'\(older.declarer(of: $0).name).\($0.name)'" }.sorted().listed(with: "and")
            record(.safe, "\(label) takes over from \(names)")
        }
        for other in olds.dropFirst() where !haveOneType(first, other) {
            refuse(
                .impossible, "\(label) would merge properties of different types", at: member.span,
                help: "keep them apart, give them one type in a version of their own first, or "
                    + offerOfStep(toFill: new.name, member.name))
        }
        if olds.count > 1, let end = member.end, end.kind.isExclusive {
            record(.dependsOnData, "\(label) merges relations, which fails if one object is linked in several of them")
        }
        let gainers = classes(in: new, notFrom: declarers)
        guard let gainer = gainers.first else { return }
        let event = "\(label) is added to \(gainers.map { "'\($0.name)'" }.sorted().listed(with: "and"))"
        let span =
            difference.earlier(new) == nil || olds.count > 1 || declarers[0].identity != new.identity
            ? member.span : gainer.parentSpan ?? member.span
        switch member {
        case .attribute(let attribute) where !attribute.type.isOptional && attribute.defaultValue == nil:
            refuse(
                .impossible, event + " as required, with no default for the data that exists", at: span,
                help: waysToFill(attribute, in: new.name, making: "make"), remedies: [.makingOptional(attribute)])
        case .end(let end) where end.cardinality == .required:
            refuse(
                .impossible, event + " as required, with no link for the objects that exist", at: span,
                help: "make it optional, or " + offerOfStep(toFill: new.name, end.name))
        default:
            record(.safe, event)
        }
    }

    private func haveOneType(_ first: Member, _ second: Member) -> Bool {
        switch (first, second) {
        case (.attribute(let first), .attribute(let second)): first.type == second.type
        case (.end(let first), .end(let second)):
            (first.cardinality, first.kind, first.isOrdered) == (second.cardinality, second.kind, second.isOrdered)
        default: false
        }
    }

    /// The classes that had a property which goes on, and have it no longer.
    private mutating func findLosers(of member: Member, in old: ModelClass) {
        let losers = difference.survivingClasses(of: old).filter { model in
            !model.isAbstract
                && !newer.allMembers(of: model).contains {
                    $0.identity == member.identity || $0.sources.contains(member.identity)
                }
        }
        let declarer = difference.later(old)
        // Listing a property that has stayed where it was would drop it for all, so each class gives up its own.
        let hasStayed = declarer?.members.contains { $0.identity == member.identity } == true
        let groups = hasStayed ? losers.map { [$0] } : losers.isEmpty ? [] : [losers]
        for group in groups {
            let type = hasStayed ? group[0].name : declarer?.name ?? old.name
            let entry = Drops.Member(name: member.name, olderType: hasStayed ? type : old.name, newerType: type)
            let names = group.map { "'\($0.name)'" }.sorted().listed(with: "and")
            let description =
                "'\(old.name).\(member.name)' is taken from \(names), with its \(member.end == nil ? "values" : "links") there"
            if drops.allows(entry) {
                record(.lossy, description)
            } else {
                refuse(
                    .lossy, description, at: hasStayed ? group[0].span : declarer?.span ?? group[0].span,
                    help: "to discard those and keep the others, \(drops.advice(for: entry))")
            }
        }
    }

    /// Where a side declares an end in both versions, that end's own move says what becomes of the links.
    mutating func reviewClass(of change: SideChange) {
        let (old, new) = (change.old.modelClass, change.new.modelClass)
        guard old.isInHierarchy || new.isInHierarchy, change.old.end == nil || change.new.end == nil else { return }
        let olds = [change.new.other.end].compactMap { $0 }.flatMap { difference.predecessors(of: .end($0)) }
        let family = Set(newer.family(of: new).map(\.identity))
        let left = (olds.compactMap(\.end).map(older.target) + [old]).flatMap(difference.survivingClasses).filter {
            !family.contains($0.identity)
        }
        let event =
            "'\(change.new.other.name)' "
            + (old.identity == new.identity ? "leads to fewer classes" : "now leads to '\(new.name)'")
        if let example = left.map(\.name).min() {
            record(.dependsOnData, "\(event), which fails if it is linked to \(example.withArticle)")
        } else if old.identity != new.identity {
            record(.safe, event)
        }
    }
}

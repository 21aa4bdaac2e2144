import RelataYAML

/// Keeps the steps that no locked version has spent, and starts afresh what they fill.
struct Fills {
    private(set) var schema: Schema
    private(set) var problems: [Problem] = []
    /// Nil if nothing has been locked.
    private let past: (schema: Schema, drops: Drops, retargeted: [Identity: Int])?

    /// For a first version, to which nothing migrates.
    init(checking schema: Schema) {
        (self.schema, past) = (schema, nil)
        fill()
    }

    init(_ matching: Matching, after locked: [SchemaVersion], drops: Drops) {
        let spent = Set(locked.flatMap(\.schema.steps).map(\.name))
        schema = matching.schema
        schema.steps.removeAll { spent.contains($0.name) }
        past = locked.last.map { ($0.schema, drops, matching.retargeted) }
        fill()
    }

    private mutating func fill() {
        for step in schema.steps {
            for name in step.fills { fill(name, by: step.name) }
        }
    }

    private mutating func fill(_ name: Located<QualifiedName>, by step: String) {
        guard let owner = schema.classes.firstIndex(where: { $0.name == name.value.type }),
            let member = schema.classes[owner].members.first(where: { $0.name == name.value.member })
        else { return refuseUnknown(name) }
        if let end = member.end, !end.holdsKey { return refuse(end, named: name) }
        guard past != nil, member.filling == nil else { return }
        let filling = Filling(step: step, replaces: replaced(by: member, in: schema.classes[owner]))
        if let end = member.end {
            let inverse = end.inverseIndex.map { EndPosition(owner: end.targetIndex, index: $0) }
            for case let position? in [end.position, inverse] {
                schema.classes[position.owner].ends[position.index].identity = .unassigned
                schema.classes[position.owner].ends[position.index].sources = []
            }
            schema.classes[owner].ends[end.position.index].filling = filling
        } else if let index = schema.classes[owner].attributes.firstIndex(where: { $0.name == member.name }) {
            schema.classes[owner].attributes[index].identity = .unassigned
            schema.classes[owner].attributes[index].sources = []
            schema.classes[owner].attributes[index].filling = filling
        }
    }

    /// What would have given the member its values, unless `dropped` gives those up. Only a key can be held against one.
    private func replaced(by member: Member, in model: ModelClass) -> [Identity] {
        guard let past else { return [] }
        return past.schema.classes.flatMap { old in
            old.members.filter { earlier in
                let isRetargeted =
                    old.identity == model.identity
                    && past.retargeted[earlier.identity].map { $0 == member.end?.position.index } == true
                let newerType = schema.classes.first { $0.identity == old.identity }?.name ?? old.name
                return (isRetargeted || ([member.identity] + member.sources).contains(earlier.identity))
                    && earlier.end?.holdsKey != false
                    && !past.drops.allows(Drops.Member(name: earlier.name, olderType: old.name, newerType: newerType))
            }
        }.map(\.identity).sorted()
    }

    private mutating func refuse(_ end: RelationEnd, named name: Located<QualifiedName>) {
        let other = schema.side(of: end).other
        problems.append(
            Problem(
                .invalidValue, "'\(name.value)' holds no key, so 'fills' cannot list it", at: name.span,
                help: other.end?.holdsKey == true
                    ? "list its other end, '\(other.name)'"
                    : "take it out of 'fills'; a step can link objects without that"))
    }

    private mutating func refuseUnknown(_ name: Located<QualifiedName>) {
        let (type, member) = (name.value.type, name.value.member)
        let inherited = schema.classes.first { $0.name == type }.flatMap { model in
            schema.lineage(of: model).first { $0.declares(member ?? "") }
        }
        let known = schema.classes.flatMap { model in model.members.map { "\(model.name).\($0.name)" } }
        let near = member == nil || inherited != nil ? [] : Suggestion.near(name.value.description, among: known)
        let help =
            if member == nil {
                "name one of its properties, as in '\(type).title'"
            } else if schema.structs[named: type] != nil {
                "a step fills whole attributes of classes; list each attribute that holds \(type.cited)"
            } else if let inherited {
                "name it by the class that declares it: '\(inherited.name).\(member ?? "")'"
            } else {
                near.first.map { "did you mean '\($0)'?" }
                    ?? "name an attribute or a to-one relation as the schema declares it now"
            }
        problems.append(
            Problem(
                .unknownKey, "no class declares a property '\(name.value)' to fill", at: name.span, help: help,
                remedies: Remedy.respellings(of: name.value.description, as: near, in: name.span, isSafe: false)))
    }
}

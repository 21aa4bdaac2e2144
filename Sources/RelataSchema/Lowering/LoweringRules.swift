import RelataYAML

/// What a hierarchy cannot have if it is to be one class.
struct LoweringRules {
    private(set) var problems: [Problem] = []

    private let lowering: Lowering
    private let target: TargetName
    private var schema: Schema { lowering.declared }

    init(_ lowering: Lowering, on target: TargetName) {
        (self.lowering, self.target) = (lowering, target)
        for root in schema.classes where !root.hasParent && lowering.lowered(root).lowered != nil {
            checkNames(in: root)
            checkOptions(for: root)
            for model in schema.family(of: root) {
                for key in model.uniqueKeys { check(key, of: model) }
            }
            guard schema.concreteClasses(in: root).isEmpty else { continue }
            refuse(
                "store '\(root.name)', which has no concrete class", at: root.span,
                help: "add a subclass, or remove 'abstract'")
        }
    }

    private mutating func refuse(_ deed: String, at span: SourceSpan, help: String) {
        problems.append(target.refusal(to: deed, at: span, help: help))
    }

    private mutating func checkNames(in root: ModelClass) {
        let family = schema.family(of: root)
        let members =
            Lowering.groups(in: family).map { Member.attribute($0[0]) } + family.flatMap(\.ends).map(Member.end)
        // The schema's own rules see to this while the class has subclasses.
        for member in root.members where member.name == ModelClass.classProperty && !root.isInHierarchy {
            refuse(
                "have '\(root.name).\(member.name)', as that has held the class since '\(root.name)' had subclasses",
                at: member.span, help: "give it another name")
        }
        var firsts: [String: Member] = [:]
        for member in members {
            let label = "\(schema.declarer(of: member).name).\(member.name)"
            let names = [member.name] + (member.end.flatMap { $0.holdsKey ? [$0.keyName] : nil } ?? [])
            guard let first = names.lazy.compactMap({ firsts[$0] }).first else {
                for name in names { firsts[name] = member }
                continue
            }
            problems.append(
                Problem(
                    .nameCollision,
                    "'\(label)' and '\(schema.declarer(of: first).name).\(first.name)' would have one name in "
                        + "'\(root.name)', which holds its whole hierarchy on \(target.rawValue)",
                    at: member.span, notes: [.init("the other is declared here", at: first.span)],
                    help: "write 'rename: {\(label): \(member.name)2}' under the \(target.rawValue) target, "
                        + "or declare it once in an ancestor",
                    remedies: [.renaming(label, to: member.name + "2", on: target)]))
        }
        let enumName = Lowering.enumName(for: root)
        let types: [(name: String, span: SourceSpan)] =
            schema.classes.filter { !$0.hasParent }.map { ($0.name, $0.span) }
            + schema.structs.map { ($0.name, $0.span) } + schema.enums.map { ($0.name, $0.span) }
            + schema.ownTypes.map { ($0.name, $0.span) }
        for type in types where type.name.lowercased() == enumName.lowercased() {
            problems.append(
                Problem(
                    .nameCollision, "'\(type.name)' is the enum of the classes of '\(root.name)' on \(target.rawValue)",
                    at: type.span,
                    help: "write 'rename: {\(type.name): Own\(type.name)}' under the \(target.rawValue) target"))
        }
    }

    /// Objects of other classes stay out of a key only if they have nil in one of its properties.
    private mutating func check(_ key: PropertyKey, of model: ModelClass) {
        func held(_ member: Member) -> Identity { lowering.identities[member.identity] ?? member.identity }
        let members = Set(schema.members(of: key, in: model).map(held))
        let root = schema.root(of: model)
        // A key of the root on the same properties, or on fewer, makes this one hold anyway.
        if root.uniqueKeys.contains(where: { members.isSuperset(of: schema.members(of: $0, in: root).map(held)) }) {
            return
        }
        let family = Set(schema.concreteClasses(in: model).map(\.identity))
        let outsider = schema.concreteClasses(in: root).first { other in
            !family.contains(other.identity) && members.isSubset(of: schema.allMembers(of: other).map(held))
        }
        guard let outsider else { return }
        refuse(
            "keep this key for '\(model.name)' alone, as '\(outsider.name)' has the same properties", at: key.span,
            help:
                "declare the key in a class that both inherit from, or give it a property that only '\(model.name)' has"
        )
    }

    private mutating func checkOptions(for root: ModelClass) {
        let settings = schema.settings(for: target)
        func isIn(_ classes: some Sequence<ModelClass>, _ name: String) -> Bool {
            classes.contains { $0.name == settings.newName(of: QualifiedName(type: name)) }
        }
        if let user = settings.user, isIn(schema.family(of: root), user.value) {
            refuse(
                "have its user class in a hierarchy", at: user.span,
                help: "keep '\(user.value)' by itself, and link it to the classes that differ")
        }
        for name in settings.permissions.classes.map(\.name) where isIn(schema.family(of: root).dropFirst(), name.value)
        {
            refuse(
                "give the subclass '\(name.value)' permissions of its own", at: name.span,
                help: "give them to '\(root.name)', which holds the whole hierarchy")
        }
    }
}

extension TargetName {
    func refusal(to deed: String, at span: SourceSpan, help: String) -> Problem {
        Problem(.unsupportedOnTarget, "the \(rawValue) target cannot \(deed)", at: span, help: help)
    }
}

import RelataYAML

/// Names, declared or derived, that would be one name in Swift, in storage or on disk.
enum CollisionRules {
    /// Something that takes a name.
    private struct Claim {
        enum Origin {
            case declared(kind: String)
            /// The property that holds the key of a to-one.
            case key(end: Located<String>)
            /// Declared by generated code, wherever the schema is silent.
            case generated(what: String)
        }

        var name: String
        var storedName: String?
        var origin: Origin
        var span: SourceSpan

        var description: String {
            switch origin {
            case .declared(let kind): "the \(kind) \(name.cited)"
            case .key(let end): "the key \(name.cited) of the relation \(end.value.cited)"
            case .generated(let what): "\(what) \(name.cited)"
            }
        }

        /// Going through upper case also joins the letters that have two lower cases, such as σ and ς.
        var fileStem: String { name.uppercased().lowercased() }

        /// The relation whose key it is.
        var keyedEnd: Located<String>? {
            if case .key(let end) = origin { end } else { nil }
        }

        var isGenerated: Bool {
            if case .generated = origin { true } else { false }
        }
    }

    /// The types of Swift, Foundation, Combine and SwiftUI that a family enum could be named like.
    private static let takenByApple: Set<String> = Set(
        [
            "Actor", "BidirectionalCollection", "Cancellable", "Class", "Collection", "Gesture", "Gradient", "Hashable",
            "Index", "Iterator", "KeyPath", "Layout", "Location", "Object", "Publisher", "RandomAccessCollection",
            "RegexOutput", "Sequence", "Shape", "ShapeStyle", "Subscriber", "Transition", "View",
        ].map { "Any" + $0 })

    static func check(_ schema: Schema, log: ProblemLog) {
        checkTypes(of: schema, log: log)
        checkSteps(schema.steps, log: log)
        for type in schema.enums { checkCases(of: type, log: log) }
        for type in schema.structs { checkProperties(type.attributes.map(claim), log: log) }
        for model in schema.classes {
            let identity = Claim.Origin.generated(what: "every object's identity")
            var claims = [Claim(name: "rowID", storedName: "rowID", origin: identity, span: model.span)]
            if model.isInHierarchy {
                let name = ModelClass.classProperty
                claims.append(
                    Claim(
                        name: name, storedName: name, origin: .generated(what: "every object's class"), span: model.span
                    ))
                checkRedeclarations(in: model, of: schema, log: log)
            }
            checkProperties(Self.claims(of: model, after: claims), log: log)
            if model.isInHierarchy, !model.hasParent { checkCaseNames(in: schema.family(of: model), log: log) }
        }
    }

    private static func claims(of model: ModelClass, after others: [Claim] = []) -> [Claim] {
        var claims = others
        claims.reserveCapacity(others.count + model.attributes.count + 2 * model.ends.count)
        for index in model.attributes.indices { claims.append(claim(model.attributes[index])) }
        for end in model.ends {
            let storedName = end.isOwner && end.isToMany ? end.storedName : nil
            claims.append(
                Claim(name: end.name, storedName: storedName, origin: .declared(kind: "relation"), span: end.span))
            guard end.holdsKey else { continue }
            let key = end.keyName
            claims.append(
                Claim(
                    name: key, storedName: end.storedAs?.value ?? key,
                    origin: .key(end: Located(end.name, at: end.span)),
                    span: end.key?.span ?? end.span))
        }
        return claims
    }

    private static func checkRedeclarations(in model: ModelClass, of schema: Schema, log: ProblemLog) {
        let own = claims(of: model)
        for ancestor in schema.lineage(of: model).dropLast() {
            let inherited = Dictionary(claims(of: ancestor).map { ($0.name, $0) }) { first, _ in first }
            for claim in own {
                guard let first = inherited[claim.name] else { continue }
                log.add(
                    .nameCollision,
                    "\(model.name) inherits \(claim.name.cited) from \(ancestor.name), and cannot declare it again",
                    at: claim.span, notes: [.init("\(first.description) comes from here", at: first.span)],
                    help: keyAdvice(first, claim)?.help
                        ?? "remove or rename it here; to give it another type in each subclass, declare it only in those",
                    remedies: keyAdvice(first, claim)?.remedies ?? [])
            }
        }
    }

    /// Names that differ only in letter case are reported as files, which leaves these.
    private static func checkCaseNames(in family: [ModelClass], log: ProblemLog) {
        let owners = family.filter { !$0.isAbstract }
        for model in owners where ["self", "init"].contains(model.caseName) {
            log.add(
                .nameCollision, "the case for the class \(model.name.cited) cannot be called \(model.caseName.cited)",
                at: model.span, help: "rename the class")
        }
    }

    private static func claim(_ attribute: Attribute) -> Claim {
        Claim(
            name: attribute.name, storedName: attribute.storedName, origin: .declared(kind: "attribute"),
            span: attribute.span)
    }

    private static func checkProperties(_ claims: [Claim], log: ProblemLog) {
        forEachCollision(among: claims, by: claims.map { $0.name }) { first, second in
            let advice = keyAdvice(first, second)
            report(
                first, second, "have the same name",
                help: advice?.help ?? "rename \(choice(first, second))", remedies: advice?.remedies ?? [], log: log)
        }
        checkStoredNames(claims, log: log)
    }

    /// The log keeps one problem for each pair of places, so a pair that collides in Swift too is not reported again.
    private static func checkStoredNames(_ claims: [Claim], log: ProblemLog) {
        forEachCollision(among: claims, by: claims.map { $0.storedName?.foldingASCIICase }) { first, second in
            let aside = first.storedName == second.storedName ? "" : ", as storage ignores letter case"
            report(
                first, second, "are both stored as \((second.storedName ?? "").cited)\(aside)",
                help: "rename \(choice(first, second)), or give it another 'storedAs'", log: log)
        }
    }

    private static func checkTypes(of schema: Schema, log: ProblemLog) {
        let values =
            schema.enums.map { Claim(name: $0.name, origin: .declared(kind: "enum"), span: $0.span) }
            + schema.structs.map { Claim(name: $0.name, origin: .declared(kind: "struct"), span: $0.span) }
            + schema.ownTypes.map { Claim(name: $0.name, origin: .declared(kind: "type"), span: $0.span) }
        let classes = schema.classes.map {
            Claim(name: $0.name, storedName: $0.storedName, origin: .declared(kind: "class"), span: $0.span)
        }
        for claim in values where Scalar(rawValue: claim.name)?.yieldsToDeclaredType == false {
            log.add(
                .nameCollision, "\(claim.description) has the name of a built-in type", at: claim.span,
                help: "rename it, so that an attribute of type \(claim.name) means one thing")
        }
        let generated = (["Store"] + schema.supportTypes.map(\.rawValue)).map {
            Claim(name: schema.name + $0, origin: .generated(what: "the generated type"), span: schema.nameSpan)
        }
        let families = schema.classes.filter { $0.familyTypeName != $0.name }.map {
            Claim(name: $0.familyTypeName, origin: .declared(kind: "family enum"), span: $0.familyName?.span ?? $0.span)
        }
        let claims = generated + values + classes + families
        forEachCollision(among: claims, by: claims.map { $0.fileStem }) { first, second in
            report(
                first, second,
                first.name == second.name
                    ? "have the same name" : "would be one file on a disk that ignores letter case",
                help: first.isGenerated
                    ? "rename it, or give the schema another 'name'"
                    : "rename one of them"
                        + (families.contains { $0.name == first.name || $0.name == second.name }
                            ? ", or choose the enum's name with 'familyName'" : ""),
                log: log)
        }
        checkStoredNames(classes, log: log)
        for model in schema.classes
        where model.familyName == nil && model.familyTypeName != model.name
            && takenByApple.contains(model.familyTypeName)
        {
            log.add(
                .nameCollision,
                "the family enum of \(model.name.cited) would hide the system's \(model.familyTypeName.cited)",
                at: model.span, help: "give it another name, as in 'familyName: \(model.name)Family'",
                remedies: [.setting([.familyName: model.name + "Family"], on: model.name.cited, at: model.span)])
        }
    }

    private static func checkCases(of type: EnumType, log: ProblemLog) {
        let claims = type.cases.map { member in
            let rawValue =
                switch member.rawValue {
                case .string(let text): text
                case .integer(let number): String(number)
                }
            return Claim(name: member.name, storedName: rawValue, origin: .declared(kind: "case"), span: member.span)
        }
        forEachCollision(among: claims, by: claims.map { $0.name }) { first, second in
            report(first, second, "have the same name", help: "remove or rename one of them", log: log)
        }
        forEachCollision(among: claims, by: claims.map { $0.storedName }) { first, second in
            report(
                first, second, "have the same raw value, \((second.storedName ?? "").cited)",
                help: "give each case a raw value of its own", log: log)
        }
    }

    /// Passes the generated or earlier claim first.
    private static func forEachCollision(
        among claims: [Claim], by keys: [String?], body: (Claim, Claim) -> Void
    ) {
        for (earlier, index) in NameIndex(keys).repeats {
            let (holder, claim) = (claims[earlier], claims[index])
            if holder.isGenerated || holder.span <= claim.span { body(holder, claim) } else { body(claim, holder) }
        }
    }

    /// Where one of the two is a key, and the other is none of the same relation.
    private static func keyAdvice(_ first: Claim, _ second: Claim) -> (help: String, remedies: [Remedy])? {
        guard let keyed = second.keyedEnd ?? first.keyedEnd, first.keyedEnd?.value != second.keyedEnd?.value else {
            return nil
        }
        let end = keyed.value
        let name = second.name == end + "RowID" ? end + "Key" : end + "RowID"
        return (
            "give the relation \(end.cited) another key, as in 'key: \(name)', or rename \(choice(first, second))",
            [.setting([.key: name], on: end.cited, at: keyed.span)]
        )
    }

    private static func checkSteps(_ steps: [Step], log: ProblemLog) {
        let claims = steps.map { Claim(name: $0.name, origin: .declared(kind: "step"), span: $0.span) }
        forEachCollision(among: claims, by: claims.map { $0.fileStem }) { first, second in
            report(
                first, second, first.name == second.name ? "have the same name" : "differ only in letter case",
                help: "give each step a name of its own; a step runs once", log: log)
        }
    }

    private static func choice(_ first: Claim, _ second: Claim) -> String {
        first.isGenerated ? "it" : "one of them"
    }

    private static func report(
        _ first: Claim, _ second: Claim, _ predicate: String, help: String, remedies: [Remedy] = [], log: ProblemLog
    ) {
        let other = first.description == second.description ? "another" : first.description
        log.add(
            .nameCollision, "\(second.description) and \(other) \(predicate)", at: second.span,
            notes: first.isGenerated ? [] : [.init("\(first.description) comes from here", at: first.span)], help: help,
            remedies: remedies)
    }
}

extension Schema {
    /// Those of `GeoPoint` and `File` that an attribute uses.
    package var supportTypes: [Scalar] {
        var used: Set<Scalar> = []
        for attributes in classes.map({ $0.attributes }) + structs.map({ $0.attributes }) {
            for index in attributes.indices {
                if case .scalar(let scalar) = attributes[index].type.innermost, scalar.yieldsToDeclaredType {
                    used.insert(scalar)
                }
            }
        }
        return Scalar.allCases.filter(used.contains)
    }
}

import RelataYAML

extension NodeReader {
    func schema(_ root: YAMLNode, defaultName: String) -> SchemaDeclaration {
        let fields = fields(root, of: .topLevel)
        var settings = Schema(name: defaultName)
        if let name = text(fields[.name], as: "a name") {
            settings.name = name.value
            settings.nameSpan = name.span
        }
        settings.access = word(fields[.access], as: "an access level") ?? .public
        let targets = targets(fields[.targets])
        if !targets.isEmpty { settings.targets = targets }
        settings.dropped = elements(fields[.dropped]).compactMap { text($0, as: "a name").flatMap(qualifiedName) }
        settings.steps = steps(fields[.steps])
        settings.ruleLevels = ruleLevels(fields[.rules])

        let enums = entries(fields[.enums], of: "enums", like: "Format: [hardcover, paperback]")
        let structs = entries(fields[.structs], of: "structs", like: "Price: {attributes: {amount: Decimal}}")
        let types = entries(fields[.types], of: "your own types", like: "Speed: {raw: Double}")
        settings.ownTypes = NamedList((types ?? []).compactMap(ownType))
        let classes = entries(fields[.classes], of: "classes", like: "Book: {attributes: {title: String}}")
        if classes?.isEmpty == true, fields.isComplete {
            log.add(
                .invalidValue, root.isBlank ? "the file is empty" : "the schema has no classes",
                at: root.mapping?.first { $0.key == "classes" }?.keySpan ?? .startOfFile,
                help: "declare a class, as in 'classes: {Book: {attributes: {title: String}}}'")
        }
        return SchemaDeclaration(
            settings: settings, enums: (enums ?? []).map(enumeration),
            structs: (structs ?? []).map { typeDeclaration($0, isClass: false) },
            classes: (classes ?? []).map { typeDeclaration($0, isClass: true) },
            lostTypes: Set((types ?? []).map(\.key)).subtracting(settings.ownTypes.map(\.name)),
            isComplete: fields.isComplete && enums != nil && structs != nil && types != nil && classes != nil)
    }

    private func ruleLevels(_ node: YAMLNode?) -> [DiagnosticCode: RuleLevel] {
        var levels: [DiagnosticCode: RuleLevel] = [:]
        for entry in entries(node, of: "rules", like: "cascade-to-shared: off") ?? [] {
            var adjustable: String {
                DiagnosticCode.allCases.filter(\.isAdjustable).map(\.rawValue).listed(with: "and")
            }
            guard let code = DiagnosticCode(rawValue: entry.key) else {
                let near = Suggestion.near(entry.key, among: DiagnosticCode.allCases.map(\.rawValue))
                log.add(
                    .unknownKey, "there is no rule \(entry.key.cited)", at: entry.keySpan,
                    help: near.first.map { "did you mean '\($0)'?" } ?? "the rules with a level are \(adjustable)",
                    remedies: Remedy.respellings(of: entry.key, as: near, in: entry.keySpan))
                continue
            }
            // A tool that rewrites YAML turns `off` into `false`.
            let level: RuleLevel? = word(entry.value, as: "a level", synonyms: ["false": .off, "warn": .warning])
            if code.isAdjustable {
                levels[code] = level
            } else if level != nil, level != .error {
                log.add(
                    .invalidValue, "'\(code.rawValue)' is always an error", at: entry.value.span,
                    help: "remove this entry; the rules with a level are \(adjustable)",
                    remedies: [.removing(entry.key, at: entry.keySpan, isAutomatic: true)])
            }
        }
        return levels
    }
}

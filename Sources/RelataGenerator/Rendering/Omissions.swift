import RelataMustache

/// Finds overrides that leave out something that the schema asks for, where the code would compile without it.
enum Omissions {
    struct Omission {
        /// The override nearest to where the value belongs.
        var source: TemplateSource
        var message: String
        var help: String
    }

    /// By the template of a file: the values that it must use if they hold anything, and what each stands for.
    private static let essentials: [String: KeyValuePairs<String, String>] = [
        "common/enum": ["rawValue": "raw values"],
        "sqlite/enum": ["rawValue": "raw values"],
        "sqlite/constraints": ["statements": "constraints"],
        "swiftdata/constraints": ["statements": "constraints"],
        "objectbox/constraints": ["statements": "constraints"],
        "parse/constraints": ["statements": "constraints"],
        "sqlite/store": ["layout": "tables and migrations"],
        "swiftdata/model": [
            "macro": "relations, renames and unique attributes", "compoundKeys": "unique keys",
            "uniqueKeys": "unique keys", "factories": "subclasses",
        ],
        "swiftdata/version": ["macro": "relations, renames and unique attributes", "compoundKeys": "unique keys"],
        "swiftdata/plan": [
            "stages": "migrations", "copies": "conversions", "checks": "checks of old data", "steps": "steps",
            "constraintChecks": "checks of constraints",
        ],
        "swiftdata/store": ["relations": "delete rules", "plan": "migrations", "checkedClasses": "checks of values"],
        "objectbox/entity": [
            "ends": "relations", "uniqueKeys": "unique keys", "changedIn": "upgrades",
            "additions": "defaults for old objects", "factories": "subclasses",
            "fallback": "defaults for old objects",
        ],
        "objectbox/classes": ["upgrades": "upgrades of subclasses"],
        "objectbox/values": ["fallback": "defaults for old objects", "isFailable": "handling of refused values"],
        "parse/model": ["uniqueKeys": "unique keys", "isUser": "user", "factories": "subclasses"],
        "parse/namespace": ["relations": "delete rules", "hasUser": "sign-up"],
        "parse/cloud": [
            "relations": "delete rules", "uniqueKeys": "unique keys", "permissions": "checks of owners",
            "constraints": "constraints",
        ],
        "parse/definitions": [
            "permission": "permissions", "permissions": "permissions for each class", "isUser": "hiding of emails",
            "usesRoles": "protection of roles", "indexes": "indexes",
        ],
    ]

    static func find(in files: [PlannedFile], under overrides: TemplateOverrides) throws(TemplateError) -> [Omission] {
        guard !overrides.isEmpty else { return [] }
        var omissions: [Omission] = []
        for (template, files) in Dictionary(grouping: files, by: \.template).sorted(by: { $0.key < $1.key }) {
            // Only support code has the flags, and each of its templates makes one file.
            for section in SupportCode.Section.allCases where files.count == 1 && files[0].view().holds(section.flag) {
                omissions += try overridesLacking(section, in: files[0], under: overrides)
            }
            guard let essentials = essentials[template] else { continue }
            let reached = try overrides.sources(reachedFrom: template)
            let replaced = reached.filter { overrides.replaces($0.name) }
            guard let outermost = replaced.first else { continue }
            var used: Set<String> = []
            for (_, source) in reached { used.formUnion(try source.valueNames()) }
            for (key, meaning) in essentials where !used.contains(key) {
                guard let file = files.first(where: { $0.view().holds(key) }) else { continue }
                let culprit = replaced.first {
                    (try? BuiltInTemplates.source(named: $0.name)?.valueNames())?.contains(key) == true
                }
                omissions.append(
                    Omission(
                        source: (culprit ?? outermost).source,
                        message: "nothing uses '\(key)', so \(file.name) lacks the schema's \(meaning)",
                        help: "use '\(key)' as the built-in template does; 'relata templates DIR' writes that one out"))
            }
        }
        return omissions
    }

    /// A section is spread over the support code, so each override is asked for its own share.
    private static func overridesLacking(
        _ section: SupportCode.Section, in file: PlannedFile, under overrides: TemplateOverrides
    )
        throws(TemplateError) -> [Omission]
    {
        func usesFlag(_ source: TemplateSource?) -> Bool {
            (try? source?.valueNames())?.contains(section.flag) == true
        }
        var omissions: [Omission] = []
        for (name, source) in try overrides.sources(reachedFrom: file.template) where overrides.replaces(name) {
            let builtIn = [name, SupportCode.prefix + name].map(BuiltInTemplates.source(named:))
            guard builtIn.contains(where: usesFlag), !usesFlag(source),
                !usesFlag(
                    try overrides.sources(reachedFrom: name).first { $0.name == SupportCode.prefix + name }?.source)
            else { continue }
            omissions.append(
                Omission(
                    source: source, message: "it lacks \(section.purpose), and so does \(file.name)",
                    help: "start again from the built-in template; 'relata templates DIR' writes that one out"))
        }
        return omissions
    }
}

extension TemplateValue {
    /// Whether a field called `key`, at any depth, has a value.
    fileprivate func holds(_ key: String) -> Bool {
        switch self {
        case .list(let items): items.contains { $0.holds(key) }
        case .record(let fields): fields.contains { $0.name == key ? !$0.value.isFalsey : $0.value.holds(key) }
        case .null, .flag, .text, .rendering: false
        }
    }
}

import RelataSchema
import RelataSources

/// Writes a draft as a person would: short forms, and each decision as a comment at its line.
struct DraftWriter {
    /// What a line declares.
    enum Subject {
        case enumeration(DraftEnum)
        case type(DraftType)
        case property(DraftProperty, of: DraftType)
        case key([DraftProperty], of: DraftType)
        case permissions(of: DraftType)
    }

    private typealias Entries = [(key: String, value: String?)]

    private(set) var lines: [String] = []
    /// By the number of the line, from 1.
    private(set) var subjects: [Int: Subject] = [:]
    /// The comments again, each with what it is about.
    private(set) var summary: [String] = []
    private let draft: Draft

    var text: String { lines.joined(separator: "\n") + "\n" }

    init(_ draft: Draft, name: String, targets: [TargetName]) {
        self.draft = draft
        lines = [
            "# Written by 'relata import'. Read the comments, and mend or rename what you like before 'relata lock'."
        ]
        writeOmissions(draft.omissions, of: nil, depth: 0)
        write("name", Self.word(name), depth: 0)
        write(targets)
        if !draft.enums.isEmpty { lines += ["", "enums:"] }
        for type in draft.enums { write(type) }
        for (section, types) in [("structs", draft.structs), ("classes", draft.classes)] where !types.isEmpty {
            lines += ["", section + ":"]
            for type in types {
                if type !== types.first { lines.append("") }
                write(type, isClass: section == "classes")
            }
        }
    }

    /// Bare where YAML lets it be. Swift's names can be in any script.
    static func word(_ text: String) -> String {
        SwiftIdentifier.isWellFormed(text) && !text.allSatisfy(\.isASCII) && text.printable == text
            ? text : LockSpelling.word(text)
    }

    private mutating func write(_ targets: [TargetName]) {
        let (exact, guarded) = (draft.exactParseNames, draft.classes.filter { !$0.permissions.isEmpty })
        guard targets.contains(.parse), draft.user != nil || !exact.isEmpty || !guarded.isEmpty else {
            return write("targets", LockSpelling.list(targets.map(\.rawValue)), depth: 0)
        }
        write("targets", nil, depth: 0)
        for target in targets.filter({ $0 != .parse }) + [.parse] { write(target.rawValue, nil, depth: 1) }
        if let user = draft.user { write("user", Self.word(user.name), depth: 2) }
        if !exact.isEmpty { write("exactNames", LockSpelling.list(exact.map(Self.word)), depth: 2) }
        if !guarded.isEmpty { write("permissions", nil, depth: 2) }
        for type in guarded {
            func text(_ grants: [String]) -> String {
                grants.count == 1 ? Self.word(grants[0]) : LockSpelling.list(grants.map(Self.word))
            }
            let isUniform = Set(type.permissions.map(\.grants)).count == 1
            let value =
                isUniform ? text(type.permissions[0].grants) : LockSpelling.map(type.permissions.map { ($0, text($1)) })
            write(type.name, value, depth: 3, about: .permissions(of: type))
        }
    }

    private mutating func write(_ type: DraftEnum) {
        let value =
            type.cases.allSatisfy { $0.name == $0.rawValue }
            ? LockSpelling.list(type.cases.map { Self.word($0.name) })
            : "{cases: \(LockSpelling.map(type.cases.map { (Self.word($0.name), Self.word($0.rawValue)) }))}"
        write(type.name, value, depth: 1, about: .enumeration(type), notes: type.notes, label: type.name)
    }

    private mutating func write(_ type: DraftType, isClass: Bool) {
        write(type.name, nil, depth: 1, about: .type(type), notes: type.notes, label: type.name)
        let isFound =
            draft.matching == .sql ? type.name.sqlFolded == type.sourceName.sqlFolded : type.name == type.sourceName
        let entries: Entries = [
            (
                draft.matching == .stored ? "storedAs" : "importedFrom",
                isFound || !isClass || type === draft.user ? nil : type.sourceName
            ),
            ("storedAs", type.storedAs), ("inherits", type.parent?.name), ("familyName", type.familyName),
        ]
        for case (let key, let value?) in entries { write(key, Self.word(value), depth: 2, about: .type(type)) }
        if type.isAbstract { write("abstract", "true", depth: 2, about: .type(type)) }
        writeOmissions(type.omissions, of: type, depth: 2)
        for (section, isLink) in [("attributes", false), ("relations", true)] {
            let properties = type.properties.filter { ($0.target != nil) == isLink }
            if !properties.isEmpty { write(section, nil, depth: 2) }
            for property in properties {
                write(
                    property.name, value(of: property, in: type), depth: 3, about: .property(property, of: type),
                    notes: property.notes,
                    label: type.name + "." + property.name)
            }
        }
        for (section, keys) in [("unique", type.uniqueKeys), ("indexes", type.indexes)] {
            let long = keys.filter { !Self.isShort($0, in: type) }
            if !long.isEmpty { write(section, nil, depth: 2) }
            for key in long {
                lines.append("      - " + LockSpelling.list(key.map { Self.word($0.name) }))
                subjects[lines.count] = .key(key, of: type)
            }
        }
    }

    /// Whether a key can be written on its attribute.
    private static func isShort(_ key: [DraftProperty], in type: DraftType) -> Bool {
        key.count == 1 && key[0].target == nil && type.properties.contains { $0 === key[0] }
    }

    private func value(of property: DraftProperty, in type: DraftType) -> String {
        func flag(among keys: [[DraftProperty]]) -> String? {
            keys.contains { Self.isShort($0, in: type) && $0[0] === property } ? "true" : nil
        }
        let mark = property.isOptional ? "?" : ""
        let spelling =
            switch property.content {
            case .builtIn(let name): name.hasPrefix("[") ? LockSpelling.quoted(name + mark) : name + mark
            case .declared(let other): other.name + mark
            case .toOne(let target): target.name + mark
            case .toMany(let target): "[\(target.name)]"
            }
        let entries: Entries =
            [
                ("default", property.defaultValue), ("unique", flag(among: type.uniqueKeys)),
                ("index", flag(among: type.indexes)),
            ]
            + property.constraints.map { ($0, $1) } + linkEntries(of: property, in: type) + [origin(of: property)]
        return entries.allSatisfy { $0.value == nil } ? spelling : LockSpelling.map([("type", spelling)] + entries)
    }

    private func linkEntries(of property: DraftProperty, in type: DraftType) -> Entries {
        guard let target = property.target else { return [] }
        // Relata would pair a one-way end with another that leads back.
        let couldPair = target.lineage.flatMap(\.properties).contains { other in
            other !== property && other.inverse == nil && other.target.map { $0.lineage[0] === type.lineage[0] } == true
        }
        let inverse =
            property.inverse.map { property.statesInverse ? Self.word($0.name) : nil } ?? (couldPair ? "none" : nil)
        return [
            ("inverse", inverse),
            ("kind", property.isExclusive ? (property.isToMany ? "one-to-many" : "one-to-one") : nil),
            ("deleteRule", property.deleteRule == .nullify ? nil : property.deleteRule.rawValue),
            ("ordered", property.isOrdered ? "true" : nil), ("key", property.key.map(Self.word)),
        ]
    }

    private func origin(of property: DraftProperty) -> (key: String, value: String?) {
        let name = property.sourceName.flatMap { source -> String? in
            guard draft.matching == .sql else { return source == property.name ? nil : source }
            let found = property.isToMany ? nil : property.name + (property.target == nil ? "" : "ID")
            return found?.sqlFolded == source.sqlFolded ? nil : source
        }
        guard draft.matching != .stored else { return ("storedAs", name.map(Self.word)) }
        let origin = ImportOrigin(name: name, encoding: property.encoding, column: property.joinColumn)
        let isNameAlone = origin == ImportOrigin(name: name)
        return (
            "importedFrom",
            isNameAlone ? name.map(Self.word) : LockSpelling.map(origin.entries.map { ($0, $1.map(Self.word)) })
        )
    }

    private mutating func writeOmissions(_ omissions: [String], of type: DraftType?, depth: Int) {
        for omission in omissions.map(\.printable) {
            lines.append(String(repeating: "  ", count: depth) + "# Left out: " + omission)
            summary.append((type.map { $0.name + ": left out " } ?? "Left out ") + omission)
        }
    }

    private mutating func write(
        _ key: String, _ value: String?, depth: Int, about subject: Subject? = nil, notes: [String] = [],
        label: String = ""
    ) {
        let notes = notes.map(\.printable)
        let comment = notes.isEmpty ? "" : "  # " + notes.joined(separator: "; ")
        lines.append(
            String(repeating: "  ", count: depth) + Self.word(key) + ":" + (value.map { " " + $0 } ?? "") + comment)
        subjects[lines.count] = subject
        summary += notes.map { "\(label): \($0)" }
    }
}

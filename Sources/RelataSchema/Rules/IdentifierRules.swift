import RelataYAML

/// Names that Swift cannot carry, even in backticks.
enum IdentifierRules {
    private enum Role: String {
        case schema
        case type
        case property
        case enumCase = "case"
        case step
    }

    /// Leaves room for suffixes within the 255 bytes that a file's name can have.
    private static let longestFileStem = 200

    static func check(_ schema: Schema, log: ProblemLog) {
        func check(_ names: [(name: String, span: SourceSpan)], as role: Role) {
            lazy var suggestions = Self.suggestions(for: names.map(\.name))
            for (name, span) in names {
                guard let (reason, help) = fault(in: name, as: role, suggesting: suggestions[name]) else { continue }
                log.add(
                    .invalidName, "\(name.cited) cannot name a \(role.rawValue): \(reason)", at: span, help: help,
                    remedies: suggestions[name].map { [Remedy("Rename it to \($0.cited)", .rename(span, to: $0))] }
                        ?? [])
            }
        }
        check([(schema.name, schema.nameSpan)], as: .schema)
        check(
            schema.enums.map { ($0.name, $0.span) } + schema.structs.map { ($0.name, $0.span) }
                + schema.classes.map { ($0.name, $0.span) } + schema.ownTypes.map { ($0.name, $0.span) }
                + schema.classes.compactMap(\.familyName).map { ($0.value, $0.span) }, as: .type)
        check(schema.steps.map { ($0.name, $0.span) }, as: .step)
        for type in schema.enums { check(type.cases.map { ($0.name, $0.span) }, as: .enumCase) }
        for type in schema.structs { check(type.attributes.map { ($0.name, $0.span) }, as: .property) }
        for model in schema.classes {
            check(model.declaredNames, as: .property)
        }
    }

    /// An identifier for each of `names` that is none. No two are the same, and none is among `names`.
    private static func suggestions(for names: [String]) -> [String: String] {
        let malformed = names.filter { !SwiftIdentifier.isWellFormed($0) }
        guard !malformed.isEmpty else { return [:] }
        func mended(_ text: String) -> String? {
            SwiftIdentifier.camelCased(text).map { SwiftIdentifier.isWellFormed($0) ? $0 : "_" + $0 }
        }
        let counts = Dictionary((malformed.compactMap(mended) + names).map { ($0, 1) }, uniquingKeysWith: +)
        let hasSigns = malformed.contains { $0.contains("+" as Character) }
        var taken = Set(names)
        var lastNumbers: [String: Int] = [:]
        var suggestions: [String: String] = [:]
        for name in malformed {
            guard let plain = mended(name) else { continue }
            let stem = counts[plain] == 1 && !hasSigns ? plain : mended(spellingOutSigns(in: name)) ?? plain
            var suggestion = stem
            while !taken.insert(suggestion).inserted {
                lastNumbers[stem, default: 1] += 1
                suggestion = "\(stem)_\(lastNumbers[stem, default: 1])"
            }
            suggestions[name] = suggestion
        }
        return suggestions
    }

    /// A hyphen before a letter only joins words.
    private static func spellingOutSigns(in name: String) -> String {
        zip(name, name.dropFirst() + " ").map { character, next in
            character == "+" ? " plus " : character == "-" && !next.isLetter ? " minus " : String(character)
        }.joined()
    }

    private static func fault(in name: String, as role: Role, suggesting mended: @autoclosure () -> String?) -> (
        reason: String, help: String
    )? {
        var keepingStoredName: String {
            switch role {
            case .property: "; 'storedAs' can keep this name in storage"
            case .enumCase: "; a raw value can keep this name in storage"
            case .schema, .type, .step: ""
            }
        }
        guard SwiftIdentifier.isWellFormed(name) else {
            let help = mended().map { "write \($0.cited)" } ?? "use letters, digits and '_'"
            return (malformation(of: name), help + keepingStoredName)
        }
        if role == .schema || role == .type, name.utf8.count > longestFileStem {
            return ("it names a file, so it can have at most \(longestFileStem) bytes", "choose a shorter name")
        }
        if role == .step, name.hasPrefix("_") {
            return ("generated code keeps the names that begin with '_'", "choose another name")
        }
        let reason: String
        switch name {
        case "self", "Self", "init", "Type", "Protocol", "Any", "_":
            guard role != .schema else { return nil }
            reason = "it has a meaning of its own in Swift, even in backticks"
        case "Swift", "Foundation", "FoundationEssentials", "_Concurrency":
            guard role == .type || role == .property else { return nil }
            reason = "it would hide the module that generated code refers to"
        case "RawValue", "AllCases", "allCases":
            guard role == .enumCase else { return nil }
            reason = "Swift gives every such enum a member of that name"
        case "CodingKeys":
            guard role == .property else { return nil }
            reason = "Codable needs that name for a type of its own"
        default:
            return nil
        }
        return (reason, "choose another name" + keepingStoredName)
    }

    private static func malformation(of name: String) -> String {
        guard let first = name.unicodeScalars.first else { return "it is empty" }
        guard let stray = name.unicodeScalars.first(where: { !SwiftIdentifier.canContinue($0) }) else {
            return "a Swift identifier cannot begin with \(described(first))"
        }
        return "a Swift identifier cannot hold \(described(stray))"
    }

    private static func described(_ scalar: Unicode.Scalar) -> String {
        if scalar == " " { return "a space" }
        if (0x21..<0x7F).contains(scalar.value) { return "'\(scalar)'" }
        let digits = String(scalar.value, radix: 16, uppercase: true)
        return "U+" + String(repeating: "0", count: max(0, 4 - digits.count)) + digits
    }
}

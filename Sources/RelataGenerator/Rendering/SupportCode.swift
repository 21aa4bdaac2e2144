import RelataMustache
import RelataSchema

/// Makes partials of the files in Support, which are ordinary Swift and JavaScript.
enum SupportCode {
    /// How the name of such a partial begins. The rest is the name of the template that it belongs to.
    static let prefix: String = "support/"

    /// Templates that are now a part of another one's support code. An override of that one may still include them.
    static let mergedTemplates: [String: String] = [
        "objectbox/deletion": "objectbox/session", "objectbox/to-one": "objectbox/slots",
        "objectbox/to-many": "objectbox/slots",
    ]

    /// Templates whose copies from the first release fit one another, but not today's support code.
    static let outdatedTemplates: [String] = ["journal", "object", "row", "session", "slots", "table"].map {
        "objectbox/" + $0
    }
    /// Those, and the templates whose built-in text needs today's.
    static let interdependentTemplates: [String] =
        outdatedTemplates + ["deletion", "linking", "model", "store", "to-many", "to-one"].map { "objectbox/" + $0 }

    /// Lines that only some schemas get. A file has them between `#if` with the raw value and `#endif`.
    enum Section: String, CaseIterable {
        case hierarchies = "HIERARCHIES"
        case constraints = "CONSTRAINTS"
        case ownValues = "OWN_VALUES"
        case steps = "STEPS"

        /// The template value that turns it on.
        var flag: String {
            switch self {
            case .hierarchies: "hasHierarchies"
            case .constraints: "hasConstraints"
            case .ownValues: "hasOwnValues"
            case .steps: "hasSteps"
            }
        }

        var purpose: String {
            switch self {
            case .hierarchies: "the checks of a hierarchy's classes"
            case .constraints: "the checks of constraints"
            case .ownValues: "the storage of sets and own types"
            case .steps: "the calls of steps"
            }
        }

        /// The flags of all sections, for a history whose hierarchies have been lowered.
        static func fields(for history: SchemaHistory) -> [TemplateValue.Field] {
            allCases.map { section in
                let isOn =
                    switch section {
                    case .hierarchies: history.current.schema.hasLoweredHierarchies
                    case .constraints: history.current.schema.hasConstraints
                    case .ownValues: history.hasOwnValues
                    case .steps: !history.steps.isEmpty
                    }
                return .init(section.flag, .flag(isOn))
            }
        }
    }

    /// What the files write for the schema's own words.
    private static let placeholders: [(word: [UInt8], tag: [UInt8])] = [
        ("SchemaStore", "{{store}}"), ("SchemaName", "{{schema}}"), ("public ", "{{access}} "),
    ].map { (Array($0.utf8), Array($1.utf8)) }

    /// The files one after another, without the imports that the file around them has.
    static func template(of files: [[UInt8]]) -> [UInt8] {
        var template: [UInt8] = []
        for file in files {
            if !template.isEmpty { template.append(.lineFeed) }
            var rest = file[...]
            while rest.starts(with: "import ".utf8) || rest.first == .lineFeed {
                rest = rest.drop { $0 != .lineFeed }.dropFirst()
            }
            appendReplacingPlaceholders(withSections(rest)[...], to: &template)
        }
        return template
    }

    /// A template that is its support code alone.
    static func template(including name: String) -> [UInt8] {
        Array("{{> \(prefix)\(name)}}\n".utf8)
    }

    /// Turns each ``Section`` into one of a template.
    private static func withSections(_ text: ArraySlice<UInt8>) -> [UInt8] {
        var result: [UInt8] = []
        var rest = text
        while let hash = rest.firstIndex(of: UInt8(ascii: "#")) {
            guard
                let flag = Section.allCases.first(where: { rest[hash...].starts(with: "#if \($0.rawValue)\n".utf8) })?
                    .flag
            else {
                result += rest[...hash]
                rest = rest[(hash + 1)...]
                continue
            }
            let lines = rest[hash...].split(separator: .lineFeed, omittingEmptySubsequences: false).dropFirst()
            let body = lines.prefix { !$0.reversed().starts(with: "#endif".utf8.reversed()) }
            result += rest[..<hash] + Array("{{#\(flag)}}\n".utf8)
            for line in body { result += line.dropFirst(4) + [.lineFeed] }
            result += "{{/\(flag)}}".utf8
            rest = rest[(lines.dropFirst(body.count).first?.endIndex ?? rest.endIndex)...]
        }
        return result + rest
    }

    private static func appendReplacingPlaceholders(_ text: ArraySlice<UInt8>, to template: inout [UInt8]) {
        var (copied, position) = (text.startIndex, text.startIndex)
        while position < text.endIndex {
            // The first byte rules nearly every position out, which keeps an unoptimised build quick.
            let byte = text[position]
            guard byte == UInt8(ascii: "S") || byte == UInt8(ascii: "p"),
                text[position + 1] == (byte == UInt8(ascii: "S") ? UInt8(ascii: "c") : UInt8(ascii: "u")),
                let (word, tag) = placeholders.first(where: { text[position...].starts(with: $0.word) })
            else {
                position += 1
                continue
            }
            template += text[copied..<position] + tag
            position += word.count
            copied = position
        }
        template += text[copied...]
    }
}

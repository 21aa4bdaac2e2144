import RelataYAML

/// One way to mend a problem. It says what should change; RelataEditing works out the characters.
package struct Remedy: Hashable, Sendable {
    package enum Edit: Hashable, Sendable {
        /// Exactly these characters. It is the only edit that works on a file that is not YAML.
        case replace(SourceSpan, with: String)
        /// One word of what is written there, so that quotes and brackets stay.
        case respell(String, as: String, in: SourceSpan)
        /// The whole value that begins there.
        case rewrite(SourceSpan, as: Content)
        /// Puts the value that begins there in quotes, together with the comment after it.
        case absorbComment(SourceSpan)
        /// The entry whose key is there, or the element of a list.
        case remove(SourceSpan)
        /// The entry for the key, whose value is there.
        case unset(SchemaKey, at: SourceSpan)
        /// Merges into the declaration whose name is there, or with nil into the schema. Lists are appended to.
        case merge(Content, into: SourceSpan?)
        /// Merges into the settings of a target that the schema lists.
        case configure(TargetName, with: Content)
        /// Puts the property whose name is there into another section of its class.
        case move(SourceSpan, under: SchemaKey)
        /// The declaration whose name is there, and every use of it.
        case rename(SourceSpan, to: String)
    }

    /// YAML to be written.
    package enum Content: Hashable, Sendable {
        case text(String)
        case list([Content])
        case map([Entry])

        /// A map of one key.
        package static func entry(_ key: String, _ value: Content) -> Content {
            .map([Entry(key: key, value: value)])
        }
    }

    package struct Entry: Hashable, Sendable {
        package var key: String
        package var value: Content
    }

    package var title: String
    package var edits: [Edit]
    /// Whether nothing else can have been meant. What gives up data or picks a delete rule never is.
    package var isAutomatic: Bool

    package init(_ title: String, isAutomatic: Bool = false, _ edits: Edit...) {
        self.title = title
        self.edits = edits
        self.isAutomatic = isAutomatic
    }
}

extension Remedy {
    /// One for each of the words that `word` may stand for. A single one is automatic, if it `isSafe`.
    static func respellings(of word: String, as meant: [String], in span: SourceSpan, isSafe: Bool = true) -> [Remedy] {
        meant.map {
            Remedy(
                "Change \(word.cited) to \($0.cited)", isAutomatic: isSafe && meant.count == 1,
                .respell(word, as: $0, in: span))
        }
    }

    package static func writing(_ text: String, at span: SourceSpan, isAutomatic: Bool = false) -> Remedy {
        Remedy("Write \(text.cited)", isAutomatic: isAutomatic, .rewrite(span, as: .text(text)))
    }

    /// - Parameter property: As messages cite it.
    package static func typing(_ property: String, as type: String, at span: SourceSpan) -> Remedy {
        Remedy("Give \(property) the type \(type)", .rewrite(span, as: .text(type)))
    }

    package static func makingOptional(_ attribute: Attribute) -> Remedy {
        .typing(attribute.name.cited, as: "\(attribute.type)?", at: attribute.typeSpan)
    }

    package static func removing(_ key: SchemaKey, at span: SourceSpan, isAutomatic: Bool = false) -> Remedy {
        Remedy("Remove '\(key.rawValue)'", isAutomatic: isAutomatic, .unset(key, at: span))
    }

    static func removing(_ name: String, at span: SourceSpan, isAutomatic: Bool = false) -> Remedy {
        Remedy("Remove \(name.cited)", isAutomatic: isAutomatic, .remove(span))
    }

    static func moving(_ name: Located<String>, under section: SchemaKey) -> Remedy {
        Remedy("Move \(name.value.cited) to '\(section.rawValue)'", .move(name.span, under: section))
    }

    /// - Parameters:
    ///   - settings: The keys and their values.
    ///   - declaration: As messages cite it.
    ///   - span: Its name.
    static func setting(_ settings: KeyValuePairs<SchemaKey, String>, on declaration: String, at span: SourceSpan)
        -> Remedy
    {
        let words = settings.map { "\($0.rawValue): \($1)".cited }.listed(with: "and")
        let entries = settings.map { Entry(key: $0.rawValue, value: .text($1)) }
        return Remedy("Give \(declaration) \(words)", .merge(.map(entries), into: span))
    }

    package static func renaming(_ original: String, to name: String, on target: TargetName) -> Remedy {
        Remedy(
            "Call \(original.cited) \(name.cited) on \(target.rawValue)",
            .configure(target, with: .entry(SchemaKey.rename.rawValue, .entry(original, .text(name)))))
    }
}

/// A YAML value with its aliases and merge keys resolved. Scalars stay text: the reader decides what they mean.
package struct YAMLNode: Sendable {
    package enum Content: Sendable {
        case scalar(String)
        case sequence([YAMLNode])
        /// In file order, with no key twice.
        case mapping([Entry])
    }

    package struct Entry: Sendable {
        package var key: String
        package var keySpan: SourceSpan
        package var value: YAMLNode
    }

    package var content: Content
    /// Whether this is a scalar with no quotes, block indicator or `!!str` tag.
    package var isPlain: Bool = false
    /// Whether a comment that looks like text follows it, as in `Room #1`.
    package var meetsComment: Bool = false
    /// All of the node if it fits on one line, and otherwise its beginning.
    package var span: SourceSpan

    package var scalar: String? {
        if case .scalar(let text) = content { text } else { nil }
    }

    package var sequence: [YAMLNode]? {
        if case .sequence(let elements) = content { elements } else { nil }
    }

    package var mapping: [Entry]? {
        if case .mapping(let entries) = content { entries } else { nil }
    }

    /// Whether nothing at all was written, as after `key:`.
    package var isBlank: Bool { isPlain && scalar?.isEmpty == true }

    /// Whether this is one of YAML's spellings of no value.
    package var isNull: Bool {
        isPlain && scalar.map(Self.spellsNull) == true
    }

    /// Whether `text` means no value where it has no quotes.
    package static func spellsNull(_ text: String) -> Bool {
        text.isEmpty || text == "~" || text == "null" || text == "Null" || text == "NULL"
    }

    /// The value of `key`, if this is a mapping that has it. Takes linear time.
    package subscript(key: String) -> YAMLNode? {
        mapping?.first { $0.key == key }?.value
    }
}

import RelataYAML

extension String {
    /// The text as a message cites it: in single quotes, on one line, and of a readable length.
    package var cited: String {
        let head = unicodeScalars.prefix(80)
        let shown = String(String.UnicodeScalarView(head.map(\.visible)))
        return head.endIndex == endIndex ? "'\(shown)'" : "'\(shown)…'"
    }

    /// "a School" or "an Order".
    package var withArticle: String {
        ("aeio".utf8.contains(utf8.first?.asciiLowercased ?? 0) ? "an " : "a ") + self
    }
}

extension Collection<String> {
    /// "a, b or c", cut short if there are many.
    package func listed(with conjunction: String = "or") -> String {
        var words = Array(prefix(12))
        if count > words.count { words.append("\(count - words.count) more") }
        guard words.count > 1, let last = words.popLast() else { return words.joined() }
        return "\(words.joined(separator: ", ")) \(conjunction) \(last)"
    }
}

extension YAMLNode {
    /// What was found, for a message that says what was expected.
    var summary: String {
        switch content {
        case .scalar(let text): isBlank ? "nothing" : text.cited
        case .sequence: "a list"
        case .mapping: "a map"
        }
    }
}

extension Unicode.Scalar {
    /// The scalar, or a stand-in if it would move a terminal's cursor or reorder the text around it.
    var visible: Unicode.Scalar {
        switch value {
        case 0..<0x20: Unicode.Scalar(0x2400 + value) ?? "\u{FFFD}"
        case 0x7F..<0xA0, 0x2028...0x202E, 0x2066...0x2069: "\u{FFFD}"
        default: self
        }
    }
}

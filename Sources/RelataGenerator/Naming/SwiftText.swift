import RelataSchema

/// The one way in which schema text becomes Swift source.
enum SwiftText {
    /// Reserved words, and the contextual ones that can change how a declaration or expression parses.
    private static let keywords: [String] = [
        "_const", "_move", "_borrow", "__consuming", "__owned", "__shared", "any", "as", "associatedtype", "async",
        "await", "borrow", "borrowing", "break", "case", "catch", "class", "consume", "consuming", "continue", "copy",
        "default", "defer", "deinit", "discard", "do", "each", "else", "enum", "extension", "fallthrough", "false",
        "fileprivate", "for", "func", "guard", "if", "import", "in", "inout", "internal", "is", "isolated", "let",
        "nil", "nonisolated", "operator", "precedencegroup", "private", "protocol", "public", "repeat", "rethrows",
        "return", "sending", "some", "static", "struct", "subscript", "super", "switch", "then", "throw", "throws",
        "true", "try", "typealias", "unsafe", "var", "where", "while", "yield",
    ]

    /// By their first byte, since comparing a few is quicker than hashing every name.
    private static let keywordsByInitial: [[String]] = (0...UInt8.max).map { initial in
        keywords.filter { $0.utf8.first == initial }
    }

    /// A whole name, for a declaration or a reference. Build a name from its parts first.
    static func identifier(_ name: String) -> String {
        keywordsByInitial[Int(name.utf8.first ?? 0)].contains(name) ? "`\(name)`" : name
    }

    /// An argument label in a call, where needless backticks cause a warning.
    static func label(_ name: String) -> String {
        name == "inout" ? "`inout`" : name
    }

    /// A string literal, with its quotes.
    static func stringLiteral(_ text: String) -> String {
        if text.allBytes({ $0 >= 0x20 && $0 < 0x7F && $0 != 0x22 && $0 != 0x5C }) {
            return String(joining: "\"", text, "\"")
        }
        var literal = "\""
        for scalar in text.unicodeScalars {
            switch scalar {
            case "\"", "\\": literal += "\\\(scalar)"
            case "\n": literal += "\\n"
            case "\r": literal += "\\r"
            case "\t": literal += "\\t"
            case _ where isInvisible(scalar): literal += "\\u{\(String(scalar.value, radix: 16, uppercase: true))}"
            default: literal.unicodeScalars.append(scalar)
            }
        }
        return literal + "\""
    }

    /// Whole `///` lines. Whatever could end a line ends one here, so no text escapes the comment.
    static func docComment(_ doc: String?) -> [String] {
        guard let doc else { return [] }
        var lines = doc.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map { line in
            var text = "/// "
            for scalar in line.unicodeScalars { text.unicodeScalars.append(isInvisible(scalar) ? " " : scalar) }
            while text.unicodeScalars.last == " " { text.unicodeScalars.removeLast() }
            return text
        }[...]
        while lines.last == "///" { lines.removeLast() }
        return Array(lines.drop { $0 == "///" })
    }

    /// Controls, line separators, and the marks that make source read differently from how it compiles.
    private static func isInvisible(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar.value {
        case ..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069, 0xFEFF, 0xFFFE, 0xFFFF: true
        default: false
        }
    }
}

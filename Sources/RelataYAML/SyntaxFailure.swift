/// A complaint of libyaml's, which tells what the parser expected. ``explained`` tells what the author did.
struct SyntaxFailure {
    var problem: String
    var span: SourceSpan
    /// What libyaml was reading, and where that began.
    var context: Located<String>?
    var source: SourceText

    var explained: YAMLError {
        conflictMarker ?? tabIndent ?? pastedText ?? swiftSpelling ?? unclosed ?? misplacedText
            ?? YAMLError(
                .syntax, "this is not valid YAML: \(problem)", at: span,
                help: "check the indentation here, and put text that holds punctuation in quotes")
    }

    private var line: [Unicode.Scalar] { Array(source.line(span.line)) }
    private var culprit: Unicode.Scalar? { source.line(span.line).dropFirst(span.column - 1).first }
    private var isFirstOnLine: Bool { line.prefix(span.column - 1).allSatisfy { $0 == " " } }

    private var conflictMarker: YAMLError? {
        for number in [context?.span.line ?? span.line, span.line] {
            let start = source.line(number).prefix(7)
            if ["=======", ">>>>>>>", "|||||||"].contains(text(start)) {
                return .conflictMarker(at: SourceSpan(line: number, column: 1, length: 7))
            }
        }
        return nil
    }

    private var tabIndent: YAMLError? {
        guard culprit == "\t" else { return nil }
        return YAMLError(
            .syntax, "a tab is used for indentation", at: span, help: "indent with spaces; YAML does not allow tabs")
    }

    /// What comes along when a schema is copied from a web page or a chat.
    private var pastedText: YAMLError? {
        if line.starts(with: "```".unicodeScalars) {
            let fences = (1...source.lineCount).filter { source.line($0).starts(with: "```".unicodeScalars) }
                .map { SourceSpan(line: $0, column: 1, length: source.line($0).count) }
            return YAMLError(
                .syntax, "this Markdown fence is not YAML", at: SourceSpan(line: span.line, column: 1, length: 3),
                help: "remove the lines that begin with ```"
            ).corrected("Remove the fences", with: "", at: fences)
        }
        for number in [span.line - 1, context?.span.line ?? span.line, span.line] {
            let line = source.line(number)
            guard let index = line.firstIndex(of: "\u{A0}"),
                line[..<index].last == ":" || line[..<index].allSatisfy({ $0 == " " })
            else { continue }
            return YAMLError(
                .syntax, "YAML does not take a no-break space (U+00A0) for a space",
                at: SourceSpan(line: number, column: index - line.startIndex + 1, length: 1),
                help: "replace it with an ordinary space"
            ).corrected("Write an ordinary space", with: " ")
        }
        return nil
    }

    /// `[String]?`, `[:]` and `[String:[Int]]` are Swift, but not YAML.
    private var swiftSpelling: YAMLError? {
        let line = line
        let position = span.column - 1
        let nearby = max(0, position - 2)..<max(0, min(line.count, position + 2))
        if let start = nearby.clamped(to: line.indices).first(where: { line[$0...].starts(with: "[:]".unicodeScalars) })
        {
            return YAMLError(
                .syntax, "'[:]' is not valid YAML", at: SourceSpan(line: span.line, column: start + 1, length: 3),
                help: "write {} for an empty dictionary"
            ).corrected("Write {}", with: "{}")
        }
        guard position > 0, position < line.count,
            (line[position] == "?" && line[position - 1] == "]") || line[position...].starts(with: ":[".unicodeScalars),
            let range = bracketedType(around: position, in: line)
        else { return nil }
        let type = text(line[range])
        let error = YAMLError(
            .syntax, "the type \(type) is not valid YAML without quotes",
            at: SourceSpan(line: span.line, column: range.lowerBound + 1, length: range.count),
            help: "write \"\(type)\"")
        let canBeQuoted = !line[range].contains { $0 == "\"" || $0 == "\\" }
        return canBeQuoted ? error.corrected("Put the type in quotes", with: "\"\(type)\"") : error
    }

    /// The outermost brackets around `position` or just before it, with a `?` that follows them.
    private func bracketedType(around position: Int, in line: [Unicode.Scalar]) -> Range<Int>? {
        let from = line[..<position].lastIndex { $0 == "," || $0 == "{" } ?? 0
        guard let start = line[from..<position].firstIndex(of: "[") else { return nil }
        var depth = 0
        for index in start..<min(line.count, start + 200) {
            if line[index] == "[" { depth += 1 }
            if line[index] == "]" { depth -= 1 }
            if depth == 0 { return start..<index + (line.dropFirst(index + 1).first == "?" ? 2 : 1) }
        }
        return nil
    }

    private var unclosed: YAMLError? {
        guard let context else { return nil }
        let isAtEnd = span.line >= source.lineCount && culprit == nil
        switch (context.value, problem) {
        case ("while scanning a quoted scalar", "found unexpected end of stream"),
            ("while scanning a quoted scalar", "found unexpected document indicator"):
            return YAMLError(.syntax, "this quote is never closed", at: context.span, help: "add the closing quote")
        case ("while parsing a flow sequence", _), ("while parsing a flow mapping", _):
            let (opening, closing) = context.value.hasSuffix("sequence") ? ("[", "]") : ("{", "}")
            if isAtEnd || span.line > context.span.line && !isFirstOnLine {
                return YAMLError(
                    .syntax, "this '\(opening)' is not closed, or a ',' is missing inside it", at: context.span,
                    note: isAtEnd ? nil : Located("a ',' or '\(closing)' was expected before this", at: span),
                    help: "add the missing '\(closing)' or ','")
            }
            return YAMLError(
                .syntax, "expected ',' or '\(closing)'", at: span,
                note: Located("the '\(opening)' is here", at: context.span),
                help: "put a comma after the entry before this, or quotes around text that holds ':' or brackets")
        case ("while parsing a flow node", _) where isAtEnd:
            return YAMLError(.syntax, "the file ends inside brackets", at: span, help: "add the missing ']' or '}'")
        default:
            return nil
        }
    }

    private var misplacedText: YAMLError? {
        switch problem {
        case "could not find expected ':'":
            YAMLError(
                .syntax, "this line is not of the form 'key: value'", at: context?.span ?? span,
                help: "put a colon and a space after the key")
        case "mapping values are not allowed in this context":
            line.prefix(span.column - 1).contains(":")
                ? YAMLError(
                    .syntax, "this line has a second ': '", at: span,
                    help: "put text that holds ': ' in quotes, or give each key a line of its own")
                : YAMLError(
                    .syntax, "this key continues the text on the line above", at: span,
                    help: "line it up with the keys beside it, and check that the key above has a colon and a space")
        case "did not find expected key" where isFirstOnLine, "did not find expected '-' indicator" where isFirstOnLine:
            YAMLError(
                .syntax, "this line does not fit the indentation of the lines above", at: span,
                help: "line it up with the entries that it belongs beside")
        case "did not find expected key":
            YAMLError(
                .syntax, "more text follows a value that has ended", at: span,
                help: "put the whole value in quotes, or remove what follows it")
        case "found unknown escape character":
            YAMLError(
                .syntax, "YAML has no such backslash escape", at: span,
                help: "double the backslash, or use single quotes, in which a backslash is ordinary")
        case "found character that cannot start any token":
            YAMLError(
                .syntax,
                "text cannot begin with '\(text(line.dropFirst(span.column - 1).prefix(1)))' unless it is quoted",
                at: span, help: "put the text in quotes")
        default:
            nil
        }
    }

    private func text(_ scalars: ArraySlice<Unicode.Scalar>) -> String {
        String(String.UnicodeScalarView(scalars))
    }
}

extension YAMLError {
    static func conflictMarker(at span: SourceSpan) -> YAMLError {
        YAMLError(
            .syntax, "the file has an unresolved merge conflict", at: span,
            help: "keep one side, and remove the lines that begin with <<<<<<<, ======= and >>>>>>>")
    }
}

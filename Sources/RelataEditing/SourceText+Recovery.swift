import RelataYAML

extension SourceText {
    private static let mostLinesBlanked: Int = 24

    /// The text with spaces in place of the lines that keep it from being YAML, so that the rest stays where it is.
    ///
    /// - Parameter kept: A line that must stay. The result is nil if that one is at fault, or too many are.
    package func recovered(keeping kept: Int? = nil) -> (text: SourceText, root: YAMLNode)? {
        var text = self
        for _ in 0...Self.mostLinesBlanked {
            do {
                return (text, try YAMLParser.parseDocument(text.bytes).root)
            } catch {
                guard error.kind == .syntax, let number = text.culprit(of: error), number != kept else { return nil }
                let line = text.lines[number - 1]
                text = SourceText(text.applying([TextEdit(line, String(repeating: " ", count: line.count))]))
            }
        }
        return nil
    }

    /// What would close the brackets and quotes that are open at the end of `line`.
    package static func closing(of line: some Sequence<Unicode.Scalar>) -> String {
        var open: [Unicode.Scalar] = []
        var previous: Unicode.Scalar = " "
        for scalar in line {
            defer { previous = scalar }
            if scalar == open.last {
                open.removeLast()
            } else if open.last != "\"", open.last != "'" {
                if scalar == "#", previous == " " { break }
                if scalar == "[" || scalar == "{" { open.append(scalar == "[" ? "]" : "}") }
                if scalar == "\"" || scalar == "'", " [{,".unicodeScalars.contains(previous) { open.append(scalar) }
            }
        }
        return String(String.UnicodeScalarView(open.reversed()))
    }

    /// libyaml often notices a half-written line only on the next.
    private func culprit(of error: YAMLError) -> Int? {
        func isWritten(_ number: Int) -> Bool { line(number).first { $0 != " " }.map { $0 != "#" } ?? false }
        let here = error.span.line
        let above = (1..<max(1, here)).last(where: isWritten)
        let suspects = [error.note?.span.line, here, above].compactMap { $0 }
        if let open = suspects.first(where: { !Self.closing(of: line($0)).isEmpty }) { return open }
        if let above, !line(above).contains(where: { ":-]}".unicodeScalars.contains($0) }) { return above }
        return isWritten(here) ? here : above
    }
}

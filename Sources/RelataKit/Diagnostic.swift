import RelataEditing
import RelataGenerator
import RelataSchema
import RelataYAML

/// An error or warning about a schema or its lock file.
public struct Diagnostic: Sendable, CustomStringConvertible {
    /// The path of the schema or lock file, as it was given.
    public let file: String
    /// As the command line prints it, with the line in question and the notes.
    public let description: String
    /// The ways to mend it that Relata can write out. There may be none.
    public let fixes: [Fix]
    private let problem: Problem

    fileprivate init(_ finding: Finding, editor: SchemaEditor, colored: Bool) {
        (problem, file) = (finding.problem, finding.file)
        description = problem.rendered(path: file, source: editor.text, colored: colored)
        fixes = problem.remedies.compactMap { Fix($0, by: editor) }
    }

    /// False for a warning.
    public var isError: Bool { problem.severity == .error }
    /// The name that `rules:` and `relata explain` take, such as `unsafe-nullify`.
    public var code: String { problem.code.rawValue }
    /// What is wrong, without the place or the help.
    public var message: String { problem.message }
    /// Counts from 1.
    public var line: Int { problem.span.line }
    /// Counts from 1, in Unicode scalars.
    public var column: Int { problem.span.column }
    /// What to do about it, in words.
    public var help: String? { problem.help }

    package var json: JSON {
        let notes = problem.notes.map { JSON.object(fields(message: $0.message, at: $0.span)) }
        let kind: [JSON.Member] = [("severity", .string(problem.severity.rawValue)), ("code", .string(code))]
        let advice: [JSON.Member] = [("notes", .array(notes)), ("help", help.map(JSON.string) ?? .null)]
        return .object(
            kind + fields(message: message, at: problem.span) + advice + [("fixes", .array(fixes.map(\.json)))])
    }

    private func fields(message: String, at span: SourceSpan) -> [JSON.Member] {
        [
            ("message", .string(message)), ("file", .string(file)), ("line", .integer(span.line)),
            ("column", .integer(span.column)),
        ]
    }
}

extension [Finding] {
    func diagnostics(colored: Bool = false) -> [Diagnostic] {
        var editor: SchemaEditor?
        return map(withText: { finding, text in
            let current = editor.flatMap { $0.text === text ? $0 : nil } ?? SchemaEditor(text)
            editor = current
            return Diagnostic(finding, editor: current, colored: colored)
        })
    }
}

/// A schema from which nothing can be generated.
public struct InvalidSchema: Error, CustomStringConvertible {
    /// The errors and the warnings, in file order.
    public let diagnostics: [Diagnostic]

    /// Every diagnostic as the command line prints it.
    public var description: String { diagnostics.map(\.description).joined(separator: "\n\n") }
}

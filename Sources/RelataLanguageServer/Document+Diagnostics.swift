import RelataEditing
import RelataGenerator
import RelataSchema

extension Document {
    var diagnostics: JSON {
        let unreadable = lockFailure.map { [Problem(.invalidLock, $0, at: .startOfFile, help: nil)] } ?? []
        return .array(compilation.findings.map(diagnostic) + unreadable.map { diagnostic($0) })
    }

    /// The fixes of the diagnostics on the lines of `range`.
    func quickFixes(in range: JSON) throws(RequestError) -> JSON {
        let first = editor.text.position(at: try text.offset(of: range["start"])).line
        let last = editor.text.position(at: try text.offset(of: range["end"])).line
        let problems = compilation.findings.map(\.problem).filter { first <= $0.span.line && $0.span.line <= last }
        let actions = problems.flatMap { problem in
            problem.remedies.compactMap { remedy -> JSON? in
                guard let edits = editor.edits(for: remedy) else { return nil }
                return [
                    "title": .string(remedy.title), "kind": "quickfix", "isPreferred": .bool(remedy.isAutomatic),
                    "diagnostics": [diagnostic(problem)], "edit": workspaceEdit(edits),
                ]
            }
        }
        return .array(actions)
    }

    /// What is wrong in the lock file shows at the top of the schema, since nobody has that file open.
    private func diagnostic(_ finding: Finding) -> JSON {
        guard finding.file != compilation.source.path else { return diagnostic(finding.problem) }
        var problem = finding.problem
        let start: JSON = ["line": .integer(problem.span.line - 1), "character": .integer(problem.span.column - 1)]
        let place: JSON = ["uri": .string(FileURI.uri(of: finding.file)), "range": ["start": start, "end": start]]
        problem.message = "\(Path.name(of: finding.file)):\(problem.span.line): \(problem.message)"
        (problem.span, problem.notes) = (.startOfFile, [])
        return diagnostic(problem, related: [["location": place, "message": .string(finding.problem.message)]])
    }

    private func diagnostic(_ problem: Problem, related: [JSON] = []) -> JSON {
        let notes = problem.notes.map { note -> JSON in
            ["location": location(editor.text.range(of: note.span)), "message": .string(note.message)]
        }
        return [
            "range": text.range(editor.text.range(of: problem.span)),
            "severity": .integer(problem.severity == .error ? 1 : 2), "code": .string(problem.code.rawValue),
            "source": "relata", "message": .string(problem.message + (problem.help.map { "\nhelp: \($0)" } ?? "")),
            "relatedInformation": .array(notes + related),
        ]
    }
}

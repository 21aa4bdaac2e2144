import RelataEditing
import RelataGenerator
import RelataSchema

/// A schema with its automatic fixes applied, in memory.
package struct Mending {
    /// Each round is a whole validation, and a syntax error hides all the others.
    private static let mostRounds: Int = 200

    /// Of the mended schema.
    package private(set) var compilation: Compilation
    /// The fixes, with the line that each was on when it was made.
    package private(set) var applied: [(line: Int, title: String)] = []
    private let original: SchemaSource

    package init(_ source: SchemaSource, targets: [TargetName]?) {
        original = source
        compilation = Compilation(source, targets: targets)
        compilation.validate()
        var seen: Set<[UInt8]> = [source.bytes]
        // One fix can bring the next mistake to light.
        for _ in 0..<Self.mostRounds {
            let editor = SchemaEditor(SourceText(compilation.source.bytes))
            let fixes = automaticFixes(by: editor)
            let bytes = fixes.isEmpty ? editor.text.bytes : editor.text.applying(fixes.flatMap(\.edits))
            guard seen.insert(bytes).inserted else { return }
            var next = Compilation(source.replacing(bytes), targets: targets)
            next.validate()
            guard next.partialSchema != nil || compilation.partialSchema == nil else { return }
            compilation = next
            applied += fixes.map { ($0.line, $0.title) }
        }
    }

    /// From the schema as it was.
    package var diff: String {
        UnifiedDiff.text(from: original.bytes, to: compilation.source.bytes, path: original.path)
    }

    /// Those that do not touch one another. The others wait for the next round.
    private func automaticFixes(by editor: SchemaEditor) -> [(line: Int, title: String, edits: [TextEdit])] {
        var taken: Set<Int> = []
        return compilation.findings.filter { $0.file == original.path }.compactMap { finding in
            guard let remedy = finding.problem.remedies.first(where: \.isAutomatic),
                let edits = editor.edits(for: remedy)
            else { return nil }
            let places = edits.flatMap { $0.range.lowerBound...$0.range.upperBound }
            guard taken.isDisjoint(with: places) else { return nil }
            taken.formUnion(places)
            return (finding.problem.span.line, remedy.title, edits)
        }
    }
}

import RelataEditing
import RelataGenerator
import RelataSchema

extension Diagnostic {
    /// One way to mend a diagnostic, as edits to its file.
    public struct Fix: Hashable, Sendable {
        /// What it does, such as "Change 'Strng' to 'String'".
        public let title: String
        /// Whether nothing else can have been meant, so that `relata fix` applies it.
        public let isAutomatic: Bool
        /// In file order. They do not overlap, and their positions are all in the file as it is now.
        public let edits: [Edit]
    }

    /// New text for a stretch of a file. Lines and columns count from 1, columns in Unicode scalars.
    public struct Edit: Hashable, Sendable {
        /// The line of the first character that is replaced.
        public let line: Int
        /// The column of that character.
        public let column: Int
        /// The line of the first character after those that are replaced.
        public let endLine: Int
        /// The column of that character. An insertion ends where it begins.
        public let endColumn: Int
        /// What takes their place.
        public let text: String
    }
}

extension Diagnostic.Fix {
    init?(_ remedy: Remedy, by editor: SchemaEditor) {
        guard let edits = editor.edits(for: remedy) else { return nil }
        (title, isAutomatic) = (remedy.title, remedy.isAutomatic)
        self.edits = edits.map { edit in
            let (start, end) = (
                editor.text.position(at: edit.range.lowerBound), editor.text.position(at: edit.range.upperBound)
            )
            return Diagnostic.Edit(
                line: start.line, column: start.column, endLine: end.line, endColumn: end.column, text: edit.text)
        }
    }

    var json: JSON {
        let edits = edits.map { edit -> JSON in
            [
                "line": .integer(edit.line), "column": .integer(edit.column), "endLine": .integer(edit.endLine),
                "endColumn": .integer(edit.endColumn), "text": .string(edit.text),
            ]
        }
        return ["title": .string(title), "isAutomatic": .bool(isAutomatic), "edits": .array(edits)]
    }
}

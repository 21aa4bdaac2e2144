import RelataEditing
import RelataGenerator
import RelataSchema

/// One version of an open schema, validated with the lock file that lies beside it.
final class Document {
    let uri: String
    let version: JSON
    let text: EditorText
    let editor: SchemaEditor
    let compilation: Compilation
    /// Why the lock file could not be read, if it is there.
    let lockFailure: String?

    /// The text without the lines that are not YAML yet, and what it declares.
    private(set) lazy var readable: (text: SourceText, index: SchemaIndex)? = editor.text.recovered().map {
        ($0.text, SchemaIndex($0.root, in: $0.text))
    }

    /// - Parameters:
    ///   - uri: A document that is no file has no lock file.
    ///   - version: As the editor numbers it.
    ///   - text: What the editor holds, saved or not.
    ///   - earlier: Its last version, whose lock file need not be parsed again.
    init(uri: String, version: JSON, text: EditorText, after earlier: Document? = nil) {
        (self.uri, self.version, self.text) = (uri, version, text)
        editor = SchemaEditor(SourceText(text.bytes))
        let path = FileURI.path(of: uri)
        var source = SchemaSource(path: path ?? "Schema.relata.yaml", bytes: text.bytes, lock: nil)
        do throws(FileError) {
            if let path { source = try SchemaSource(path: path, bytes: text.bytes) }
            lockFailure = nil
        } catch {
            lockFailure = error.description
        }
        var compilation = Compilation(source)
        if let earlier = earlier?.compilation, earlier.source.lock == source.lock { compilation.lock = earlier.lock }
        compilation.validate()
        self.compilation = compilation
    }

    /// The name that the cursor is in or just after.
    func mention(at position: JSON) throws(RequestError) -> SchemaIndex.Mention? {
        let offset = try text.offset(of: position)
        return readable?.index.mentions.first { $0.range.lowerBound <= offset && offset <= $0.range.upperBound }
    }

    func location(_ range: Range<Int>) -> JSON {
        ["uri": .string(uri), "range": text.range(range)]
    }

    func workspaceEdit(_ edits: [TextEdit]) -> JSON {
        ["changes": .object([(uri, .array(edits.map(text.json)))])]
    }
}

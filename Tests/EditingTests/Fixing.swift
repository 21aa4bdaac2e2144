import RelataGenerator
import RelataKit

extension String {
    /// Applies the edits as a user of the library would, knowing only lines and columns.
    func applying(_ fix: Diagnostic.Fix) -> String {
        var scalars = Array(unicodeScalars)
        let starts = [0] + scalars.indices.filter { scalars[$0] == "\n" }.map { $0 + 1 }
        for edit in fix.edits.reversed() {
            let range = starts[edit.line - 1] + edit.column - 1..<starts[edit.endLine - 1] + edit.endColumn - 1
            scalars.replaceSubrange(range, with: edit.text.unicodeScalars)
        }
        return String(UnicodeScalarView(scalars))
    }

    /// What `relata fix` makes of this schema.
    func mended(lock: String? = nil) -> String {
        let source = SchemaSource(path: "Test.relata.yaml", bytes: Array(utf8), lock: lock.map { Array($0.utf8) })
        return String(decoding: Mending(source, targets: nil).compilation.source.bytes, as: UTF8.self)
    }
}

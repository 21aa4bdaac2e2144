import RelataGenerator
import RelataKit
import RelataSchema
import RelataSources

/// The schema for another program's model or database.
package struct ImportedSchema {
    /// Each round mends all the errors that the validator has got as far as finding.
    private static let maximumRounds = 40

    package let text: String
    /// A line for each decision, as the comments in the text have them.
    package let decisions: [String]
    package let classCount: Int
    /// Whether its rows can be imported too, as those of a server cannot.
    package let hasRows: Bool
    /// The text after validation. It has errors only where a target cannot carry the source.
    package let compilation: Compilation

    /// - Parameters:
    ///   - source: A file or folder, which is told by its content.
    ///   - name: That of the schema.
    ///   - targets: Nil for the one that suits the source.
    ///   - path: Where the schema is to go, for its diagnostics.
    package init(of source: String, name: String, targets: [TargetName]?, path: String) throws {
        let draft = try Self.draft(of: source)
        guard !draft.classes.isEmpty else { throw SourceError("'\(source)' has no table, entity or class to import") }
        let targets = targets ?? [draft.matching == .stored ? .parse : .sqlite]
        let repair = DraftRepair(draft: draft)
        var rounds = 0
        while true {
            repair.nameKeys()
            let writer = DraftWriter(draft, name: name, targets: targets)
            var compilation = Compilation(SchemaSource(path: path, bytes: Array(writer.text.utf8), lock: nil))
            compilation.validate()
            var mended: Set<Int> = []
            for error in compilation.diagnostics()
            where error.isError && rounds < Self.maximumRounds && !mended.contains(error.line) {
                if let subject = writer.subjects[error.line], repair.mend(error, at: subject) {
                    mended.insert(error.line)
                }
            }
            rounds += 1
            guard mended.isEmpty else { continue }
            (text, decisions, self.compilation) = (writer.text, writer.summary, compilation)
            (classCount, hasRows) = (draft.classes.count, draft.matching != .stored)
            return
        }
    }

    /// A name for the schema of `source`: `my-app.sqlite` gives `MyApp`.
    package static func name(for source: String) -> String {
        var parts = FileSystem.canonical(source).split(separator: "/")
        // A version's own name, as in "Model 2", says less than that of the whole model.
        while parts.last == "contents" || parts.dropLast().last?.hasSuffix(".xcdatamodeld") == true {
            parts.removeLast()
        }
        let stem = parts.last?.split(separator: ".").first.map(String.init) ?? ""
        let name =
            stem.contains("_")
            ? SwiftNames.type(SwiftNames.words(in: stem)) : SwiftNames.keeping(stem, else: SwiftNames.type)
        return SwiftIdentifier.capitalized(name)
    }

    private static func draft(of source: String) throws -> Draft {
        let isFolder = FileSystem.kind(of: source, followingLinks: true) == .folder
        let path = isFolder ? try ModelFile.contentsPath(in: source) : source
        guard let size = try Files.state(of: path)?.size else {
            throw SourceError("there is no file or folder '\(path)'")
        }
        let start = try Files.read(path, count: 1_024)
        if SourceFile.isDatabase(start) { return try draft(ofDatabase: path) }
        // Past white space and a byte order mark.
        let first = start.first { $0 > 0x20 && ![0xEF, 0xBB, 0xBF, 0xFE, 0xFF].contains($0) }.map(Unicode.Scalar.init)
        let isText = !start.contains { (1..<9).contains($0) }
        guard isText, first == "<" || first == "{" || first == "[" else {
            let what =
                KeyedArchive.isOne(start)
                ? "is a property list; for a compiled model, name its .xcdatamodeld"
                : SourceFile.describe(start, size: size)
            throw SourceError(
                "'\(path)' \(what). Relata imports a Core Data model or store, a SQLite database, or a Parse server's schemas"
            )
        }
        let bytes = try Files.read(path, count: XMLElement.maximumSize + 1)
        guard bytes.count <= XMLElement.maximumSize else {
            throw SourceError("'\(path)' is larger than \(XMLElement.maximumSize >> 20) MB")
        }
        return try first == "<"
            ? CoreDataDraft(ModelFile.read(bytes, path: path), isCached: false).draft
            : ParseDraft(bytes, path: path).draft
    }

    private static func draft(ofDatabase path: String) throws -> Draft {
        let scratch = Path.join(
            Files.temporaryFolder, "relata-import-" + String(UInt64.random(in: 0 ... .max), radix: 36))
        let database = try SourceDatabase(SourceFile(path, scratchFolder: scratch), library: .loaded())
        guard database.isCoreDataStore else { return try SQLiteDraft(database).draft }
        guard let model = try CachedModel.read(from: database) else {
            throw SourceError(
                "'\(path)' is a Core Data store that is too old to hold its model; import its .xcdatamodel, whose schema will take its rows"
            )
        }
        return CoreDataDraft(model, isCached: true).draft
    }
}

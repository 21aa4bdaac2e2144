import Foundation
import RelataImport
import RelataSQLite
import RelataSchemaImport
import TestSupport
import Testing

/// A folder in which a test builds a source, and imports it.
struct Workbench {
    let folder: ScratchFolder
    var source: String { folder.path("old.sqlite") }

    init() throws {
        folder = try ScratchFolder()
    }

    static func fixture(_ name: String) -> String { Repository.url("Tests/ImportFixtures/" + name).path }
    static func text(of fixture: String) throws -> String { try Repository.text(at: "Tests/ImportFixtures/" + fixture) }

    @discardableResult
    func python(_ arguments: String...) async throws -> String {
        let run = try await Subprocess.run(["python3"] + arguments)
        try #require(run.status == 0, "\(run)")
        return run.output
    }

    /// Runs SQL on the source as another program, which leaves its log behind as a killed one does.
    func execute(_ sql: String) async throws {
        try await python(
            "-c",
            "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.executescript(sys.argv[2]); os._exit(0)",
            source, sql)
    }

    func makeNotesStore(isCached: Bool) async throws {
        try await execute(Self.text(of: "notes-store.sql"))
        try folder.write("big", to: ".old_SUPPORT/_EXTERNAL_DATA/E621E1F8-C36C-495A-93FC-0C247A3E6E5F")
        if isCached {
            try await python(Self.fixture("cache_model.py"), Self.fixture("Notes.xcdatamodel/contents"), source)
        }
    }

    /// The schema that `relata import` writes, which must have no error.
    func schema(of path: String? = nil) throws -> String {
        let schema = try ImportedSchema(of: path ?? source, name: "Old", targets: nil, path: "Old.relata.yaml")
        try #require(!schema.compilation.hasErrors, "\(schema.compilation.diagnostics())")
        return schema.text
    }

    func open(_ lineage: Lineage, importing source: ImportSource, options: StoreOptions = StoreOptions()) throws
        -> Lineage.Store
    {
        try Lineage.Store.$_layouts.withValue(lineage.layouts) {
            try Lineage.Store(path: folder.path("new.sqlite"), options: options, importing: source)
        }
    }

    func open(_ schema: String, importing source: ImportSource) throws -> Lineage.Store {
        try open(Lineage(schema: schema), importing: source)
    }

    /// Expects the import to fail with all of `parts` in its message, and to leave no database.
    func expectRefusal(
        of source: ImportSource, by schema: String, saying parts: String...,
        sourceLocation: SourceLocation = #_sourceLocation
    ) {
        let error = #expect(throws: StoreError.self, sourceLocation: sourceLocation) {
            try open(schema, importing: source)
        }
        #expect(error?.code == .importFailed, "\(error as Any)", sourceLocation: sourceLocation)
        #expect(
            parts.allSatisfy { error?.description.contains($0) == true }, "\(error as Any)",
            sourceLocation: sourceLocation)
        #expect(
            FileManager.default.contents(atPath: folder.path("new.sqlite"))?.isEmpty != false,
            sourceLocation: sourceLocation)
    }

    /// The bytes of each file of the source.
    var sourceFiles: [String: Data] {
        get throws {
            let names = try FileManager.default.contentsOfDirectory(atPath: folder.url.path).filter {
                $0.hasPrefix("old.")
            }
            return Dictionary(
                uniqueKeysWithValues: try names.map {
                    ($0, try Data(contentsOf: URL(fileURLWithPath: folder.path($0))))
                })
        }
    }

    /// Compares with a file among the fixtures, or records it.
    static func check(_ text: String, against name: String, sourceLocation: SourceLocation = #_sourceLocation) throws {
        if Repository.updatesGoldens { try text.write(toFile: fixture(name), atomically: true, encoding: .utf8) }
        #expect(try text == Self.text(of: name), sourceLocation: sourceLocation)
    }
}

import Foundation
import RelataSchema
import TestSupport
import Testing

func load(_ text: String) -> LoadedSchema {
    SchemaLoader.load(Array(text.utf8), fileName: "Test.relata.yaml")
}

func load(_ file: URL) throws -> LoadedSchema {
    SchemaLoader.load(Array(try Data(contentsOf: file)), fileName: file.lastPathComponent)
}

func resolved(_ text: String, sourceLocation: SourceLocation = #_sourceLocation) throws -> Schema {
    let loaded = load(text)
    return try #require(loaded.schema, "\(loaded.report())", sourceLocation: sourceLocation)
}

/// Compares `text` with the file at `path`, or rewrites the file when goldens are being updated.
func expectGolden(_ text: String, at path: String, sourceLocation: SourceLocation = #_sourceLocation) throws {
    if Repository.updatesGoldens { try Data(text.utf8).write(to: Repository.url(path), options: .atomic) }
    let golden = try Repository.text(at: path)
    #expect(text == golden, "\(path) is stale; RELATA_UPDATE_GOLDENS=1 refreshes it", sourceLocation: sourceLocation)
}

extension LoadedSchema {
    var codes: [DiagnosticCode] { problems.map(\.code) }

    func report(path: String = "Test.relata.yaml") -> String {
        problems.map { $0.rendered(path: path, source: source, colored: false) + "\n" }.joined(separator: "\n")
    }
}

extension DiagnosticCode {
    /// False for the codes that need a target or a lock file.
    var isRaisedByLoader: Bool {
        ![
            .reservedName, .unsupportedOnTarget, .limitedOnTarget, .dataLoss, .impossibleMigration, .invalidLock,
            .missingLock, .reusedRawValue, .incompleteTemplate,
        ]
        .contains(self)
    }
}

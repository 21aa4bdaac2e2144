import Foundation
import SwiftData

// MARK: Containers

nonisolated extension SchemaStore {
    /// Opens or creates the store at `url`, or else the app's own, and migrates it.
    public static func container(at url: Foundation.URL? = nil) throws -> SwiftData.ModelContainer {
        try container(configuration: configuration(at: url))
    }

    /// For development: with `true`, **erases** a store that an earlier draft of the schema wrote and this one cannot open.
    public static func container(at url: Foundation.URL? = nil, erasesOutdatedDraft: Swift.Bool) throws
        -> SwiftData.ModelContainer
    {
        try container(configuration: configuration(at: url), erasesOutdatedDraft: erasesOutdatedDraft)
    }

    /// An empty store that is never written to disk, for tests and previews.
    public static func inMemoryContainer() throws -> SwiftData.ModelContainer {
        try container(configuration: .init(schema: schema, isStoredInMemoryOnly: true, cloudKitDatabase: .none))
    }

    /// For development, like ``container(at:erasesOutdatedDraft:)``.
    public static func container(configuration: SwiftData.ModelConfiguration, erasesOutdatedDraft: Swift.Bool) throws
        -> SwiftData.ModelContainer
    {
        guard erasesOutdatedDraft, !configuration.isStoredInMemoryOnly, configuration.allowsSave else {
            return try container(configuration: configuration)
        }
        // SwiftData does not say why a store failed to open, so a file beside it says which draft wrote it.
        let path = configuration.url.path
        let note = path + ".relata-draft"
        let opened: SwiftData.ModelContainer
        do {
            opened = try container(configuration: configuration)
        } catch  where isOutdatedDraft(try? Swift.String(contentsOfFile: note, encoding: .utf8)) {
            let files = Foundation.FileManager.default
            for file in [path + "-wal", path + "-shm", path] where files.fileExists(atPath: file) {
                try files.removeItem(atPath: file)
            }
            opened = try container(configuration: configuration)
        }
        try "\(fingerprints.count) \(fingerprints[fingerprints.count - 1])".write(
            toFile: note, atomically: true, encoding: .utf8)
        return opened
    }

    private static func isOutdatedDraft(_ note: Swift.String?) -> Swift.Bool {
        let words = note?.split(separator: " ") ?? []
        guard words.count == 2, let version = Swift.Int(words[0]), (1...fingerprints.count).contains(version) else {
            return false
        }
        return fingerprints[version - 1] != words[1]
    }
}

import Foundation
import RelataGenerator
import RelataKit
import RelataSchema
import TestSupport
import Testing

enum Fixtures {
    static let folder: String = "Tests/SwiftDataFixtures"
    static let goldenNames: [String] = SampleSchemas.names + ["Cloud", "Keys", "Music"]

    static func generator(_ name: String) throws -> Generator {
        switch name {
        case "Music": try generator(versions: music)
        case "Cloud", "Keys": Generator(schema: try Repository.text(at: "\(folder)/Schemas/\(name).relata.yaml"))
        default: try Generator(contentsOfFile: SampleSchemas.path(name))
        }
    }

    /// The successive texts of one schema.
    static var music: [String] {
        get throws { try versions(in: Repository.url("\(folder)/Schemas/Music.yaml")) }
    }

    /// The documents of a file, each of which is a version of one schema.
    static func versions(in file: URL) throws -> [String] {
        try String(contentsOf: file, encoding: .utf8).components(separatedBy: "---\n")
    }

    /// For the last of `versions`, with each of the others locked in turn.
    static func generator(versions: [String]) throws -> Generator {
        Generator(schema: versions[versions.count - 1], lock: try ShippedVersions.lock(after: versions.dropLast()))
    }

    static func source(versions: [String]) throws -> SchemaSource {
        SchemaSource(
            path: "Schema.relata.yaml", bytes: Array(versions[versions.count - 1].utf8),
            lock: try ShippedVersions.lock(after: versions.dropLast()).map { Array($0.utf8) })
    }

    /// All the Swift for the last of `versions`.
    static func code(_ versions: String...) throws -> String {
        try generator(versions: versions).generate(for: .swiftData, singleFile: true).files[0].contents
    }

    static func swiftFiles(in path: String) throws -> [String] {
        try Repository.files(in: Repository.url(path), endingIn: ".swift").map(\.path)
    }

    static var goldenFiles: [String] {
        get throws { try goldenNames.flatMap { try swiftFiles(in: "Tests/Golden/swiftdata/\($0)") } }
    }
}

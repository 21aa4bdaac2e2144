import Foundation
import RelataKit

/// What one release of Relata wrote, in Tests/Released. Tests only read it.
package struct Release: Sendable {
    /// A schema through all its versions, with the lock file that the release wrote for them.
    package struct History: Sendable, CustomStringConvertible {
        package let name: String
        package let versions: [String]
        package let lock: String

        package var description: String { name }

        package var generator: Generator {
            Generator(schema: versions[versions.count - 1], fileName: name + ".relata.yaml", lock: lock)
        }
    }

    package static let first: Release = Release(folder: Repository.url("Tests/Released/0.1.0"))

    private let folder: URL

    package var templates: String { url("Templates").path }

    package func url(_ path: String) -> URL {
        folder.appendingPathComponent(path)
    }

    package func text(at path: String) throws -> String {
        try String(contentsOf: url(path), encoding: .utf8)
    }

    package func names(in path: String, endingIn suffix: String) throws -> [String] {
        try Repository.files(in: url(path), endingIn: suffix).map {
            String($0.lastPathComponent.dropLast(suffix.count))
        }
    }

    package func history(_ name: String) throws -> History {
        try History(
            name: name, versions: text(at: "Histories/\(name).yaml").components(separatedBy: "---\n"),
            lock: text(at: "Histories/\(name).relata.lock"))
    }

    /// The Swift for some of the histories, one file each, with the release's templates as overrides.
    package func overriddenCode(for target: Generator.Target) throws -> [GeneratedFile] {
        try ["Library", "Kinds", "Awkward"].flatMap {
            try history($0).generator.generate(for: target, singleFile: true, templates: templates).files
                .filter { $0.name.hasSuffix(".swift") }
        }
    }
}

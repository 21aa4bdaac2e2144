import Foundation
import RelataKit

/// What one release of Relata wrote, in Tests/Released. Tests only read it.
package struct Release: Sendable, CustomStringConvertible {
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

    package static let first: Release = Release(version: "0.1.0")
    package static let all: [Release] = [first, Release(version: "0.2.0")]

    private let version: String

    package var description: String { version }
    package var templates: String { url("Templates").path }

    package func url(_ path: String) -> URL {
        Repository.url("Tests/Released/\(version)/\(path)")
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

    /// Swift for one module, with all of the release's templates as overrides.
    package func overriddenCode(for target: Generator.Target) throws -> [GeneratedFile] {
        let generators = try ["Library", "Kinds", "Awkward"].map { try history($0).generator } + Self.samples(0)
        return try generators.flatMap { try swift(of: $0, for: target, templates: templates) }
    }

    /// Swift for one module, with each of the target's released templates in turn as the only override.
    ///
    /// Left out are the few that are refused unless they come together.
    package func singlyOverriddenCode(for target: Generator.Target) throws -> [GeneratedFile] {
        let refused = ["journal", "object", "row", "table", "session", "deletion", "slots", "to-one", "to-many"].map {
            "objectbox/" + $0
        }
        let names = try names(in: "Templates/\(target)", endingIn: ".mustache").map { "\(target)/\($0)" }
        return try names.filter { !refused.contains($0) }.enumerated().flatMap { number, name in
            let scratch = try ScratchFolder()
            try scratch.write(text(at: "Templates/\(name).mustache"), to: name + ".mustache")
            defer { withExtendedLifetime(scratch) {} }
            return try Self.samples(number).flatMap { try swift(of: $0, for: target, templates: scratch.url.path) }
        }
    }

    private func swift(of generator: Generator, for target: Generator.Target, templates: String) throws
        -> [GeneratedFile]
    {
        try generator.generate(for: target, singleFile: true, templates: templates).files.filter {
            $0.name.hasSuffix(".swift")
        }
    }

    /// A schema that uses almost nothing, and one that uses much. Their types end in `number`.
    private static func samples(_ number: Int) throws -> [Generator] {
        let rich = """
            name: Rich#
            enums: {Kind#: [a, b]}
            structs: {Size#: {attributes: {width: Double}}}
            classes:
              Box#:
                attributes: {code: {type: Int, unique: true}, kind: Kind#, size: Size#, made: Date?}
                relations: {items: {type: [Item#], inverse: box, ordered: true, deleteRule: cascade}, peers: [Box#]}
              Item#: {relations: {box: Box#}}
            """.replacingOccurrences(of: "#", with: "\(number)")
        let lock = try ShippedVersions.lock(after: [rich.replacingOccurrences(of: ", made: Date?", with: "")])
        return [
            Generator(
                schema: "classes: {Note\(number): {attributes: {text: String}}}", fileName: "Plain\(number).yaml"),
            Generator(schema: rich, fileName: "Rich\(number).yaml", lock: lock),
        ]
    }
}

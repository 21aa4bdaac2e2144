import Foundation
import RelataKit

/// The programs in Tests/ValuePrograms, which every target runs with glue of its own.
package enum ValuePrograms {
    /// Compiles the code with the arguments, and returns the path of the program.
    package typealias Build = (Generator, [String]) async throws -> String

    package static var pods: Generator {
        get throws { Generator(schema: try Repository.text(at: "Tests/ValuePrograms/Pods.yaml")) }
    }

    package static var radioVersions: [String] {
        get throws { try Repository.text(at: "Tests/ValuePrograms/Radio.yaml").components(separatedBy: "---\n") }
    }

    /// Each mistake that the steps can be told to make, with words of the error.
    private static let mistakes: KeyValuePairs<String, String> = [
        "throw": "Failure", "unfilled": "the step 'splitAuthor' left 'Feed.lastName' nil",
        "lost": "which had a value", "title": "'Feed.title' must have a length of at least 1",
        "price": "'Feed.prices.amount' must be at least 0",
        "unlinked": "the step 'moveNetworks' left 'Feed.network' nil",
    ]

    package static func arguments(for program: String, glue: String) -> [String] {
        ["-parse-as-library"]
            + ["OwnTypes", program, "\(program)+\(glue)"].map { Repository.url("Tests/ValuePrograms/\($0).swift").path }
    }

    /// What the program of own types and constraints prints, which is `done` alone if all is well.
    package static func outputOfValues(glue: String, building build: Build) async throws -> String {
        try await Subprocess.run([build(pods, arguments(for: "Values", glue: glue))]).transcript
    }

    /// What went wrong as stores went through the versions of Radio.yaml, if anything did.
    ///
    /// - Parameter keepsBytes: Whether a failed migration leaves the very bytes of the store as they were.
    package static func faultsOfSteps(glue: String, keepsBytes: Bool = false, building build: Build) async throws
        -> [String]
    {
        let (schemas, folder) = (try radioVersions, try ScratchFolder())
        var programs: [Int: String] = [:]
        for version in [1, 2, 4] {
            let generator = Generator(
                schema: schemas[version - 1], lock: try ShippedVersions.lock(after: schemas.prefix(version)))
            let built = try await build(generator, arguments(for: "Steps", glue: glue) + ["-DVERSION_\(version)"])
            programs[version] = folder.path("program\(version)")
            try FileManager.default.copyItem(atPath: built, toPath: folder.path("program\(version)"))
        }
        var faults: [String] = []
        func open(_ store: String, with version: Int, fault: String = "") async throws -> [String] {
            try await Subprocess.run([programs[version] ?? "", folder.path(store), fault]).transcript.split(
                separator: "\n"
            ).map(String.init).sorted()
        }
        func expect(_ store: String, with version: Int, prints expected: [String]) async throws {
            let found = try await open(store, with: version)
            if found != expected { faults.append("\(store) at version \(version): \(found)") }
        }
        func lines(timesPlays factor: Int) -> [String] {
            [
                "One Ada|Lovelace 4 live ab @slow 0 BBC", "Cher Cher| -1 paused  @fast 0 BBC",
                "Three Bo|Li 0 live  @fast 0 NPR",
            ]
            .enumerated().map { "\(($0 + 1) * factor) \($1)" }
        }
        try await expect("new", with: 4, prints: [])
        for (store, versions) in [("stepwise", [2, 2, 4, 4]), ("skipping", [4])] {
            try await expect(store, with: 1, prints: [])
            for version in versions { try await expect(store, with: version, prints: lines(timesPlays: version / 2)) }
        }
        for (mistake, words) in mistakes {
            try await expect(mistake, with: 1, prints: [])
            let before = FileManager.default.contents(atPath: folder.path(mistake))
            let found = try await open(mistake, with: 4, fault: mistake)
            if found.count != 1 || !found[0].hasPrefix("refused") || !found[0].contains(words) {
                faults.append("\(mistake): \(found)")
            }
            if keepsBytes, before == nil || FileManager.default.contents(atPath: folder.path(mistake)) != before {
                faults.append("\(mistake) changed the file")
            }
            try await expect(mistake, with: 4, prints: lines(timesPlays: 2))
        }
        return faults
    }
}

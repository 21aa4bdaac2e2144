import Foundation
import RelataKit

/// The versions in Tests/HierarchyPrograms, and what their program prints as they open one store in turn.
package enum GrowingHierarchy {
    private static let outputs: [[String]] = [
        ["first"], ["note 3 first", "note 3 second", "photo 3 -", "sketch 3 -"],
        ["photo - - blue 4 - 0 1", "text first calm - 9 a 0 0", "text second glad - 9 a 1 0"],
    ]

    /// Edits of the last version that its data does not fit, each with a word of the error.
    private static let misfits: [(old: String, new: String, word: String)] = [
        ("  Photo:\n", "  Scan: {inherits: Photo}\n  Photo:\n    abstract: true\n", "abstract"),
        ("favorites: {type: [Entry]", "favorites: {type: [Text]", "favorites"),
        ("type: Text?", "type: Text", "caption"),
    ]

    /// What went wrong, if anything did.
    ///
    /// - Parameter build: Compiles the code with the arguments, and returns the path of the program.
    package static func faults(building build: (Generator, [String]) async throws -> String) async throws -> [String] {
        let schemas = try Repository.text(at: "Tests/HierarchyPrograms/Growing.yaml").components(separatedBy: "---\n")
        let folder = try ScratchFolder()
        func program(_ schema: String, after version: Int) async throws -> String {
            try await build(
                Generator(schema: schema, lock: ShippedVersions.lock(after: schemas.prefix(version))),
                [Repository.url("Tests/HierarchyPrograms/Growing.swift").path, "-DVERSION_\(version)"])
        }
        func lines(of program: String, on store: String) async throws -> [String] {
            try await Subprocess.run([program, folder.path(store)]).transcript.split(separator: "\n").map(String.init)
                .sorted()
        }
        var faults: [String] = []
        for (index, schema) in schemas.enumerated() {
            let program = try await program(schema, after: index + 1)
            let found = try await lines(of: program, on: "stepwise")
            if found != outputs[index] { faults.append("version \(index + 1): \(found)") }
            guard index != 1 else { continue }
            let skipping = try await lines(of: program, on: "skipping")
            if skipping != outputs[index].filter({ $0.contains("first") }) { faults.append("skipping: \(skipping)") }
        }
        for (old, new, word) in misfits {
            let program = try await program(schemas[2].replacingOccurrences(of: old, with: new), after: 3)
            let found = try await lines(of: program, on: "stepwise")
            if found.count != 1 || !found[0].contains("cannot ") || !found[0].contains(word) {
                faults.append("\(word): \(found)")
            }
        }
        return faults
    }
}

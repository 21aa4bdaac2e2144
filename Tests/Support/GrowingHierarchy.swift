import Foundation
import RelataKit

/// The versions in Tests/HierarchyPrograms, and what their program prints as they open one store in turn.
package enum GrowingHierarchy {
    package static let program: String = Repository.url("Tests/HierarchyPrograms/Growing.swift").path

    package static let outputs: [[String]] = [
        ["first"], ["note 3 first", "note 3 second", "photo 3 -"],
        ["photo - - blue 4 []", #"text first calm - 9 ["a"]"#, #"text second glad - 9 ["a"]"#],
    ]

    /// - Parameter version: Counts from 1.
    package static func generator(for version: Int) throws -> Generator {
        let schemas = try Repository.text(at: "Tests/HierarchyPrograms/Growing.yaml").components(separatedBy: "---\n")
        return Generator(schema: schemas[version - 1], lock: try ShippedVersions.lock(after: schemas.prefix(version)))
    }

    package static func lines(of output: String) -> [String] { output.split(separator: "\n").map(String.init).sorted() }
}

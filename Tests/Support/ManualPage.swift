import Foundation

/// A page of the manual.
package struct ManualPage: Sendable, CustomStringConvertible {
    /// From the repository's root.
    package let path: String
    package let text: String

    package init(_ path: String) throws {
        self.path = path
        self.text = try Repository.text(at: path)
    }

    package static var all: [ManualPage] {
        get throws {
            let docs = try Repository.files(in: Repository.url("docs"), endingIn: ".md")
            return try (["README.md", "CONTRIBUTING.md"] + docs.map { "docs/" + $0.lastPathComponent }).map(
                ManualPage.init)
        }
    }

    package var description: String { path }

    /// What a sample says that it prints, in a comment after each `print`.
    package static func printedLines(of source: String) -> String {
        source.split(separator: "\n").filter { $0.contains("print(") }.map {
            $0.components(separatedBy: "  // ").dropFirst().joined() + "\n"
        }.joined()
    }

    /// The text of each block whose fence says exactly `language`.
    package func blocks(_ language: String) -> [String] {
        text.components(separatedBy: "```\(language)\n").dropFirst().map { $0.components(separatedBy: "```\n")[0] }
    }
}

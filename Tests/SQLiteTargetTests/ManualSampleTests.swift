import Foundation
import RelataKit
import TestSupport
import Testing

/// The samples of a page are one program, for the page's last schema. A comment after a `print` is its output.
struct ManualSampleTests {
    @Test(arguments: [
        "README.md", "docs/sqlite.md", "docs/queries.md", "docs/live.md", "docs/migrations.md", "docs/inheritance.md",
        "docs/values.md",
    ])
    func samplesPrintWhatTheySay(path: String) async throws {
        let page = try ManualPage(path)
        let schemas = page.blocks("yaml")
        var program = try SwiftProgram()
        var lineage = Lineage()
        if schemas.count > 1 {
            lineage = try lineage.shipping(schemas[0])
            try lineage.open(program.folder.path("contacts.sqlite"))
                .execute("INSERT INTO Person (name, mail) VALUES ('Ada Lovelace', ''), ('Grace', '')")
        }
        try program.add(lineage.drafting(try #require(schemas.last)).generator)
        let source = page.blocks("swift").joined()
        try program.add(source, as: "main.swift")

        let expected = ManualPage.printedLines(of: source)
        #expect(!expected.isEmpty)
        #expect(
            try await program.output(flags: ["-swift-version", "6", "-warnings-as-errors", "-DDEBUG"])
                == expected)
    }
}

import Foundation
import RelataKit
import TestSupport
import Testing

/// Follows docs/tutorial.md block by block. `swift run` is the compiler on what the plugin would generate.
struct TutorialTests {
    @Test func everyCommandPrintsWhatThePageShows() async throws {
        let (folder, schema) = (try ScratchFolder(), "Sources/App/Library.relata.yaml")
        var main = ""
        var commandCount = 0
        for block in try ManualPage("docs/tutorial.md").text.matches(of: #/(?s)```(\w+)\n(.*?)```/#) {
            let lines = block.2.split(separator: "\n").map(String.init)
            switch block.1 {
            case "yaml": try folder.write(String(block.2), to: schema)
            case "swift": main = String(block.2)
            default:
                var (command, program) = (String(lines[0].dropFirst(2)), try SwiftProgram())
                if command == "swift run" {
                    try program.add(Generator(contentsOfFile: folder.path(schema)))
                    try program.add(main, as: "main.swift")
                    command = try await program.build()
                }
                let printed = try await folder.run(command).transcript
                withExtendedLifetime(program) {}
                if block.2.contains("...") {
                    #expect(
                        lines.dropFirst().allSatisfy { $0 == "..." || printed.contains($0.trimmingPrefix("...")) },
                        "\(printed)")
                } else {
                    #expect(printed.split(separator: "\n").map(String.init) == Array(lines.dropFirst()))
                }
                commandCount += 1
            }
        }
        #expect(commandCount == 7)
    }
}

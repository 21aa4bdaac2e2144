import TestSupport
import Testing

struct SwiftDataSetUpTests {
    /// Each draft is a schema of another name, so that one program can hold them all.
    @Test func onlyAnOutdatedDraftIsErased() async throws {
        func schema(_ name: String, _ attributes: String) -> String {
            "name: \(name)\nclasses: {Note: {attributes: {\(attributes)}}}\n"
        }
        let histories = [
            "First": ["text: String"], "Edited": ["text: Int"], "Next": ["text: String", "text: String, due: Date?"],
            "Strict": ["text: String", "text: {type: String, unique: true}"],
        ]
        let (toolchain, scratch) = (try await Toolchain.shared, try ScratchFolder())
        var main = """
            import Foundation
            import SwiftData

            let (url, erases) = (URL(fileURLWithPath: CommandLine.arguments[2]), CommandLine.arguments.count > 3)

            """
        var sources: [String] = []
        for (name, versions) in histories {
            let code = try Fixtures.generator(versions: versions.map { schema(name, $0) }).generate(for: .swiftData)
            sources += try code.files.map {
                try scratch.write(
                    $0.contents.replacing("public typealias Note", with: "public typealias \(name)Note"),
                    to: name + "-" + $0.name)
            }
            main += """
                if CommandLine.arguments[1] == "\(name)" {
                    guard let container = try? \(name)Store.container(at: url, erasesOutdatedDraft: erases) else {
                        print("refused")
                        exit(0)
                    }
                    let store = \(name)Store(mainContextOf: container)
                    print(try store.context.fetch(FetchDescriptor<\(name)Note>()).count, container.mainContext.autosaveEnabled)
                    try store.insert(\(name)Note(text: .init()))
                    try store.save()
                }

                """
        }
        try await toolchain.build(
            CompilerMode.swift6 + ["-o", scratch.path("app"), scratch.write(main, to: "main.swift")] + sources)
        func outcome(_ runs: String...) async throws -> String? {
            let script =
                "rm -f store*; " + runs.map { "./app " + $0.replacing("_", with: "store") }.joined(separator: "; ")
            return try await scratch.expect(script).output.split(separator: "\n").last.map(String.init)
        }
        #expect(try await outcome("First _ erase", "Edited _ erase") == "0 false")
        #expect(try await outcome("First _ erase", "Edited _") == "refused")
        #expect(try await outcome("First _", "Edited _ erase") == "refused")
        #expect(try await outcome("First _ erase", "Next _ erase") == "1 false")
        #expect(try await outcome("Next _ erase", "First _ erase") == "refused")
        #expect(try await outcome("First _ erase", "First _ erase", "Strict _ erase", "First _") == "2 false")
    }
}

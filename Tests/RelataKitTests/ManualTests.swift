import Foundation
import RelataKit
import RelataSchema
import TestSupport
import Testing

struct ManualTests {
    @Test(arguments: try ManualPage.all)
    func everySchemaIsValid(page: ManualPage) {
        for schema in page.blocks("yaml") {
            let diagnostics = Generator(schema: schema).validate().filter { $0.code != "missing-lock" }
            #expect(diagnostics.isEmpty, "\(diagnostics)")
        }
    }

    @Test(arguments: try ManualPage.all)
    func everyLinkLeadsSomewhere(page: ManualPage) throws {
        let pieces = page.text.components(separatedBy: "```")
        let prose = stride(from: 0, to: pieces.count, by: 2).map { pieces[$0] }.joined()
        let links = prose.components(separatedBy: "](").dropFirst().map { $0.components(separatedBy: ")")[0] }
        for link in links where !link.contains("://") {
            let parts = link.components(separatedBy: "#")
            let source = Repository.url(page.path)
            let file = parts[0].isEmpty ? source : source.deletingLastPathComponent().appendingPathComponent(parts[0])
            #expect(FileManager.default.fileExists(atPath: file.path), "\(link)")
            guard parts.count > 1 else { continue }
            let anchors = try String(contentsOf: file, encoding: .utf8).split(separator: "\n").filter {
                $0.hasPrefix("#")
            }.map {
                $0.lowercased().filter { $0.isLetter || $0.isNumber || " -".contains($0) }.dropFirst()
                    .replacingOccurrences(of: " ", with: "-")
            }
            #expect(anchors.contains(parts[1]), "\(link)")
        }
    }

    @Test func theReadmeShowsTheRealDiagnosticAndDiagram() throws {
        let readme = try ManualPage("README.md")
        let mistaken = readme.blocks("yaml")[0].replacingOccurrences(of: ", deleteRule: cascade", with: "")
        let diagnostics = Generator(schema: mistaken, fileName: "Campus.relata.yaml").validate()
        #expect(diagnostics.map { $0.description + "\n" } == readme.blocks("text"))
        // The command line's tests hold that page's diagram to the tool's.
        #expect(try readme.blocks("mermaid") == ManualPage("docs/cli.md").blocks("mermaid"))
    }

    /// Through the whole generator, since the lock file and the targets raise some codes.
    @Test(arguments: DiagnosticCode.allCases)
    func eachRulesExamplesAreWrongAndRight(code: DiagnosticCode) throws {
        func codes(_ example: RuleGuide.Example) throws -> Set<String> {
            var lock: String?
            switch example.lock {
            case .text(let text): lock = text
            case .ofSchema(let shipped): lock = try ShippedVersions.lock(after: [shipped])
            case .ofVersions(let shipped): lock = try ShippedVersions.lock(after: shipped)
            case nil: break
            }
            let generator = Generator(schema: example.schema, lock: lock)
            guard let (name, text) = example.template else { return Set(generator.validate().map(\.code)) }
            let scratch = try ScratchFolder()
            try scratch.write(text, to: name + ".mustache")
            return Set(try generator.generate(for: .sqlite, templates: scratch.url.path).warnings.map(\.code))
        }
        #expect(try codes(code.guide.wrong) == [code.rawValue])
        #expect(try codes(code.guide.right) == [])
    }
}

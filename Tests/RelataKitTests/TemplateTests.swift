import Foundation
import RelataMustache
import TestSupport
import Testing

@testable import RelataGenerator
@testable import RelataKit

struct TemplateTests {
    @Test func theEmbeddedTemplatesAreTheFolder() throws {
        let folder = Repository.url("Templates").path
        for file in try TemplateOverrides.paths(below: folder) {
            let source = BuiltInTemplates.source(named: String(file.dropLast(".mustache".count)))
            #expect(try source?.bytes == FileSystem.read("\(folder)/\(file)"), "\(file)")
        }
        for name in BuiltInTemplates.names {
            let source = try #require(BuiltInTemplates.source(named: name))
            #expect(try source.partialNames().filter { BuiltInTemplates.source(named: $0) == nil } == [])
        }
    }

    /// Under the placeholder's own name, what is emitted is the file itself.
    @Test func eachSupportFileIsEmittedWhole() throws {
        let generator = Generator(
            schema: """
                name: Schema
                targets: {parse: {user: A}}
                steps: [tidy]
                classes:
                  A:
                    attributes: {x: {type: Set<Int>, maxLength: 1}, y: {type: String, pattern: y}}
                    relations: {all: {type: [A], ordered: true}}
                  B: {}
                  C: {inherits: B}
                """)
        let output = try [Generator.Target.swiftData, .parse, .objectBox].flatMap {
            try generator.generate(for: $0).files
        }
        let files = try FileManager.default.subpathsOfDirectory(atPath: Repository.url("Support").path)
            .filter { ($0.hasSuffix(".swift") || $0.hasSuffix(".js")) && $0 != "Rules/SchemaStore.swift" }
        #expect(files.count > 30)
        for file in files {
            let lines = try Repository.text(at: "Support/" + file).components(separatedBy: "\n")
            var isConditional = false
            let body = lines.drop { $0.hasPrefix("import ") || $0.isEmpty }.compactMap { line -> String? in
                guard !SupportCode.Section.allCases.contains(where: { line.hasSuffix("#if " + $0.rawValue) }),
                    !(isConditional && line.hasSuffix("#endif"))
                else {
                    isConditional.toggle()
                    return nil
                }
                return isConditional ? String(line.dropFirst(4)) : line
            }.joined(separator: "\n")
                .replacingOccurrences(of: "SchemaName", with: "Schema")
            #expect(output.contains { $0.contents.contains(body) }, "\(file)")
        }
    }

    @Test func everyReleasedNameIsKnown() throws {
        let released = try TemplateOverrides.paths(below: Release.first.templates).map {
            String($0.dropLast(".mustache".count))
        }
        #expect(Set(released).subtracting(BuiltInTemplates.names) == Set(SupportCode.mergedTemplates.keys))
    }

    @Test func anOverrideThatDropsAUniqueKeyIsWarnedOf() throws {
        let scratch = try ScratchFolder()
        try scratch.write(Repository.text(at: "Templates/objectbox/storage.mustache"), to: "objectbox/storage.mustache")
        try scratch.replace(
            "{{#uniqueKeys}}\n        uniqueKeys: {{uniqueKeys}},\n{{/uniqueKeys}}\n", with: "",
            in: "objectbox/storage.mustache")
        func warnings(_ attribute: String, level: String = "warning") throws -> [Diagnostic] {
            try Generator(
                schema:
                    "classes: {A: {attributes: {x: \(attribute)}}}\nrules: {missing-lock: off, incomplete-template: \(level)}"
            )
            .generate(for: .objectBox, templates: scratch.url.path).warnings
        }
        let unique = "{type: Int, unique: true}"
        #expect(try warnings("Int").isEmpty && warnings(unique, level: "off").isEmpty)
        #expect(
            try warnings(unique).map(\.message) == [
                "nothing uses 'uniqueKeys', so A.swift lacks the schema's unique keys"
            ])
        #expect(try warnings(unique).map(\.file) == [scratch.path("objectbox/storage.mustache")])
        #expect(throws: InvalidSchema.self) { try warnings(unique, level: "error") }
    }

    @Test func anOverrideMayBringItsOwnPartials() throws {
        let scratch = try ScratchFolder()
        try scratch.write("\u{FEFF}// {{header}}\r\n{{> mine/licence}}\r\n", to: "common/file.mustache")
        try scratch.write("// MIT\n", to: "mine/licence.mustache")
        try scratch.write("not a template {{", to: "README.md")
        let overrides = try TemplateOverrides(folder: scratch.url.path)
        #expect(overrides.source(named: "common/file")?.bytes == Array("// {{header}}\n{{> mine/licence}}\n".utf8))
        #expect(overrides.source(named: "mine/licence")?.file == scratch.path("mine/licence.mustache"))
    }

    @Test(arguments: [
        ("common/fiel.mustache", "", "did you mean 'common/file.mustache'?"),
        ("file.mustache", "", "did you mean 'common/file.mustache'?"),
        ("objectbox/deletion.mustache", "", "add your copy of 'objectbox/session.mustache'"),
        ("objectbox/slots.mustache", "{{> objectbox/to-one}}", "add your copy of 'objectbox/to-one.mustache'"),
        ("objectbox/journal.mustache", "{{#uses.relations}}{{/uses.relations}}", "a copy of earlier support code"),
        ("support/parse/client.mustache", "", "move the file to 'parse/client.mustache'"),
        ("lonely.mustache", "{{> lonely}}", "no template includes it"),
        ("common/file.mustache", "\n{{#imports}}", "common/file.mustache:2:1: error: the section"),
    ])
    func refusesAnOverrideThatCannotWork(path: String, text: String, expected: String) throws {
        let scratch = try ScratchFolder()
        try scratch.write(text, to: path)
        let error = #expect(throws: TemplateError.self) { try TemplateOverrides(folder: scratch.url.path) }
        #expect(error?.description.contains(expected) == true)
    }
}

import Foundation
import RelataMustache
import RelataSchema
import TestSupport
import Testing

@testable import RelataGenerator
@testable import RelataKit

/// Keeps the manual's list of names equal to what the targets really hand their templates.
struct TemplateReferenceTests {
    /// All that has been seen under one name.
    private final class Shape {
        private var kinds: Set<String> = []
        private var canBeNull: Bool = false
        private var fields: [String: Shape] = [:]

        func add(_ value: TemplateValue) {
            switch value {
            case .null: canBeNull = true
            case .flag: kinds.insert("flag")
            case .text, .rendering: kinds.insert("text")
            case .record(let record):
                kinds.insert("record")
                add(record)
            case .list(let items):
                kinds.insert("list")
                for item in items {
                    if case .record(let record) = item { add(record) }
                }
            }
        }

        private func add(_ record: [TemplateValue.Field]) {
            for field in record {
                let shape = fields[field.name] ?? Shape()
                fields[field.name] = shape
                shape.add(field.value)
            }
        }

        func outline(indent: String = "") -> String {
            fields.sorted { $0.key < $1.key }.map { name, shape in
                let kind = shape.kinds.sorted().joined(separator: " or ") + (shape.canBeNull ? "?" : "")
                return "\(indent)\(name): \(kind)\n" + shape.outline(indent: indent + "  ")
            }
            .joined()
        }
    }

    @Test func theManualListsTheNamesThatTemplatesSee() throws {
        var shapes: [String: Shape] = [:]
        func note(_ view: TemplateValue, under title: String) {
            let shape = shapes[title] ?? Shape()
            shapes[title] = shape
            shape.add(view)
        }
        note(FileRenderer.sharedView(header: Header(schema: "A", target: "b")), under: "Every template")
        note(FileRenderer.frameView(imports: [], declarations: []), under: "common/file")
        for target in TargetName.allCases {
            let files = try plannedFiles(for: target)
            #expect(!files.isEmpty, "no example is valid for \(target)")
            for file in files { note(file.view(), under: file.template) }
        }

        let page = try Repository.text(at: "docs/templates.md")
        let marker = try #require(page.range(of: "TemplateReferenceTests -->\n"))
        let sections = shapes.sorted { $0.key < $1.key }.map { "\n### \($0)\n\n```text\n\($1.outline())```\n" }
        let fresh = Array((page[..<marker.upperBound] + sections.joined()).utf8)
        if Repository.updatesGoldens {
            try FileSystem.write(fresh, to: Repository.url("docs/templates.md").path)
        } else if fresh != Array(page.utf8) {
            let diff = UnifiedDiff.text(from: Array(page.utf8), to: fresh, path: "docs/templates.md")
            Issue.record("The page is stale; refresh it with RELATA_UPDATE_GOLDENS=1.\n\(diff)")
        }
    }

    /// From every schema that the target can carry. Some templates are used only by a schema with a history.
    private func plannedFiles(for target: TargetName) throws -> [PlannedFile] {
        let files = try ["Examples/Schemas", "Tests/Schemas", "Tests/SwiftDataFixtures/Schemas", "Tests/ParsePrograms"]
            .flatMap {
                try Repository.files(in: Repository.url($0), endingIn: ".relata.yaml")
            }
        let histories = try [
            Repository.text(at: "Tests/SwiftDataFixtures/Schemas/Music.yaml").components(separatedBy: "---\n"),
            (1...3).map { try Repository.text(at: "Tests/ObjectBoxPrograms/Library/\($0).yaml") },
            Array(ValuePrograms.radioVersions.prefix(3)), [Repository.text(at: "Tests/ValuePrograms/Pods.yaml")],
        ]
        let sources =
            try files.map { try SchemaSource(reading: $0.path) }
            + histories.map { versions in
                let lock = try ShippedVersions.lock(after: versions.dropLast())
                return SchemaSource(
                    path: "A", bytes: Array(versions[versions.count - 1].utf8), lock: lock.map { Array($0.utf8) })
            }
        return try sources.flatMap { source in
            var compilation = Compilation(source, targets: [target])
            compilation.validate()
            return compilation.hasErrors ? [] : try compilation.plan(for: target).files
        }
    }
}

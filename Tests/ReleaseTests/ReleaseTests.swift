import Foundation
import RelataKit
import TestSupport
import Testing

/// What users wrote and stored with a release goes on working. A failure here is never mended in the fixtures.
struct ReleaseTests {
    enum Code: CaseIterable {
        case generatedByTheRelease, generatedToday, generatedTodayWithTheReleasesTemplates
    }

    private static let release: Release = .first

    @Test(arguments: try release.names(in: "Histories", endingIn: ".yaml"))
    func aLockIsReadAndWouldBeWrittenTheSame(name: String) throws {
        let history = try Self.release.history(name)
        let latest = try #require(history.versions.last)
        #expect(try ShippedVersions.evolution(of: latest, lock: history.lock).updatedLockText == nil)
        #expect(try ShippedVersions.lock(after: history.versions) == history.lock)
    }

    @Test(arguments: try release.names(in: "StoredNames", endingIn: ".txt"), [false, true])
    func storedNamesStay(fixture: String, usesTheReleasesTemplates: Bool) throws {
        let parts = fixture.components(separatedBy: ".")
        let target = try #require([Generator.Target.swiftData, .parse, .objectBox].first { "\($0)" == parts[1] })
        let code = try Self.release.history(parts[0]).generator
            .generate(for: target, templates: usesTheReleasesTemplates ? Self.release.templates : nil)
        let files = Dictionary(uniqueKeysWithValues: code.files.map { ($0.name, $0.contents) })
        #expect(try StoredNames.facts(for: parts[1], in: files) == Self.release.text(at: "StoredNames/\(fixture).txt"))
    }

    @Test(arguments: Code.allCases)
    func theAppRunsOnTheFilesOfEachVersion(code: Code) async throws {
        var program = try SwiftProgram()
        for name in ["Campus", "Library"] {
            let generator = try Self.release.history(name).generator
            switch code {
            case .generatedByTheRelease:
                try program.add(Self.release.text(at: "App/Generated/\(name).relata.swift"), as: name + ".swift")
            case .generatedToday: try program.add(generator)
            case .generatedTodayWithTheReleasesTemplates: try program.add(generator, templates: Self.release.templates)
            }
        }
        try program.add(Self.release.text(at: "App/main.swift"), as: "main.swift")
        let files = try Self.release.names(in: "Databases", endingIn: ".db").map { $0 + ".db" }
        for file in files {
            try FileManager.default.copyItem(
                atPath: Self.release.url("Databases/" + file).path, toPath: program.folder.path(file))
        }
        #expect(try await program.output(arguments: files) == Self.release.text(at: "App/output.txt"))
    }
}

import Foundation
import RelataKit
import TestSupport
import Testing

/// What users wrote and stored with a release goes on working. A failure here is never mended in the fixtures.
struct ReleaseTests {
    enum Code: CaseIterable {
        case generatedByTheRelease, generatedToday, generatedTodayWithTheReleasesTemplates
    }

    struct Fixture: CustomStringConvertible {
        let release: Release
        let name: String

        var description: String { "\(release) \(name)" }
    }

    private static func fixtures(in path: String, endingIn suffix: String) throws -> [Fixture] {
        try Release.all.flatMap { release in
            try release.names(in: path, endingIn: suffix).map { Fixture(release: release, name: $0) }
        }
    }

    @Test(arguments: try fixtures(in: "Histories", endingIn: ".yaml"))
    func aLockIsReadAndWouldBeWrittenTheSame(fixture: Fixture) throws {
        let history = try fixture.release.history(fixture.name)
        let latest = try #require(history.versions.last)
        #expect(try ShippedVersions.evolution(of: latest, lock: history.lock).updatedLockText == nil)
        #expect(try ShippedVersions.lock(after: history.versions) == history.lock)
    }

    @Test(arguments: try fixtures(in: "StoredNames", endingIn: ".txt"), [false, true])
    func storedNamesStay(fixture: Fixture, usesTheReleasesTemplates: Bool) throws {
        let (release, parts) = (fixture.release, fixture.name.components(separatedBy: "."))
        let target = try #require([Generator.Target.swiftData, .parse, .objectBox].first { "\($0)" == parts[1] })
        let code = try release.history(parts[0]).generator
            .generate(for: target, templates: usesTheReleasesTemplates ? release.templates : nil)
        let files = Dictionary(uniqueKeysWithValues: code.files.map { ($0.name, $0.contents) })
        #expect(try StoredNames.facts(for: parts[1], in: files) == release.text(at: "StoredNames/\(fixture.name).txt"))
    }

    @Test(arguments: Release.all, Code.allCases)
    func theAppRunsOnTheFilesOfEachVersion(release: Release, code: Code) async throws {
        var program = try SwiftProgram()
        for name in try release.names(in: "App/Generated", endingIn: ".relata.swift") {
            let generator = try release.history(name).generator
            switch code {
            case .generatedByTheRelease:
                try program.add(release.text(at: "App/Generated/\(name).relata.swift"), as: name + ".swift")
            case .generatedToday: try program.add(generator)
            case .generatedTodayWithTheReleasesTemplates: try program.add(generator, templates: release.templates)
            }
        }
        try program.add(release.text(at: "App/main.swift"), as: "main.swift")
        let files = try release.names(in: "Databases", endingIn: ".db").map { $0 + ".db" }
        for file in files {
            try FileManager.default.copyItem(
                atPath: release.url("Databases/" + file).path, toPath: program.folder.path(file))
        }
        #expect(try await program.output(arguments: files) == release.text(at: "App/output.txt"))
    }
}

import TestSupport
import Testing

/// Builds all the goldens as one module in Swift 6 mode, and runs Tests/SwiftDataFixtures/Driver on them.
struct SwiftDataBehaviorTests {
    private static let driver = Task {
        let toolchain = try await Toolchain.shared
        try await toolchain.buildLibrary("Goldens", from: Fixtures.goldenFiles)
        let shared = ["Scenario", "Repository"].map { Repository.url("Tests/Support/\($0).swift").path }
        try await toolchain.build(
            CompilerMode.swift6 + ["-lGoldens", "-module-name", "Driver", "-package-name", "driver", "-o", "driver"]
                + Fixtures.swiftFiles(in: Fixtures.folder + "/Driver") + shared)
        return toolchain.path("driver")
    }

    /// Each run is a process of its own, since SwiftData ties an entity's name to one class for a whole process.
    private func expectSuccess(_ arguments: String...) async throws {
        let exact = Toolchain.hasSwiftData ? [] : ["--exact"]
        let result = try await Subprocess.run([Self.driver.value] + arguments + exact)
        #expect(result.status == 0, "\(arguments): \(result)")
    }

    @Test(arguments: ["scenarios", "relations", "keys", "values"])
    func theStoreKeepsTheSchemasRules(part: String) async throws {
        try await expectSuccess(part)
    }

    @Test func theFirstVersionMigratesToTheLast() async throws {
        let scratch = try ScratchFolder()
        try await expectSuccess("write-version-1", scratch.path("store"))
        try await expectSuccess("migrate", scratch.path("store"))
        try await expectSuccess("migrate", scratch.path("store"))
    }

    @Test(arguments: ["band", "name", "inverseOfAlbumSongs", "heading"])
    func dataThatDoesNotFitStopsTheMigration(property: String) async throws {
        let scratch = try ScratchFolder()
        try await expectSuccess("write-version-1", scratch.path("store"), property)
        try await expectSuccess("refuse", scratch.path("store"), property)
        try await expectSuccess("refuse", scratch.path("store"), property)
    }
}

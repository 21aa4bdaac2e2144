import RelataKit
import TestSupport
import Testing

struct SwiftDataValueTests {
    private let scratch: ScratchFolder

    init() throws {
        scratch = try ScratchFolder()
    }

    private func build(_ generator: Generator, with arguments: [String]) async throws -> String {
        let file = try #require(generator.generate(for: .swiftData, singleFile: true).files.first)
        let source = try scratch.write(file.contents, to: "Generated.swift")
        try await Toolchain.shared.build(
            CompilerMode.swift6 + [source, "-module-name", "App", "-o", scratch.path("app")] + arguments)
        return scratch.path("app")
    }

    @Test func ownTypesSetsAndConstraintsWork() async throws {
        let output = try await ValuePrograms.outputOfValues(glue: "SwiftData", building: build)
        #expect(output == "done\n")
    }

    @Test(arguments: [CompilerMode.swift5, CompilerMode.mainActor])
    func awkwardSchemasCompile(mode: [String]) async throws {
        try await Toolchain.shared.check(
            ValueSamples.sources(for: .swiftData, module: "SwiftData") { _ in "ModelContext" }, in: mode)
    }

    @Test func stepsRunOnceAndAFailureLosesNothing() async throws {
        let faults = try await ValuePrograms.faultsOfSteps(glue: "SwiftData", building: build)
        #expect(faults == [])
    }
}

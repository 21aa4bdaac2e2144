import RelataKit
import TestSupport
import Testing

@Suite(.enabled(if: RealBinding.folder != nil, "set RELATA_OBJECTBOX_MODULE to the folder of a built ObjectBox"))
struct RealValueTests {
    private let binding: RealBinding

    init() throws {
        binding = try RealBinding()
    }

    private func build(_ generator: Generator, with arguments: [String]) async throws -> String {
        try await binding.link("app", [binding.source(generator, as: "Generated")] + arguments)
        return binding.scratch.path("app")
    }

    @Test func ownTypesSetsAndConstraintsWork() async throws {
        let output = try await ValuePrograms.outputOfValues(glue: "ObjectBox", building: build)
        #expect(output == "done\n")
    }

    @Test(arguments: [CompilerMode.swift5, CompilerMode.mainActor])
    func awkwardSchemasCompile(mode: [String]) async throws {
        let sources = try ValueSamples.sources(for: .objectBox, module: "ObjectBox") { $0 }.enumerated().map {
            try binding.scratch.write($1, to: "Source\($0).swift")
        }
        try await binding.compile(sources + mode + ["-emit-sil", "-o", "/dev/null"])
    }

    @Test func stepsRunOnceAndAFailureLosesNothing() async throws {
        let faults = try await ValuePrograms.faultsOfSteps(glue: "ObjectBox", building: build)
        #expect(faults == [])
    }
}

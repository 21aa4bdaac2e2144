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

    @Test func stepsRunOnceAndAFailureLosesNothing() async throws {
        let faults = try await ValuePrograms.faultsOfSteps(glue: "ObjectBox", building: build)
        #expect(faults == [])
    }
}

import RelataKit
import TestSupport
import Testing

struct ValueProgramTests {
    /// Keeps each program's folder for as long as the test runs.
    private final class Builder {
        private var programs: [SwiftProgram] = []

        func build(_ generator: Generator, with arguments: [String]) async throws -> String {
            var program = try SwiftProgram()
            try program.add(generator)
            programs.append(program)
            return try await program.build(flags: SwiftProgram.strict + arguments)
        }
    }

    @Test func ownTypesSetsAndConstraintsWork() async throws {
        let builder = Builder()
        let output = try await ValuePrograms.outputOfValues(glue: "SQLite", building: builder.build)
        #expect(output == "done\n")
    }

    @Test func stepsRunOnceAndAFailureLeavesTheFileAsItWas() async throws {
        let builder = Builder()
        let faults = try await ValuePrograms.faultsOfSteps(glue: "SQLite", keepsBytes: true, building: builder.build)
        #expect(faults == [])
    }
}

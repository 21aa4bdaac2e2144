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

    @Test func codeThatLacksAStepGetsOneErrorThatShowsWhatToWrite() async throws {
        var program = try SwiftProgram()
        try program.add(Generator(schema: "name: Pods\nsteps: [splitAuthor]\nclasses: {Feed: {}}"))
        let lines = try await program.compile(SwiftProgram.strict + ["-typecheck"]).transcript.split(separator: "\n")
        #expect(lines.count { $0.contains(": error: ") } == 1)
        #expect(
            lines.contains {
                $0.contains("note: protocol requires function 'splitAuthor' with type '(Migrator) throws -> ()'")
            })
    }

    @Test(arguments: [CompilerMode.swift5, CompilerMode.mainActor])
    func awkwardSchemasCompile(mode: [String]) async throws {
        var program = try SwiftProgram()
        for (index, source) in try ValueSamples.sources(
            for: .sqlite, module: "RelataSQLite", parameter: { _ in "Migrator" }
        ).enumerated() {
            try program.add(source, as: "Source\(index).swift")
        }
        let result = try await program.compile(mode + ["-warnings-as-errors", "-emit-sil", "-o", "/dev/null"])
        #expect(result.status == 0, "\(result)")
    }

    @Test func anOwnTypeCanComeFromAnotherModule() async throws {
        var program = try SwiftProgram()
        try program.folder.write("public enum Speed: Double, Codable, Sendable { case slow = 1 }", to: "Kit.swift")
        let module = try await Subprocess.run(
            ["swiftc", "-emit-module", "-module-name", "Kit", "Kit.swift"], in: program.folder.url)
        try #require(module.status == 0, "\(module)")
        try program.add(
            Generator(
                schema:
                    "name: Pods\ntypes: {Speed: {raw: Double, import: Kit}}\nclasses: {Feed: {attributes: {speed: {type: Speed, default: 1}}}}"
            ))
        try program.add(
            "import Kit\nimport RelataSQLite\nextension Speed: @retroactive StoredRawValue {}", as: "Own.swift")
        let result = try await program.compile(
            CompilerMode.mainActor.prefix(4) + ["-warnings-as-errors", "-typecheck", "-I", "."])
        #expect(result.status == 0, "\(result)")
    }

    @Test func stepsRunOnceAndAFailureLeavesTheFileAsItWas() async throws {
        let builder = Builder()
        let faults = try await ValuePrograms.faultsOfSteps(glue: "SQLite", keepsBytes: true, building: builder.build)
        #expect(faults == [])
    }
}

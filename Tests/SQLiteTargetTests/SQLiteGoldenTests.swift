import RelataKit
import TestSupport
import Testing

struct SQLiteGoldenTests {
    @Test(arguments: SampleSchemas.names + SampleSchemas.hierarchyNames + ["Screens"])
    func outputMatchesTheGoldens(name: String) throws {
        let code = try Generator(contentsOfFile: SampleSchemas.path(name)).generate(for: .sqlite)
        #expect(code.warnings.isEmpty)
        try code.check(against: Repository.url("Tests/Golden/sqlite/\(name)").path, updating: Repository.updatesGoldens)
    }

    @Test func theBenchmarksUseTodaysOutput() throws {
        let folder = Repository.url("Benchmarks/Sources/BenchModels").path
        try Generator(contentsOfFile: folder + "/Bench.relata.yaml").generate(for: .sqlite)
            .check(against: folder + "/Generated", updating: Repository.updatesGoldens)
    }
}

import RelataKit
import TestSupport
import Testing

struct GoldenTests {
    @Test(arguments: SampleSchemas.names)
    func sampleMatchesItsGolden(name: String) throws {
        let code = try Generator(contentsOfFile: SampleSchemas.path(name)).generate(for: .objectBox)
        try code.check(against: Fixtures.golden(name), updating: Repository.updatesGoldens)
    }

    @Test
    func aLockedHistoryMatchesItsGolden() throws {
        let code = try Fixtures.generator(Fixtures.librarySchemas(through: 3)).generate(for: .objectBox)
        try code.check(against: Fixtures.golden("Library"), updating: Repository.updatesGoldens)
        #expect(code.warnings.isEmpty)
    }

    @Test(arguments: 1...3)
    func lockingChangesNoCode(version: Int) throws {
        let schemas = try Fixtures.librarySchemas(through: version)
        let locked = try Generator(schema: schemas[version - 1], lock: ShippedVersions.lock(after: schemas))
        #expect(
            try locked.generate(for: .objectBox).files == Fixtures.generator(schemas).generate(for: .objectBox).files)
    }
}

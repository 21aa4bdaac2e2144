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

    @Test
    func supportCodeComesOnlyWhereItIsNeeded() throws {
        let plain = try Generator(schema: "classes: {Note: {attributes: {text: String}}}").generate(for: .objectBox)
        let full = try Fixtures.generator(Fixtures.librarySchemas(through: 3)).generate(for: .objectBox)
        for helper in [
            "_End", "ToMany", "JSONEncoder", "checkUniqueKeys", "_upgrade", "Decimal", "_Fields", "func move",
        ] {
            #expect(!plain.files.contains { $0.contents.contains(helper) }, "\(helper)")
            #expect(full.files.contains { $0.contents.contains(helper) }, "\(helper)")
        }
    }
}

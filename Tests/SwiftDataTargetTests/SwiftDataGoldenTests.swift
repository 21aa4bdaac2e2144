import RelataKit
import TestSupport
import Testing

struct SwiftDataGoldenTests {
    @Test(arguments: Fixtures.goldenNames)
    func outputMatchesTheGoldens(name: String) throws {
        let code = try Fixtures.generator(name).generate(for: .swiftData)
        #expect(code.warnings.isEmpty)
        try code.check(
            against: Repository.url("Tests/Golden/swiftdata/\(name)").path, updating: Repository.updatesGoldens)
    }

    @Test func whatASchemaHasNoUseForIsLeftOut() throws {
        let code = try Fixtures.code("classes: {Note: {attributes: {text: String}}}")
        for name in ["StoreOrder", "StoreJSON", "prepare("] {
            #expect(!code.contains(name), "\(name)")
        }
    }
}

import RelataKit
import TestSupport
import Testing

struct ParseGoldenTests {
    @Test(arguments: SampleSchemas.names)
    func outputMatchesTheGoldens(name: String) throws {
        let code = try Generator(contentsOfFile: SampleSchemas.path(name)).generate(for: .parse)
        // Values has an integer default that is beyond a double, and a stored name that has to be escaped.
        #expect(code.warnings.map(\.code) == (name == "Values" ? ["limited-on-target", "limited-on-target"] : []))
        try code.check(against: "\(ParsePaths.golden)/\(name)", updating: Repository.updatesGoldens)
    }
}

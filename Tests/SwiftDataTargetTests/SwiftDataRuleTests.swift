import Foundation
import TestSupport
import Testing

@testable import RelataGenerator
@testable import RelataKit

struct SwiftDataRuleTests {
    private static let rules: String = Fixtures.folder + "/Diagnostics"

    /// In Tests/SwiftDataFixtures/Diagnostics, the `.txt` beside a schema holds all that its last version is told.
    @Test(arguments: ["names", "cloudkit", "cloudkit-changes"])
    func problemsAreExplained(name: String) throws {
        let generator = try Fixtures.generator(
            versions: Fixtures.versions(in: Repository.url("\(Self.rules)/\(name).yaml")))
        try expectGolden(
            generator.validate(for: .swiftData).map { "\($0)\n" }.joined(separator: "\n"), at: "\(name).txt")
    }

    @Test(arguments: ["cloudkit-unique", "swiftdata-description"])
    func theSharedCasesGiveTheMarkedError(name: String) throws {
        let text = try Repository.text(at: "Tests/Diagnostics/\(name).yaml")
        let marks = text.components(separatedBy: "\n").enumerated().compactMap { index, line in
            line.components(separatedBy: "# error: ").dropFirst().first.map { "\(index + 1) \($0)" }
        }
        #expect(marks.count == 1)
        #expect(Generator(schema: text).validate().map { "\($0.line) \($0.code)" } == marks)
    }

    @Test func theRenameThatTheHelpOffersResolvesAReservedName() throws {
        let schema = "classes: {Model: {attributes: {description: String}}}\n"
        let renames = Generator(schema: schema).validate(for: .swiftData).compactMap {
            $0.help?.split(whereSeparator: "{}".contains)[1]
        }
        #expect(renames.count == 2)
        let code = try Fixtures.code(schema + "targets: {swiftdata: {rename: {\(renames.joined(separator: ", "))}}}")
        #expect(code.contains("public var ownDescription: Swift.String"))
    }

    @Test func namesThatMayClashAreWarnedOf() {
        let schema =
            "classes: {Task: {attributes: {updated: Date, inserted: Bool, fault: Int}, relations: {zone: Task?}}}"
        let diagnostics = Generator(schema: schema).validate(for: .swiftData)
        #expect(diagnostics.count == 5 && diagnostics.allSatisfy { !$0.isError && $0.code == "limited-on-target" })
        #expect(Generator(schema: schema).validate(for: .sqlite).isEmpty)
    }

    @Test func theReportSaysHowEachPromiseIsKept() throws {
        var compilation = Compilation(try SchemaSource(reading: SampleSchemas.path("Kinds")), targets: [.swiftdata])
        compilation.validate()
        try expectGolden(try #require(compilation.relationReport), at: "report.txt")
    }

    private func expectGolden(_ text: String, at name: String) throws {
        let path = "\(Self.rules)/\(name)"
        if Repository.updatesGoldens { try Data(text.utf8).write(to: Repository.url(path)) }
        #expect(try Repository.text(at: path) == text)
    }
}

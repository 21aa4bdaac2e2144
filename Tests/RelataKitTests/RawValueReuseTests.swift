import RelataKit
import TestSupport
import Testing

struct RawValueReuseTests {
    private static func version(_ cases: String, type: String = "E?", dropping: String = "") -> String {
        "enums: {E: {cases: {\(cases)}}}\nclasses: {A: {attributes: {x: \(type)}}}\ndropped: [\(dropping)]"
    }

    /// What SQLite, SwiftData, Parse and ObjectBox say of the last version.
    private func verdicts(_ versions: String...) throws -> [[String]] {
        let generator = Generator(
            schema: versions[versions.count - 1], lock: try ShippedVersions.lock(after: versions.dropLast()))
        return [.sqlite, .swiftData, .parse, .objectBox].map { generator.validate(for: $0).map(\.code) }
    }

    @Test func aRawValueIsFreeAgainOnlyWhereDataPassesThroughEachVersion() throws {
        let (first, second, third) = (
            Self.version("a: 0, b: 1"), Self.version("a: 0", dropping: "E.b"), Self.version("a: 0, c: 1")
        )
        #expect(try verdicts(first, second) == [[], [], [], []])
        #expect(try verdicts(first, second, third) == [[], [], ["impossible-migration"], ["impossible-migration"]])
        #expect(try verdicts(first, second, third, third) == [[], [], ["reused-raw-value"], ["reused-raw-value"]])
        #expect(try verdicts(first, second, Self.version("a: 0, c: 2")) == [[], [], [], []])
    }

    @Test func renumberingNeedsATargetThatMigrates() throws {
        let (first, second) = (Self.version("a: 0, b: 1"), Self.version("b: 0", dropping: "E.a, E.b"))
        #expect(try verdicts(first, second) == [[], [], ["impossible-migration"], ["impossible-migration"]])
        let code = try Generator(schema: second, lock: ShippedVersions.lock(after: [first])).generate(
            for: .swiftData, singleFile: true)
        #expect(code.files[0].contents.contains("flatMap { [0, 1].contains($0) ? nil : $0 }"))
    }

    @Test func aFieldThatParseStartsAfreshHoldsNoOldValue() throws {
        let fresh = "{type: [E], storedAs: fresh}"
        let found = try verdicts(
            Self.version("a: 0, b: 1", type: "[E]"), Self.version("a: 0", type: fresh, dropping: "E.b"),
            Self.version("a: 0, c: 1", type: fresh))
        #expect(found == [[], [], [], ["impossible-migration"]])
    }
}

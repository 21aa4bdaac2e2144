import RelataGenerator
import RelataKit
import RelataSchema
import TestSupport
import Testing

struct RuleTests {
    private func findings(_ schemas: [String]) throws -> [String] {
        try Fixtures.generator(schemas).validate(for: .objectBox).filter { $0.code != "missing-lock" }
            .map { "\($0.isError ? "error" : "warning") \($0.code): \($0.message)" }
    }

    @Test
    func aMissingLockIsAWarningThatRulesCanTurnOff() throws {
        let schema = "classes: {A: }"
        #expect(try Generator(schema: schema).generate(for: .objectBox).warnings.map(\.code) == ["missing-lock"])
        #expect(Generator(schema: schema + "\nrules: {missing-lock: off}").validate(for: .objectBox).isEmpty)
        #expect(
            try Generator(schema: schema, lock: ShippedVersions.lock(after: [schema])).validate(for: .objectBox).isEmpty
        )
    }

    @Test(
        arguments: [
            ("classes: {ObjectBox: }", "error reserved-name: 'ObjectBox' clashes"),
            ("classes: {A: {attributes: {entityInfo: Int}}}", "error reserved-name: 'A.entityInfo' clashes"),
            ("classes: {A: {relations: {_state: A?}}}", "error reserved-name: 'A._state' clashes"),
            ("{enums: {E: [_codec]}, classes: {A: }}", "error reserved-name: 'E._codec' clashes"),
            ("classes: {A: {storedAs: Relata_Version}}", "error reserved-name: 'Relata_Version' begins with 'relata_'"),
            ("classes: {A: {attributes: {relata_key_2: Int}}}", "error reserved-name: 'relata_key_2' begins"),
            (
                "classes: {A: {attributes: {x: {type: Double, index: true}}}}",
                "warning limited-on-target: ObjectBox cannot index Double"
            ),
            (
                "classes: {A: {attributes: {\((0...4_000).map { "a\($0): Int" }.joined(separator: ", "))}}}",
                "error unsupported-on-target: 'A' has 4001 properties"
            ),
        ].map(Sample.init))
    func refuses(sample: Sample) throws {
        let found = try findings([sample.schema])
        #expect(found.count == 1 && found[0].hasPrefix(sample.finding), "\(found)")
    }

    @Test(arguments: [
        ("Int32", "Int64", 1), ("Float?", "Double?", 1), ("Int", "Decimal", 1), ("[String]", "[String?]", 1),
        ("[Int16]", "[Int32]", 1), ("Int", "Int64?", 0), ("[Int]", "[Int64]?", 0),
        ("[String: Int16]", "[String: Double]", 0),
        // These are impossible on every target, and are reported once.
        ("String", "Int", 1), ("Int64", "Int32", 1),
    ])
    func typeChanges(old: String, new: String, errorCount: Int) throws {
        let found = try findings([old, new].map { "classes: {A: {attributes: {x: \"\($0)\"}}}" })
        #expect(
            found.count == errorCount && found.allSatisfy { $0.hasPrefix("error impossible-migration: 'A.x'") },
            "\(found)")
    }

    @Test(arguments: [
        ("B?", "[B]", false), ("[B]", "B?", false), ("[B]", "{type: [B], kind: one-to-many}", false),
        ("B?", "B", true), ("B?", "{type: B?, kind: one-to-one}", true), ("[B]", "{type: [B], ordered: true}", true),
    ])
    func relationChanges(old: String, new: String, isPossible: Bool) throws {
        let found = try findings([old, new].map { "classes: {A: {relations: {x: \($0)}}, B: }" })
        #expect(found.map { $0.hasPrefix("error impossible-migration: 'A.x' becomes") } == (isPossible ? [] : [true]))
    }

    @Test
    func aKeyCannotHoldALinkThatTheOtherClassStores() throws {
        let found = try findings([
            "classes: {A: {relations: {b: B?}}, B: {attributes: {n: Int}, relations: {a: {type: A?, inverse: b}}}}",
            """
            classes:
              A: {relations: {b: {type: B?, deleteRule: deny}}}
              B: {attributes: {n: Int}, relations: {a: {type: A, inverse: b}}, unique: [[a, n]]}
            """,
        ])
        #expect(
            found.map { $0.hasPrefix("error impossible-migration: 'B.a' cannot be part of a unique key") } == [true])
    }

    /// A history that was locked for other targets must not keep a schema off this one for ever.
    @Test
    func onlyTheLastStepIsJudged() throws {
        #expect(try findings(["Int32", "Int64", "Int64?"].map { "classes: {A: {attributes: {x: \($0)}}}" }) == [])
    }

    @Test
    func theReportSaysWhatIsEmulated() throws {
        var compilation = Compilation(try SchemaSource(reading: SampleSchemas.path("Kinds")), targets: [.objectbox])
        compilation.readLock()
        let rows = try #require(compilation.relationReport).split(separator: "\n").map { $0.split(separator: " ") }
            .filter { $0.contains("objectbox") }
        #expect(Set(rows.filter { $0[3] == "native" }.map { $0[1] }) == ["nullify"])
        #expect(
            Set(rows.filter { $0[3] == "emulated:" }.map { $0[1] })
                == ["cascade", "deny", "noAction", "required", "exclusive", "ordered"])
    }

    /// Shown by its finding, as one of the schemas is long.
    struct Sample: CustomTestStringConvertible {
        var schema: String
        var finding: String

        var testDescription: String { finding }
    }
}

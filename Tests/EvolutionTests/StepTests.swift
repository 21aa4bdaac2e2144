import RelataSchema
import Testing

struct StepTests {
    private static let runs: String = "dependsOnData: the step 's' runs"

    static let cases: [ChangeCase] = [
        .init(attributes("x: Int"), attributes("x: Int", "steps: [s]"), runs),
        .init(attributes("x: Int", "steps: [s]"), attributes("x: Int", "steps: [s]")),
        .init(attributes("x: Int", "steps: [s]"), attributes("x: Int")),
        .init(
            attributes(""), attributes("x: Int", "steps: {s: {fills: [A.x]}}"), runs,
            "dependsOnData: 'A.x' is added and filled by 's', which fails if any is left nil"),
        .init(
            attributes("x: String"), attributes("x: 'Int?'", "steps: {s: {fills: A.x}}"), runs,
            "dependsOnData: 'A.x' changes from String to Int? and is filled by 's', which fails if a value is lost"),
        .init(
            attributes("x: String"), attributes("x: 'Int?'", "steps: {s: {fills: [A.x]}}\ndropped: [A.x]"), runs,
            "lossy: 'A.x' is dropped, with its values", "safe: 'A.x' is added and filled by 's'"),
        .init(
            attributes("x: String"), attributes("y: {type: Int, renamedFrom: x}", "steps: {s: {fills: [A.y]}}"), runs,
            "dependsOnData: 'A.y' changes from String to Int and is filled by 's', which fails if any is left nil"),
        .init(
            attributes("x: String"), attributes("y: Int", "steps: {s: {fills: [A.y]}}"), runs,
            "lossy: 'A.x' is removed, with its values",
            "dependsOnData: 'A.y' is added and filled by 's', which fails if any is left nil",
            problems: ["data-loss: dropped: [A.x]"]),
        .init(
            relations(""),
            relations("b: B", "all: {type: [A], inverse: b, deleteRule: cascade}", "steps: {s: {fills: [A.b]}}"),
            runs,
            "dependsOnData: 'A.b' is added and filled by 's', which fails if any is left nil"),
        .init(
            relations("b: 'B?'"), relations("b: 'A?'", "", "steps: {s: {fills: [A.b]}}"), runs,
            "dependsOnData: 'A.b' changes from B? to A? and is filled by 's', which fails if a value is lost"),
        .init(
            relations(""), relations("b: B"),
            "impossible: 'A.b' is added as required, with no link for the objects that exist",
            problems: ["impossible-migration: steps: {fillB: {fills: [A.b]}}"]),
        .init(
            attributes("s: S", "structs: {S: {}}"), attributes("s: S", "structs: {S: {attributes: {n: Int}}}"),
            "impossible: 'S.n' is added as required, with no default for the data that exists",
            problems: ["impossible-migration: fills: [A.s]"]),
        .init(
            attributes("x: String", "steps: {s: {fills: [A.x]}}"), attributes("x: Int", "steps: {s: {fills: [A.x]}}"),
            "impossible: 'A.x' changes from String to Int, and its values cannot be converted",
            problems: ["impossible-migration: has spent the step 's'"]),
        .init(
            attributes("title: Int"), attributes("title: Int", "steps: {s: {fills: [A.titel]}}"), runs,
            problems: ["unknown-key: 'A.title'"]),
        .init(
            attributes("x: Int"), attributes("x: Int", "steps: {s: {fills: [A]}}"), runs,
            problems: ["unknown-key: one of its properties"]),
        .init(
            attributes("s: S", "structs: {S: {attributes: {n: Int}}}"),
            attributes("s: S", "structs: {S: {attributes: {n: Int}}}\nsteps: {s: {fills: [S.n]}}"), runs,
            problems: ["unknown-key: each attribute that holds 'S'"]),
        .init(
            relations("b: 'B?'", "all: [A]"), relations("b: 'B?'", "all: [A]", "steps: {s: {fills: [B.all]}}"), runs,
            problems: ["invalid-value: its other end, 'A.b'"]),
    ]

    @Test(arguments: cases)
    func isSorted(change: ChangeCase) throws {
        try change.check()
    }

    @Test func aStepThatAnyVersionHasSpentNeverRunsAgain() throws {
        let lock = try lockText(attributes(""), attributes("", "steps: [b, a]"), attributes("x: 'Int?'"))
        let evolution = try evolve(attributes("x: 'Int?'", "steps: [a, c, b]"), from: lock)
        #expect(evolution.history.steps.map { "\($0.version) \($0.step.name)" } == ["2 b", "2 a", "4 c"])
    }

    @Test func aStepWithoutALockFileIsDoubted() throws {
        let evolution = try evolve(attributes("x: Int", "steps: {s: {fills: [A.x, A.y]}}"), from: nil)
        #expect(evolution.warnings.map(\.code) == [.missingLock])
        #expect(evolution.problems.map(\.code) == [.unknownKey])
    }

    @Test func theLockSaysWhichFeaturesAVersionNeeds() throws {
        let schema = """
            types: {Speed: {raw: Double}}
            steps: [s]
            classes: {A: {attributes: {x: {type: Set<Speed>, maxLength: 1}}, relations: {a: {type: 'A?', key: row}}}}
            """
        #expect(try lockText(schema).contains("requires: [own-types, sets, constraints, key-names, steps]\n"))
    }
}

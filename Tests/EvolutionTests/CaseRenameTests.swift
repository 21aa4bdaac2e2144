import RelataSchema
import Testing

/// A raw value keeps its meaning only where its case is plainly renamed.
struct CaseRenameTests {
    private static func schema(_ enums: String, _ first: String, _ second: String, _ rest: String = "") -> String {
        attributes("e: \(first)?, f: \(second)?", "enums: {\(enums)}\n\(rest)")
    }

    private static let (e, f) = ("E: {cases: {a: 0, b: 1}}", "F: {cases: {x: 0, b: 1}}")
    private static let g = "G: {cases: {y: 0, b: 1}}"

    @Test(arguments: [
        (schema("\(e), \(f)", "E", "F"), schema(g, "G", "G")), (schema(e, "E", "E"), schema("\(f), \(g)", "F", "G")),
    ])
    func enumsThatMergeOrSplitAreNotRenamed(old: String, new: String) throws {
        #expect(try evolve(new, from: lockText(old)).problems.map(\.code) == [.dataLoss, .dataLoss])
    }

    @Test(
        arguments: [
            (schema(f, "F", "F"), nil),
            (schema("F: {cases: {x: 0, y: 1}}", "F", "F"), "shares only its numbers"),
            (schema("E: {cases: {z: 0, b: 1}}", "E", "E", "dropped: [E.x]"), "no case 'E.x' to drop"),
        ] as [(String, String?)])
    func aDoubtfulRenameGetsAWarning(new: String, warning: String?) throws {
        let evolution = try evolve(new, from: lockText(Self.schema(Self.e, "E", "E")))
        #expect(evolution.problems.isEmpty && evolution.changes.isEmpty)
        #expect(evolution.warnings.map { $0.message.contains(warning ?? "") } == (warning == nil ? [] : [true]))
    }
}

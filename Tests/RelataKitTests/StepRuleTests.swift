import RelataKit
import TestSupport
import Testing

/// What each target says of a step, or of a tightened constraint, that it cannot carry out.
struct StepRuleTests {
    private func diagnostics(_ versions: String..., on target: Generator.Target) throws -> [String] {
        let generator = Generator(
            schema: versions[versions.count - 1], lock: try ShippedVersions.lock(after: versions.dropLast()))
        return generator.validate(for: target).map { "\($0.code): \($0.message)" }
    }

    @Test func parseWarnsThatNothingRuns() throws {
        let found = try diagnostics(
            "classes: {A: {attributes: {x: String, y: Int}}}",
            "steps: {s: {fills: [A.x]}}\nclasses: {A: {attributes: {x: Int, y: {type: Int, min: 1}}}}", on: .parse)
        #expect(
            found == [
                "limited-on-target: a Parse server is never migrated, so the step 's' does not run there",
                "limited-on-target: a Parse server is never migrated, so it may hold values of 'A.y' that now break a constraint",
            ])
    }

    @Test func objectBoxRefusesWhatItDeletesBeforeTheStep() throws {
        let found = try diagnostics(
            "classes: {A: {relations: {all: [A]}}, B: {}}", "steps: [s]\ndropped: [A.all, B]\nclasses: {A: {}}",
            on: .objectBox)
        #expect(found.count == 2 && found.allSatisfy { $0.hasPrefix("unsupported-on-target") })
        #expect(found[0].contains("the class 'B'") && found[1].contains("the links of 'A.all'"))
    }

    @Test func objectBoxWarnsOfWhatAnEarlierStepLoses() throws {
        let found = try diagnostics(
            "classes: {A: {}}", "steps: {s: {fills: [A.x]}}\nclasses: {A: {attributes: {x: String}}}",
            "steps: {t: {fills: [A.x]}}\nclasses: {A: {attributes: {x: Int}}}", on: .objectBox)
        #expect(found.count == 1 && found[0].hasPrefix("limited-on-target: on ObjectBox the step 's'"))
        let dropping = try diagnostics(
            "classes: {A: {}, B: {}}", "steps: [s]\nclasses: {A: {}, B: {}}", "dropped: [B]\nclasses: {A: {}}",
            on: .objectBox)
        #expect(dropping.count == 1 && dropping[0].hasPrefix("limited-on-target: ObjectBox deletes the class 'B'"))
    }

    @Test func cloudKitRefusesAStep() throws {
        let schema = "targets: {swiftdata: {cloudKit: true}}\nclasses: {A: {}}\n"
        let found = try diagnostics(schema, schema + "steps: [s]", on: .swiftData)
        #expect(found.count == 1 && found[0].hasPrefix("unsupported-on-target: CloudKit cannot run the step 's'"))
    }

    @Test(arguments: [Generator.Target.swiftData, .objectBox])
    func aLoweredHierarchyRefusesWhatAStepCouldNotSee(target: Generator.Target) throws {
        let old = "classes: {A: {}, B: {inherits: A, attributes: {x: Int}}, C: {inherits: A, attributes: {x: Int}}}"
        let dropping = try diagnostics(
            old, "steps: [s]\ndropped: [C]\nclasses: {A: {}, B: {inherits: A, attributes: {x: Int}}}", on: target)
        #expect(dropping.count == 1 && dropping[0].contains("what some classes of 'A' give up"))
        let filling = try diagnostics(old, "steps: {s: {fills: [B.x]}}\n" + old, on: target)
        #expect(filling.count == 1 && filling[0].contains("fill 'B.x' alone, as 'C.x' shares its property"))
    }

    @Test func sqliteRefusesANameThatAStepWouldMistake() throws {
        let found = try diagnostics(
            "classes: {A: {attributes: {x: Int}}}",
            "steps: [s]\ndropped: [A.x]\nclasses: {A: {attributes: {old_x: 'Int?'}}}", on: .sqlite)
        #expect(found == ["name-collision: a step would take 'old_x' for what 'x' held before"])
    }
}

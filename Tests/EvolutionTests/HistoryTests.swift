import RelataSchema
import Testing

struct HistoryTests {
    static let plain: String = attributes("x: 'Int?', y: 'Int?'")
    static let swapped: String = attributes("x: {type: 'Int?', renamedFrom: y}, y: {type: 'Int?', renamedFrom: x}")

    /// Stores hold identities, so the way that they are made can never change.
    @Test func identitiesAreFixedForEver() throws {
        let schema = try evolve(attributes("x: Int"), from: nil).history.current.schema
        #expect(schema.identities.map(\.identity.rawValue) == [0x457B_8EDA_62EA_6D43, 0x3B4D_2225_548C_D3A5])
    }

    @Test func editingADraftMovesNoOtherIdentity() throws {
        let lock = try lockText(attributes("x: Int"))
        let first = try evolve(attributes("x: Int, z: 'Int?'"), from: lock).history.current.schema
        let yaml = "classes: {N: {attributes: {z: Int}}, A: {attributes: {y: 'Int?', z: 'Date?', x: Int}}}"
        let second = try evolve(yaml, from: lock).history.current.schema
        #expect(first.identities.allSatisfy { second.identity($0.path) == $0.identity })
        #expect(Set(second.identities.map(\.identity)).count == 6)
    }

    @Test func anInverseKeepsItsIdentityWhenALaterVersionLocksIt() throws {
        let lock = try lockText(relations("b: 'B?'"))
        let unlocked = try evolve(relations("b: 'B?'", "all: [A]"), from: lock).history.current
        let draft = try evolve(relations("b: 'B?'", "all: [A], next: 'B?'"), from: lock).history.current
        #expect([unlocked.number, draft.number] == [1, 2])
        let identity = try #require(unlocked.schema.identity("B.all"))
        #expect(identity == draft.schema.identity("B.all"))
    }

    @Test func anInverseIsLateOnlyUntilThereIsAnotherVersion() throws {
        let (lock, paired) = (try lockText(relations("b: 'B?'")), relations("b: 'B?'", "all: [A]"))
        let history = try evolve(paired, from: lock).history.renamed(for: .swiftdata)
        #expect(Array(history.lateInverses) == [history.current.schema.identity("B.all")])
        for (yaml, lock) in [(paired + "name: Next", lock), (paired, nil), (paired, try lockText(paired))] {
            #expect(try evolve(yaml, from: lock).history.lateInverses == [])
        }
    }

    @Test func aSwapHappensOnceHoweverLongItsHintsStay() throws {
        let later = Self.swapped + "name: Later"
        let history = try evolve(later, from: lockText(Self.plain, Self.swapped, later)).history
        let original = try #require(history.earlier.first?.schema.identity("A.x"))
        #expect(history.versions.map { $0.schema.identity("A.y") == original } == [false, true, true])
        #expect(try evolve(Self.plain, from: lockText(Self.plain, Self.swapped)).changes == [])
    }

    @Test func aSecondSwapGoesThroughATemporaryName() throws {
        let parked = attributes("spare: {type: 'Int?', renamedFrom: x}, y: 'Int?'")
        let back = attributes("x: {type: 'Int?', renamedFrom: y}, y: {type: 'Int?', renamedFrom: spare}")
        let history = try evolve(back, from: lockText(Self.plain, Self.swapped, parked)).history
        #expect(
            history.current.schema.identities.map(\.identity) == history.earlier[0].schema.identities.map(\.identity))
    }

    @Test func aSpentDropAllowsNoFurtherLossUntilItIsRepeated() throws {
        let lock = try lockText(Self.plain, Self.plain + "dropped: [A.x]")
        let stale = try evolve(attributes("y: 'Int?'", "dropped: [A.x]"), from: lock)
        #expect(stale.problems.map { $0.help?.contains("'dropped: [A.x, A.x]'") } == [true])

        let again = try evolve(Self.plain + "dropped: [A.x, A.x]", from: lock)
        #expect(again.problems == [])
        #expect(Set(again.history.versions.map { $0.schema.identity("A.x") }).count == 3)
    }

    @Test(arguments: ["A.x", "B.x"])
    func aSpentDropStaysSpentWhenItsClassIsRenamed(entry: String) throws {
        let lock = try lockText(Self.plain, Self.plain + "dropped: [A.x]")
        let yaml = "classes: {B: {renamedFrom: A, attributes: {x: 'Int?', y: 'Int?'}}}\ndropped: [\(entry)]"
        #expect(try evolve(yaml, from: lock).changes.map(\.description) == ["class 'B' is renamed from 'A'"])
    }

    @Test func hintsDoNothingWithoutALockOrInItsFirstVersion() throws {
        let yaml = Self.swapped + "dropped: [A.x, Gone]"
        #expect(try evolve(yaml, from: nil).problems == [])
        #expect(try evolve(yaml, from: lockText(yaml)).changes == [])
    }

    @Test func eachVersionKeepsItsOwnRenames() throws {
        let versions = ["old", "new"].map { attributes("x: Int", "targets: {parse: {rename: {A.x: \($0)}}}") }
        let history = try evolve(versions[1], from: lockText(versions[0])).history
        func names(on target: TargetName) -> [String] {
            history.renamed(for: target).versions.map { $0.schema.classes[0].attributes[0].name }
        }
        #expect(names(on: .parse) == ["old", "new"])
        #expect(names(on: .sqlite) == ["x", "x"])
    }

    @Test func eachVersionKeepsItsOwnOptions() throws {
        let options = ["", "cloudKit: true, rename: {A.x: y}", "minimumOS: 18, rename: {A.x: y}", "minimumOS: 26"]
        let versions = options.map { attributes("x: Int", "targets: {swiftdata: {\($0)}}") }
        let lock = try lockText(versions[0], versions[1], versions[2])
        let settings = try evolve(versions[3], from: lock).history.versions.map { $0.schema.settings(for: .swiftdata) }
        #expect(settings.map(\.cloudKit) == [false, true, false, false])
        #expect(settings.map(\.minimumOS) == [17, 17, 18, 26] && settings.map(\.renames.count) == [0, 1, 1, 0])
        #expect(
            lock.split(separator: "\n").filter { $0.hasPrefix("    swiftdata: {") }
                == ["    swiftdata: {cloudKit: true}", "    swiftdata: {minimumOS: 18}"])
        #expect(try lockText(versions[0]) == lockText(attributes("x: Int")))
        #expect(try evolve(versions[2], from: lock).changes == [])
        #expect(
            try evolve(versions[2], from: lockText(versions[1])).changes.map(\.description) == [
                "'cloudKit' changes from true to false on swiftdata", "'minimumOS' changes from 17 to 18 on swiftdata",
            ])
    }

    @Test func raisingTheOldestSystemUnderACompoundKeyDependsOnTheData() throws {
        let yaml = "classes: {A: {attributes: {x: Int, y: Int}, unique: [[x, y]]}}\n"
        let raised = try evolve(yaml + "targets: {swiftdata: {minimumOS: 18}}", from: lockText(yaml))
        #expect(raised.changes.map(\.safety) == [.dependsOnData])
    }

    @Test func aStepFollowsValues() throws {
        let old =
            "enums: {E: [a, b]}\nstructs: {S: {attributes: {e: [E]}}}\nclasses: {A: {attributes: {s: S}}, Gone: {}}"
        let new = """
            enums: {F: [a]}
            structs: {T: {renamedFrom: S, attributes: {f: {type: [F], renamedFrom: e}}}}
            classes: {B: {renamedFrom: A, attributes: {t: {type: T, renamedFrom: s}, u: 'Int?'}}}
            dropped: [Gone, F.b]
            """
        let evolution = try evolve(new, from: lockText(old))
        let step = try #require(evolution.history.differences.first)
        let (modelClass, structure) = (step.newer.schema.classes[0], step.newer.schema.structs[0])
        #expect(evolution.problems == [])
        #expect([step.earlier(modelClass)?.name, step.earlier(structure)?.name] == ["A", "S"])
        #expect((modelClass.attributes + structure.attributes).map { step.earlier($0)?.name } == ["s", nil, "e"])
        #expect(
            step.removedClasses.map(\.name) + step.attributeChanges.flatMap(\.removedCases).map(\.name) == [
                "Gone", "b",
            ])
    }
}

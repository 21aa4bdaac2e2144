import RelataSchema
import Testing

struct RelationChangeTests {
    static let oneToOne: String = "a: {type: 'A?', kind: one-to-one}"

    static let inverseCases: [ChangeCase] = [
        .init(relations("b: 'B?'"), relations("b: 'B?'", "all: [A]")),
        .init(relations("b: B"), relations("b: B", "all: {type: [A], inverse: b, deleteRule: cascade}")),
        .init(relations("", "all: [A]"), relations("bs: [B]", "all: [A]")),
        .init(relations("", oneToOne), relations("b: 'B?'", oneToOne)),
        .init(
            relations("b: 'B?'"), relations("b: 'B?'", "all: {type: [A], ordered: true}"),
            "safe: 'B.all' keeps its order from now on"),
        .init(
            relations("bs: {type: [B], kind: one-to-many}"), relations("bs: [B]", "a: 'A?'"),
            "safe: the links of 'A.bs' move to 'B.a'"),
        .init(
            relations("bs: [B]"), relations("bs: [B]", "a: 'A?'"), "safe: the links of 'A.bs' move to 'B.a'",
            "dependsOnData: 'B.a' becomes to-one, which fails if any B has several links"),
        .init(
            relations("bs: [B]", "all: [A]"), relations("", "all: [A]"),
            "safe: 'A.bs' is removed, and its inverse keeps the links", "safe: the links of 'A.bs' move to 'B.all'"),
        .init(
            relations("bs: [B]", "all: [A]"), relations("others: [B]", "all: [A]"),
            "safe: 'A.bs' is replaced by 'A.others', and its inverse keeps the links"),
        .init(
            relations("bs: [B]", "all: [A]"), relations("bs: {type: [B], inverse: none}", "all: [A]"),
            "lossy: 'B.all' is no longer the inverse of 'A.bs', which keeps the links",
            problems: ["data-loss: dropped: [B.all]"]),
        .init(
            relations("bs: [B]", "all: [A]"),
            relations("bs: {type: [B], inverse: none}", "all: [A]", "dropped: [B.all]"),
            "safe: 'B.all' is removed, and its inverse keeps the links", "safe: relation 'B.all' is added"),
        .init(
            relations("bs: {type: [B], inverse: none}", "all: [A]"), relations("bs: [B]", "all: [A]"),
            "lossy: 'B.all' becomes the inverse of 'A.bs', and loses its own links",
            problems: ["data-loss: dropped: [B.all]"]),
        .init(
            relations("bs: {type: [B], inverse: none}", "all: [A]"),
            relations("bs: [B]", "all: [A]", "dropped: [B.all]"),
            "lossy: 'B.all' is dropped, with its links"),
    ]

    static let shapeCases: [ChangeCase] = [
        .init(relations(""), relations("b: 'B?'", "all: [A]"), "safe: relation 'A.b' is added"),
        .init(
            relations(""), relations("b: B"),
            "impossible: 'A.b' is added as required, with no link for the objects that exist",
            problems: ["impossible-migration: make it 'B?'"]),
        .init(
            relations("b: 'B?'"), relations("b: B"),
            "dependsOnData: 'A.b' becomes required, which fails if any A has no link"),
        .init(relations("b: B"), relations("b: 'B?'"), "safe: 'A.b' becomes optional"),
        .init(relations("b: 'B?'"), relations("b: [B]"), "safe: 'A.b' becomes to-many"),
        .init(
            relations("b: [B]"), relations("b: 'B?'"),
            "dependsOnData: 'A.b' becomes to-one, which fails if any A has several links"),
        .init(
            relations("", "a: 'A?'"), relations("", oneToOne),
            "dependsOnData: 'B.a' becomes exclusive, which fails if any A has several links"),
        .init(relations("", oneToOne), relations("", "a: 'A?'"), "safe: 'B.a' is no longer exclusive"),
        .init(
            relations("b: {type: [B], ordered: true}"), relations("b: [B]"), "lossy: the order of 'A.b' is discarded"),
        .init(
            relations("b: [B]"), relations("c: {type: [B], renamedFrom: b, deleteRule: deny}"),
            "safe: 'A.c' is renamed from 'b'", "safe: the delete rule of 'A.c' changes from nullify to deny"),
        .init(
            relations("b: 'B?'", "a: 'A?'"), relations("b: {type: 'B?', inverse: a, deleteRule: cascade}", "a: A"),
            "safe: the delete rule of 'A.b' changes from nullify to cascade", "safe: the links of 'A.b' move to 'B.a'",
            "dependsOnData: 'B.a' becomes required, which fails if any B has no link"),
    ]

    static let lossCases: [ChangeCase] = [
        .init(
            relations("b: 'B?'", "all: [A]"), relations("b: 'B?'", "all: [A]", "dropped: [A.b]"),
            "safe: 'A.b' is dropped, but keeps its links unless its inverse is dropped too"),
        .init(
            relations("b: 'B?'", "all: [A]"), relations("b: 'B?'", "all: [A]", "dropped: [A.b, B.all]"),
            "lossy: 'A.b' is dropped, with its links", "safe: relation 'A.b' is added"),
        .init(
            relations("b: 'B?'", "all: [A]"), relations(""), "lossy: 'A.b' is removed, with its links",
            problems: ["data-loss: dropped: [A.b]"]),
        .init(
            relations("b: 'B?'", "all: [A]"), relations("", "", "dropped: [B.all]"),
            "lossy: 'B.all' is dropped, with its links"),
        .init(
            relations("b: B"), relations("c: B"), "lossy: 'A.b' is removed, with its links",
            "impossible: 'A.c' is added as required, with no link for the objects that exist",
            problems: ["data-loss: 'c', give that 'renamedFrom: b'"]),
        .init(
            relations("b: 'B?'"), relations("b: 'A?'"), "safe: relation 'A.b' is added",
            "impossible: 'A.b' leads to 'A' instead of 'B', and its links cannot be converted",
            problems: ["impossible-migration: dropped: [A.b]"]),
        .init(
            relations("b: 'B?'"), relations("b: 'A?'", "", "dropped: [A.b]"), "safe: relation 'A.b' is added",
            "lossy: 'A.b' is dropped, with its links"),
        .init(
            relations("b: 'B?'"), "classes: {A: {}}\ndropped: [B]", "lossy: class 'B' is dropped, with all its objects",
            "lossy: the links of 'A.b' are removed with class 'B'"),
        .init(
            relations("b: B"), "classes: {A: {relations: {b: C}}, C: {renamedFrom: B}}",
            "safe: class 'C' is renamed from 'B'"),
        .init(
            relations("b: B"), "classes: {A: {relations: {b: C}}, C: {}}", "safe: class 'C' is added",
            "lossy: class 'B' is removed, with all its objects", "lossy: the links of 'A.b' are removed with class 'B'",
            "impossible: 'A.b' is added as required, with no link for the objects that exist",
            problems: ["data-loss: 'renamedFrom: B'"]),
    ]

    @Test(arguments: inverseCases + shapeCases + lossCases)
    func sortsAndExplains(_ change: ChangeCase) throws {
        try change.check()
    }

    @Test func theLockKeepsTheOwner() throws {
        let paired = relations("b: 'B?'", Self.oneToOne)
        #expect(try evolve(paired, from: nil).history.current.schema.relations.map(\.owningEnd.name) == ["b"])
        let kept = try evolve(paired, from: lockText(relations("", Self.oneToOne))).history.current.schema
        #expect(kept.relations.map(\.owningEnd.name) == ["a"])
    }

    @Test(arguments: [
        ("{A: {relations: {b: 'B?'}, indexes: [[b]]}, B: {relations: {a: 'A?'}}}", DiagnosticCode.invalidIndex),
        ("{A: {relations: {b: 'B?'}, unique: [[b]]}, B: {relations: {a: 'A?'}}}", .invalidIndex),
        ("{A: {relations: {b: 'B?'}}, B: {attributes: {aID: 'Int?'}, relations: {a: 'A?'}}}", .nameCollision),
        (
            "{A: {relations: {b: 'B?'}}, B: {attributes: {x: {type: 'Int?', storedAs: aid}}, relations: {a: 'A?'}}}",
            .nameCollision
        ),
    ])
    func theKeptOwnerIsCheckedAgain(classes: String, code: DiagnosticCode) throws {
        let evolution = try evolve("classes: \(classes)", from: lockText(relations("", Self.oneToOne)))
        #expect(evolution.problems.map(\.code) == [code])
    }

    @Test func aStepFollowsRelationsAndSeesFlips() throws {
        let lock = try lockText(relations("bs: {type: [B], kind: one-to-many}, gone: 'A?'"))
        let yaml = relations("all: {type: [B], renamedFrom: bs}", "a: 'A?', next: 'B?'", "dropped: [A.gone]")
        let step = try #require(try evolve(yaml, from: lock).history.differences.first)
        let changes = step.newer.schema.relations.map(step.change)
        #expect(changes.map { $0?.old.owningEnd.name } == ["bs", nil])
        #expect(changes.map { $0?.isFlipped } == [true, nil])
        #expect(step.removedRelations.map(\.owningEnd.name) == ["gone"])
    }
}

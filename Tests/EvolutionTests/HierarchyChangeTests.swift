import RelataSchema
import Testing

struct HierarchyChangeTests {
    /// A root, with the subclasses A and B, and a class that stands apart.
    private static func schema(
        root: String = "", a: String = "", b: String = "", other: String = "", more: String = "", dropped: String = ""
    ) -> String {
        "classes:\n  R: {\(root)}\n  A: {inherits: R, \(a)}\n  B: {inherits: R, \(b)}\n  O: {\(other)}\n  \(more)\ndropped: [\(dropped)]\n"
    }

    private static let x: String = "attributes: {x: Int}"

    static let cases: [ChangeCase] = [
        .init(schema(), schema(more: "C: {inherits: A, \(x)}"), "safe: class 'C' is added under 'A'"),
        .init(schema(root: "abstract: true"), schema(), "safe: class 'R' becomes concrete"),
        .init(
            schema(), schema(root: "abstract: true"),
            "dependsOnData: class 'R' becomes abstract, which fails if it has objects of its own"),
        .init(
            schema(), schema(other: "inherits: P", more: "P: {abstract: true}"), "safe: class 'P' is added",
            "safe: class 'O' now inherits from 'P'"),
        .init(
            schema(), schema(other: "inherits: P", more: "P: {\(x)}"), "safe: class 'P' is added",
            "safe: class 'O' now inherits from 'P'",
            "impossible: 'P.x' is added as required, with no default for the data that exists",
            problems: ["impossible-migration: default"]),
        .init(
            schema(other: x), schema(other: "inherits: P", more: "P: {\(x)}"), "safe: class 'P' is added",
            "safe: class 'O' now inherits from 'P'", "safe: 'P.x' takes over from 'O.x'"),
        .init(
            schema(root: "abstract: true", a: x, b: x), schema(root: "abstract: true, \(x)"),
            "safe: 'R.x' takes over from 'A.x' and 'B.x'"),
        .init(
            schema(a: x), schema(root: x), "safe: 'R.x' takes over from 'A.x'",
            "impossible: 'R.x' is added to 'B' and 'R' as required, with no default for the data that exists",
            problems: ["impossible-migration: default"]),
        .init(
            schema(root: "abstract: true", a: x, b: "attributes: {x: Int32}"), schema(root: "abstract: true, \(x)"),
            "safe: 'R.x' takes over from 'A.x' and 'B.x'",
            "impossible: 'R.x' would merge properties of different types",
            problems: ["impossible-migration: one type"]),
        .init(
            schema(root: x), schema(a: x), "safe: 'A.x' takes over from 'R.x'",
            "lossy: 'R.x' is taken from 'B' and 'R', with its values there",
            problems: ["data-loss: dropped: [R.x]"]),
        .init(
            schema(root: x), schema(a: x, b: x, dropped: "R.x"), "safe: 'A.x' takes over from 'R.x'",
            "safe: 'B.x' takes over from 'R.x'",
            "lossy: 'R.x' is taken from 'R', with its values there"),
        .init(
            schema(more: "C: {inherits: A}"), schema(), "lossy: class 'C' is removed, with all its objects",
            problems: ["data-loss: dropped: [C]"]),
        .init(
            schema(other: "relations: {a: A}", more: "C: {inherits: A}"),
            schema(other: "relations: {a: A}", dropped: "C"),
            "lossy: class 'C' is dropped, with all its objects",
            "dependsOnData: 'O.a' is required, which fails if it leads to a C"),
        .init(
            schema(a: x, more: "C: {inherits: A}"), schema(a: x, more: "C: {inherits: B}"),
            "safe: class 'C' now inherits from 'B'",
            "lossy: 'A.x' is taken from 'C', with its values there", problems: ["data-loss: dropped: [C.x]"]),
        .init(
            schema(other: "relations: {r: R?}"), schema(other: "relations: {r: A?}"),
            "dependsOnData: 'O.r' now leads to 'A', which fails if it is linked to a B"),
        .init(schema(other: "relations: {r: A?}"), schema(other: "relations: {r: R?}"), "safe: 'O.r' now leads to 'R'"),
        .init(
            schema(other: "relations: {r: A?}"), schema(other: "relations: {r: B?}"),
            "impossible: 'O.r' leads to 'B' instead of 'A', and its links cannot be converted",
            "safe: relation 'O.r' is added",
            problems: ["impossible-migration: dropped: [O.r]"]),
        .init(
            schema(), schema(other: "inherits: R"),
            "impossible: class 'O' joins the hierarchy of 'R', which would change its objects' identities",
            problems: ["impossible-migration: add a new class"]),
        .init(
            schema(other: "inherits: R"), schema(),
            "impossible: class 'O' leaves the hierarchy of 'R', which would change its objects' identities",
            problems: ["impossible-migration: add a new class"]),
    ]

    @Test(arguments: cases)
    func isJudged(_ change: ChangeCase) throws {
        try change.check()
    }
}

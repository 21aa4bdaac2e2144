import RelataSchema
import Testing

struct ValueChangeTests {
    static let attributeCases: [ChangeCase] = [
        .init(attributes("x: Int, y: Int"), attributes("y: {type: Int, doc: Why.}, x: Int", "access: internal")),
        .init(attributes("x: Int"), attributes("x: Int, y: 'Int?'"), "safe: 'A.y' is added"),
        .init(attributes("x: Int"), attributes("x: Int, y: [Int]"), "safe: 'A.y' is added"),
        .init(
            attributes("x: Int"), attributes("x: Int, y: Int"),
            "impossible: 'A.y' is added as required, with no default for the data that exists",
            problems: ["impossible-migration: make it 'Int?'"]),
        .init(
            attributes("x: Int, y: Int"), attributes("x: Int"), "lossy: 'A.y' is removed, with its values",
            problems: ["data-loss: write 'dropped: [A.y]'"]),
        .init(
            attributes("x: Int, y: Int"), attributes("x: Int", "dropped: [A.y]"),
            "lossy: 'A.y' is dropped, with its values"),
        .init(
            attributes("title: String"), attributes("name: String"), "lossy: 'A.title' is removed, with its values",
            "impossible: 'A.name' is added as required, with no default for the data that exists",
            problems: ["data-loss: 'name', give that 'renamedFrom: title'"]),
        .init(
            attributes("title: String"), attributes("name: {type: 'String?', renamedFrom: titel}"),
            "lossy: 'A.title' is removed, with its values", "safe: 'A.name' is added",
            problems: ["data-loss: 'renamedFrom: title'"]),
        .init(
            attributes("x: Int"), attributes("y: {type: Int, renamedFrom: x}, x: 'Bool?'"),
            "safe: 'A.y' is renamed from 'x'", "safe: 'A.x' is added"),
        .init(
            attributes("x: Int, y: Int"), attributes("y: {type: Int, renamedFrom: x}"),
            "safe: 'A.y' is renamed from 'x'", "lossy: 'A.y' is removed, with its values",
            problems: ["data-loss: dropped: [A.y]"]),
        .init(
            attributes("x: Int"), attributes("y: {type: Int, renamedFrom: x}, z: {type: 'Int?', renamedFrom: x}"),
            "safe: 'A.y' is renamed from 'x'", "safe: 'A.z' is added",
            problems: ["impossible-migration: keep 'renamedFrom' on the one"]),
        .init(
            attributes("x: Int"), attributes("y: {type: Int, storedAs: x}"),
            "safe: 'A.y' is renamed from 'x' and is still stored as 'x'"),
        .init(
            attributes("x: Int"), attributes("x: {type: Int, storedAs: y}"),
            "safe: 'A.x' is stored as 'y' instead of 'x'"),
        .init(
            attributes("x: {type: Int, default: 1}"), attributes("x: {type: Int, default: 2}"),
            "safe: the default of 'A.x' changes"),
        .init(
            attributes("x: 'Int16?'"), attributes("x: {type: Int, default: 0}"),
            "safe: 'A.x' changes from Int16? to Int, which holds every value",
            "safe: 'A.x' becomes required, and takes its default where it is nil"),
        .init(
            attributes("x: 'Int?'"), attributes("x: Int"),
            "impossible: 'A.x' becomes required, with no default for where it is nil",
            problems: ["impossible-migration: give it a 'default'"]),
        .init(
            attributes("x: Int"), attributes("x: 'String?'"),
            "impossible: 'A.x' changes from Int to String?, and its values cannot be converted",
            problems: ["impossible-migration: dropped: [A.x]"]),
        .init(
            attributes("x: Int"), attributes("x: 'String?'", "dropped: [A.x]"),
            "lossy: 'A.x' is dropped, with its values", "safe: 'A.x' is added"),
    ]

    static let classCases: [ChangeCase] = [
        .init(
            attributes("x: Int"), "classes: {A: {attributes: {x: Int}}, B: {relations: {a: A}}}",
            "safe: class 'B' is added"),
        .init(
            attributes("x: Int"), "classes: {B: {attributes: {x: Int}}}",
            "lossy: class 'A' is removed, with all its objects", "safe: class 'B' is added",
            problems: ["data-loss: 'B', give that 'renamedFrom: A'"]),
        .init(
            attributes("x: Int, y: Int"), "classes: {B: {renamedFrom: A, attributes: {x: Int}}}\ndropped: [A.y]",
            "safe: class 'B' is renamed from 'A'", "lossy: 'B.y' is dropped, with its values"),
        .init(
            attributes("x: Int"), attributes("x: String", "dropped: [A]"),
            "lossy: class 'A' is dropped, with all its objects", "safe: class 'A' is added"),
        .init(
            attributes("x: Int"), attributes("x: Int", "name: Other"),
            "safe: the schema is renamed from 'App' to 'Other'"),
        .init(
            attributes("x: Int"), "name: Other\nclasses: {B: {attributes: {y: Int}}}",
            "impossible: the previous version is of another schema, 'App', which shares no class with 'Other'",
            problems: ["impossible-migration: its own lock file"]),
        .init(
            attributes("x: Int"), attributes("x: Int", "targets: {sqlite: {rename: {A.x: z}}}"),
            "safe: 'A.x' is now called 'z' on sqlite"),
        .init(attributes("x: Int"), attributes("x: Int", "targets: [sqlite, parse]")),
    ]

    static let keyCases: [ChangeCase] = [
        .init(
            attributes("x: {type: Int, index: true}"), attributes("x: {type: Int, unique: true}"),
            "dependsOnData: a unique key on 'A.x' is added, which fails on duplicates",
            "safe: the index on 'A.x' is removed"),
        .init(
            attributes("x: {type: Int, unique: true}"), attributes("y: {type: Int, unique: true, renamedFrom: x}"),
            "safe: 'A.y' is renamed from 'x'"),
        .init(
            attributes("x: Int"), attributes("x: {type: Int, index: true}, y: {type: 'Int?', unique: true}"),
            "safe: 'A.y' is added", "safe: a unique key on 'A.y' is added", "safe: an index on 'A.x' is added"),
        .init(
            attributes("x: {type: Int, unique: true}, y: Int"),
            "classes: {A: {attributes: {x: Int, y: Int}, unique: [[y, x]]}}",
            "safe: a unique key on 'A' (y, x) is added", "safe: the unique key on 'A.x' is removed"),
        .init(
            attributes("x: {type: 'Int?', unique: true}"), attributes("x: {type: Int, unique: true, default: 0}"),
            "safe: 'A.x' becomes required, and takes its default where it is nil",
            "dependsOnData: a unique key on 'A.x' covers values that are replaced, which fails on duplicates"),
    ]

    static let enumCases: [ChangeCase] = [
        .init(
            attributes("x: E", "enums: {E: {cases: {a: 0, c: 1}}}"),
            attributes("x: E", "enums: {E: {cases: {a: 0, b: 1, c: 2}}}"),
            "lossy: case 'E.c' gives its raw value, and so its stored values, to 'b'",
            problems: ["data-loss: keep its raw value with 'c: 1'"]),
        .init(
            attributes("x: E?", "enums: {E: {cases: {a: 0, c: 1}}}"),
            attributes("x: E?", "enums: {E: {cases: {a: 0, b: 1, c: 2}}}\ndropped: [E.c]"),
            "lossy: case 'E.c' is dropped, with the values that hold it"),
        .init(
            attributes("x: E", "enums: {E: {cases: {a: 0, c: 1}}}"),
            attributes("x: E", "enums: {E: {cases: {a: 0, b: 1, c: 2}}}\ndropped: [E.c]"),
            "lossy: case 'E.c' is dropped, with the values that hold it",
            "impossible: 'A.x' has no value to take where it holds the removed case 'c'",
            problems: ["impossible-migration: give it a 'default'"]),
        .init(
            attributes("x: [E]", "enums: {E: {cases: {a: 0, b: 1, c: 2}}}"),
            attributes("x: [E]", "enums: {E: {cases: {a: 0, c: 1}}}\ndropped: [E.c]"),
            "lossy: case 'E.b' gives its raw value, and so its stored values, to 'c'",
            "lossy: case 'E.c' is dropped, with the values that hold it", problems: ["data-loss: dropped: [E.b]"]),
        .init(
            attributes("x: E", "enums: {E: {cases: {a: 0}}, F: {cases: {z: 0}}}"),
            attributes("x: F", "enums: {E: {cases: {a: 0}}, F: {cases: {z: 0}}}"),
            "lossy: case 'E.a' gives its raw value, and so its stored values, to 'z'",
            problems: ["data-loss: dropped: [F.a]"]),
        .init(attributes("x: E", "enums: {E: [a], F: [a]}"), attributes("x: F", "enums: {E: [a], F: [a]}")),
        .init(
            attributes("x: E?", "enums: {E: {cases: {a: 0}}}"),
            attributes("x: E?", "enums: {E: {cases: {z: 0}}}\ndropped: [E.a]"),
            "impossible: 'dropped' names 'E.a', but the values stored as 0 would live on as 'z'",
            problems: ["impossible-migration: give 'z' another raw value"]),
        .init(
            attributes("x: E?", "enums: {E: [a]}"), attributes("x: E?", "enums: {E: [a]}\ndropped: [E]"),
            #"impossible: 'dropped' names 'E', but the values stored as "a" would live on as 'a'"#,
            problems: ["impossible-migration: take 'E' out of 'dropped'"]),
        .init(
            attributes("x: E?", "enums: {E: [a]}"), attributes("x: F?", "enums: {F: [b]}\ndropped: [E]"),
            "lossy: case 'F.a' is dropped, with the values that hold it", "safe: case 'F.b' is added"),
        .init(
            attributes("x: {type: E, default: a}", "enums: {E: [a, b]}"),
            attributes("x: {type: F, default: c}", "enums: {F: {cases: {b: b, c: a}}}")),
        .init(attributes("x: Int", "enums: {E: [a, b]}"), attributes("x: Int", "enums: {E: [a]}")),
        .init(
            attributes("x: E", "enums: {E: [a]}"), attributes("x: E", "enums: {E: [a, b]}"), "safe: case 'E.b' is added"
        ),
        .init(
            attributes("x: 'E?', y: [E]", "enums: {E: [a, b]}"), attributes("x: 'E?', y: [E]", "enums: {E: [a, c]}"),
            "lossy: case 'E.b' is removed, with the values that hold it", "safe: case 'E.c' is added",
            problems: ["data-loss: 'c: \"b\"' under 'cases'; to discard those values, write 'dropped: [E.b]'"]),
        .init(
            attributes("x: E", "enums: {E: [a, b]}"),
            attributes("x: {type: E, default: a}", "enums: {E: [a]}\ndropped: [E.b]"),
            "lossy: case 'E.b' is dropped, with the values that hold it", "safe: the default of 'A.x' changes"),
        .init(
            attributes("x: [S]", "enums: {E: [a, b]}\nstructs: {S: {attributes: {e: E}}}"),
            attributes("x: [S]", "enums: {E: [a]}\nstructs: {S: {attributes: {e: E}}}\ndropped: [E.b]"),
            "lossy: case 'E.b' is dropped, with the values that hold it",
            "impossible: 'S.e' has no value to take where it holds the removed case 'b'",
            problems: ["impossible-migration: make it 'E?'"]),
        .init(
            attributes("x: [E]", "enums: {E: {cases: {a: 0}}}"), attributes("x: [E]", "enums: {E: {cases: {a: 1}}}"),
            "lossy: case 'E.a' gets another raw value, so the values stored as 0 are lost",
            problems: ["data-loss: keep its raw value with 'a: 0'"]),
        .init(
            attributes("x: E", "enums: {E: [a]}"), attributes("x: E", "enums: {E: {cases: {a: 0}}}"),
            "impossible: 'A.x' changes from String to Int raw values, and its values cannot be converted",
            problems: ["impossible-migration: keep the raw values"]),
    ]

    static func fields(_ list: String, _ rest: String = "") -> String {
        attributes("x: Outer", "structs: {Outer: {attributes: {inner: [S]}}, S: {attributes: {\(list)}}}\n\(rest)")
    }

    static let structCases: [ChangeCase] = [
        .init(
            fields("a: Float"), fields("b: {type: Double, renamedFrom: a}, c: 'Int?'"),
            "safe: 'S.b' is renamed from 'a'", "safe: 'S.c' is added",
            "safe: 'S.b' changes from Float to Double, which holds every value"),
        .init(
            fields("a: Int, b: Date"), fields("a: Int, c: Bool"), "lossy: 'S.b' is removed, with its values",
            "impossible: 'S.c' is added as required, with no default for the data that exists",
            problems: ["data-loss: dropped: [S.b]", "impossible-migration: 'default'"]),
        .init(fields("a: Int, b: Int"), fields("a: Int", "dropped: [S.b]"), "lossy: 'S.b' is dropped, with its values"),
        .init(
            attributes("x: {type: S, default: {a: 1, b: 2}}", "structs: {S: {attributes: {b: Int, a: Int}}}"),
            attributes(
                "x: {type: T, default: {a: 1, b: 3}}", "structs: {T: {renamedFrom: S, attributes: {a: Int, b: Int}}}"),
            "safe: struct 'T' is renamed from 'S'", "safe: the default of 'A.x' changes"),
        .init(
            attributes("x: S", "structs: {S: {attributes: {a: Int}}}"),
            attributes("x: T", "structs: {T: {attributes: {a: Int}}}"),
            "impossible: 'A.x' changes from S to T, and its values cannot be converted",
            problems: ["impossible-migration: 'T', give that 'renamedFrom: S'"]),
        .init(
            attributes("x: Int", "structs: {S: {attributes: {a: Int}}}"),
            attributes("x: Int", "structs: {S: {attributes: {b: Date}}}")),
    ]

    @Test(arguments: attributeCases + classCases + keyCases + enumCases + structCases)
    func sortsAndExplains(_ change: ChangeCase) throws {
        try change.check()
    }

    @Test func widensExactlyTheTypesThatLoseNothing() throws {
        let wider: [Scalar: Set<Scalar>] = [
            .int16: [.int32, .int, .int64, .float, .double, .decimal], .int32: [.int, .int64, .double, .decimal],
            .int: [.int64, .decimal], .int64: [.int, .decimal], .float: [.double],
        ]
        var pairs: [(old: String, new: String, isSafe: Bool)] = [
            ("[Int]", "[Int?]?", true), ("[String: [Int16]]", "[String: [Double?]]", true), ("[Int]?", "[Int]", true),
            ("[Int?]", "[Int]", false), ("Int", "[Int]", false), ("[Int]", "[String: Int]", false),
        ]
        for old in Scalar.allCases {
            for new in Scalar.allCases where new != old {
                pairs.append((old.rawValue, new.rawValue, wider[old]?.contains(new) ?? false))
            }
        }
        for (old, new, isSafe) in pairs {
            let evolution = Evolution(
                from: try load(attributes("x: '\(old)'")), to: try load(attributes("x: '\(new)'")))
            #expect(evolution.changes.map(\.safety) == [isSafe ? .safe : .impossible], "\(old) to \(new)")
        }
    }

    @Test func pointsAtTheLikelyNewName() throws {
        let lock = try lockText(attributes("colour: String, size: Int"))
        let yaml = "classes:\n  A:\n    attributes:\n      note: String?\n      color: String?\n"
        let problems = try evolve(yaml, from: lock).problems
        #expect(problems.map { [$0.span.line, $0.span.column] } == [[2, 3], [5, 7]])
        #expect(problems.map { $0.help?.contains("renamedFrom") } == [false, true])
    }
}

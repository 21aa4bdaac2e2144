import Testing

struct OwnValueChangeTests {
    private static let types: String =
        "types: {Speed: {raw: Double}, Pace: {raw: Double}, Doc: {codable: true}, Page: {codable: true}}"
    private static let breaks: String = "which fails if a stored value breaks it"

    static let typeCases: [ChangeCase] = [
        .init(
            attributes("x: Double"), attributes("x: Speed", types),
            "safe: 'A.x' changes from Double to Speed, which moves no data"),
        .init(
            attributes("x: [Speed]", types), attributes("x: [Double]"),
            "safe: 'A.x' changes from [Speed] to [Double], which moves no data"),
        .init(attributes("x: {type: Speed, default: 2}", types), attributes("x: {type: Pace, default: 2}", types)),
        .init(
            attributes("x: Float"), attributes("x: Speed", types),
            "safe: 'A.x' changes from Float to Speed, which holds every value"),
        .init(
            attributes("x: Speed", types), attributes("x: Speed", "types: {Speed: {raw: String}}"),
            "impossible: 'A.x' changes from Double to String raw values, and its values cannot be converted",
            problems: ["impossible-migration: steps: {fillX: {fills: [A.x]}}"]),
        .init(
            attributes("x: Doc", types), attributes("x: Page", types),
            "impossible: 'A.x' changes from Doc to Page, and its values cannot be converted",
            problems: ["impossible-migration: 'renamedFrom: Doc'"]),
        .init(
            attributes("x: Doc", types), attributes("x: Page", "types: {Page: {codable: true, renamedFrom: Doc}}"),
            "safe: 'A.x' changes from Doc to Page, which is that type renamed"),
        .init(
            attributes("x: [Int16]"), attributes("x: Set<Int>"),
            "lossy: 'A.x' changes from [Int16] to Set<Int>, which discards its order and its repeats"),
        .init(
            attributes("x: Set<Int>"), attributes("x: [Int]"),
            "safe: 'A.x' changes from Set<Int> to [Int], which holds every value"),
        .init(attributes("x: {type: Set<Int>, default: [2, 1]}"), attributes("x: {type: Set<Int>, default: [1, 2]}")),
        .init(
            relations("b: 'B?'"), relations("b: {type: 'B?', key: bRow}"), "safe: the key of 'A.b' is now called 'bRow'"
        ),
    ]

    static let constraintCases: [ChangeCase] = [
        .init(attributes("x: {type: Int, min: 1}"), attributes("x: {type: Int, min: 1}")),
        .init(
            attributes("x: Int"), attributes("x: {type: Int, min: 1}"),
            "dependsOnData: the 'min' of 'A.x' is added, \(breaks)"),
        .init(
            attributes("x: {type: Decimal, min: -1.5, max: 9}"), attributes("x: {type: Decimal, min: -1.25, max: 10}"),
            "dependsOnData: the 'min' of 'A.x' changes, \(breaks)", "safe: the 'max' of 'A.x' is loosened"),
        .init(
            attributes("x: {type: String, pattern: a, maxLength: 3}"),
            attributes("x: {type: String, pattern: 'a|\"b'}"),
            "dependsOnData: the 'pattern' of 'A.x' changes, \(breaks)", "safe: the 'maxLength' of 'A.x' is removed"),
        .init(
            attributes("x: {type: [Int], minLength: 2}"), attributes("x: {type: Set<Int>, minLength: 2}"),
            "lossy: 'A.x' changes from [Int] to Set<Int>, which discards its order and its repeats",
            "dependsOnData: the 'minLength' of 'A.x' covers values that change, \(breaks)"),
        .init(
            attributes("s: S", "structs: {S: {attributes: {d: Date}}}"),
            attributes("s: S", "structs: {S: {attributes: {d: {type: Date, max: 2030-01-01}}}}"),
            "dependsOnData: the 'max' of 'S.d' is added, \(breaks)"),
        .init(attributes(""), attributes("x: {type: 'Int?', min: 1}"), "safe: 'A.x' is added"),
        .init(
            attributes(""), attributes("x: {type: [Int], minLength: 1}"),
            "impossible: 'A.x' is added, and would be empty, which its 'minLength' forbids",
            problems: ["impossible-migration: fills: [A.x]"]),
    ]

    @Test(arguments: typeCases + constraintCases)
    func isSorted(change: ChangeCase) throws {
        try change.check()
    }
}

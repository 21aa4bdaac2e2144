import Foundation

/// How long the compiler takes over a query, and whether the runtime's operators slow other code.
struct TypeCheckBenchmarks {
    private static let condition = """
        _ = Talk.where {
            $0.plays > 1 && $0.plays * 2 < 900 && !$0.isRead && $0.title != "a" && $0.title.hasPrefix("b")
                && $0.guid == "c" && $0.show.title == "d" && $0.show.cover == nil || 3 <= $0.plays && $0.sound.bytes + 1 >= 5
                && $0.sound.mime != "e" && $0.show != nil && $0.show.title != nil && $0.isRead || $0.plays == 7
                && $0.show.talks.count > 2
        }
        """
    private static let select = """
        _ = Talk.all.select {
            ($0.id, $0.title, $0.plays * 2, $0.show.title, $0.sound.mime, $0.isRead, $0.show.talks.where { !$0.isRead }.count, $0)
        }
        """
    private static let unrelated = """
        let (a, b, x, y, flag, name) = (1, 2, 1.5, 2.5, true, "n")
        _ = a * 2 + b - 3 > 4 && x / 2 < y * 3 || !flag && name != "m"
        _ = (x + 1) * (y - 2) / 3 + x * y - 4
        _ = [1, 2, 3].map { $0 * 2 + 1 }.filter { $0 > 2 && $0 != 5 }.reduce(0) { $0 + $1 * 2 }
        _ = a == 1 && b == 2 && a < b && x >= 1 && y <= 3 && name == "n" && flag
        _ = name + "a" + String(a + 1) + "b" + name
        """

    let workspace: Workspace

    func run() throws {
        let models = "import BenchModels\nimport RelataSQLite\n"
        try Report.alone("Type-check a condition of 16 terms", runs: 5) {
            try cost(of: Self.condition, importing: models)
        }
        try Report.alone("Type-check a `select` of 8 columns", runs: 5) { try cost(of: Self.select, importing: models) }
        try Report.compare(
            "Type-check other expressions, with and without the import", target: "", runs: 11,
            relata: { try cost(of: Self.unrelated, importing: models) },
            baseline: { try cost(of: Self.unrelated, importing: "") })
    }

    /// What the compiler reports for a function of these statements, after it has met them once and loaded what they use.
    private func cost(of statements: String, importing imports: String) throws -> Cost {
        let functions = ["warm", "timed"].map { "func \($0)() {\n\(statements)\n}\n" }.joined()
        let file = try workspace.write("import Foundation\n" + imports + functions, to: "TypeCheck.swift")
        let (process, output) = (Process(), Pipe())
        process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
        process.arguments = [
            "swiftc", "-typecheck", "-swift-version", "6", "-Xfrontend", "-debug-time-function-bodies", file,
            "-I", Workspace.product("Modules"), "-I", Workspace.repository + "/Sources/CRelataSQLite",
        ]
        process.standardError = output
        try process.run()
        let text = String(decoding: output.fileHandleForReading.readDataToEndOfFile(), as: UTF8.self)
        process.waitUntilExit()
        let line = text.split(separator: "\n").first { $0.contains(".timed()") }
        guard process.terminationStatus == 0, let milliseconds = line.flatMap({ Double($0.prefix { $0 != "m" }) })
        else {
            throw Failure("cannot time the compiler: \(text)")
        }
        return Cost(seconds: milliseconds / 1e3)
    }
}

import Foundation

struct Failure: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) {
        self.description = description
    }
}

/// What one run cost.
struct Cost {
    var seconds: Double
    /// Known only for a whole process.
    var peakBytes: Double?

    /// The CPU time that this process spends in `body`. Releasing the result is left out.
    static func of<Result>(_ body: () throws -> Result) rethrows -> (cost: Cost, result: Result) {
        let start = cpuSeconds()
        let result = try body()
        return (Cost(seconds: cpuSeconds() - start), result)
    }

    /// The CPU time and peak memory of a program and its children.
    static func ofProgram(_ arguments: [String]) throws -> Cost {
        let (process, output) = (Process(), Pipe())
        process.executableURL = URL(fileURLWithPath: Workspace.product("Measure"))
        process.arguments = arguments
        process.standardOutput = output
        try process.run()
        let text = String(decoding: output.fileHandleForReading.readDataToEndOfFile(), as: UTF8.self)
        process.waitUntilExit()
        let numbers = text.split(separator: " ").compactMap { Double($0) }
        guard numbers.count == 2 else { throw Failure("failed: \(arguments.joined(separator: " "))") }
        return Cost(seconds: numbers[0], peakBytes: numbers[1])
    }

    static func median(of costs: [Cost]) -> Cost {
        let peaks = costs.compactMap(\.peakBytes).sorted()
        return Cost(
            seconds: costs.map(\.seconds).sorted()[costs.count / 2],
            peakBytes: peaks.isEmpty ? nil : peaks[peaks.count / 2])
    }

    private static func cpuSeconds() -> Double {
        var time = timespec()
        clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time)
        return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
    }
}

/// Prints the results as a Markdown table.
enum Report {
    static func printHeader() {
        print("| What | Relata | Baseline | Ratio | Target |\n|---|---|---|---|---|")
    }

    /// Runs the two in turn, swapping which goes first, so that a change in the machine's load hits both.
    static func compare(
        _ title: String, target: String, runs: Int, relata: () throws -> Cost, baseline: () throws -> Cost
    ) rethrows {
        var costs: (relata: [Cost], baseline: [Cost]) = ([], [])
        for run in 0..<runs {
            if run.isMultiple(of: 2) { costs.relata.append(try relata()) }
            costs.baseline.append(try baseline())
            if !run.isMultiple(of: 2) { costs.relata.append(try relata()) }
        }
        let (ours, theirs) = (Cost.median(of: costs.relata), Cost.median(of: costs.baseline))
        // Round by round, since the two medians can come from moments at which the machine had different speeds.
        let ratios = zip(costs.relata, costs.baseline).map { $0.seconds / $1.seconds }.sorted()
        printRow(title, text(ours), text(theirs), String(format: "%.2fx", ratios[runs / 2]), target)
    }

    /// Compares two ways of reading, once they have been seen to agree.
    static func compareReads<Result: Equatable>(
        _ title: String, target: String = "", baseline: () throws -> Result, relata: () throws -> Result
    ) throws {
        try compareReads(title, target: target, baseline: baseline, isEqual: ==, relata: relata)
    }

    static func compareReads<Result>(
        _ title: String, target: String = "", baseline: () throws -> Result, isEqual: (Result, Result) -> Bool,
        relata: () throws -> Result
    ) throws {
        guard try isEqual(relata(), baseline()) else { throw Failure("\(title): the two results differ") }
        try compare(
            title, target: target, runs: 31, relata: { try Cost.of(relata).cost },
            baseline: { try Cost.of(baseline).cost })
    }

    static func note(_ title: String, _ result: String, target: String) {
        printRow(title, result, "", "", target)
    }

    static func alone(_ title: String, runs: Int, _ measure: () throws -> Cost) rethrows {
        printRow(title, text(Cost.median(of: try (0..<runs).map { _ in try measure() })), "", "", "")
    }

    private static func printRow(_ cells: String...) {
        print("| " + cells.joined(separator: " | ") + " |")
        fflush(nil)
    }

    private static func text(_ cost: Cost) -> String {
        let time =
            cost.seconds < 1 ? String(format: "%.1f ms", cost.seconds * 1e3) : String(format: "%.2f s", cost.seconds)
        return time + (cost.peakBytes.map { String(format: ", %.0f MB", $0 / 1e6) } ?? "")
    }
}

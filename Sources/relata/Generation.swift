import RelataGenerator
import RelataKit

/// One run of the generator over some schemas: all of them are rendered before any file is written.
struct Generation {
    var schemas: [String]
    var arguments: Arguments

    func run() throws -> ExitStatus {
        var plans: [OutputPlan] = []
        let status = try plan(into: &plans)
        return status == .success ? try finish(plans) : status
    }

    /// Prints the diagnostics of every schema. The plans are whole only if it returns success.
    func plan(into plans: inout [OutputPlan]) throws -> ExitStatus {
        let overrides = try arguments.overrides()
        let grouping: FileGrouping = arguments.has(.singleFile) ? .singleFile : .separateFiles
        var status = ExitStatus.success
        var claims = OutputClaims()
        var seen: Set<String> = []
        for path in schemas where seen.insert(FileSystem.canonical(path)).inserted {
            let result = try Console.reportingErrors {
                var compilation = try arguments.compilation(of: path)
                try checkOutputOption(for: compilation)
                compilation.validate()
                guard compilation.passes(strict: arguments.has(.strict)) else { return .rejected }
                for target in compilation.targets {
                    let code = try compilation.generate(for: target, grouping: grouping, overrides: overrides)
                    guard code.passes(strict: arguments.has(.strict)) else { return .rejected }
                    let folder = arguments.value(of: .output) ?? compilation.outputFolder(for: target)
                    try claims.add(code, in: folder, by: "\(path) (\(target.rawValue))")
                    plans.append(try OutputPlan(code, in: folder))
                }
                return .success
            }
            status.worsen(to: result)
        }
        return status
    }

    /// Carries out the plans, or with `--check` shows them.
    func finish(_ plans: [OutputPlan]) throws -> ExitStatus {
        guard arguments.has(.check) else {
            try OutputPlan.apply(plans)
            for plan in plans { Console.output(plan.summary) }
            return .success
        }
        for plan in plans {
            Console.output(try plan.diff())
            plan.clashes.forEach(Console.error)
            Console.note(plan.findings)
        }
        return plans.allSatisfy(\.isUpToDate) ? .success : .rejected
    }

    private func checkOutputOption(for compilation: Compilation) throws(UsageError) {
        guard arguments.has(.output), compilation.targets.count > 1 else { return }
        let names = compilation.targets.map(\.rawValue).joined(separator: " and ")
        throw UsageError("'--output' takes one target, but here there are \(names); choose one with '--target'")
    }
}

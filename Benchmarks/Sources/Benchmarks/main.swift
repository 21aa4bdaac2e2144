import Foundation

// Usage: Benchmarks PATH-TO-RELATA [GROUP...]

let arguments = CommandLine.arguments.dropFirst()
guard let tool = arguments.first else { throw Failure("run this with 'make bench'") }
if tool == ImportBenchmarks.childArgument, arguments.count == 4 {
    try ImportBenchmarks.runChild(way: arguments[2], source: arguments[3], path: arguments[4])
    exit(0)
}
let workspace = try Workspace()
defer { workspace.remove() }

let groups: KeyValuePairs<String, () throws -> Void> = [
    "generate": GeneratorBenchmarks(tool: tool, workspace: workspace).generate,
    "editor": EditorBenchmarks(tool: tool, workspace: workspace).run,
    "compile": GeneratorBenchmarks(tool: tool, workspace: workspace).compile,
    "typecheck": TypeCheckBenchmarks(workspace: workspace).run,
    "reads": { try RuntimeBenchmarks<RelataLayer>(workspace: workspace).read() },
    "writes": { try RuntimeBenchmarks<RelataLayer>(workspace: workspace).write() },
    "hierarchy": HierarchyBenchmarks(workspace: workspace).run,
    "migration": MigrationBenchmarks(tool: tool, workspace: workspace).run,
    "queries": { try QueryBenchmarks(workspace: workspace).run() },
    "observation": ObservationBenchmarks(workspace: workspace).run,
    "import": ImportBenchmarks(workspace: workspace).run,
    "plugin": GeneratorBenchmarks(tool: tool, workspace: workspace).plugin,
]
// "runtime" is the name that three of the groups share.
let chosen = arguments.dropFirst().flatMap { $0 == "runtime" ? ["reads", "writes", "hierarchy"] : [$0] }
if let unknown = chosen.first(where: { name in !groups.contains { $0.key == name } }) {
    throw Failure("there is no group '\(unknown)', only: \(groups.map(\.key).joined(separator: ", "))")
}
Report.printHeader()
for (name, run) in groups where chosen.isEmpty || chosen.contains(name) { try run() }

import Foundation
import RelataSQLite

/// The wait at an app's first launch after an update.
struct MigrationBenchmarks {
    /// A generated store, but for the layouts that it is opened with.
    private struct AnyStore: Store {
        @TaskLocal static var _layouts: [String] = []
        let _engine: _Engine
    }

    let tool: String
    let workspace: Workspace

    func run() throws {
        let added = ["a: String", "a: String, b: Int?, c: {type: Double, default: 1}"]
        try compare(
            "Add two attributes to 500,000 rows, against 500", target: "1x", file(added, rowCount: 500_000),
            file(added, rowCount: 500))
        let renames =
            ["a: String"]
            + zip(["a", "b", "c", "d"], ["b", "c", "d", "e"]).map { "\($1): {type: String, renamedFrom: \($0)}" }
        try compare(
            "Four versions that each copy 200,000 rows, against one", target: "1x", file(renames, rowCount: 200_000),
            file(Array(renames.prefix(2)), rowCount: 200_000))
        for (what, versions) in [
            ("Add two attributes to", added), ("Rename an attribute of", Array(renames.prefix(2))),
        ] {
            try compare(
                "\(what) each of 400 classes, against 100", target: "4x",
                file(versions, classCount: 400, rowCount: 100),
                file(versions, classCount: 100, rowCount: 100))
        }
    }

    private typealias File = (path: String, layouts: [String])

    private func compare(_ title: String, target: String, _ ours: File, _ theirs: File) throws {
        func cost(_ file: File) throws -> Cost {
            let copy = workspace.vacantPath("migrated.sqlite")
            try FileManager.default.copyItem(atPath: file.path, toPath: copy)
            // Or else the commit would flush the whole copy to the disk.
            try FileHandle(forUpdating: URL(fileURLWithPath: copy)).synchronize()
            return try Cost.of { try AnyStore.$_layouts.withValue(file.layouts) { try AnyStore(path: copy).close() } }
                .cost
        }
        try Report.compare(title, target: target, runs: 9, relata: { try cost(ours) }, baseline: { try cost(theirs) })
    }

    /// A file of the first version, given the attributes that every class has in each.
    private func file(_ versions: [String], classCount: Int = 1, rowCount: Int) throws -> File {
        let name = "Versions" + UUID().uuidString.prefix(8)
        let schema = workspace.path(name + ".relata.yaml")
        for attributes in versions {
            let classes = (0..<classCount).map { "  Entity\($0): {attributes: {\(attributes)}}\n" }
            _ = try workspace.write("classes:\n" + classes.joined(), to: name + ".relata.yaml")
            _ = try Cost.ofProgram([tool, "lock", schema])
        }
        _ = try Cost.ofProgram([tool, "generate", schema, "--single-file", "--output", workspace.path(name)])
        let source = try String(contentsOfFile: workspace.path("\(name)/\(name).relata.swift"), encoding: .utf8)
        let layouts = source.components(separatedBy: "#\"\"\"\n").dropFirst().map {
            $0.components(separatedBy: "\"\"\"#")[0]
        }
        let path = workspace.path(name + ".sqlite")
        try AnyStore.$_layouts.withValue([layouts[0]]) { try AnyStore(path: path).close() }
        let numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < \(rowCount))"
        let inserts = (0..<classCount).map { "\(numbers) INSERT INTO Entity\($0) (a) SELECT 'Row ' || i FROM n;" }
        try HandWrittenStore(path: path).execute("BEGIN; \(inserts.joined()) COMMIT")
        return (path, layouts)
    }
}

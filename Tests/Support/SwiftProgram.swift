import Foundation
import RelataKit

/// Compiles generated SQLite code against the runtime, as an app would.
package struct SwiftProgram {
    package struct Failure: Error, CustomStringConvertible {
        package var description: String
    }

    package static let strict: [String] = CompilerMode.swift6 + ["-warnings-as-errors"]
    private static let systemModule: [String] = ["CRelataSQLite", "CRelataSources"].flatMap {
        ["-I", Repository.url("Sources/" + $0).path]
    }

    /// The folder of a runtime that is built here, once: each build system lays its own modules out differently.
    private static let runtime = Task {
        let folder = Repository.buildProducts.appendingPathComponent("SwiftProgram.work")
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        try await buildModule("RelataSQLite", in: folder.path, flags: [])
        return folder.path
    }

    private static let importModules: [String] = ["RelataSources", "RelataImport"]
    private static let importRuntime = Task {
        for name in importModules {
            try await buildModule(name, in: runtime.value, flags: ["-package-name", "relata"])
        }
    }

    private static func buildModule(_ name: String, in folder: String, flags: [String]) async throws {
        let root = Repository.url("Sources/" + name).path
        let sources = try FileManager.default.subpathsOfDirectory(atPath: root).filter { $0.hasSuffix(".swift") }
        let result = try await Subprocess.run(
            [
                "swiftc", "-wmo", "-c", "-parse-as-library", "-emit-module", "-module-name", name, "-o", name + ".o",
                "-I", ".",
            ]
                + flags + CompilerMode.swift6 + systemModule + sources.map { root + "/" + $0 },
            in: URL(fileURLWithPath: folder))
        guard result.status == 0 else { throw Failure(description: result.description) }
    }

    package let folder: ScratchFolder
    private var sources: [String] = []
    private var usesImport = false

    package init() throws {
        folder = try ScratchFolder()
    }

    package mutating func add(_ text: String, as name: String) throws {
        sources.append(try folder.write(text, to: name))
        usesImport = usesImport || text.contains("import RelataImport")
    }

    package mutating func add(_ generator: Generator, templates: String? = nil) throws {
        for file in try generator.generate(for: .sqlite, singleFile: true, templates: templates).files {
            try add(file.contents, as: "\(sources.count)-\(file.name)")
        }
    }

    /// Runs the compiler with `flags`, whether or not it succeeds.
    package func compile(_ flags: [String]) async throws -> Subprocess {
        try await Subprocess.run(
            ["swiftc", "-module-name", "App", "-package-name", "app", "-wmo", "-diagnostic-style", "llvm"]
                + ["-I", Self.runtime.value] + Self.systemModule + flags + sources,
            in: folder.url)
    }

    /// Builds the executable, and returns its path.
    package func build(flags: [String] = strict) async throws -> String {
        if usesImport { try await Self.importRuntime.value }
        let runtime = try await Self.runtime.value
        let objects = (["RelataSQLite"] + (usesImport ? Self.importModules : [])).map { "\(runtime)/\($0).o" }
        let result = try await compile(flags + objects + ["-o", "app"])
        guard result.status == 0 else { throw Failure(description: result.description) }
        return folder.path("app")
    }

    /// Builds and runs the program, and returns what it printed.
    package func output(flags: [String] = strict, arguments: [String] = []) async throws -> String {
        let result = try await Subprocess.run([build(flags: flags)] + arguments, in: folder.url)
        guard result.status == 0 else { throw Failure(description: result.description) }
        return result.output
    }
}

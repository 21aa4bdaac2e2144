import Foundation
import RelataKit

/// Compiles generated SQLite code against the runtime, as an app would.
package struct SwiftProgram {
    package struct Failure: Error, CustomStringConvertible {
        package var description: String
    }

    package static let strict: [String] = CompilerMode.swift6 + ["-warnings-as-errors"]
    private static let systemModule: [String] = ["-I", Repository.url("Sources/CRelataSQLite").path]

    /// The folder of a runtime that is built here, once: each build system lays its own modules out differently.
    private static let runtime = Task {
        let folder = Repository.buildProducts.appendingPathComponent("SwiftProgram.work")
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        let root = Repository.url("Sources/RelataSQLite").path
        let sources = try FileManager.default.subpathsOfDirectory(atPath: root).filter { $0.hasSuffix(".swift") }
        let result = try await Subprocess.run(
            ["swiftc", "-wmo", "-c", "-parse-as-library", "-emit-module", "-module-name", "RelataSQLite"]
                + ["-o", "RelataSQLite.o"] + CompilerMode.swift6 + systemModule + sources.map { root + "/" + $0 },
            in: folder)
        guard result.status == 0 else { throw Failure(description: result.description) }
        return folder.path
    }

    package let folder: ScratchFolder
    private var sources: [String] = []

    package init() throws {
        folder = try ScratchFolder()
    }

    package mutating func add(_ text: String, as name: String) throws {
        sources.append(try folder.write(text, to: name))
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
        let result = try await compile(flags + [Self.runtime.value + "/RelataSQLite.o", "-o", "app"])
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

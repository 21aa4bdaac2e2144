import Foundation
import TestSupport

/// Compiles generated code: against SwiftData where there is one, and otherwise against the stand-in.
struct Toolchain {
    struct Failure: Error, CustomStringConvertible {
        var description: String
    }

    #if canImport(SwiftData)
        static let hasSwiftData: Bool = true
    #else
        static let hasSwiftData: Bool = false
    #endif

    private static let setUp = Task { try await Toolchain() }

    static var shared: Toolchain {
        get async throws { try await setUp.value }
    }

    /// Beside the build products, so that it goes when they do.
    let folder: URL = Repository.buildProducts.appendingPathComponent("SwiftDataTargetTests.work")
    private var flags: [String] = []

    private init() async throws {
        try? FileManager.default.removeItem(at: folder)
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        flags = ["-I", folder.path, "-L", folder.path, "-Xlinker", "-rpath", "-Xlinker", folder.path]
        guard !Self.hasSwiftData else { return }
        let host = try await Self.hostLibraries()
        let macros = path("libStandInMacros.so")
        try await build(
            CompilerMode.swift6 + [
                "-emit-library", "-module-name", "StandInMacros", "-o", macros, "-I", host, "-L", host,
            ]
                + ["-Xlinker", "-rpath", "-Xlinker", host] + Fixtures.swiftFiles(in: Fixtures.folder + "/Macros"))
        flags += ["-load-plugin-library", macros]
        try await buildLibrary("SwiftData", from: Fixtures.swiftFiles(in: Fixtures.folder + "/StandIn"))
        flags.append("-lSwiftData")
    }

    /// Where the toolchain keeps its own copy of swift-syntax.
    private static func hostLibraries() async throws -> String {
        struct Target: Decodable {
            struct Paths: Decodable {
                var runtimeResourcePath: String
            }

            var paths: Paths
        }
        let info = try await Subprocess.run(["swiftc", "-print-target-info"])
        return try JSONDecoder().decode(Target.self, from: Data(info.output.utf8)).paths.runtimeResourcePath + "/host"
    }

    func path(_ name: String) -> String {
        folder.appendingPathComponent(name).path
    }

    func compile(_ arguments: [String]) async throws -> Subprocess {
        try await Subprocess.run(["swiftc", "-wmo", "-warnings-as-errors"] + flags + arguments, in: folder)
    }

    func build(_ arguments: [String]) async throws {
        let result = try await compile(arguments)
        guard result.status == 0 else { throw Failure(description: String(result.transcript.prefix(8_000))) }
    }

    func buildLibrary(_ module: String, from files: [String]) async throws {
        let library = path("lib\(module).\(Self.hasSwiftData ? "dylib" : "so")")
        try await build(
            CompilerMode.swift6 + [
                "-emit-library", "-emit-module", "-enable-testing", "-module-name", module, "-o", library,
            ]
                + files)
    }

    /// Goes as far as SIL, since checking types alone misses a property that an initialiser leaves unset.
    static func checking(_ files: [String], in mode: [String]) -> [String] {
        mode + [
            "-emit-sil", "-o", "/dev/null", "-parse-as-library", "-module-name", "Checked", "-package-name", "checked",
        ] + files
    }

    /// Compiles `sources` as one module.
    func check(_ sources: [String], in mode: [String]) async throws {
        let scratch = try ScratchFolder()
        let files = try sources.enumerated().map { try scratch.write($1, to: "Source\($0).swift") }
        try await build(Self.checking(files, in: mode))
        withExtendedLifetime(scratch) {}
    }
}

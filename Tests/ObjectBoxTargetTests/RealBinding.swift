import Foundation
import RelataKit
import TestSupport
import Testing

/// Compiles against an ObjectBox that has been built already. docs/objectbox.md says what its folder must hold.
struct RealBinding {
    static let folder: String? = ProcessInfo.processInfo.environment["RELATA_OBJECTBOX_MODULE"]

    let scratch: ScratchFolder

    init() throws {
        scratch = try ScratchFolder()
    }

    static func swiftFiles(in folder: String) throws -> [String] {
        try Repository.files(in: URL(fileURLWithPath: folder), endingIn: ".swift").map(\.path)
    }

    /// Writes a schema's code as one file, and returns its path.
    func source(_ generator: Generator, as name: String, templates: String? = nil) throws -> String {
        let file = try #require(generator.generate(for: .objectBox, singleFile: true, templates: templates).files.first)
        return try scratch.write(file.contents, to: name + ".swift")
    }

    /// A warning is a failure.
    func compile(_ arguments: [String], as module: String = "Program") async throws {
        let folder = try #require(Self.folder)
        let result = try await Subprocess.run(
            ["swiftc", "-wmo", "-warnings-as-errors", "-module-name", module, "-package-name", "program"]
                + ["-I", folder, "-I", folder + "/include"] + arguments, in: scratch.url)
        try #require(result.status == 0, "\(result.transcript.prefix(6_000))")
    }

    func link(_ name: String, _ arguments: [String]) async throws {
        let folder = try #require(Self.folder)
        try await compile(
            arguments + ["-swift-version", "6", "-o", name]
                + ["-L", folder, "-lObjectBox", "-Xlinker", "-rpath", "-Xlinker", folder])
    }

    /// Links `sources` with the checks that the programs share.
    func build(_ name: String, _ sources: [String], flags: [String] = []) async throws {
        try await link(name, sources + [Repository.url("Tests/ObjectBoxPrograms/Checks.swift").path] + flags)
    }

    func run(_ name: String, _ arguments: String...) async throws {
        let result = try await Subprocess.run([scratch.path(name)] + arguments, in: Repository.root)
        #expect(
            result.status == 0 && result.output.hasSuffix(" 0 failed\n"),
            "\(name) \(arguments): \(result.transcript.suffix(6_000))")
    }
}

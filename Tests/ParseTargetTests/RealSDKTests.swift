import Foundation
import RelataSchema
import TestSupport
import Testing

@testable import RelataGenerator
@testable import RelataKit

/// The folder that holds ParseSwift's `.swiftmodule` and its library.
private let moduleFolder: String? = ProcessInfo.processInfo.environment["RELATA_PARSE_MODULE"]

/// Compiles generated code against the real SDK, and runs it against a loopback server, which is fake or real.
@Suite(.serialized, .enabled(if: moduleFolder != nil, "set RELATA_PARSE_MODULE to the folder of a built ParseSwift"))
struct RealSDKTests {
    private let folder: ScratchFolder
    private let module: String

    init() throws {
        folder = try ScratchFolder()
        module = try #require(moduleFolder)
    }

    private func compile(_ sources: [String], _ flags: [String]) async throws {
        let run = try await Subprocess.run(
            ["swiftc", "-wmo", "-warnings-as-errors", "-diagnostic-style", "llvm", "-module-name", "App", "-I", module]
                + flags + sources)
        try #require(run.status == 0, "\(run)")
    }

    /// Returns the path of the program.
    private func link(_ sources: [String]) async throws -> String {
        let libraries = ["-L", module, "-lParseSwift", "-Xlinker", "-rpath", "-Xlinker", module]
        try await compile(sources, ["-swift-version", "6", "-o", folder.path("driver")] + libraries)
        return folder.path("driver")
    }

    private func swiftFiles(in path: String) throws -> [String] {
        try FileManager.default.subpathsOfDirectory(atPath: path).filter { $0.hasSuffix(".swift") }.map {
            "\(path)/\($0)"
        }
    }

    private func write(_ generator: Generator, to name: String) throws {
        try generator.generate(for: .parse).write(to: folder.path(name))
    }

    /// Every schema is in the one module, as in an app that has several.
    @Test func theStoriesAndScenariosRunWithAndWithoutCloudCode() async throws {
        let versions = try ["ExtrasBefore", "Extras"].map {
            try Repository.text(at: "Tests/ParsePrograms/\($0).relata.yaml")
        }
        try write(Versions(versions).generator, to: "Extras")
        for name in ["Quirks", "Forum"] {
            try write(Generator(schema: Repository.text(at: "Tests/ParsePrograms/\(name).relata.yaml")), to: name)
        }
        let scenarios = try Scenario.all
        try folder.write(
            ScenarioSource(schema: Versions.kinds.storage.schema).text(of: scenarios), to: "Scenarios.swift")
        let sources = try [ParsePaths.golden, ParsePaths.programs, folder.url.path].flatMap(swiftFiles)
        let driver = try await link(sources)

        let schemas =
            SampleSchemas.names.map { "\(ParsePaths.golden)/\($0)/\($0)" }
            + ["Extras/Extras", "Quirks/Quirks", "Forum/Forum"].map(folder.path)
        for mode in ["plain", "cloud"] {
            let run = try await Subprocess.run(
                ["node", "\(ParsePaths.programs)/Server/serve.js", mode, driver] + schemas)
            #expect(run.status == 0, "\(mode): \(run)")
            #expect(scenarios.allSatisfy { run.output.contains("passed: \($0.title)\n") })
        }
    }

    @Test func theScenariosOfAHierarchyRunWithAndWithoutCloudCode() async throws {
        let family = try FamilyProgram()
        try write(family.generator, to: "Family")
        try folder.write(
            "import Foundation\nimport ParseSwift\n" + family.source(in: FamilyDialect()) + FamilyDialect.stories,
            to: "main.swift")
        let driver = try await link(swiftFiles(in: folder.url.path))
        for mode in ["plain", "cloud"] {
            let run = try await Subprocess.run(
                ["node", "\(ParsePaths.programs)/Server/serve.js", mode, driver, folder.path("Family/Family")])
            #expect(run.status == 0 && run.output.contains(family.transcript), "\(mode): \(run)")
        }
    }

    @Test func ownTypesSetsAndConstraintsWorkWithAndWithoutCloudCode() async throws {
        try write(ValuePrograms.pods, to: "Pods")
        let driver = try await link(
            swiftFiles(in: folder.url.path) + ValuePrograms.arguments(for: "Values", glue: "Parse"))
        for mode in ["plain", "cloud"] {
            let run = try await Subprocess.run(
                ["node", "\(ParsePaths.programs)/Server/serve.js", mode, driver, folder.path("Pods/Pods")])
            #expect(run.status == 0 && run.output == "done\n", "\(mode): \(run)")
        }
    }

    @Test(arguments: [CompilerMode.swift5, CompilerMode.mainActor])
    func theGoldensCompileInOtherModes(flags: [String]) async throws {
        // Only on Linux is a part of Foundation a module of its own.
        #if canImport(FoundationNetworking)
            let flags = flags + ["-Xfrontend", "-import-module", "-Xfrontend", "FoundationNetworking"]
        #endif
        try await compile(swiftFiles(in: ParsePaths.golden), ["-emit-sil", "-o", "/dev/null"] + flags)
        let awkward = try ValueSamples.sources(for: .parse, module: "ParseSwift") { _ in "Int" }.enumerated().map {
            try folder.write($1, to: "Source\($0).swift")
        }
        try await compile(awkward, ["-emit-sil", "-o", "/dev/null", "-package-name", "app"] + flags)
    }

    @Test func everyHierarchyCompiles() async throws {
        let sources = try HierarchySamples.sources(for: .parse).enumerated().map {
            try folder.write($1, to: "Source\($0).swift")
        }
        try await compile(sources, ["-emit-sil", "-o", "/dev/null"] + CompilerMode.swift6)
    }

    @Test(arguments: [false, true])
    func theReleasedTemplatesStillCompile(isOneAtATime: Bool) async throws {
        let files =
            try isOneAtATime
            ? Release.first.singlyOverriddenCode(for: .parse) : Release.first.overriddenCode(for: .parse)
        let sources = try files.map { try folder.write($0.contents, to: $0.name) }
        try await compile(sources, ["-emit-sil", "-o", "/dev/null"] + CompilerMode.swift6)
    }

    @Test(.enabled(if: Repository.hasShared, "needs the shared schemas"))
    func theRealSchemasCompileWithTheRenamesThatDiagnosticsAskFor() async throws {
        for name in SampleSchemas.realNames {
            let yaml = try String(contentsOfFile: SampleSchemas.path(name), encoding: .utf8)
            let renames = Generator(schema: yaml).validate(for: .parse).filter { $0.code == "reserved-name" }.map {
                let refused = $0.message.split(separator: "'")[0]
                return "\(refused): local\(refused.split(separator: ".").joined())"
            }
            let settings = "\ntargets: {parse: {rename: {\(renames.joined(separator: ", "))}}}\n"
            try write(Generator(schema: yaml + settings), to: name)
        }
        try await compile(swiftFiles(in: folder.url.path), ["-typecheck", "-swift-version", "6"])
    }

    @Test func whatValidatesCompiles() async throws {
        let extraTypes = [
            "Side", "Relation", "End", "Record", "Client", "Key", "Stored", "JSON", "Targets", "ParseSwift",
        ]
        let extraMembers = """
            save delete fetch merge mergeable operation relation endpoint isSaved className objectId ACL score message
            ParseSwift Random1Store decoder encoder values fields _edits toString
            """
        var schemas = RandomSchema.batch(seed: 7)
        schemas.append(
            RandomSchema(
                seed: 1, typeNames: ["SavingType", "API", "DeletingType"] + extraTypes,
                memberNames: extraMembers.split(whereSeparator: \.isWhitespace).map(String.init)
                    + (0..<110).map { "m\($0)" }))
        for var schema in schemas {
            let refused = schema.mend { yaml in
                Generator(schema: yaml).validate(for: .parse).filter(\.isError).map(\.line)
            }
            try #require(refused != nil, "\(Generator(schema: schema.yaml).validate(for: .parse))")
            try write(Generator(schema: schema.yaml), to: schema.name)
        }
        try await compile(swiftFiles(in: folder.url.path), ["-typecheck", "-swift-version", "6"])
    }

    /// Each schema gets only the support code that it needs, and the other schemas here need nearly all of it.
    @Test func supportCodeIsWholeForEachFeatureAlone() async throws {
        let bodies = [
            "{}", "{attributes: {a: '[File]'}}", "{attributes: {a: '[String: Bool]'}}", "{relations: {a: THIS?}}",
            "{relations: {a: '[THIS]'}}", "{relations: {a: {type: '[THIS]', ordered: true}}}",
            "{relations: {a: THIS?, b: {type: THIS?, inverse: a}}}",
        ]
        for (index, body) in bodies.enumerated() {
            let access = ["public", "package", "internal"][index % 3]
            let model = body.replacingOccurrences(of: "THIS", with: "Model\(index)")
            try write(
                Generator(schema: "name: Small\(index)\naccess: \(access)\nclasses:\n  Model\(index): \(model)"),
                to: "\(index)")
        }
        try await compile(
            swiftFiles(in: folder.url.path), ["-typecheck", "-swift-version", "6", "-package-name", "app"])
    }
}

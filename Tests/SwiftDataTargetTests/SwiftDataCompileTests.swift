import Foundation
import RelataKit
import RelataSchema
import TestSupport
import Testing

struct SwiftDataCompileTests {
    @Test func theCheckFailsOnAnInverseOnBothEnds() async throws {
        let code = try Fixtures.code("classes: {A: {relations: {b: B?}}, B: {relations: {all: [A]}}}")
        let both = code.replacingOccurrences(of: "(deleteRule: .nullify)", with: #"(inverse: \B.all)"#)
        let toolchain = try await Toolchain.shared
        let failure = await #expect(throws: Toolchain.Failure.self) {
            try await toolchain.check([both], in: CompilerMode.swift6)
        }
        #expect(failure?.description.contains("circular reference resolving attached macro 'Relationship'") == true)
    }

    @Test func theReleasedTemplatesStillCompile() async throws {
        try await Toolchain.shared.check(
            Release.first.overriddenCode(for: .swiftData).map(\.contents), in: CompilerMode.swift6)
    }

    @Test func schemasWithHostileNamesCompileUnderMainActorIsolation() async throws {
        try await Toolchain.shared.check(
            hostileSchemas(seed: 1).map { try Fixtures.code($0.yaml) }, in: CompilerMode.mainActor)
    }
}

@Suite(
    .enabled(if: ProcessInfo.processInfo.environment["RELATA_INTEGRATION"] == "1", "slow: run 'make test-integration'"))
struct SwiftDataIntegrationTests {
    /// The behaviour tests build them in plain Swift 6 mode.
    @Test(arguments: [CompilerMode.swift5, CompilerMode.mainActor])
    func theGoldensCompile(mode: [String]) async throws {
        try await Toolchain.shared.build(Toolchain.checking(Fixtures.goldenFiles, in: mode))
    }

    @Test(
        .enabled(if: Repository.hasShared, "needs the third-party schemas beside the checkout"),
        arguments: [CompilerMode.swift5, CompilerMode.swift6, CompilerMode.mainActor])
    func shippingAppsCompile(mode: [String]) async throws {
        let sources = try SampleSchemas.realNames.map {
            try Fixtures.generator($0).generate(for: .swiftData, singleFile: true).files[0].contents
        }
        try await Toolchain.shared.check(sources, in: mode)
    }

    @Test func eachReleasedTemplateCompilesAlone() async throws {
        try await Toolchain.shared.check(
            Release.first.singlyOverriddenCode(for: .swiftData).map(\.contents), in: CompilerMode.swift6)
    }

    /// A version that was locked for another target can hold names that this one refuses.
    @Test func earlierVersionsWithRefusedNamesCompile() async throws {
        let schemas = try hostileSchemas(seed: 2) { $0.isError && !$0.description.contains("SwiftData") }
        let sources = try schemas.map { random in
            let classes = SchemaLoader.load(Array(random.yaml.utf8), fileName: "").schema?.classes ?? []
            let dropped = classes.map { "'\($0.name)'" }.joined(separator: ", ")
            return try Fixtures.code(
                random.yaml, "name: \(random.name)\nclasses: {Fresh\(random.name): {}}\ndropped: [\(dropped)]")
        }
        try await Toolchain.shared.check(sources, in: CompilerMode.swift6)
    }

    /// The stand-in refuses a stage that asks more of SwiftData than adding, removing and renaming.
    @Test func everyKindOfChangeHasStagesThatRun() async throws {
        let files = try Repository.files(in: Repository.url(Fixtures.folder + "/Schemas/Changes"), endingIn: ".yaml")
        let (toolchain, scratch) = (try await Toolchain.shared, try ScratchFolder())
        let names = files.map { $0.deletingPathExtension().lastPathComponent }
        var main = "import Foundation\nimport SwiftData\nlet url = URL(fileURLWithPath: CommandLine.arguments[1])\n"
        var sources: [String] = []
        for (name, file) in zip(names, files) {
            let generator = try Fixtures.generator(versions: Fixtures.versions(in: file).map { "name: \(name)\n" + $0 })
            let code = try generator.generate(for: .swiftData, singleFile: true).files[0].contents
            sources.append(try scratch.write(code, to: name + ".swift"))
            main += """
                if url.lastPathComponent == "\(name)", CommandLine.arguments[2] == "create" {
                    let schema = Schema(versionedSchema: \(name)SchemaV1.self)
                    let configuration = ModelConfiguration(schema: schema, url: url, cloudKitDatabase: .none)
                    try ModelContext(ModelContainer(for: schema, configurations: [configuration])).save()
                } else if url.lastPathComponent == "\(name)" {
                    _ = try \(name)Store.container(configuration: .init(url: url, cloudKitDatabase: .none))
                    print("migrated")
                }

                """
        }
        let program = scratch.path("program")
        try await toolchain.build(
            CompilerMode.swift6 + ["-o", program, scratch.write(main, to: "main.swift")] + sources)
        for name in names {
            try await scratch.expect(
                "./program \(name) create; test -f \(name); ./program \(name) open", printing: "migrated")
        }
        #expect(!names.isEmpty)
    }

    @Test func smallSchemasCompile() async throws {
        let bodies = [
            "classes: {A0: {}}",
            "access: internal\nclasses: {A1: {attributes: {id: {type: UUID, unique: true}}}}",
            "access: package\nclasses: {A2: {attributes: {a: {type: URL, unique: true}}, relations: {all: [A2]}}}",
            "classes: {A3: {relations: {b: {type: B3, kind: one-to-one}}, unique: [[b]]}, B3: {}}",
            "classes: {A4: {relations: {all: {type: [A4], ordered: true}}}}",
            "targets: {swiftdata: {cloudKit: true}}\nclasses: {A5: {relations: {all: [A5]}}}",
        ]
        let sources = try bodies.enumerated().map { try Fixtures.code("name: Small\($0)\n\($1)") }
        try await Toolchain.shared.check(sources, in: CompilerMode.mainActor)
    }
}

/// Between them, they use every hostile type name once, and whatever `isRefused` reports has been replaced.
private func hostileSchemas(seed: Int, refusing isRefused: (Diagnostic) -> Bool = \.isError) throws -> [RandomSchema] {
    var generator = SeededGenerator(seed: UInt64(seed))
    let names = HostileNames.types.shuffled(using: &generator)
    return try (0..<6).map { index in
        let types = stride(from: index, to: names.count, by: 6).map { names[$0] }
        // A property with a type's name is refused under any name that both are given.
        var random = RandomSchema(
            seed: UInt64(seed * 100 + index), typeNames: types,
            memberNames: HostileNames.members.filter { !types.contains($0) })
        let refused = random.mend { Generator(schema: $0).validate(for: .swiftData).filter(isRefused).map(\.line) }
        try #require(refused != nil, "\(Generator(schema: random.yaml).validate(for: .swiftData))")
        return random
    }
}

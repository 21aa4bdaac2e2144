import Foundation
import RelataKit
import TestSupport
import Testing

@Suite(.serialized, .enabled(if: RealBinding.folder != nil, "set RELATA_OBJECTBOX_MODULE to a built ObjectBox module"))
struct RealBindingTests {
    private static let samples = ["Shop", "Campus", "Kinds", "Values"]

    private let binding: RealBinding
    private let programs = Repository.url("Tests/ObjectBoxPrograms").path

    init() throws {
        binding = try RealBinding()
    }

    /// The goldens of each group have no type name in common. `-emit-sil` runs the checks of concurrency too.
    @Test(arguments: [CompilerMode.swift5, CompilerMode.swift6, CompilerMode.mainActor])
    func goldensCompile(mode: [String]) async throws {
        for group in [["Shop", "Campus", "Kinds", "Values", "Books"], ["Awkward", "Recipes", "Library"]] {
            let sources = try group.flatMap { try RealBinding.swiftFiles(in: Fixtures.golden($0)) }
            try await binding.compile(sources + ["-emit-sil", "-o", "out"] + mode)
        }
    }

    @Test(arguments: [false, true])
    func theReleasedTemplatesStillCompile(isOneAtATime: Bool) async throws {
        let files =
            try isOneAtATime
            ? Release.first.singlyOverriddenCode(for: .objectBox) : Release.first.overriddenCode(for: .objectBox)
        let sources = try files.map {
            try binding.scratch.write($0.contents, to: $0.name)
        }
        try await binding.compile(sources + ["-emit-sil", "-o", "out"] + CompilerMode.swift6)
    }

    /// The optimiser has its own ways to go wrong.
    @Test(arguments: ["-Onone", "-O"])
    func samplesRun(optimisation: String) async throws {
        let sources = try Self.samples.map(Fixtures.golden).flatMap(RealBinding.swiftFiles)
        try await runStories(on: sources, flags: [optimisation])
    }

    /// Those classes report no edits, and declare no binding.
    @Test
    func samplesRunWithTheReleasedClassTemplates() async throws {
        for name in ["entity", "storage"].map({ "objectbox/\($0).mustache" }) {
            try binding.scratch.write(Release.first.text(at: "Templates/" + name), to: "templates/" + name)
        }
        let sources = try Self.samples.map {
            try binding.source(
                Generator(contentsOfFile: SampleSchemas.path($0)), as: $0, templates: binding.scratch.path("templates"))
        }
        try await runStories(on: sources)
    }

    private func runStories(on sources: [String], flags: [String] = []) async throws {
        let support = ["Scenario", "SeededGenerator"].map { Repository.url("Tests/Support/\($0).swift").path }
        try await binding.build(
            "samples", sources + RealBinding.swiftFiles(in: programs + "/Samples") + support, flags: flags)
        try await binding.run("samples")
    }

    /// The generated code is a module of its own here, so this shows that what the manual uses is public.
    @Test
    func theExampleInTheManualRuns() async throws {
        let blocks = try Repository.text(at: "docs/objectbox.md").components(separatedBy: "```")
        let schema = try #require(blocks.first { $0.hasPrefix("yaml\n") }).dropFirst("yaml".count)
        let example = try #require(blocks.first { $0.hasPrefix("swift\n") }).dropFirst("swift".count)
        let models = try binding.source(Generator(schema: String(schema)), as: "Models")
        try await binding.compile([models, "-parse-as-library", "-emit-module", "-c", "-o", "Models.o"], as: "Models")
        let main = """
            import Models
            let path = CommandLine.arguments[1]
            \(example)
            check(found.map(\\.name), ["Ada"])
            let reopened = try CampusStore(directoryPath: path)
            let (grace, south) = (try reopened.box(for: Teacher.self).all()[0], School(name: "South"))
            let bo = Student(name: "Bo", school: south)
            try reopened.save(bo)
            try reopened.add(bo, to: \\.students, of: grace)
            check(grace.students.map(\\.name), ["Bo"])
            finish()
            """
        try await binding.build("example", [binding.scratch.write(main, to: "main.swift"), "Models.o", "-I", "."])
        try await binding.run("example", binding.scratch.path("database"))
    }

    @Test
    func aDatabaseSurvivesEveryVersion() async throws {
        for version in 1...3 {
            let source = try binding.source(
                Fixtures.generator(Fixtures.librarySchemas(through: version)), as: "Library")
            try await binding.build(
                "v\(version)", [source, programs + "/Library/main.swift"], flags: ["-DVERSION_\(version)"])
        }
        let (stepwise, skipping) = (binding.scratch.path("stepwise"), binding.scratch.path("skipping"))
        try await binding.run("v1", "fill", stepwise)
        try await binding.run("v2", "read-only", stepwise)
        try await binding.run("v2", "from-1", stepwise)
        try await binding.run("v1", "refuse", stepwise)
        try await binding.run("v3", "from-2", stepwise)
        try await binding.run("v2", "refuse", stepwise)
        try await binding.run("v1", "fill", skipping)
        try await binding.run("v3", "from-1", skipping)
    }

    /// Each draft has names of its own on this target, so that one program holds them all. Names do not count in storage.
    @Test
    func noDraftOpensTheDatabaseOfAnother() async throws {
        let drafts = [
            "attributes: {a: String?, b: String?}", "attributes: {a: UUID?, b: String?}", "attributes: {a: String?}",
            "attributes: {b: String?}", "attributes: {c: String?, b: String?}",
            "attributes: {a: String?, b: String?, c: Int?}",
            "relations: {a: Note?}", "relations: {a: [Note]}",
        ]
        var (sources, openers): ([String], [String]) = ([], [])
        for (number, draft) in drafts.enumerated() {
            let targets = "{objectbox: {rename: {Note: Note\(number)}}}"
            let schema = "{name: Draft\(number), targets: \(targets), classes: {Note: {storedAs: Note, \(draft)}}}"
            sources.append(try binding.source(Generator(schema: schema), as: "Draft\(number)"))
            openers.append(
                "({ let store = try Draft\(number)Store(directoryPath: $0); try store.save(Note\(number)()); store.close() }, "
                    + "{ Draft\(number)Store.Error.Code.schemaMismatch ~= $0 })")
        }
        let main = """
            let drafts: [(open: (String) throws -> Void, isMismatch: (any Error) -> Bool)] = [\(openers.joined(separator: ", "))]
            for (first, writer) in drafts.enumerated() {
                for (second, reader) in drafts.enumerated() {
                    story("\\(first), then \\(second)") {
                        let path = CommandLine.arguments[1] + "/database-\\(first)-\\(second)"
                        try writer.open(path)
                        guard first != second else { return try reader.open(path) }
                        check(failure { try reader.open(path) }.map(reader.isMismatch), true)
                    }
                }
            }
            finish()
            """
        try await binding.build("drafts", sources + [binding.scratch.write(main, to: "main.swift")])
        try await binding.run("drafts", binding.scratch.url.path)
    }

    /// Every pair of values is stored once, however many objects share each of the two, and then refused.
    @Test(arguments: [("Int", "$0"), ("Double", "Double($0)")])
    func aCompoundKeyHoldsAmongSharedValues(type: String, value: String) async throws {
        let schema = "{name: Grid, classes: {Cell: {attributes: {x: Int, y: \(type)}, unique: [[x, y]]}}}"
        let main = """
            let store = try GridStore.inMemory()
            func cells() -> [Cell] { (0..<20).flatMap { x in (0..<20).map { Cell(x: x, y: \(value)) } } }
            try store.save(contentsOf: Array(cells()[..<300]))
            for cell in cells()[300...] { try store.save(cell) }
            for cell in cells() { failure { try store.save(cell) } }
            failure { try store.save(Cell(x: 0, y: 99), Cell(x: 0, y: 99)) }
            check(try store.box(for: Cell.self).count(), 400)
            finish()
            """
        let source = try binding.source(Generator(schema: schema), as: "Grid")
        try await binding.build("grid", [source, binding.scratch.write(main, to: "main.swift")])
        try await binding.run("grid")
    }

    @Test(.enabled(if: Repository.hasShared, "the shared schemas are not here"), arguments: SampleSchemas.realNames)
    func realSchemaOpens(name: String) async throws {
        try await open([Generator(contentsOfFile: SampleSchemas.path(name))])
    }

    @Test(arguments: ["Awkward", "Books", "Recipes"])
    func sampleOpens(name: String) async throws {
        try await open([Generator(contentsOfFile: SampleSchemas.path(name))])
    }

    @Test
    func whateverValidatesCompilesAndOpens() async throws {
        try await open(RandomSchema.batch(seed: 8).map(mended))
    }

    @Test
    func theNamesOfGeneratedCodeAreFree() async throws {
        let names = """
            Store Stored Target Links Slot Queue Outcome Code Thread Mirror Hasher Equatable KeyPath JSONEncoder zip \
            _Row _Table _Version _Session _Value _End _write _upgrade _fields _get _put _ids _remove _contains \
            _changes _describe _merged id row fields version newValue store builder model table close objectBox
            """.components(separatedBy: " ")
        var generators: [Generator] = []
        // Enough that no name is dealt twice.
        let members = names + (0..<95).map { "plain\($0)" }
        // The first two names of each are those of an enum and a struct.
        for (number, start) in [0, 14, 28].enumerated() {
            let types = Array(names[start...].prefix(14).reversed())
            generators.append(
                Generator(schema: RandomSchema(seed: UInt64(number), typeNames: types, memberNames: members).yaml))
        }
        try await open(generators)
    }

    private func mended(_ schema: RandomSchema) throws -> Generator {
        var schema = schema
        let refused = schema.mend { Generator(schema: $0).validate(for: .objectBox).filter(\.isError).map(\.line) }
        try #require(refused != nil, "\(schema.yaml)")
        return Generator(schema: schema.yaml)
    }

    @Test
    func aPropertyCanHaveTheNameOfAType() async throws {
        let schema = """
            name: Twin
            enums: {Kind: [plain]}
            structs: {Size: {attributes: {Kind: Kind}}}
            classes:
              Store: {attributes: {Size: Size, Kind: Kind}, relations: {Store: Store?, Item: [Item]}}
              Item: {relations: {Store: Store?}}
            """
        try await open([Generator(schema: schema)])
    }

    @Test
    func theNamesThatAClassUsesInsideAreFree() async throws {
        let schema = """
            name: Inner
            classes:
              IdType: {attributes: {state: Int, table: Int, x: Int, _x: Int, __x: Int, id: String, _y: Int}, relations: {y: _Call?}}
              _Call: {attributes: {write: _Binder, transfer: Int}}
            enums: {_Binder: [plain]}
            """
        try await open([Generator(schema: schema)])
    }

    /// Support code comes in parts, each of which must compile without the others.
    @Test
    func eachFeatureCompilesAlone() async throws {
        let types = [
            "Bool", "Int16", "Float?", "Date", "Data", "UUID", "URL", "Decimal", "[Float]", "[String]", "[Date]",
            "File",
        ]
        let ends = [
            "A?", "[A]", "{type: [A], kind: one-to-many}", "{type: [A], deleteRule: deny}",
            "{type: A?, kind: one-to-one, deleteRule: cascade}", "{type: [A], ordered: true}",
            "{type: [A], kind: one-to-many, ordered: true}",
        ]
        let bodies =
            ["", "attributes: {x: {type: Int, unique: true}}"] + types.map { "attributes: {x: \"\($0)\"}" }
            + ends.map { "relations: {x: \($0)}" }
        var generators: [Generator] = []
        for (number, body) in bodies.enumerated() {
            let access = ["public", "package", "internal"][number % 3]
            let schema = "{name: Only\(number), access: \(access), classes: {A: {\(body)}}}".replacingOccurrences(
                of: "A", with: "A\(number)")
            // Every other one has an earlier version, which brings in the code for upgrades.
            let earlier = schema.replacingOccurrences(of: "classes: {", with: "classes: {Gone: , ")
            let versions = number.isMultiple(of: 2) ? [schema] : [earlier, "{dropped: [Gone], " + schema.dropFirst()]
            generators.append(try Fixtures.generator(versions))
        }
        try await open(generators)
    }

    /// Builds the schemas as one module, and opens a store of each.
    private func open(_ generators: [Generator]) async throws {
        var (sources, main): ([String], String) = ([], "")
        for (number, generator) in generators.enumerated() {
            let files = try generator.generate(for: .objectBox).files.map(\.name)
            let store = try #require(files.first { $0.hasSuffix("+Model.swift") }).dropLast("+Model.swift".count)
            sources.append(try binding.source(generator, as: "Schema\(number)"))
            main += "_ = try \(store).inMemory()\n"
        }
        main += "Swift.print(\"\(generators.count) opened, 0 failed\")\n"
        try await binding.link("open", sources + [binding.scratch.write(main, to: "main.swift")])
        try await binding.run("open")
    }
}

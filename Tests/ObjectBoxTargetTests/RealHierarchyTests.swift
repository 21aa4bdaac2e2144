import RelataKit
import TestSupport
import Testing

@Suite(.serialized, .enabled(if: RealBinding.folder != nil, "set RELATA_OBJECTBOX_MODULE to a built ObjectBox module"))
struct RealHierarchyTests {
    private struct Dialect: FamilyProgram.Dialect {
        let opening: String = "let store = try FamilyStore.inMemory()"

        func new(_ className: String, factory: String, name: String, link: (end: String, target: String)?) -> String {
            "try stored(\(call(factory, name: name, link: link)), in: store)"
        }

        func add(_ member: String, to end: FamilyProgram.End) -> String {
            "try store.add(\(member), to: \\.\(end.name), of: \(end.object))"
        }

        func remove(_ member: String, from end: FamilyProgram.End) -> String {
            "try store.remove(\(member), from: \\.\(end.name), of: \(end.object))"
        }

        func replace(_ end: FamilyProgram.End, with members: [String]) -> String {
            "try store.replace(\\.\(end.name), of: \(end.object), with: [\(members.joined(separator: ", "))])"
        }

        func set(_ end: FamilyProgram.End, to target: String?) -> String {
            "try edit(\(end.object), in: store) { $0.\(end.name).target = \(target.map { "try fresh(\($0), store)" } ?? "nil") }"
        }

        func delete(_ object: String) -> String { "try store.delete(\(object))" }
        func isStored(_ object: String) -> String { "fresh(\(object), store) != nil" }

        func names(at end: FamilyProgram.End) -> String {
            let relation = "fresh(\(end.object), store)!.\(end.name)"
            return end.isToMany ? relation + ".map(\\.name)" : "[\(relation).target].compactMap { $0?.name }"
        }
    }

    private static let stories: String = #"""
        func stored<Object: FamilyStore.Object>(_ object: Object, in store: FamilyStore) throws -> Object {
            try store.save(object)
            return object
        }
        func fresh<Object: FamilyStore.Object>(_ object: Object, _ store: FamilyStore) throws -> Object? {
            try store.box(for: Object.self).get(object.rowID)
        }
        func edit<Object: FamilyStore.Object>(_ object: Object, in store: FamilyStore, _ body: (Object) throws -> Void) throws {
            let copy = try fresh(object, store)!
            try body(copy)
            try store.save(copy)
        }
        func runStories() async throws {
            let store = try FamilyStore.inMemory()
            let clip = try stored(Thing.clip(name: "clip", stars: 2), in: store)
            let memo = try stored(Thing.memo(name: "memo", subject: clip), in: store)
            try same([clip, memo].map { try fresh($0, store)?.concreteClass }, [.clip, .memo])
            try same([clip.text, memo.text], [nil, "none"])
            try await refused("wrongClass") { try edit(clip, in: store) { $0.height = 1 } }
            try await refused("missingValue") { try edit(clip, in: store) { $0.seconds = nil } }
            try await refused("requiredLink") { try store.save(Thing.memo(name: "alone")) }
            try await refused("wrongClass") { try edit(memo, in: store) { $0.subject.targetId = .init(memo.id) } }
            try await refused("wrongClass") { try store.box(for: Showing.self).put(Showing(name: "x", clip: memo)) }
            try await refused("misuse") { _ = try store.box(for: Thing.self).async.put(Thing.clip(name: "x")) }
            let badge = Badge(name: "badge")
            badge.clips.append(memo)
            try await refused("wrongClass") { try store.save(badge) }
            try same(store.box(for: Thing.self).query { Thing.concreteClass == "Clip" }.build().count(), 1)
            try same([store.box(for: Thing.self).count(), store.box(for: Showing.self).count()], [2, 0])
        }
        try await runScenarios()
        try await runStories()
        """#

    private let binding: RealBinding

    init() throws { binding = try RealBinding() }

    private func build(_ generator: Generator, with arguments: [String]) async throws -> String {
        try await binding.link("program", [binding.source(generator, as: "Models")] + arguments)
        return binding.scratch.path("program")
    }

    @Test func theScenariosAndStoriesPass() async throws {
        let family = try FamilyProgram()
        let main = try binding.scratch.write(
            "import ObjectBox\n" + family.source(in: Dialect()) + Self.stories, to: "main.swift")
        let result = try await Subprocess.run([build(family.generator, with: [main])])
        #expect(result.status == 0 && result.output == family.transcript, "\(result)")
    }

    @Test func everyHierarchyCompiles() async throws {
        let sources = try HierarchySamples.sources(for: .objectBox).enumerated().map {
            try binding.scratch.write($1, to: "Source\($0).swift")
        }
        try await binding.compile(sources + ["-emit-sil", "-o", "out"] + CompilerMode.mainActor)
    }

    @Test func aRepairCanReplaceTheObjectsOfAClassThatHasBecomeAbstract() async throws {
        let older = "name: Grown\nclasses: {Item: {}, Memo: {inherits: Item}}"
        let newer = "name: Grown\nclasses: {Item: {abstract: true}, Memo: {inherits: Item}}"
        let lock = try ShippedVersions.lock(after: [older])
        let programs = [
            (older, "try GrownStore(directoryPath: path).save(Item.item(), Item.memo())"),
            (
                newer,
                """
                let store = try GrownStore(directoryPath: path) { store, _ in
                    for item in try store.box(for: Item.self).all() where item.concreteClass == .item {
                        try store.delete(item)
                        try store.save(Item.memo())
                    }
                }
                print(try store.box(for: Item.self).all().map(\\.concreteClass.rawValue))
                """
            ),
        ]
        var transcript = ""
        for (schema, body) in programs {
            let main = try binding.scratch.write("let path = CommandLine.arguments[1]\n" + body, to: "main.swift")
            let program = try await build(Generator(schema: schema, lock: lock), with: [main])
            transcript += try await Subprocess.run([program, binding.scratch.path("store")]).transcript
        }
        #expect(transcript == #"["Memo", "Memo"]"# + "\n")
    }

    @Test func aDatabaseSurvivesEveryVersion() async throws {
        let glue = try binding.scratch.write(
            """
            func withEntries<Object: GrowingStore.Object>(adding new: [Object], line: (Object) -> String) throws {
                let store = try GrowingStore(directoryPath: CommandLine.arguments[1])
                try store.save(contentsOf: new)
                for object in try store.box(for: Object.self).all() { print(line(object)) }
            }
            """, to: "Glue.swift")
        let faults = try await GrowingHierarchy.faults { try await build($0, with: [glue] + $1) }
        #expect(faults == [])
    }
}

import RelataKit
import TestSupport
import Testing

struct SwiftDataHierarchyTests {
    private struct Dialect: FamilyProgram.Dialect {
        let opening: String = "let store = try FamilyStore(ModelContext(FamilyStore.inMemoryContainer()))"

        private func saved(_ call: String) -> String { "try store.\(call); try store.save()" }

        func new(_ className: String, factory: String, name: String, link: (end: String, target: String)?) -> String {
            "try stored(\(call(factory, name: name, link: link)), in: store)"
        }

        func add(_ member: String, to end: FamilyProgram.End) -> String {
            saved("add(\(member), to: \\.\(end.name), of: \(end.object))")
        }

        func remove(_ member: String, from end: FamilyProgram.End) -> String {
            saved("remove(\(member), from: \\.\(end.name), of: \(end.object))")
        }

        func replace(_ end: FamilyProgram.End, with members: [String]) -> String {
            saved("replace(\\.\(end.name), of: \(end.object), with: [\(members.joined(separator: ", "))])")
        }

        func set(_ end: FamilyProgram.End, to target: String?) -> String {
            saved("set(\\.\(end.name), of: \(end.object), to: \(target ?? "nil"))")
        }

        func delete(_ object: String) -> String { saved("delete(\(object))") }
        func isStored(_ object: String) -> String { "holds(\(object), store)" }

        func names(at end: FamilyProgram.End) -> String {
            end.isToMany
                ? "\(end.object).\(end.name).map(\\.name)" : "[\(end.object).\(end.name)].compactMap { $0?.name }"
        }
    }

    private static let stories: String = #"""
        func stored<Object: FamilyStoreModel>(_ object: Object, in store: FamilyStore) throws -> Object {
            try store.insert(object)
            try store.save()
            return object
        }
        func holds<Object: FamilyStoreModel>(_ object: Object, _ store: FamilyStore) throws -> Bool {
            try store.context.fetch(FetchDescriptor<Object>()).contains { $0 === object }
        }
        func runStories() async throws {
            let store = try FamilyStore(ModelContext(FamilyStore.inMemoryContainer()))
            let clip = try stored(Thing.clip(name: "clip", slug: "a", stars: 2), in: store)
            let memo = try stored(Thing.memo(name: "memo", subject: clip), in: store)
            try same([clip.concreteClass, memo.concreteClass], [.clip, .memo])
            try same([clip.text, memo.text], [nil, "none"])
            try await refused("wrongClass") { try store.upsert(Thing.memo(name: "x", slug: "a", subject: clip)) }
            try same(store.upsert(Thing.clip(name: "new", slug: "a")) === clip, true)

            // Each assignment is refused at the save, and then taken back.
            clip.height = 1
            try await refused("wrongClass") { try store.save() }
            (clip.height, clip.seconds) = (nil, nil)
            try await refused("missingValue") { try store.save() }
            (clip.seconds, memo.subject) = (2, nil)
            try await refused("requiredLink") { try store.save() }
            memo.subject = memo
            try await refused("wrongClass") { try store.save() }
            memo.subject = clip
            let badge = try stored(Badge(name: "badge"), in: store)
            badge.clips = [memo]
            try await refused("wrongClass") { try store.save() }
            badge.clips = [clip]
            try store.save()
        }
        try await runScenarios()
        try await runStories()
        """#

    private let scratch: ScratchFolder

    init() throws { scratch = try ScratchFolder() }

    private func build(_ generator: Generator, with arguments: [String]) async throws -> String {
        let code = try generator.generate(for: .swiftData, singleFile: true).files[0]
        let sources = [try scratch.write(code.contents, to: code.name)]
        let program = scratch.path("program")
        try await Toolchain.shared.build(
            CompilerMode.swift6 + sources + arguments + ["-module-name", "App", "-o", program])
        return program
    }

    @Test func theScenariosAndStoriesPass() async throws {
        let family = try FamilyProgram()
        let main = try scratch.write(
            "import SwiftData\n" + family.source(in: Dialect()) + Self.stories, to: "main.swift")
        let result = try await Subprocess.run([build(family.generator, with: [main])])
        #expect(result.status == 0 && result.output == family.transcript, "\(result)")
    }

    @Test func everyHierarchyCompiles() async throws {
        try await Toolchain.shared.check(HierarchySamples.sources(for: .swiftData), in: CompilerMode.mainActor)
    }

    @Test func aStoreSurvivesEveryVersion() async throws {
        let glue = try scratch.write(
            """
            import Foundation
            import SwiftData
            func withEntries<Object: GrowingStoreModel>(adding new: [Object], line: (Object) -> String) throws {
                let url = URL(fileURLWithPath: CommandLine.arguments[1])
                let store = try GrowingStore(ModelContext(GrowingStore.container(at: url)))
                try store.insert(contentsOf: new)
                try store.save()
                for object in try store.context.fetch(FetchDescriptor<Object>()) { print(line(object)) }
            }
            """, to: "Glue.swift")
        let faults = try await GrowingHierarchy.faults { try await build($0, with: [glue] + $1) }
        #expect(faults == [])
    }
}

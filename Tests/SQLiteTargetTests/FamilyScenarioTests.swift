import TestSupport
import Testing

struct FamilyScenarioTests {
    /// Where a class does not fit, the types leave only a raw identity to try it with.
    private struct Dialect: FamilyProgram.Dialect {
        static let helpers: String = """
            import RelataSQLite
            struct NotOfClass: Error { let code = "wrongClass" }
            extension StoreWriter<FamilyStore> {
                func cast<Wanted: Model>(_ object: some Model, _: Wanted.Type) throws -> Wanted where Wanted._Store == FamilyStore {
                    guard let found = try find(RowID<Wanted>(rawValue: object.rowID.rawValue)) else { throw NotOfClass() }
                    return found
                }
            }

            """

        let opening: String = "let store = try FamilyStore.inMemory()"

        private func write(_ body: String) -> String { "try await store.write { db in try \(body) }" }
        private func handle(_ end: FamilyProgram.End) -> String {
            "db.cast(\(end.object), \(end.declarer).self).\(end.name)"
        }
        private func cast(_ member: String, for end: FamilyProgram.End) -> String {
            "db.cast(\(member), \(end.target).self)"
        }

        func new(_ className: String, factory: String, name: String, link: (end: String, target: String)?) -> String {
            let key = link.map { ("\($0.end)ID", ".init(rawValue: \($0.target).id.rawValue)") }
            return write("db.insert(\(call(className, name: name, link: key)))")
        }

        func add(_ member: String, to end: FamilyProgram.End) -> String {
            write("db.add(\(cast(member, for: end)), to: \(handle(end)))")
        }

        func remove(_ member: String, from end: FamilyProgram.End) -> String {
            write("db.remove(\(cast(member, for: end)), from: \(handle(end)))")
        }

        func replace(_ end: FamilyProgram.End, with members: [String]) -> String {
            write("db.replace(\(handle(end)), with: [\(members.map { cast($0, for: end) }.joined(separator: ", "))])")
        }

        func set(_ end: FamilyProgram.End, to target: String?) -> String {
            // A required end has no way to be set to nil, and its inverse does the same.
            guard end.name != "poster" || target != nil else { return write("db.set(poster.film, to: nil)") }
            return write("db.set(\(handle(end)), to: \(target.map { cast($0, for: end) } ?? "\(end.target)?.none"))")
        }

        func delete(_ object: String) -> String { write("db.delete(\(object))") }
        func isStored(_ object: String) -> String { write("db.find(\(object).id) != nil") }

        func names(at end: FamilyProgram.End) -> String {
            let targets = "db.fetch(\(handle(end)))"
            return write(
                end.isToMany ? targets + ".map(\\.name)" : "[\(targets) as \(end.target)?].compactMap { $0?.name }")
        }
    }

    @Test func theScenariosPass() async throws {
        let family = try FamilyProgram()
        var program = try SwiftProgram()
        try program.add(family.generator)
        try program.add(Dialect.helpers + family.source(in: Dialect()) + "try await runScenarios()", as: "main.swift")
        #expect(try await program.output(flags: ["-swift-version", "6"]) == family.transcript)
    }
}

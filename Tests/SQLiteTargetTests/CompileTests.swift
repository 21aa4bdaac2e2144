import Foundation
import RelataKit
import TestSupport
import Testing

struct CompileTests {
    private static let modes: [[String]] = [
        CompilerMode.swift5, CompilerMode.mainActor + ["-enable-upcoming-feature", "ExistentialAny"],
    ]

    /// Swift 6 mode by itself is how the goldens are built as modules.
    @Test(arguments: modes)
    func compilesWithoutWarnings(flags: [String]) async throws {
        var program = try SwiftProgram()
        for (name, access) in [("Campus", "internal"), ("Awkward", "package"), ("Values", "public")] {
            let schema = try String(contentsOfFile: SampleSchemas.path(name), encoding: .utf8)
            for file in try Generator(schema: schema + "access: \(access)\n").generate(for: .sqlite).files {
                try program.add(file.contents, as: file.name)
            }
        }
        try program.add(
            """
            import RelataSQLite

            func use(_ store: CampusStore) async throws -> [School] {
                try await store.read { try $0.fetch(School.where { $0.head.name == "Grace" }) }
            }
            """, as: "Use.swift")
        let result = try await program.compile(flags + ["-warnings-as-errors", "-emit-sil", "-o", "/dev/null"])
        #expect(result.status == 0, "\(result)")
    }

    @Test func mistakesAreCompileErrors() async throws {
        let mistakes = [
            "try reader.insert(school)",
            "try reader.execute(sql: \"DELETE FROM School\")",
            "_ = Student(name: \"Ada\", schoolID: teacher.id)",
            "try db.add(school, to: student.teachers)",
            "try db.set(student.school, to: nil)",
            "try db.move(teacher, in: student.teachers, to: 0)",
            "_ = Student.where { $0.name == 1 }",
            "_ = Student.where { $0.name == nil }",
            "_ = Student.where { $0.school.nmae == \"\" }",
            "_ = Student.where { $0.schoolID == teacher.id }",
            "_ = try db.sum(Student.all) { $0.name }",
            "_ = try db.fetch(Customer.all)",
            "let _: any Sendable = db",
            "let _: [String] = try db.fetch(School.all.select { $0.head.name })",
            "_ = School.search(\"nothing is searchable\")",
            "_ = School.all.select { $0.students }",
            "_ = School.all.select { $0.students.limit(1).count }",
            "_ = Student.where { $0.name * 2 == 4 }",
            "try db.add(school.id, to: student.teachers)",
        ]
        let parameters =
            "db: CampusStore.Writer, reader: CampusStore.Reader, school: School, student: Student, teacher: Teacher"
        let statements = ["try db.set(school.head, to: nil)"] + mistakes
        var program = try SwiftProgram()
        for name in ["Campus", "Shop"] { try program.add(Generator(contentsOfFile: SampleSchemas.path(name))) }
        let functions = statements.enumerated().map { "func f\($0)(\(parameters)) throws { \($1) }\n" }
        try program.add(functions.joined() + "import RelataSQLite\n", as: "Mistakes.swift")
        let result = try await program.compile(["-swift-version", "6", "-typecheck"])
        let errors = result.errors.split(separator: "\n").filter { $0.contains(": error: ") }
        let accepted = statements.enumerated().filter { index, _ in
            !errors.contains { $0.contains("Mistakes.swift:\(index + 1):") }
        }
        #expect(accepted.map(\.element) == [statements[0]], "\(result)")
    }

    /// The main verbs as a newcomer meets them.
    @Test func aTourOfTheStoreRunsAsWritten() async throws {
        var program = try SwiftProgram()
        try program.add(Generator(contentsOfFile: SampleSchemas.path("Campus")))
        try program.add(
            """
            import RelataSQLite

            let store = try CampusStore(path: "campus.sqlite")

            try store.write { db in
                let school = try db.insert(School(name: "Northside"))
                var ada = try db.insert(Student(name: "Ada", schoolID: school.id))
                let grace = try db.insert(Teacher(name: "Grace"))
                ada.name = "Ada L."
                try db.update(ada)

                try db.add(grace, to: ada.teachers)
                try db.remove(ada, from: grace.students)
                try db.replace(ada.teachers, with: [grace])
                try db.set(school.head, to: grace)

                let roster: [Student] = try db.fetch(school.students)
                let home: School? = try db.fetch(ada.school)
                let again: Student? = try db.find(ada.id)
                let total: Int = try db.count(Student.all)
                print(roster.map(\\.name), home?.id == school.id, again == ada, total)
            }

            let found = try store.read { db in
                try db.fetch(
                    Student.where { $0.name.hasPrefix("A") && $0.school.name == "Northside" }
                        .order { $0.name.descending }
                        .limit(10))
            }
            print(found.map(\\.name))

            func later(_ store: CampusStore) async throws {
                let rosters: [(School, [Student])] = try await store.read { db in
                    try db.fetch(School.all.including { $0.students })
                }
                print(rosters.map { $0.1.count })
                try await store.write { db in try db.delete(rosters[0].0) }
                for try await count in store.observe({ try $0.count(Student.all) }).prefix(1) {
                    print(count)
                }
            }
            try await later(store)
            """, as: "main.swift")
        #expect(try await program.output() == "[\"Ada L.\"] true true 1\n[\"Ada L.\"]\n[1]\n0\n")
        #expect(FileManager.default.fileExists(atPath: program.folder.path("campus.sqlite")))
    }

    @Test(.enabled(if: Repository.hasShared, "needs ../shared"))
    func shippingAppsModelsRun() async throws {
        var program = try SwiftProgram()
        for name in SampleSchemas.realNames { try program.add(Generator(contentsOfFile: SampleSchemas.path(name))) }
        try program.add(
            """
            import Foundation
            import RelataSQLite

            print(try BookmarksStore(path: "a").read { try $0.count(BookmarkEntity.all) })
            print(try LoopKitStore(path: "b").read { try $0.count(PumpEvent.all) })
            try PocketStore(path: "c").write { db in
                let (item, _) = try db.insert(Item(givenURL: "u", remoteID: "r"), with: \\.authors) { _ in
                    [Author(id: "second"), Author(id: "first")]
                }
                let saved = try db.insert(SavedItem(createdAt: Date(), url: "u"))
                try db.set(saved.item, to: item)
                try db.replace(saved.tags, with: db.insert(contentsOf: [Tag(name: "a"), Tag(name: "b")]).reversed())
            }
            try PocketStore(path: "c").write { db in
                guard let saved = try db.find(SavedItem.by(url: "u")), let item = try db.fetch(saved.item) else { return }
                print(try db.fetch(saved.tags).map(\\.name), try db.fetch(item.authors).map(\\.id))
                try db.delete(item)
                print(try db.count(Author.all), try db.fetch(saved.item) == nil)
            }
            """, as: "main.swift")
        #expect(try await program.output() == "0\n0\n[\"b\", \"a\"] [\"second\", \"first\"]\n0 true\n")
    }
}

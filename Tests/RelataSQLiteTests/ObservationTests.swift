import CampusModels
import TestSupport
import Testing

@testable import RelataSQLite

struct ObservationTests {
    struct Abort: Error {}

    let folder: ScratchFolder
    let store: CampusStore
    let school: School, ada: Student, grace: Teacher

    init() throws {
        folder = try ScratchFolder()
        store = try CampusStore(path: folder.path("campus.sqlite"))
        (school, ada, grace) = try store.write { db in
            let school = try db.insert(School(name: "North"))
            return try (school, db.insert(Student(name: "Ada", schoolID: school.id)), db.insert(Teacher(name: "Grace")))
        }
    }

    /// Whether `write` gives an observation of `read` a new value.
    private func notices(
        _ read: @escaping @Sendable (CampusStore.Reader) throws -> Int,
        _ write: @escaping @Sendable (CampusStore.Writer) throws -> Void
    ) async throws -> Bool {
        var values = store.observe(read).makeAsyncIterator()
        _ = try await values.next()
        try? await store.write(write)
        return withExtendedLifetime(values) { store._engine.observers.all.contains { $0.isStale } }
    }

    @Test func givesAValueNowAndAfterEachChange() async throws {
        var names = store.observe { try $0.fetch(Teacher.all).map(\.name) }.makeAsyncIterator()
        #expect(try await names.next() == ["Grace"])
        try await store.write { try $0.insert(Teacher(name: "Edsger")) }
        #expect(try await names.next() == ["Grace", "Edsger"])
        try await store.write { try $0.delete(grace) }
        try await store.write { try $0.insert(Teacher(name: "Barbara")) }
        #expect(try await names.next() == ["Edsger", "Barbara"])
    }

    @Test func endsOnTheLatestValueUnderConcurrentWrites() async throws {
        async let last = store.observe { try $0.count(Teacher.all) }.first { $0 == 101 }
        for _ in 0..<100 { try await store.write { try $0.insert(Teacher(name: "T")) } }
        #expect(try await last == 101)
    }

    @Test func noticesLinksRawSQLAndCascades() async throws {
        #expect(try await notices({ try $0.count(ada.teachers) }, { try $0.add(ada, to: grace.students) }))
        #expect(
            try await notices({ try $0.find(ada.id)?.name.count ?? 0 }, { try $0.update(ada.id) { $0.name = "A" } }))
        #expect(
            try await notices(
                { try $0.fetch(sql: "SELECT count(headid) FROM school").count },
                { try $0.set(grace.headOf, to: school) }))
        #expect(try await notices({ try $0.fetch(School.all).count }, { try $0.execute(sql: "DELETE FROM Teacher") }))
        #expect(try await notices({ try $0.count(Student.all) }, { try $0.delete(school) }))
    }

    @Test(arguments: [
        ("CREATE TRIGGER t AFTER INSERT ON Teacher BEGIN INSERT INTO own VALUES (1); END", "own"),
        (
            "CREATE TRIGGER t BEFORE INSERT ON Teacher BEGIN INSERT INTO own VALUES (1); SELECT RAISE(FAIL, 'no'); END",
            "own"
        ),
        ("CREATE TABLE pin (x REFERENCES Student (rowID) ON DELETE CASCADE); INSERT INTO pin VALUES (1)", "pin"),
        ("DROP VIEW seen; CREATE VIEW seen AS SELECT * FROM Teacher", "seen"),
        ("CREATE VIRTUAL TABLE words USING fts5(name, content = Teacher, content_rowid = rowID)", "words"),
        (
            "CREATE TABLE known (name); INSERT INTO known VALUES ('New'); "
                + "CREATE VIEW joined AS SELECT known.rowid AS n FROM known JOIN Teacher USING (name)", "joined"
        ),
        ("SELECT 1", "sqlite_sequence"),
    ])
    func noticesWhatAWriteCausesIndirectly(setUp: String, table: String) async throws {
        let read: @Sendable (CampusStore.Reader) throws -> Int = {
            try $0.fetch(sql: "SELECT * FROM \(identifier: table)").count
        }
        let write: @Sendable (CampusStore.Writer) throws -> Void = { db in
            _ = try? db.insert(Teacher(name: "New"))
            try db.delete(Student.all.limit(1))
        }
        // The statements are prepared before what makes them reach further exists.
        try await store.write { db in
            try db.execute(sql: "CREATE TABLE own (x); CREATE VIEW seen AS SELECT 1")
            try? db.savepoint {
                try write(db)
                throw Abort()
            }
        }
        _ = try? await store.read(read)
        try await store.write { try $0.execute(sql: SQL(stringLiteral: setUp)) }
        _ = try await store.read(read)
        #expect(try await notices(read, write))
    }

    @Test func noticesAChangeOfStructure() async throws {
        try await store.write { try $0.execute(sql: "CREATE VIEW seen AS SELECT 1") }
        let read: @Sendable (CampusStore.Reader) throws -> Int = {
            try $0.fetch(Int.self, sql: "SELECT * FROM seen")[0]
        }
        #expect(try await notices(read) { try $0.execute(sql: "DROP VIEW seen; CREATE VIEW seen AS SELECT 2") })
    }

    @Test func ignoresRollbacksAndUnrelatedWrites() async throws {
        let students: @Sendable (CampusStore.Reader) throws -> Int = { try $0.count(Student.all) }
        let failing: @Sendable (CampusStore.Writer) throws -> Void = { db in
            try db.delete(ada)
            throw Abort()
        }
        #expect(try await !notices(students, failing))
        #expect(try await !notices(students) { db in try? db.savepoint { try failing(db) } })
        #expect(try await !notices(students) { try $0.add(grace, to: ada.teachers) })
        #expect(try await !notices(students) { try $0.delete($0.insert(School(name: "No students"))) })
        #expect(try await !notices(students) { try $0.execute(sql: "DELETE FROM Student WHERE 0") })
        #expect(try await !notices({ try $0.count(School.all) }, { try $0.delete(grace) }))
    }

    @Test func freesEverythingWhenItEnds() async throws {
        let values = store.observe { try $0.count(Student.all) }
        for try await _ in values.prefix(1) { #expect(store._engine.observers.all.count == 1) }
        #expect(store._engine.observers.all.isEmpty)

        for end in [{ $0.cancel() }, { _ in try store.close() }] as [(Task<Int, any Error>) throws -> Void] {
            let (started, start) = AsyncStream.makeStream(of: Void.self)
            let task = Task {
                try await values.reduce(0) { count, _ in
                    start.finish()
                    return count + 1
                }
            }
            for await _ in started {}
            try end(task)
            #expect(try await task.value == 1)
            #expect(store._engine.observers.all.isEmpty)
        }
    }

    @Test func endsWithTheErrorOfItsBlock() async throws {
        var values = store.observe { _ -> Int in throw Abort() }.makeAsyncIterator()
        await #expect(throws: Abort.self) { try await values.next() }
        #expect(try await values.next() == nil)
    }
}

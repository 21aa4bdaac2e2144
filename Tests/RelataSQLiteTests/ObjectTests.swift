import CampusModels
import RelataSQLite
import Testing
import ValuesModels

struct ObjectTests {
    let campus: CampusStore

    init() throws {
        campus = try .inMemory()
    }

    @Test func insertsFindsUpdatesAndDeletes() throws {
        try campus.write { db in
            var school = try db.insert(School(name: "Northside"))
            #expect(school.id == RowID(rawValue: 1))
            #expect(try db.find(school.id) == school)
            school.name = "Southside"
            try db.update(school)
            #expect(try db.fetch(School.all) == [school])
            #expect(try db.update(school.id) { $0.name += "!" }.name == "Southside!")
            #expect(try db.find(School.by(name: "Southside!"))?.id == school.id)
            try db.delete(school)
            #expect(try db.find(school.id) == nil)
            #expect(try db.find(School.by(name: "Southside!")) == nil)
        }
    }

    @Test func storesAClassWithNoProperties() throws {
        try ValuesStore.inMemory().write { db in
            let marker = try db.insert(Marker())
            try db.update(marker)
            #expect(try db.upsert(marker) == marker)
            #expect(try db.fetch(Marker.all) == [marker])
        }
    }

    @Test func neverReusesAnIdentity() throws {
        struct Abort: Error {}
        var given: [RowID<Teacher>] = []
        func insert(_ db: CampusStore.Writer) throws { given.append(try db.insert(Teacher(name: "T")).id) }
        try? campus.write { db in
            try insert(db)
            throw Abort()
        }
        try campus.write { db in
            try insert(db)
            try db.delete(Teacher.all)
            try? db.savepoint {
                try insert(db)
                throw Abort()
            }
            try insert(db)
        }
        #expect(given.map(\.rawValue) == [1, 2, 3, 4])
        #expect(try campus.read { try $0.fetch(Teacher.all).map(\.id) } == [given[3]])
    }

    @Test func namesTheClassAndPropertyOfAMistake() throws {
        try campus.write { db in
            let head = try db.insert(Teacher(name: "Grace"))
            let school = try db.insert(School(name: "Northside", headID: head.id))
            let gone = try db.insert(School(name: "Gone"))
            try db.delete(gone)
            let unsaved = School(name: "New")

            expect(.uniqueViolation, "School.name") { try db.insert(School(name: "Northside")) }
            expect(.uniqueViolation, "School.headID") { try db.insert(School(name: "Other", headID: head.id)) }
            expect(.notFound, "Student.schoolID") { try db.insert(Student(name: "Ada", schoolID: gone.id)) }
            expect(.unsaved, "Student.schoolID") { try db.insert(Student(name: "Ada", schoolID: unsaved.id)) }
            expect(.notFound, "School.headID") { try db.update(school.id) { $0.headID = RowID(rawValue: 9) } }
            expect(.misuse, "School") { try db.insert(school) }
            expect(.notFound, "School") { try db.update(gone) }
            expect(.notFound, "School") { try db.delete(gone) }
            expect(.notFound, "School") { try db.set(gone.head, to: head) }
            expect(.notFound, "School") { try db.set(head.headOf, to: gone) }
            expect(.unsaved, "School") { try db.update(unsaved) }
            expect(.unsaved, "School") { try db.delete(unsaved) }
            expect(.unsaved, "School") { try db.fetch(unsaved.students) }
            expect(.unsaved, "School") { try db.set(head.headOf, to: unsaved) }
            expect(.deleteDenied, "Teacher.headOf") { try db.delete(head) }
            #expect(try db.fetch(School.all) == [school])
        }
    }

    @Test func upsertsByAnyUniqueKey() throws {
        try ValuesStore.inMemory().write { db in
            let first = try db.upsert(Legacy(code: "a", region: "EU", note: "old"))
            let again = try db.upsert(Legacy(code: "a", region: "EU", note: "new"))
            #expect(again.id == first.id)
            #expect(try db.find(Legacy.by(code: "a", region: "EU")) == again)

            // Nil is not unique.
            try db.upsert(Legacy(code: "a"))
            var last = try db.upsert(Legacy(code: "a"))
            #expect(try db.count(Legacy.all) == 3)

            last.region = "EU"
            expect(.uniqueViolation, "Legacy.code,region") { try db.upsert(last) }
            last.region = "US"
            #expect(try db.upsert(last) == last)
            #expect(try db.fetch(Legacy.all).map(\.region) == ["EU", nil, "US"])
        }
    }

    @Test func mergesUpdatesAndDeletesSeveral() throws {
        try ValuesStore.inMemory().write { db in
            let first = try db.upsert(Legacy(code: "a", region: "EU", note: "kept")) { $0.note = "unused" }
            #expect(try db.upsert(Legacy(code: "a", region: "EU")) { $0.note? += "!" }.note == "kept!")
            let second = try db.insert(Legacy(code: "b", region: "EU"))
            expect(.uniqueViolation) { try db.update(Legacy.all) { $0.code = "same" } }
            try db.update(Legacy.where { $0.note == nil }) { $0.code += "2" }
            #expect(try db.fetch(Legacy.all).map(\.code) == ["a", "b2"])
            expect(.unsaved) { try db.delete(contentsOf: [first, Legacy(code: "new")]) }
            try db.delete(contentsOf: [first, second])
            #expect(try !db.exists(Legacy.all))
        }
    }

    @Test func insertsAllOrNone() throws {
        try campus.write { db in
            expect(.uniqueViolation, "School.name") {
                try db.insert(contentsOf: ["a", "b", "a"].map { School(name: $0) })
            }
            let stored = try db.insert(contentsOf: ["c", "d"].map { School(name: $0) })
            #expect(try db.fetch(School.all) == stored)
        }
    }

    @Test func insertsAParentWithItsChildren() throws {
        try campus.write { db in
            let (school, students) = try db.insert(School(name: "Northside"), with: \.students) { school in
                ["Ada", "Alan"].map { Student(name: $0, schoolID: school.id) }
            }
            #expect(try db.fetch(school.students) == students)
            #expect(students.map(\.name) == ["Ada", "Alan"])

            let (grace, taught) = try db.insert(Teacher(name: "Grace"), with: \.students) { _ in
                [students[0], Student(name: "Edsger", schoolID: school.id)]
            }
            #expect(try db.fetch(grace.students) == taught)

            expect(.unsaved, "Student.schoolID") {
                try db.insert(School(name: "Half"), with: \.students) { _ in [Student(name: "X", schoolID: .unsaved)] }
            }
            #expect(try db.fetch(School.all) == [school])
        }
    }

    @Test func anUpsertOfADeletedObjectMatchesByKeyOrInserts() throws {
        try CampusStore.inMemory().write { db in
            let school = try db.insert(School(name: "North"))
            try db.delete(school)
            let back = try db.upsert(school)
            #expect(back.id != school.id && back.name == "North")
            #expect(try db.upsert(school) == back && db.count(School.all) == 1)
            #expect(expect(.misuse) { try db.insert(school) }.contains("it has the rowID 1, and only the store gives"))
        }
    }
}

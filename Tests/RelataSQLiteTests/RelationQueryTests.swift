import CampusModels
import KindsModels
import RelataSQLite
import ShopModels
import Testing

struct RelationQueryTests {
    let statements = Recorder<String>()
    let store: CampusStore
    let north: School, south: School, empty: School
    let ada: Student, alan: Student, barbara: Student
    let grace: Teacher, edsger: Teacher

    init() throws {
        store = try .inMemory(options: statements.tracing)
        (north, south, empty, ada, alan, barbara, grace, edsger) = try store.write { db in
            let (grace, edsger) = try (db.insert(Teacher(name: "Grace")), db.insert(Teacher(name: "Edsger")))
            let north = try db.insert(School(name: "North", headID: grace.id))
            let (south, empty) = try (db.insert(School(name: "South")), db.insert(School(name: "Empty")))
            let ada = try db.insert(Student(name: "Ada", schoolID: north.id))
            let barbara = try db.insert(Student(name: "Barbara", schoolID: south.id))
            let alan = try db.insert(Student(name: "Alan", schoolID: north.id))
            try db.replace(ada.teachers, with: [edsger, grace])
            try db.add(barbara, to: edsger.students)
            return (north, south, empty, ada, alan, barbara, grace, edsger)
        }
    }

    @Test func filtersThroughToOnes() throws {
        try store.read { db throws in
            #expect(try db.fetch(Student.where { $0.school.name == "North" }) == [ada, alan])
            #expect(try db.fetch(Student.where { $0.school.head.name != "Grace" }) == [barbara])
            #expect(try db.fetch(Student.where { $0.school.head == nil || $0.name == "Ada" }) == [ada, barbara])
            #expect(try db.fetch(Student.where { $0.school != north }) == [barbara])
            #expect(try db.fetch(Student.where { $0.schoolID == south.id }) == [barbara])
            #expect(try db.fetch(Teacher.where { $0.headOf.name.hasPrefix("N") }) == [grace])
            #expect(
                try db.fetch(Student.order { $0.school.name.descending }.order { $0.name.descending }) == [
                    barbara, alan, ada,
                ])
        }
    }

    @Test func filtersThroughToManys() throws {
        try store.read { db throws in
            #expect(try db.fetch(School.where { $0.students.isEmpty }) == [empty])
            #expect(try db.fetch(School.where { $0.students.count > 1 }) == [north])
            #expect(try db.fetch(School.order { $0.students.count }) == [empty, south, north])
            #expect(try db.fetch(Teacher.where { $0.students.contains(barbara) }) == [edsger])
            #expect(try db.fetch(School.where { $0.students.allSatisfy { $0.name.hasPrefix("A") } }) == [north, empty])
            #expect(try db.fetch(Student.where { $0.school.students.count == 1 }) == [barbara])
            let taughtByTheirHead = School.where { school in
                school.students.contains { $0.teachers.contains { $0.name == school.head.name } }
            }
            #expect(try db.fetch(taughtByTheirHead) == [north])
        }
    }

    @Test func refinesARelation() throws {
        try store.write { db throws in
            #expect(try db.fetch(north.students.order { $0.name.descending }.limit(1)) == [alan])
            #expect(try db.count(edsger.students.where { $0.school.name == "South" }) == 1)
            #expect(try db.delete(north.students.where { $0.teachers.isEmpty }) == 1)
            #expect(try db.fetch(Student.all) == [ada, barbara])
        }
    }

    @Test func followsLongPaths() throws {
        try ShopStore.inMemory().write { db throws in
            var chain = [try db.insert(TreeNode(label: "root"))]
            for depth in 1...40 {
                chain.append(try db.insert(TreeNode(label: "\(depth)", parentID: chain[depth - 1].id)))
            }
            let up = TreeNode.where { node in (1..<40).reduce(node.parent) { link, _ in link.parent }.label == "root" }
            #expect(try db.fetch(up) == [chain[40]])

            func reaches(_ node: TreeNode.Fields, in steps: Int) -> Condition {
                steps == 0 ? node.label == "40" : node.children.contains { reaches($0, in: steps - 1) }
            }
            #expect(try db.fetch(TreeNode.where { reaches($0, in: 40) }) == [chain[0]])
        }
    }

    @Test func loadsRelationsEagerly() throws {
        try store.read { db in
            _ = statements.drain()
            let schools = try db.fetch(School.all.including { ($0.students, $0.head) })
            #expect(statements.drain().count == 3)
            #expect(schools.map(\.0) == [north, south, empty])
            #expect(schools.map(\.1) == [[ada, alan], [barbara], []])
            #expect(schools.map(\.2) == [grace, nil, nil])

            let page = Student.order { $0.name.descending }.limit(2)
            let students: [(Student, School, [Teacher], School)] = try db.fetch(
                page.including { ($0.school, $0.teachers, $0.school) })
            #expect(students.map(\.1) == [south, north])
            #expect(students.map(\.2) == [[edsger], []])
            #expect(try db.fetch(ada.teachers.including { $0.headOf }).map(\.1) == [north, nil])
            #expect(try db.fetch(Teacher.all.including { $0.students }).map(\.1) == [[ada], [ada, barbara]])
        }
    }

    @Test func loadsWhatIsBehindAToOne() throws {
        try store.read { db throws in
            #expect(try db.fetch(Student.all.including { $0.school.head }).map(\.1) == [grace, nil, grace])
            let pupils = Teacher.order(by: \.name).including {
                ($0.headOf.students.where { $0.name != "Ada" }, $0.headOf.head)
            }
            #expect(try db.fetch(pupils).map(\.1) == [[], [alan]])
            #expect(try db.fetch(pupils).map(\.2) == [nil, grace])
        }
        try KindsStore.inMemory().write { db in
            let (hub, bare) = try (db.insert(Hub(label: 1)), db.insert(Hub(label: 2)))
            try db.insert(Badge(hubID: hub.id))
            try db.insert(Note(partID: db.insert(Part(hubID: bare.id)).id))
            let required: [(Note, Hub)] = try db.fetch(Note.all.including { $0.part.hub })
            #expect(required.map(\.1) == [bare])
            // A required link behind an optional one is optional.
            #expect(try db.fetch(Hub.all.including { $0.badge.hub }).map { $0.1?.label } == [1, nil])
        }
    }

    @Test func loadsRefinedAndNestedRelations() throws {
        try store.read { db in
            let sorted = try db.fetch(School.all.including { $0.students.order { $0.name.descending } })
            #expect(sorted.map(\.1) == [[alan, ada], [barbara], []])
            let fromNorth = try db.fetch(
                Teacher.where { $0.name != "Grace" }.including { $0.students.where { $0.school == north } })
            #expect(fromNorth.map(\.1) == [[ada]])
            #expect(try db.fetch(School.where { $0.students.where { $0.teachers.isEmpty }.count == 1 }) == [north])

            _ = statements.drain()
            let nested = try db.fetch(
                Teacher.all.including { $0.students.including { $0.teachers.including { $0.headOf } } })
            #expect(statements.drain().count == 4)
            #expect(nested.map { $0.1.map(\.0) } == [[ada], [ada, barbara]])
            #expect(nested[1].1.map { $0.1.map(\.1) } == [[north, nil], [nil]])

            // One relation value, used inside itself, stands for two rows.
            let withTwoNames = School.where { school in
                let students = school.students
                return students.contains { first in students.contains { $0.name != first.name } }
            }
            #expect(try db.fetch(withTwoNames) == [north])
        }
    }

    @Test func loadsEagerlyForIdentitiesThatLieFarApart() throws {
        try store.write { db in
            try db.execute(
                sql: "INSERT INTO School (rowID, name) VALUES (\(Int64.max), 'Far'), (\(Int64.min), 'Below')")
            let moved = try db.update(alan.id) { $0.schoolID = RowID(rawValue: .max) }
            #expect(try db.fetch(School.all.including { $0.students }).map(\.1) == [[], [ada], [barbara], [], [moved]])
            #expect(try db.fetch(School.all.limit(0).including { $0.students }).isEmpty)
        }
    }

    @Test func loadsEagerlyPastTheLimitOnParameters() throws {
        let limit =
            try store.read { try $0.fetch(String.self, sql: "PRAGMA compile_options") }
            .first { $0.hasPrefix("MAX_VARIABLE_NUMBER=") }.flatMap { Int($0.dropFirst(20)) } ?? 32_766
        try store.write { db in
            try db.execute(
                sql: """
                    WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < \(limit))
                    INSERT INTO Teacher (name) SELECT 'T' FROM n
                    """)
            _ = statements.drain()
            let teachers = try db.fetch(Teacher.where { $0.name != "Grace" }.including { $0.students })
            #expect(statements.drain().count == 2)
            #expect(teachers.count == limit + 2)
            #expect(teachers.flatMap(\.1) == [ada, barbara])
        }
    }

    @Test func keepsOrderThroughKeysMovesAndEagerLoads() throws {
        try KindsStore.inMemory().write { db in
            let (hub, other) = try (db.insert(Hub()), db.insert(Hub()))
            let spokes = try db.insert(contentsOf: (0..<3).map { Spoke(label: $0, ownerID: hub.id) })
            func labels() throws -> [[Int]] { try db.fetch(Hub.all.including { $0.owned }).map { $0.1.map(\.label) } }

            try db.move(spokes[2], in: hub.owned, to: 0)
            try db.update(spokes[2])
            #expect(try labels() == [[2, 0, 1], []])
            try db.update(spokes[2].id) { $0.ownerID = other.id }
            try db.update(spokes[2].id) { $0.ownerID = hub.id }
            try db.move(spokes[0], in: hub.owned, to: 1)
            #expect(try labels() == [[1, 0, 2], []])
            expect(.misuse, "Hub.owned") { try db.move(spokes[0], in: hub.owned, to: 3) }
            expect(.notFound, "Hub.owned") { try db.move(spokes[0], in: other.owned, to: 0) }

            try db.replace(hub.peers, with: spokes + spokes)
            try db.move(spokes[0], in: hub.peers, to: 2)
            #expect(try db.fetch(Hub.all.limit(1).including { $0.peers }).map { $0.1.map(\.label) } == [[1, 2, 0]])
        }
    }
}

import Foundation
import ObjectBox

// ObjectBox's own calls, whose transactions generated code neither begins nor sees end.

private struct Stop: Error {}

private func campus(_ title: String, _ body: (CampusStore, School) throws -> Void) {
    story(title) {
        let (store, school) = (try CampusStore.inMemory(), School(name: "North"))
        try store.save(school)
        try body(store, school)
    }
}

extension CampusStore {
    fileprivate func rollingBack(_ body: () throws -> Void) {
        let error = failure {
            try objectBox.runInTransaction { () throws -> Void in
                try body()
                throw Stop()
            }
        }
        check(error is Stop, true)
    }

    fileprivate func teacherNames() throws -> [String] { try box(for: Teacher.self).all().map(\.name) }
}

private func onAnotherThread(_ body: @escaping () throws -> Void) {
    nonisolated(unsafe) let body = body
    let done = DispatchSemaphore(value: 0)
    Thread.detachNewThread {
        do { try body() } catch { fail("threw \(error)") }
        done.signal()
    }
    done.wait()
}

func rollbackStories() {
    campus("a put of several that fails leaves each as it was") { store, north in
        let (box, east, twin) = (store.box(for: School.self), School(name: "East"), School(name: "East"))
        north.name = "Polar"
        refuses(CampusStore.Error.Code.uniqueViolation) { try box.put([north, east, twin]) }
        check([east.id, twin.id], [0, 0])
        twin.name = "West"
        try box.put([north, east, twin])
        check(try box.all().map(\.name), ["Polar", "East", "West"])
    }
    for usesPut in [false, true] {
        campus("a rollback takes back its own calls and no earlier one") { store, _ in
            func save(_ teacher: Teacher) throws { try usesPut ? store.box().put([teacher]) : store.save(teacher) }
            let (kept, lost) = (Teacher(name: "a"), Teacher(name: "new"))
            try store.objectBox.runInTransaction { for _ in 0..<3 { try save(Teacher(name: "-")) } }
            try store.objectBox.runInTransaction { try save(kept) }
            store.rollingBack {
                for name in ["b", "a", "c"] {
                    kept.name = name
                    try save(kept)
                }
                try save(lost)
                check(lost.id != 0, true)
            }
            // A later commit must not hide the loss.
            try save(Teacher(name: "later"))
            check([kept.id != 0, lost.id != 0], [true, false])
            try store.save(kept, lost)
            check(try store.teacherNames().dropFirst(3), ["c", "later", "new"])
        }
    }
    campus("a committed edit is not written again over another's") { store, _ in
        let (box, grace) = (store.box(for: Teacher.self), Teacher(name: "a"))
        try store.save(grace)
        grace.name = "b"
        try box.put([grace])
        let copy = try box.get(grace.id).unwrapped()
        copy.name = "a"
        try box.put([copy])
        try store.save(grace)
        check(try store.teacherNames(), ["a"])
    }
    campus("the edits of relations are pending again after a rollback, on any thread") { store, north in
        let (ada, grace) = (Student(name: "Ada"), Teacher(name: "Grace"))
        north.students.append(ada)
        ada.teachers.append(grace)
        north.head.target = grace
        onAnotherThread { store.rollingBack { try store.save(north) } }
        try store.save(Teacher(name: "Alan"))
        try store.save(north)
        let stored = try store.box(for: School.self).get(north.id).unwrapped()
        check(stored.students.flatMap(\.teachers).map(\.name), ["Grace"])
        check(stored.head.target?.name, "Grace")
    }
    for (isNew, savesAgain) in [(false, false), (false, true), (true, false), (true, true)] {
        campus("links that are edited after a first save outlive the rollback") { store, north in
            var ada = Student(name: "Ada", school: north)
            let (south, grace) = (School(name: "South"), Teacher(name: "Grace"))
            try store.save(south)
            if !isNew {
                try store.save(ada)
                ada = try store.box(for: Student.self).get(ada.id).unwrapped()
            }
            store.rollingBack {
                ada.name = "Ada L."
                try store.save(ada, grace)
                ada.teachers.append(Teacher(name: "Alan"))
                (ada.school.target, south.head.target) = (south, grace)
                if savesAgain { try store.save(ada) }
            }
            try store.save(ada)
            let stored = try store.box(for: School.self).get(south.id).unwrapped()
            check(stored.students.flatMap { [$0.name] + $0.teachers.map(\.name) }, ["Ada L.", "Alan"])
            check(stored.head.target?.name, "Grace")
        }
    }
    campus("a list keeps the edits from before and after a save that is rolled back") { store, north in
        let (ada, bo, cy) = (Student(name: "Ada", school: north), Student(name: "Bo"), Student(name: "Cy"))
        try store.save(ada)
        store.rollingBack {
            north.students.append(bo)
            try store.save(north)
            north.students.removeAll { $0.name == "Ada" }
            north.students.append(cy)
        }
        try store.save(north)
        check(try store.box(for: Student.self).all().map(\.name).sorted(), ["Bo", "Cy"])
    }
    campus("another thread's open transaction is not taken for a lost one") { store, _ in
        let (earlier, later) = (Teacher(name: "earlier"), Teacher(name: "later"))
        try store.objectBox.runInTransaction { for _ in 0..<3 { try store.save(Teacher(name: "-")) } }
        try store.box().put([earlier])
        try store.objectBox.runInTransaction {
            try store.save(later)
            onAnotherThread { check(earlier.id, 4) }
        }
        check(later.id, 5)
    }
    campus("what has been committed is let go of") { store, _ in
        weak var row: CampusStore._State?
        do {
            let teacher = Teacher(name: "Grace")
            row = teacher._state
            try store.box().put([teacher])
        }
        for _ in 0..<70 { try store.box().put([Teacher(name: "-")]) }
        check(row == nil, true)
    }
    story("a store keeps one record of its commits, however often it is opened") {
        let path = NSTemporaryDirectory() + UUID().uuidString
        defer { try? FileManager.default.removeItem(atPath: path) }
        for number in 0..<3 {
            let (store, teacher) = (try CampusStore(directoryPath: path), Teacher(name: "\(number)"))
            store.rollingBack { try store.save(teacher) }
            try store.save(teacher)
            check(try store.box(for: CampusStore._VersionRecord.self).count(), 2)
            // As the first release leaves a database.
            if number == 1 { try store.box(for: CampusStore._VersionRecord.self).remove(2 as Id) }
            store.close()
            check(teacher.id != 0, true)
        }
    }
}

func ownCallStories() {
    for failsInPut in [false, true] {
        campus("after a caught failure, calls throw rolledBack and reading does not trap") { store, north in
            refuses(CampusStore.Error.Code.rolledBack) {
                try store.write {
                    let twin = School(name: "North")
                    failure { try failsInPut ? store.box().put([twin]) : store.save(twin) }
                    check(north.students.count, 0)
                    refuses(CampusStore.Error.Code.rolledBack) { try store.save(Teacher(name: "Grace")) }
                }
            }
            try store.save(Student(name: "Ada", school: north))
            check(north.students.count, 1)
        }
    }
    campus("a failure of ObjectBox's own that is caught does not end a write silently") { store, _ in
        refuses(CampusStore.Error.Code.rolledBack) {
            try store.write {
                try store.save(Teacher(name: "Grace"))
                store.rollingBack {}
            }
        }
    }
    campus("an applyToDb that cannot begin leaves nothing for a later put") { store, north in
        let ada = Student(name: "Ada", school: north)
        try store.save(ada)
        let copy = try store.box(for: School.self).get(north.id).unwrapped()
        let member = copy.students[0]
        copy.students.replace([Student(name: "Bo")])
        failure { try store.objectBox.runInReadOnlyTransaction { try copy.students.applyToDb() } }
        try store.box().put(Teacher(name: "Grace"))
        try store.box().put(member)
        check(try store.box(for: Student.self).all().map(\.name), ["Ada"])
    }
    campus("an async put stores a new object, and refuses what it could get wrong") { store, north in
        let (grace, head) = (Teacher(name: "a"), Teacher(name: "b"))
        try store.box().async.put(grace)
        store.objectBox.awaitAsyncCompleted()
        grace.name = "c"
        refuses(CampusStore.Error.Code.misuse) { try store.box().async.put(grace) }
        try store.save(grace)
        check(try store.teacherNames(), ["c"])
        head.headOf.target = north
        refuses(CampusStore.Error.Code.misuse) { try store.box().async.put(head) }
        refuses(CampusStore.Error.Code.misuse) { try store.box().async.put(School(name: "North")) }
        refuses(CampusStore.Error.Code.misuse) { try store.box().async.put(Student(name: "Ada")) }
        try store.box().async.put(Student(name: "Ada", school: north))
        store.objectBox.awaitAsyncCompleted()
        check(north.students.map(\.name), ["Ada"])
    }
    campus("an async put is recognised inside a write transaction too") { store, north in
        let grace = Teacher(name: "Grace")
        try store.write {
            refuses(CampusStore.Error.Code.misuse) { try store.box().async.put(School(name: "North")) }
            try store.box().async.put(grace)
        }
        store.objectBox.awaitAsyncCompleted()
        check(try store.teacherNames() + store.box(for: School.self).all().map(\.name), ["Grace", "North"])
    }
    story("a database with a model of ObjectBox's own generator is refused") {
        let path = NSTemporaryDirectory() + UUID().uuidString
        defer { try? FileManager.default.removeItem(atPath: path) }
        let model = try ModelBuilder()
        let entity = try model.entityBuilder(for: Teacher.self, id: 1, uid: 4_711)
        try entity.addProperty(name: "id", type: .long, flags: [.id], id: 1, uid: 4_712)
        try entity.lastProperty(id: 1, uid: 4_712)
        model.lastEntity(id: 1, uid: 4_711)
        try Store(model: model.finish(), directory: path).close()
        let text = refuses(CampusStore.Error.Code.schemaMismatch) { _ = try CampusStore(directoryPath: path) }
        check(text.contains("cannot be adopted yet"), true)
    }
    story("isNil finds a link that was never set, and one that a delete has cleared") {
        let (store, ada, bo) = (try ShopStore.inMemory(), Customer(name: "Ada"), Customer(name: "Bo"))
        try store.save(Order(summary: "b", customer: ada), Order(summary: "a"), Order(summary: "c", customer: bo))
        try store.delete(ada)
        let box = store.box(for: Order.self)
        check(try box.query { Order.customer.isNil() }.ordered(by: .summary).build().find().map(\.summary), ["a", "b"])
        check(try box.query { Order.customer.isNotNil() }.build().find().map(\.summary), ["c"])
    }
    campus("a copy brings back a deleted object, and goes to another store") { store, north in
        let other = try CampusStore.inMemory()
        try store.delete(north)
        for store in [store, other] {
            try store.save(CampusStore.unsavedCopy(of: north))
            check(try store.box(for: School.self).all().map(\.name), ["North"])
        }
    }
    campus("two copies of an object in one save keep both their edits") { store, north in
        let ada = Student(name: "Ada", school: north)
        try store.save(ada)
        let (copy, south) = (try store.box(for: Student.self).get(ada.id).unwrapped(), School(name: "South"))
        (ada.name, copy.school.target) = ("Ada L.", south)
        try store.save(ada, copy)
        check(south.students.map(\.name) + [ada.school.target?.name], ["Ada L.", "South"])
    }
    campus("a long many-to-many is edited right from either side") { store, north in
        let (grace, students) = (Teacher(name: "Grace"), (0..<80).map { Student(name: "\($0)", school: north) })
        try store.save(contentsOf: [grace] + students)
        for student in students + students { try store.add(student, to: \.students, of: grace) }
        for student in students.prefix(30) { try store.remove(student, from: \.students, of: grace) }
        check(grace.students.map(\.id).sorted(), students.dropFirst(30).map(\.id))
    }
}

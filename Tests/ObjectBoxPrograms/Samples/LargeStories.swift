import ObjectBox

// Large saves take other paths than small ones: they scan tables, and they watch a graph to avoid walking it again.

private struct Stop: Error {}

private func crowd(_ title: String, skipping gap: Int, _ body: (CampusStore, [School]) throws -> Void) {
    story("\(title), after \(gap) deleted rows") {
        let store = try CampusStore.inMemory()
        let gone = (0..<gap).map { School(name: "gone \($0)") }
        try store.save(contentsOf: gone)
        try store.delete(contentsOf: gone)
        let schools = (0..<600).map { School(name: "\($0)") }
        try store.save(contentsOf: schools)
        try body(store, schools)
    }
}

extension CampusStore {
    fileprivate func schoolNames() throws -> [String] { try box(for: School.self).all().map(\.name) }
}

func bulkStories() {
    // With low ids, with high ones, and with so many other rows that each is looked for.
    for (gap, extra) in [(0, 0), (3_000, 0), (3_000, 3_000)] {
        func crowded(_ title: String, _ body: (CampusStore, [School], _ names: () throws -> [String]) throws -> Void) {
            crowd(title, skipping: gap) { store, schools in
                try store.save(contentsOf: (0..<extra).map { School(name: "other \($0)") })
                try body(store, schools) { Array(try store.schoolNames().dropLast(extra)) }
            }
        }
        crowded("a large save writes what is edited, in any order") { store, schools, names in
            let copy = try store.box(for: School.self).get(schools[1].id).unwrapped()
            copy.name = "by another"
            try store.save(copy)
            for (number, school) in schools.enumerated() where number % 2 == 0 { school.name = "new \(number)" }
            try store.save(contentsOf: schools.reversed())
            check(try names(), (0..<600).map { $0 == 1 ? "by another" : $0 % 2 == 0 ? "new \($0)" : "\($0)" })
        }
        for missing in [0, 300, 599] {
            crowded("a deleted object stops a large call before it writes") { store, schools, names in
                try store.box(for: School.self).remove(schools[missing].id)
                let before = try names()
                for school in schools { school.name += "!" }
                try store.write {
                    for call in [store.save(contentsOf:), store.delete(contentsOf:)] {
                        let text = refuses(CampusStore.Error.Code.notFound) { try call(schools) }
                        check(text.contains("School \(schools[missing].id) "), true)
                    }
                }
                check(try names(), before)
                let others = schools.filter { $0 !== schools[missing] }
                try store.save(contentsOf: others)
                check(try names(), before.map { $0 + "!" })
                try store.delete(contentsOf: others + others)
                check(try names(), [])
            }
        }
        crowded("a large save keeps unique keys") { store, schools, names in
            for (number, school) in schools.enumerated() { school.name = "\(599 - number)" }
            try store.save(contentsOf: schools)
            check(try names(), (0..<600).reversed().map { "\($0)" })
            for twin in ["17", "fresh 3"] {
                let fresh = (0..<600).map { School(name: $0 == 400 ? twin : "fresh \($0)") }
                refuses(CampusStore.Error.Code.uniqueViolation) { try store.save(contentsOf: fresh) }
                check(fresh.allSatisfy { $0.id == 0 }, true)
            }
        }
        crowded("two copies of an object in one large save build on each other") { store, schools, names in
            let copy = try store.box(for: School.self).get(schools[5].id).unwrapped()
            copy.head.target = Teacher(name: "Grace")
            for school in schools { school.name += "!" }
            try store.save(contentsOf: schools + [copy])
            check(try names(), (0..<600).map { "\($0)!" })
            check(try store.box(for: School.self).get(copy.id)?.head.target?.name, "Grace")
        }
    }
    crowd("an edit that is taken back undoes nobody else's", skipping: 0) { store, schools in
        let copy = try store.box(for: School.self).get(schools[0].id).unwrapped()
        copy.name = "by another"
        try store.save(copy)
        schools[0].name = "edited"
        schools[0].name = "0"
        try store.save(schools[0])
        check(try store.schoolNames().first, "by another")
    }
}

/// Edits a graph that is large enough to be watched. After a save of its root, the store must hold what is in memory.
func largeGraphStories() {
    for seed in 0..<40 as Range<UInt64> {
        story("a large graph, seed \(seed)") {
            var random = SeededGenerator(seed: seed)
            let (store, school) = (try CampusStore.inMemory(), School(name: "North"))
            var students = (0..<90).map { Student(name: "\($0)") }
            var teachers: [ObjectIdentifier: [Teacher]] = [:]
            var held: ToMany<Student>?
            school.students.replace(students)
            try store.save(school)
            for step in 0..<120 {
                let student = try students.randomElement(using: &random).unwrapped()
                switch Int.random(in: 0..<12, using: &random) {
                case 0, 1: student.name = "edited \(step)"
                case 2:
                    students.append(Student(name: "new \(step)"))
                    var list = held ?? school.students
                    list.append(students[students.count - 1])
                case 3:
                    let teacher = Teacher(name: "teacher \(step)")
                    teachers[ObjectIdentifier(student), default: []].append(teacher)
                    student.teachers.append(teacher)
                case 4: teachers[ObjectIdentifier(student)]?.last?.name = "renamed \(step)"
                case 5: held = held == nil && seed % 2 == 0 ? school.students : .none
                case 6 where student.id != 0: try store.save(student)
                case 7:
                    let body = { () throws -> Void in
                        try store.save(school)
                        throw Stop()
                    }
                    failure { try step % 2 == 0 ? store.write(body) : store.objectBox.runInTransaction(body) }
                    held = held.map { _ in school.students }
                default:
                    try store.save(school)
                    let stored = try store.box(for: School.self).get(school.id).unwrapped().students
                    let found = stored.map { "\($0.name) \($0.teachers.map(\.name).sorted())" }
                    let wanted = students.map {
                        "\($0.name) \(teachers[ObjectIdentifier($0), default: []].map(\.name).sorted())"
                    }
                    check(Array(found.sorted().difference(from: wanted.sorted())), [])
                }
            }
        }
    }
}

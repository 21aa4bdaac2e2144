// An app written for Relata 0.1.0. It reads each Library file that it is given, and then uses the whole API.
import Foundation
import RelataSQLite

func describe(_ path: String) throws {
    let store = try LibraryStore(url: URL(fileURLWithPath: path))
    try store.write { db in
        for (volume, authors, shelf) in try db.fetch(Volume.all.including { ($0.authors, $0.shelf) }) {
            print(volume.id, volume.name.debugDescription, volume.left, volume.right, volume.subtitle ?? "-")
            print(" ", volume.pages, volume.format, volume.formats.map(\.rawValue), volume.rating ?? 0)
            for price in [volume.price, volume.deposit].compactMap({ $0 }) {
                print(" ", price.amount, price.currency, price.note ?? "-", price.tax, price.format)
            }
            print(" ", authors.map(\.name), shelf.label, try db.fetch(volume.cover) != nil)
            print(" ", try db.find(Volume.by(token: volume.token)) == volume)
        }
        for shelf in try db.fetch(Shelf.all) {
            print(shelf.label, try db.fetch(shelf.books).map(\.id), try db.fetch(shelf.pinned).map(\.name))
        }
        try db.forEach(Loan.all) {
            print($0.day.timeIntervalSince1970, $0.isLate, $0.copy, $0.codes, $0.weights, $0.counts, $0.volumeID)
        }
        print(try db.fetch(Draft.all).map(\.text))
        let deposit = Price(amount: 1, currency: "EUR", tax: 0)
        let shelf = RowID<Shelf>(rawValue: 1)
        print(try db.insert(Volume(name: "", left: "", right: "", pages: 0, deposit: deposit, shelfID: shelf)).id)
        try db.insert(Author(name: "Nnedi"))
        print(try db.fetch(String.self, sql: "SELECT entry FROM visit"))
    }
    try store.close()
}

func fill(_ db: CampusStore.Writer) throws -> (School, Student, Teacher) {
    let teachers = try db.insert(contentsOf: ["Grace", "Edsger", "Barbara"].map { Teacher(name: $0) })
    let (school, students) = try db.insert(School(name: "Northside"), with: \.students) { school in
        ["Ada", "alan", "Zoë"].map { Student(name: $0, schoolID: school.id) }
    }
    try db.set(school.head, to: teachers[0])
    try db.add(students[0], to: teachers[0].students)
    try db.replace(students[1].teachers, with: teachers)
    try db.remove(teachers[2], from: students[1].teachers)
    try db.upsert(School(name: "Southside"))
    try db.upsert(School(name: "Southside")) { $0.headID = teachers[1].id }
    try db.update(Student.where { $0.name == "Zoë" }) { $0.name = "Zoe" }
    try db.update(teachers[2].id) { $0.name += "!" }
    try db.update(students[0])
    _ = try? db.savepoint { try db.insert(School(name: "Northside")) }
    return (school, students[0], teachers[0])
}

func query(_ db: CampusStore.Reader, _ school: School, _ grace: Teacher) throws {
    func show(_ query: some QueryConvertible<Student>) throws { print(try db.fetch(query).map(\.name)) }
    func key(_ student: Student.Fields) -> Field<String> { student.name.ignoringCase }
    try show(Student.order(by: \.name))
    try show(Student.order { key($0).descending }.limit(2).offset(1))
    try show(school.students.where { $0.name.hasPrefix("A") || $0.name.hasSuffix("e") && !$0.name.isEmpty })
    try show(Student.where { $0.school.head.name == "Grace" && $0.name.contains("a") && $0.school == school })
    try show(Student.where { $0.name.isIn(["Ada", "Zoe"]) && $0.name.isIn("B"..<"a") && $0.name != $0.school.name })
    try show(Student.where { $0.teachers.contains(grace) && $0.teachers.count >= 2 })
    try show(Student.where { $0.teachers.allSatisfy { $0.headOf != nil } && !$0.teachers.isEmpty })
    try show(Student.where { student in ["Ada", "alan"].reduce(Condition(false)) { $0 || student.name == $1 } })
    let taught = School.all.including { $0.students.where { $0.name < "Z" }.including { $0.teachers } }
    print(try db.fetch(taught).map { $0.1.map { $0.1.map(\.name) } })
    print(try db.count(grace.students), try db.exists(Teacher.all), try db.first(Teacher.all)?.name ?? "")
    print(try db.sum(Student.all) { $0.teachers.count }, try db.min(Student.all) { $0.name } ?? "")
    print(try db.max(Student.all) { $0.id }?.rawValue ?? 0, try db.find(school.id)?.headID == grace.id)
    let condition: SQL = "name IN (\(list: ["Ada", "Zoe"])) AND rowID > \(1)"
    print(try db.fetch(Student.self, sql: "SELECT * FROM \(identifier: "Student") WHERE \(condition)").map(\.name))
    for row in try db.fetch(sql: "SELECT json_array_length(\(json: [1, 2])) AS size") {
        print(row.columnNames, try row.value("size", as: Int.self))
    }
}

func useCampus() async throws {
    var options = StoreOptions()
    options.busyTimeout = .seconds(1)
    options.maximumReaders = 2
    options.erasesOutdatedDraft = false
    options.trace = { _ in }
    let store = try CampusStore(path: "campus.db", options: options)
    let (school, ada, grace) = try await store.write(fill)
    try await store.read { try query($0, school, grace) }

    do {
        try await store.write { try $0.delete(grace) }
    } catch let error as StoreError where error.code == .deleteDenied {
        print(error, error.className ?? "", error.propertyNames)
    }
    let values: ObservedValues<Int> = store.observe { try $0.count(Student.all) }
    var counts = values.makeAsyncIterator()
    print(try await counts.next() ?? -1)
    try await store.backup(toPath: "backup.db")
    try await store.write { try $0.delete(School.where { $0.id == school.id }) }
    print(try await counts.next() ?? -1)
    try await store.compact()
    try store.close()

    options.isReadOnly = true
    print(try await CampusStore(path: "backup.db", options: options).read { try $0.count(Student.all) })
    let encoder = JSONEncoder()
    encoder.outputFormatting = .sortedKeys
    let json = try encoder.encode(ada)
    print(String(decoding: json, as: UTF8.self), try JSONDecoder().decode(Student.self, from: json) == ada)

    options = StoreOptions()
    options.migrationSteps = [.before(version: 2) { _ in }, .after(version: 3) { try $0.execute(sql: "SELECT 1") }]
    print(try await LibraryStore.inMemory(options: options).read { try $0.count(Volume.all) })
}

for path in CommandLine.arguments.dropFirst() {
    print(path)
    try describe(path)
}
try await useCampus()

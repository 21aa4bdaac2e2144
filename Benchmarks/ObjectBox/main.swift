import Foundation
import ObjectBox

// Prints the ObjectBox table of docs/performance.md. Its argument is a folder to work in.

struct Mismatch: Error {}

/// The CPU time of each row, once for each run.
struct Times {
    nonisolated(unsafe) private static var scratch: [UInt8] = []
    private(set) var seconds: [String: [Double]] = [:]
    private(set) var names: [String] = []

    @discardableResult
    mutating func measure<Value>(_ name: String, _ body: () throws -> Value) rethrows -> Value {
        // A large allocation makes the allocator tidy up what was freed before, which is no part of this row.
        Times.scratch = [UInt8](repeating: 0, count: 100_000)
        let start = clock()
        let value = try body()
        seconds[name, default: []].append(Double(clock() - start) / Double(CLOCKS_PER_SEC))
        if !names.contains(name) { names.append(name) }
        return value
    }

    /// Whatever else the machine does can only add time.
    func best(_ name: String) -> Double {
        seconds[name]?.min() ?? .nan
    }
}

nonisolated let numbers = 0..<100_000
nonisolated let body = "A body that is too long to be stored inline"

func runGenerated(at path: String, _ times: inout Times) throws {
    let store = try SpeedStore(directoryPath: path)
    defer { try? store.objectBox.closeAndDeleteAllFiles() }
    func notes() -> [Note] {
        numbers.map { Note(title: "Note \($0)", body: body, count: $0, score: 1.5, isDone: false, created: Date()) }
    }
    let (box, new) = (store.box(for: Note.self), notes())
    try times.measure("Insert") { try store.save(contentsOf: new) }
    let read = try times.measure("Read all") { try box.all() }
    try times.measure("Read by id") { for note in new where try box.get(note.id) == nil { throw Mismatch() } }
    try times.measure("Update") {
        for note in read { note.count += 1 }
        try store.save(contentsOf: read)
    }
    guard try box.all().map(\.count) == numbers.map({ $0 + 1 }) else { throw Mismatch() }
    try times.measure("Delete") { try store.delete(contentsOf: read) }
    let more = notes()
    try times.measure("Insert with `box.put`") { try box.put(more) }

    let users = numbers.map { User(email: "user\($0)@example.com", bio: body) }
    try times.measure("Insert with a unique key") { try store.save(contentsOf: users) }
    let customers = (0..<1_000).map { Customer(name: "Customer \($0)") }
    try store.save(contentsOf: customers)
    let orders = numbers.map { Order(summary: body, customer: customers[$0 % 1_000]) }
    try times.measure("Insert with a to-one") { try store.save(contentsOf: orders) }
    guard try box.count() == numbers.count, customers[7].orders.count == 100 else { throw Mismatch() }
}

func runPlain(at path: String, _ times: inout Times) throws {
    let store = try plainStore(at: path)
    defer { try? store.closeAndDeleteAllFiles() }
    func notes() -> [PlainNote] {
        numbers.map {
            PlainNote(title: "Note \($0)", body: body, count: $0, score: 1.5, isDone: false, created: Date())
        }
    }
    let (box, new) = (store.box(for: PlainNote.self), notes())
    try times.measure("Insert") { try box.put(new) }
    let read = try times.measure("Read all") { try box.all() }
    try times.measure("Read by id") { for note in new where try box.get(note.id) == nil { throw Mismatch() } }
    try times.measure("Update") {
        for note in read { note.count += 1 }
        try box.put(read)
    }
    guard try box.all().map(\.count) == numbers.map({ $0 + 1 }) else { throw Mismatch() }
    try times.measure("Delete") { try box.remove(read) }
    let more = notes()
    try times.measure("Insert with `box.put`") { try box.put(more) }

    let users = numbers.map { PlainUser(email: "user\($0)@example.com", bio: body) }
    try times.measure("Insert with a unique key") { try store.box().put(users) }
    let orders = numbers.map { _ in PlainOrder(summary: body, customer: nil) }
    for number in numbers { orders[number].customer.target = users[number % 1_000] }
    try times.measure("Insert with a to-one") { try store.box().put(orders) }
}

/// Loops whose every step could look at all that came before it.
func runLoops(of count: Int, _ times: inout Times) throws {
    let store = try SpeedStore.inMemory()
    defer { store.close() }
    let (tag, customer) = (Tag(), Customer(name: "Ada"))
    customer.orders.replace((0..<count).map { Order(summary: "\($0)", customer: customer) })
    try store.save(tag, customer)
    try store.write {
        try times.measure("Save objects whose compound key has a shared part") {
            for number in 0..<count { try store.save(Seat(hall: 1, number: number)) }
        }
        try times.measure("Save objects that link one shared tag") {
            for _ in 0..<count {
                let post = Post()
                post.tags.append(tag)
                try store.save(post)
            }
        }
        try times.measure("Save each member of a loaded to-many") {
            for order in customer.orders {
                order.summary += "!"
                try store.save(order)
            }
        }
        try times.measure("Edit each member, and save the owner") {
            for order in Array(customer.orders) {
                order.summary += "!"
                try store.save(customer)
            }
        }
        try times.measure("Save new members of a loaded to-many") {
            for _ in 0..<count { try store.save(Order(summary: body, customer: customer)) }
        }
        let other = Customer(name: "Bo")
        try times.measure("Append a member, and save the owner") {
            for _ in 0..<count {
                other.orders.append(Order(summary: body))
                try store.save(other)
            }
        }
        guard customer.orders.count == 2 * count, other.orders.count == count else { throw Mismatch() }
    }
}

func report(_ times: Times, beside baseline: Times, titled titles: String) {
    print("\n| What | \(titles) | Ratio |\n|---|---|---|---|")
    for name in times.names {
        let (ours, theirs) = (times.best(name), baseline.best(name))
        print(
            "| \(name) | " + String(format: "%.0f ms | %.0f ms | %.2fx |", ours * 1_000, theirs * 1_000, ours / theirs))
    }
}

var (generated, plain, long, short) = (Times(), Times(), Times(), Times())
for run in 0..<9 {
    for isGenerated in run % 2 == 0 ? [true, false] : [false, true] {
        let path = CommandLine.arguments[1] + "/database"
        try? FileManager.default.removeItem(atPath: path)
        try isGenerated ? runGenerated(at: path, &generated) : runPlain(at: path, &plain)
    }
}
report(generated, beside: plain, titled: "Relata | Plain")
for _ in 0..<3 {
    try runLoops(of: 500, &short)
    try runLoops(of: 2_000, &long)
}
report(long, beside: short, titled: "2,000 | 500")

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

    func median(_ name: String) -> Double {
        Self.median(seconds[name] ?? [])
    }

    /// A machine's speed drifts, so each run is compared only with the one beside it.
    func ratio(_ name: String, to baseline: Times) -> Double {
        Self.median(zip(seconds[name] ?? [], baseline.seconds[name] ?? []).map(/))
    }

    private static func median(_ values: [Double]) -> Double {
        values.isEmpty ? .nan : values.sorted()[values.count / 2]
    }
}

nonisolated let numbers = 0..<100_000
nonisolated let body = "A body that is too long to be stored inline"

/// One row of the table, on one side.
struct Step {
    let name: String
    /// What is not timed.
    var prepare: () throws -> Void = {}
    let run: () throws -> Void
}

func generatedSteps(in store: SpeedStore) -> [Step] {
    func notes() -> [Note] {
        numbers.map { Note(title: "Note \($0)", body: body, count: $0, score: 1.5, isDone: false, created: Date()) }
    }
    let box = store.box(for: Note.self)
    var (new, read, users, orders): ([Note], [Note], [User], [Order]) = ([], [], [], [])
    func checkUpdate() throws {
        guard try box.all().map(\.count) == numbers.map({ $0 + 1 }) else { throw Mismatch() }
    }
    func makeOrders() throws {
        let customers = (0..<1_000).map { Customer(name: "Customer \($0)") }
        try store.save(contentsOf: customers)
        orders = numbers.map { Order(summary: body, customer: customers[$0 % 1_000]) }
    }
    return [
        Step(name: "Insert", prepare: { new = notes() }, run: { try store.save(contentsOf: new) }),
        Step(name: "Read all", run: { read = try box.all() }),
        Step(name: "Read by id", run: { for note in new where try box.get(note.id) == nil { throw Mismatch() } }),
        Step(
            name: "Update",
            run: {
                for note in read { note.count += 1 }
                try store.save(contentsOf: read)
            }),
        Step(name: "Delete", prepare: checkUpdate, run: { try store.delete(contentsOf: read) }),
        Step(name: "Insert with `box.put`", prepare: { new = notes() }, run: { try box.put(new) }),
        Step(
            name: "Insert with a unique key",
            prepare: { users = numbers.map { User(email: "user\($0)@example.com", bio: body) } },
            run: { try store.save(contentsOf: users) }),
        Step(name: "Insert with a to-one", prepare: makeOrders, run: { try store.save(contentsOf: orders) }),
    ]
}

func plainSteps(in store: Store) -> [Step] {
    func notes() -> [PlainNote] {
        numbers.map {
            PlainNote(title: "Note \($0)", body: body, count: $0, score: 1.5, isDone: false, created: Date())
        }
    }
    let box = store.box(for: PlainNote.self)
    var (new, read, users, orders): ([PlainNote], [PlainNote], [PlainUser], [PlainOrder]) = ([], [], [], [])
    func checkUpdate() throws {
        guard try box.all().map(\.count) == numbers.map({ $0 + 1 }) else { throw Mismatch() }
    }
    func makeOrders() {
        orders = numbers.map { _ in PlainOrder(summary: body, customer: nil) }
        for number in numbers { orders[number].customer.target = users[number % 1_000] }
    }
    return [
        Step(name: "Insert", prepare: { new = notes() }, run: { try box.put(new) }),
        Step(name: "Read all", run: { read = try box.all() }),
        Step(name: "Read by id", run: { for note in new where try box.get(note.id) == nil { throw Mismatch() } }),
        Step(
            name: "Update",
            run: {
                for note in read { note.count += 1 }
                try box.put(read)
            }),
        Step(name: "Delete", prepare: checkUpdate, run: { try box.remove(read) }),
        Step(name: "Insert with `box.put`", prepare: { new = notes() }, run: { try box.put(new) }),
        Step(
            name: "Insert with a unique key",
            prepare: { users = numbers.map { PlainUser(email: "user\($0)@example.com", bio: body) } },
            run: { try store.box().put(users) }),
        Step(name: "Insert with a to-one", prepare: makeOrders, run: { try store.box().put(orders) }),
    ]
}

func runRows(in folder: String, generatedFirst: Bool, _ generated: inout Times, _ plain: inout Times) throws {
    for name in ["/generated", "/plain"] { try? FileManager.default.removeItem(atPath: folder + name) }
    let (ours, theirs) = (try SpeedStore(directoryPath: folder + "/generated"), try plainStore(at: folder + "/plain"))
    defer { for store in [ours.objectBox, theirs] { try? store.closeAndDeleteAllFiles() } }
    for (our, their) in zip(generatedSteps(in: ours), plainSteps(in: theirs)) {
        try our.prepare()
        try their.prepare()
        if generatedFirst { try generated.measure(our.name, our.run) }
        try plain.measure(their.name, their.run)
        if !generatedFirst { try generated.measure(our.name, our.run) }
    }
    guard try ours.box(for: Note.self).count() == numbers.count,
        try ours.box(for: Customer.self).all()[7].orders.count == 100
    else { throw Mismatch() }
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
        let (ours, theirs) = (times.median(name), baseline.median(name))
        print(
            "| \(name) | "
                + String(
                    format: "%.0f ms | %.0f ms | %.2fx |", ours * 1_000, theirs * 1_000, times.ratio(name, to: baseline)
                ))
    }
}

var (generated, plain, long, short) = (Times(), Times(), Times(), Times())
for run in 0..<15 {
    try runRows(in: CommandLine.arguments[1], generatedFirst: run % 2 == 0, &generated, &plain)
}
report(generated, beside: plain, titled: "Relata | Plain")
for _ in 0..<3 {
    try runLoops(of: 500, &short)
    try runLoops(of: 2_000, &long)
}
report(long, beside: short, titled: "2,000 | 500")

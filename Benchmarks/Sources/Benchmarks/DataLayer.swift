import BenchModels
import Dispatch
import RelataSQLite

/// The everyday work of an app, so that two ways of doing it can be timed. Each call is one transaction, unless it says.
protocol DataLayer {
    init(path: String) throws

    func readings() throws -> [Reading]
    func products() throws -> [Product]
    func families() throws -> [(Parent, [Child])]
    func readings(_ ids: [RowID<Reading>]) throws -> [Reading?]
    func contacts(byEmail emails: [String]) throws -> [Contact?]
    /// With a query for each parent.
    func children(of parents: [RowID<Parent>], fromRank rank: Int) throws -> [[Child]]

    func insertEach(_ readings: [Reading]) throws
    func insertAtOnce(_ readings: [Reading]) throws
    /// With a transaction for each.
    func commitEach(_ readings: [Reading]) throws
    func update(_ readings: [Reading]) throws
    func upsert(_ contacts: [Contact]) throws
    func link(_ pairs: [(Contact, Label)]) throws
    func deleteEach(_ children: [RowID<Child>]) throws
    func deleteWithChildren(_ parent: RowID<Parent>) throws
}

/// The public API, as an app would call it.
struct RelataLayer: DataLayer {
    private let store: BenchStore

    init(path: String) throws {
        store = try BenchStore(path: path)
    }

    /// Closes the store afterwards, or else the observation would keep the file open into the next round.
    func whileObservingLabels(_ measure: () throws -> Cost) throws -> Cost {
        let arrival = DispatchSemaphore(value: 0)
        let observation = Task.detached { [store] in
            for try await _ in store.observe({ try $0.count(Label.all) }) { arrival.signal() }
        }
        defer { observation.cancel() }
        arrival.wait()
        let cost = try measure()
        try store.close()
        return cost
    }

    func readings() throws -> [Reading] { try store.read { try $0.fetch(Reading.all) } }
    func products() throws -> [Product] { try store.read { try $0.fetch(Product.all) } }

    func families() throws -> [(Parent, [Child])] {
        try store.read { try $0.fetch(Parent.all.including { $0.children }) }
    }

    func readings(_ ids: [RowID<Reading>]) throws -> [Reading?] {
        try store.read { db in try ids.map { try db.find($0) } }
    }

    func contacts(byEmail emails: [String]) throws -> [Contact?] {
        try store.read { db in try emails.map { try db.find(Contact.by(email: $0)) } }
    }

    func children(of parents: [RowID<Parent>], fromRank rank: Int) throws -> [[Child]] {
        try store.read { db in
            try parents.map { parent in try db.fetch(Child.where { $0.parentID == parent && $0.rank >= rank }) }
        }
    }

    func insertEach(_ readings: [Reading]) throws {
        try store.write { db in for reading in readings { try db.insert(reading) } }
    }

    func insertAtOnce(_ readings: [Reading]) throws {
        try store.write { try $0.insert(contentsOf: readings) }
    }

    func commitEach(_ readings: [Reading]) throws {
        for reading in readings { try store.write { try $0.insert(reading) } }
    }

    func update(_ readings: [Reading]) throws {
        try store.write { db in for reading in readings { try db.update(reading) } }
    }

    func upsert(_ contacts: [Contact]) throws {
        try store.write { db in for contact in contacts { try db.upsert(contact) } }
    }

    func link(_ pairs: [(Contact, Label)]) throws {
        try store.write { db in for (contact, label) in pairs { try db.add(label, to: contact.labels) } }
    }

    func deleteEach(_ children: [RowID<Child>]) throws {
        try store.write { db in for child in children { try db.delete(child) } }
    }

    func deleteWithChildren(_ parent: RowID<Parent>) throws {
        try store.write { try $0.delete(parent) }
    }
}

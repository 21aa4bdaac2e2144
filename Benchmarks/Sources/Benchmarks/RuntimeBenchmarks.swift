import BenchModels
import Foundation
import RelataSQLite

/// The wait at run time: a ``DataLayer`` against ``HandWrittenLayer``, on the same tables and the same rows.
struct RuntimeBenchmarks<Layer: DataLayer> {
    private let workspace: Workspace
    private let filled: String
    private let readings: [Reading] = (0..<100_000).map(Reading.init(number:))
    private let contacts: [Contact]
    private let labels: [Label]
    /// Each has five children.
    private let parents: [Parent]
    /// 20,000 different places below 100,000, in no order.
    private let places: [Int] = (0..<20_000).map { $0 * 7_919 % 100_000 }

    init(workspace: Workspace) throws {
        (self.workspace, filled) = (workspace, workspace.vacantPath("filled.sqlite"))
        let store = try BenchStore(path: filled)
        (contacts, labels, parents) = try store.write { [readings] db in
            try db.insert(contentsOf: readings)
            try db.insert(contentsOf: (0..<50_000).map(Product.init(number:)))
            let parents = try db.insert(contentsOf: (0..<20_000).map { Parent(name: "Parent \($0)") })
            try db.insert(
                contentsOf: (0..<100_000).map { Child(name: "Child \($0)", rank: $0 % 5, parentID: parents[$0 / 5].id) }
            )
            let contacts = try db.insert(contentsOf: (0..<100_000).map { Contact(number: $0, visits: 0) })
            return (contacts, try db.insert(contentsOf: (0..<100).map { Label(name: "Label \($0)") }), parents)
        }
        try store.close()
    }

    func read() throws {
        let (ours, theirs) = (try Layer(path: filled), try HandWrittenLayer(path: filled))
        func compare<Result: Equatable>(_ title: String, target: String, _ work: (any DataLayer) throws -> Result)
            throws
        {
            try Report.compareReads(title, target: target, baseline: { try work(theirs) }, relata: { try work(ours) })
        }
        try compare("Fetch 100,000 rows of 10 columns", target: "1.15x") { try $0.readings() }
        try compare("Fetch 50,000 with a struct, an array, a UUID, a URL and a Decimal", target: "2x") {
            try $0.products()
        }
        try Report.compareReads(
            "Eager load 20,000 x 5 children", target: "1.15x", baseline: theirs.families,
            isEqual: { $0.elementsEqual($1, by: ==) }, relata: ours.families)
        let ids = places.map { RowID<Reading>(rawValue: Int64($0 + 1)) }
        try compare("20,000 finds by id", target: "1.1x") { try $0.readings(ids) }
        let emails = places.map { contacts[$0].email }
        try compare("20,000 finds by unique key", target: "1.3x") { try $0.contacts(byEmail: emails) }
        let owners = places.map { parents[$0 % parents.count].id }
        try compare("20,000 small `where` queries, each built anew", target: "1.5x") {
            try $0.children(of: owners, fromRank: 2)
        }
    }

    func write() throws {
        let empty = workspace.vacantPath("empty.sqlite")
        try BenchStore(path: empty).close()
        try compare("100,000 single inserts", target: "1.15x", in: "Reading", of: empty) { try $0.insertEach(readings) }
        try compare(
            "`insert(contentsOf:)` of 100,000, against 100-row INSERTs", target: "1.25x", in: "Reading", of: empty
        ) {
            try $0.insertAtOnce(readings)
        }
        let few = Array(readings.prefix(2_000))
        try compare("2,000 one-row transactions", target: "1.1x", in: "Reading", of: empty) { try $0.commitEach(few) }
        let changed = places.map { place in
            var reading = readings[place]
            (reading.rowID, reading.value) = (RowID(rawValue: Int64(place + 1)), -1)
            return reading
        }
        try compare("20,000 updates", target: "1.1x", in: "Reading") { try $0.update(changed) }
        try compare("20,000 updates, while something is observed", target: "", in: "Reading", whileObserved: true) {
            try $0.update(changed)
        }
        let incoming = places.map { Contact(number: $0 * 2, visits: 1) }
        try compare("20,000 upserts by unique key, half of them new", target: "1.2x", in: "Contact") {
            try $0.upsert(incoming)
        }
        let pairs = places.map { (contacts[$0], labels[$0 % labels.count]) }
        try compare("20,000 many-to-many `add`s", target: "1.35x", in: "Label_contacts") { try $0.link(pairs) }
        let children = places.map { RowID<Child>(rawValue: Int64($0 + 1)) }
        try compare("20,000 single deletes", target: "1.1x", in: "Child") { try $0.deleteEach(children) }

        let store = try BenchStore(path: empty)
        let parent = try store.write { db in
            let parent = try db.insert(Parent(name: "Parent"))
            try db.insert(contentsOf: (0..<100_000).map { Child(name: "Child \($0)", rank: $0, parentID: parent.id) })
            return parent.id
        }
        try store.close()
        try compare("A cascade to 100,000 children", target: "1.1x", in: "Child", of: empty) {
            try $0.deleteWithChildren(parent)
        }
    }

    /// Times `work` on fresh copies of a file, once both layers have been seen to change `table` alike.
    private func compare(
        _ title: String, target: String, in table: String, of file: String? = nil, whileObserved: Bool = false,
        _ work: (any DataLayer) throws -> Void
    ) throws {
        let (original, copy) = (file ?? filled, workspace.path("written.sqlite"))
        func cost(_ type: any DataLayer.Type) throws -> Cost {
            try FileManager.default.copyItem(atPath: original, toPath: workspace.vacantPath("written.sqlite"))
            let layer = try type.init(path: copy)
            func measure() throws -> Cost { try withExtendedLifetime(layer) { try Cost.of { try work(layer) }.cost } }
            guard whileObserved, let relata = layer as? RelataLayer else { return try measure() }
            return try relata.whileObservingLabels(measure)
        }
        func outcome(_ type: any DataLayer.Type) throws -> [[String]] {
            _ = try cost(type)
            return try HandWrittenStore(path: copy).contents(of: table)
        }
        let expected = try outcome(HandWrittenLayer.self)
        guard try outcome(Layer.self) == expected, try HandWrittenStore(path: original).contents(of: table) != expected
        else { throw Failure("\(title): the two results differ, or nothing has changed") }
        try Report.compare(
            title, target: target, runs: 25, relata: { try cost(Layer.self) },
            baseline: { try cost(HandWrittenLayer.self) })
    }
}

extension Reading {
    init(number: Int) {
        let isEven = number.isMultiple(of: 2)
        self.init(
            name: "Sensor \(number)", note: isEven ? "A note that is too long to be stored inline: \(number)" : nil,
            count: number, code: Int32(number % 1_000), serial: isEven ? nil : Int64(number) << 20,
            value: Double(number) / 7, weight: isEven ? 1.5 : nil, isValid: isEven,
            takenAt: Date(timeIntervalSince1970: 1.7e9 + Double(number) / 3),
            payload: number.isMultiple(of: 4) ? Data(repeating: 7, count: 32) : nil)
    }
}

extension Product {
    fileprivate init(number: Int) {
        self.init(
            token: UUID(), page: URL(string: "https://example.com/products/\(number)") ?? URL(fileURLWithPath: "/"),
            price: Decimal(number) / 100, sizes: [number % 50, 40, 42], sound: Sound(bytes: number, mime: "audio/mpeg"))
    }
}

extension Contact {
    fileprivate init(number: Int, visits: Int) {
        self.init(email: "person\(number)@example.com", name: "Person \(number)", visits: visits)
    }
}

import BenchModels
import RelataSQLite

/// A family against a flat class with the same rows, in which each subclass's attributes are optional.
struct HierarchyBenchmarks {
    let workspace: Workspace

    func run() throws {
        let store = try BenchStore(path: workspace.vacantPath("family.sqlite"))
        try store.write { db in
            for reading in (0..<200_000).map(Reading.init(number:)) {
                let (name, date, count, value) = (reading.name, reading.takenAt, reading.count, reading.value)
                if let text = reading.note {
                    try db.insert(Remark(name: name, takenAt: date, text: text))
                    try db.insert(FlatEntry(name: name, takenAt: date, text: text))
                } else {
                    try db.insert(Sample(name: name, takenAt: date, count: count, value: value))
                    try db.insert(FlatEntry(name: name, takenAt: date, count: count, value: value))
                }
            }
        }
        func family() throws -> [Entry] { try store.read { try $0.fetch(Entry.all) } }
        func flat() throws -> [FlatEntry] { try store.read { try $0.fetch(FlatEntry.all) } }
        guard try family().map({ $0.as(Remark.self)?.text }) == flat().map(\.text) else {
            throw Failure("the family differs")
        }
        try Report.compare(
            "Fetch a family of 200,000, beside a flat class", target: "1.2x", runs: 31,
            relata: { try Cost.of(family).cost }, baseline: { try Cost.of(flat).cost })
    }
}

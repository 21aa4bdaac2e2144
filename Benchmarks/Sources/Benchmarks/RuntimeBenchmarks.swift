import BenchModels
import Foundation
import RelataSQLite

/// The wait at run time: the public API against ``HandWrittenStore``, on the same tables and the same rows.
struct RuntimeBenchmarks {
    private static let runs = 31

    let workspace: Workspace

    func run() throws {
        let readings = (0..<200_000).map(Self.reading)
        try insert(readings)

        let path = workspace.path("filled.sqlite")
        let store = try BenchStore(path: path)
        try store.write { db in
            try db.insert(contentsOf: readings)
            let parents = try db.insert(contentsOf: (0..<2_000).map { Parent(name: "Parent \($0)") })
            for rank in 0..<100 {
                try db.insert(contentsOf: parents.map { Child(name: "Child \(rank)", rank: rank, parentID: $0.id) })
            }
        }
        let hand = try HandWrittenStore(path: path)
        let ids = (0..<20_000).map { RowID<Reading>(rawValue: $0 * 7_919 % 200_000 + 1) }

        try Report.compareReads("Fetch 200,000 rows", target: "1.1x", baseline: hand.allReadings) {
            try store.read { try $0.fetch(Reading.all) }
        }
        try Report.compareReads(
            "20,000 finds by id", target: "1.2x", baseline: { try hand.readings(ids) },
            relata: {
                try store.read { db in try ids.map { try db.find($0) } }
            })
        try Report.compareReads(
            "Eager load 2,000 x 100 children", target: "1.1x", baseline: hand.families,
            isEqual: { $0.elementsEqual($1, by: ==) },
            relata: {
                try store.read { try $0.fetch(Parent.all.including { $0.children }) }
            })
        try fetchFamily(of: readings)
    }

    /// The baseline is a flat class with the same rows, in which each subclass's attributes are optional.
    private func fetchFamily(of readings: [Reading]) throws {
        let store = try BenchStore(path: workspace.vacantPath("family.sqlite"))
        try store.write { db in
            for reading in readings {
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
            "Fetch a family of 200,000, beside a flat class", target: "1.2x", runs: Self.runs,
            relata: { try Cost.of(family).cost }, baseline: { try Cost.of(flat).cost })
    }

    private func insert(_ readings: [Reading]) throws {
        func emptyFile() throws -> String {
            let path = workspace.vacantPath("empty.sqlite")
            try BenchStore(path: path).close()
            return path
        }
        try Report.compare(
            "Insert 200,000 rows of 10 columns", target: "1.15x", runs: Self.runs,
            relata: {
                let store = try BenchStore(path: emptyFile())
                return try Cost.of { try store.write { db in for reading in readings { try db.insert(reading) } } }.cost
            },
            baseline: {
                let hand = try HandWrittenStore(path: emptyFile())
                return try Cost.of { try hand.insert(readings) }.cost
            })
    }

    private static func reading(_ index: Int) -> Reading {
        let isEven = index.isMultiple(of: 2)
        return Reading(
            name: "Sensor \(index)", note: isEven ? "A note that is too long to be stored inline: \(index)" : nil,
            count: index,
            code: Int32(index % 1_000), serial: isEven ? nil : Int64(index) << 20, value: Double(index) / 7,
            weight: isEven ? 1.5 : nil, isValid: isEven,
            takenAt: Date(timeIntervalSince1970: 1.7e9 + Double(index) / 3),
            payload: index.isMultiple(of: 4) ? Data(repeating: 7, count: 32) : nil)
    }
}

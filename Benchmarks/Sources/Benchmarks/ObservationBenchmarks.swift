import BenchModels
import Foundation
import RelataSQLite

/// What watching a file for the commits of others costs, and how soon it sees one.
struct ObservationBenchmarks {
    let workspace: Workspace

    func run() throws {
        let path = workspace.vacantPath("observed.sqlite")
        let (store, other) = try (BenchStore(path: path), BenchStore(path: path))
        let arrival = DispatchSemaphore(value: 0)
        let task = Task.detached {
            for try await _ in store.observe({ try $0.count(Show.all) }).removeDuplicates() { arrival.signal() }
        }
        defer { task.cancel() }
        arrival.wait()
        Report.alone("One idle second of an observation", runs: 5) {
            Cost.of { Thread.sleep(forTimeInterval: 1) }.cost
        }
        let delays = try (0..<40).map { round in
            Thread.sleep(forTimeInterval: Double(round) * 0.003)
            try other.write { try $0.insert(Show(title: "S")) }
            return ContinuousClock().measure { arrival.wait() }
        }
        let longest = Int((delays.max() ?? .zero) / .milliseconds(1))
        Report.note("Longest of 40 waits for another store's commit", "\(longest) ms", target: "250 ms")
    }
}

import Foundation
import RelataImport
import RelataKit
import RelataSQLite
import ScreensModels
import TestSupport
import Testing

struct InterruptedImportTests {
    let bench: Workbench

    init() async throws {
        bench = try Workbench()
        try await bench.execute(
            """
            PRAGMA journal_mode = WAL; CREATE TABLE feed (id INTEGER PRIMARY KEY, title TEXT, cover BLOB);
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 6000)
            INSERT INTO feed SELECT 2 * i, 'Feed ' || i, zeroblob(1000) FROM n
            """)
    }

    @Test func reportsProgressAndCanBeCancelled() async throws {
        let (path, source) = (bench.folder.path("new.sqlite"), ImportSource.sqlite(path: bench.source))
        let (fractions, sink) = AsyncStream.makeStream(of: Double.self)
        let gate = DispatchSemaphore(value: 0)
        let task = Task {
            try await ScreensStore(path: path, importing: source) { fraction in
                sink.yield(fraction)
                if fraction > 0 { gate.wait() }
            }
        }
        _ = await fractions.first { $0 > 0 }
        task.cancel()
        gate.signal()
        await #expect(throws: CancellationError.self) { try await task.value }

        let (all, nextSink) = AsyncStream.makeStream(of: Double.self)
        let store = try await ScreensStore(path: path, importing: source) { nextSink.yield($0) }
        nextSink.finish()
        let seen: [Double] = await all.reduce([]) { $0 + [$1] }
        #expect(seen.count > 3 && seen == seen.sorted() && seen.first == 0 && seen.last == 1)
        #expect(try await store.read { try $0.find(RowID<Feed>(rawValue: 12_000))?.title } == "Feed 6000")
        #expect(try await store.write { try $0.insert(Feed(title: "next")).id.rawValue } == 12_001)
    }

    @Test func holdsTheRowsAgainstTheConstraints() async throws {
        try await bench.execute("UPDATE feed SET title = printf('%.41c', 'x') WHERE id = 8")
        let error = await #expect(throws: StoreError.self) {
            try await ScreensStore(path: bench.folder.path("new.sqlite"), importing: .sqlite(path: bench.source))
        }
        #expect(
            error?.code == .importFailed && error?.description.contains("Feed 8") == true
                && error?.propertyNames == ["title"])
    }

    @Test func aKillAtAnyMomentLosesNothing() async throws {
        let first = "name: Kept\nclasses: {Feed: {attributes: {title: {type: String, unique: true}, cover: Data?}}}"
        let lineage = try Lineage().shipping(first).drafting(first.replacing("cover:", with: "rank: Int?, cover:"))
        var program = try SwiftProgram()
        try program.add(lineage.generator)
        try program.add(
            """
            import Foundation
            import RelataImport
            import RelataSQLite

            nonisolated(unsafe) var momentsLeft = Int(CommandLine.arguments[3]) ?? 0
            @Sendable func moment() {
                momentsLeft -= 1
                if momentsLeft == 0 { kill(getpid(), SIGKILL) }
            }
            let store = try await KeptStore(
                path: CommandLine.arguments[2], options: StoreOptions(trace: { _ in moment() }),
                importing: .sqlite(path: CommandLine.arguments[1]), progress: { _ in moment() })
            print(try store.read { try $0.count(Feed.all) })
            """, as: "main.swift")
        let (app, path, before) = (try await program.build(), bench.folder.path("new.sqlite"), try bench.sourceFiles)
        var moment = 0
        while true {
            moment += 1
            let run = try await Subprocess.run([app, bench.source, path, "\(moment)"])
            guard run.status == SIGKILL else {
                #expect(run.output == "6000\n", "\(run)")
                break
            }
        }
        #expect(moment > 30)
        #expect(try lineage.open(path).rows("integrity_check", from: "pragma_integrity_check") == ["'ok'"])
        #expect(try bench.sourceFiles == before && !FileManager.default.fileExists(atPath: path + "-import"))
    }
}

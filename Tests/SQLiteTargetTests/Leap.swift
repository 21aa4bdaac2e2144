import Foundation
import RelataSQLite
import TestSupport
import Testing

/// Files that skip releases, to be held against copies that went through each.
struct Leap {
    private let folder: ScratchFolder
    private var starts: [(path: String, releases: [[String]])] = []
    private var count = 0
    private(set) var comparisons: Int = 0

    init() throws {
        folder = try ScratchFolder()
    }

    /// Keeps a copy of `store`, for the releases that follow.
    mutating func start(from store: Lineage.Store) throws {
        count += 1
        try store.backup(toPath: folder.path("start \(count)"))
        starts.append((folder.path("start \(count)"), []))
    }

    /// Compares the two ways for each file that is now four releases behind.
    mutating func release(_ lineage: Lineage) throws {
        let layouts = try lineage.layouts
        for place in starts.indices { starts[place].releases.append(layouts) }
        while let (path, releases) = starts.first, releases.count == 4 {
            starts.removeFirst()
            try FileManager.default.copyItem(atPath: path, toPath: path + " leaping")
            var stepwise: [String: [String]] = [:]
            do {
                for release in releases { stepwise = try Self.contents(of: path, under: release) }
            } catch StoreError.Code.migrationFailed {
                // Data that one release refuses may fit the last.
                continue
            }
            let leaped = try Self.contents(of: path + " leaping", under: layouts)
            #expect(leaped == stepwise, "\(releases.compactMap(\.last).joined())")
            comparisons += 1
        }
    }

    private static func contents(of path: String, under layouts: [String]) throws -> [String: [String]] {
        let store = try Lineage.Store.$_layouts.withValue(layouts) { try Lineage.Store(path: path) }
        var contents = ["shape": try store.shape]
        for table in try store.contents.keys where table != "sqlite_sequence" {
            let columns = try store.read {
                try $0.fetch(String.self, sql: "SELECT name FROM pragma_table_info(\(table)) ORDER BY 1")
            }
            // The position of an object that is in no list means nothing.
            let values = columns.map { name in
                let key = name.replacing(#/Position$/#, with: "")
                return "CASE WHEN \"\(columns.contains(key) ? key : name)\" NOT NULL THEN \"\(name)\" END"
            }
            contents[table] = try store.rows(values.joined(separator: ", "), from: "\"\(table)\"").sorted()
        }
        return contents
    }
}

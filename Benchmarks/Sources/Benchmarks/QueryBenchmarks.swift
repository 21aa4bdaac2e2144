import BenchModels
import CRelataSQLite
import Foundation
import RelataSQLite

/// The queries and writes of list screens, against hand-written SQL on the same tables: 100,000 talks in 1,000 shows.
struct QueryBenchmarks {
    private let workspace: Workspace
    private let store: BenchStore
    private let hand: HandWrittenStore

    init(workspace: Workspace) throws {
        let path = workspace.vacantPath("queries.sqlite")
        self.workspace = workspace
        store = try BenchStore(path: path)
        try store.write { db in
            let shows = try db.insert(contentsOf: (0..<1_000).map { Show(title: "Show \($0)") })
            try db.insert(contentsOf: (0..<100_000).map { Self.talk($0, in: shows[$0 % 1_000].id) })
        }
        hand = try HandWrittenStore(path: path)
    }

    func run() throws {
        try project()
        try include()
        try search()
        try write()
        try move()
    }

    private func compare<Object, Row>(
        _ title: String, _ query: some FetchableQuery<Object, Row>, with sql: String, isEqual: (Row, Row) -> Bool,
        _ decode: (OpaquePointer) -> Row
    ) throws where Object._Store == BenchStore {
        try Report.compareReads(
            title, baseline: { try hand.rows(sql, decode) },
            isEqual: { !$0.isEmpty && $0.elementsEqual($1, by: isEqual) },
            relata: { try store.read { try $0.fetch(query) } })
    }

    private func project() throws {
        func textAndNumber(_ row: OpaquePointer) -> (String, Int) {
            (HandWrittenStore.text(row, 0), Int(sqlite3_column_int64(row, 1)))
        }
        try compare(
            "Select 2 columns of 100,000 rows", Talk.all.select { ($0.title, $0.plays) },
            with: "SELECT title, plays FROM Talk", isEqual: ==, textAndNumber)
        try compare(
            "1,000 unread counts", Show.all.select { ($0.title, $0.talks.where { !$0.isRead }.count) },
            with: "SELECT title, (SELECT count(*) FROM Talk WHERE showID = s.rowID AND isRead = 0) FROM Show s",
            isEqual: ==, textAndNumber)
        try compare(
            "Sum 100,000 rows in groups", Talk.all.group { $0.show.title }.select { ($0, $1.sum { $0.plays }) },
            with: "SELECT s.title, sum(plays) FROM Talk LEFT JOIN Show s ON s.rowID = showID GROUP BY 1", isEqual: ==
        ) { textAndNumber($0) }
        try compare(
            "Filter 100,000 rows by a struct's field",
            Talk.where { $0.sound.bytes == 7 }.select { ($0.title, $0.plays) },
            with: "SELECT title, plays FROM Talk WHERE json_extract(sound, '$.bytes') = 7", isEqual: ==, textAndNumber)
    }

    private func include() throws {
        let sql = """
            SELECT t.rowID FROM Show s CROSS JOIN Talk t
            WHERE t.rowID IN (SELECT rowID FROM Talk WHERE showID = s.rowID ORDER BY plays DESC, showIDPosition LIMIT 3)
            ORDER BY s.rowID, plays DESC, showIDPosition
            """
        let latest = Show.all.including { $0.talks.order { $0.plays.descending }.limit(3) }
        try Report.compareReads(
            "The top 3 of each of 1,000 shows, beside their ids alone",
            baseline: { try hand.rows(sql) { sqlite3_column_int64($0, 0) } },
            relata: { try store.read { try $0.fetch(latest).flatMap { $1.map(\.id.rawValue) } } })

        let other = try BenchStore(path: workspace.vacantPath("shared.sqlite"))
        let (small, big) = try other.write { db in
            let shows = try db.insert(contentsOf: [Show(title: "S"), Show(title: "B", cover: Data(count: 100_000))])
            try db.insert(contentsOf: (0..<10_000).map { Self.talk($0, in: shows[$0 % 2].id) })
            return (shows[0], shows[1])
        }
        func load(_ show: Show) throws -> Cost {
            try Cost.of { try other.read { try $0.fetch(show.talks.including { $0.show }) } }.cost
        }
        try Report.compare(
            "5,000 rows that share a 100 KB target, against an empty one", target: "", runs: 31,
            relata: { try load(big) }, baseline: { try load(small) })
    }

    private func search() throws {
        let sql = #"SELECT t.title FROM "relata:search (Talk)" ('word12* talk*') f JOIN Talk t ON t.rowID = f.rowid "#
        try compare(
            "Search 100,000 rows", Talk.search("word12 talk").limit(20).select { $0.title },
            with: sql + "ORDER BY f.rank, t.rowID LIMIT 20", isEqual: ==
        ) { HandWrittenStore.text($0, 0) }
        try Report.alone("Sort 100,000 titles naturally", runs: 5) {
            try Cost.of { try store.read { try $0.fetch(Talk.order { $0.title.natural }.select { $0.id }) } }.cost
        }
        try Report.alone("Change and index 100,000 titles", runs: 5) {
            let sql: SQL = "UPDATE Talk SET title = title || ' x'"
            return try Cost.of { try store.write { try $0.execute(sql: sql) } }.cost
        }
    }

    private func write() throws {
        var flag = false
        func next() -> Bool {
            flag.toggle()
            return flag
        }
        try Report.compare(
            "Set a property of 100,000 rows", target: "", runs: 15,
            relata: { try Cost.of { try store.write { try $0.update(Talk.all, set: \.isRead, to: next()) } }.cost },
            baseline: { try Cost.of { try hand.execute("UPDATE Talk SET isRead = \(next() ? 1 : 0)") }.cost })

        var talks = try store.read { try $0.fetch(Talk.all.limit(20_000)) }
        try Report.alone("Upsert 20,000 rows that have not changed", runs: 15) {
            try Cost.of { try store.write { try $0.upsert(contentsOf: talks, on: { Talk.by(guid: $0.guid) }) } }.cost
        }
        try Report.alone("Update one property in each of 20,000 objects", runs: 15) {
            for place in talks.indices { talks[place].isRead.toggle() }
            return try Cost.of { try store.write { db in for talk in talks { try db.update(talk) } } }.cost
        }
    }

    private func move() throws {
        func list(of count: Int) throws -> () throws -> Cost {
            let store = try BenchStore(path: workspace.vacantPath("list of \(count).sqlite"))
            let show = try store.write { db in
                let show = try db.insert(Show(title: "S"))
                try db.insert(contentsOf: (0..<count).map { Self.talk($0, in: show.id) })
                return show
            }
            var place = count / 2
            return {
                place = place == count / 2 ? place + 1 : place - 1
                let id = RowID<Talk>(rawValue: Int64(count / 2 + 1))
                return try Cost.of { try store.write { try $0.move(id, in: show.talks, to: place) } }.cost
            }
        }
        try Report.compare(
            "Move the middle of 100,000 by one place, against that of 100", target: "", runs: 31,
            relata: list(of: 100_000), baseline: list(of: 100))
    }

    private static func talk(_ index: Int, in show: RowID<Show>) -> Talk {
        Talk(
            guid: "guid-\(index)", title: "Talk \(index) on word\(index % 5_000)", plays: index * 7_919 % 1_009,
            isRead: index.isMultiple(of: 3), sound: Sound(bytes: index % 100, mime: "audio/mpeg"), showID: show)
    }
}

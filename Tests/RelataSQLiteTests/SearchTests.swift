import Foundation
import RelataSQLite
import ScreensModels
import TestSupport
import Testing

struct SearchTests {
    let folder: ScratchFolder
    let store: ScreensStore
    let feed: Feed

    init() throws {
        folder = try ScratchFolder()
        store = try ScreensStore(path: folder.path("db"))
        feed = try store.write { try $0.insert(Feed(title: "F")) }
    }

    @discardableResult
    private func add(_ title: String, notes: String? = nil) throws -> Episode {
        try store.write { try $0.insert(Episode(guid: UUID().uuidString, title: title, notes: notes, feedID: feed.id)) }
    }

    private func titles(_ text: String) throws -> [String] {
        try store.read { try $0.fetch(Episode.search(text).select { $0.title }) }
    }

    /// Runs SQL with none of the store's functions.
    private func runOtherProgram(_ sql: String) async throws {
        let script = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])"
        let run = try await Subprocess.run(["python3", "-c", script, folder.path("db"), sql])
        try #require(run.status == 0, "\(run)")
    }

    private static let cases: [(text: String, found: [String], missed: [String])] = [
        ("Café Review", ["caf rev", "CAFE", "review café", "cafe\u{301}", " c-r! "], ["afe", "cafes", "caf x"]),
        ("Straße in Łódź, ＦＵＬＬ", ["strass", "lodz", "full"], []),
        ("今日は東京へ", ["東京", "京", "今日は東京へ", "東京 今日"], ["京東", "東へ"]),
        ("東。京 iPhoneを", ["東 京", "iph", "を"], ["東京"]),
        ("がっこう", ["か\u{3099}っこ"], ["かっこ"]),
        ("서울특별시", ["특별", "서우", "서울".decomposedStringWithCanonicalMapping], ["별특"]),
        ("สวัสดีกรุงเทพ", ["กรุงเทพ"], ["เทพกรุง"]),
        ("Привет, Ёлка 🎧", ["прив", "елк", "🎧"], ["🎉"]),
        (
            #"a AND "b" NEAR(c) text1:d e* \#u{0}f"#, ["and", "\"b", "near(", "text1:d", "-e", "^f", "a\0b"],
            ["a OR x", "NOT a"]
        ),
        ("anything", [], ["", "  ", "*", "\"\"", "·", "\u{301}"]),
    ]

    @Test(arguments: cases.indices, [false, true])
    func matchesPrefixesOfWordsWhetherIndexedOrNot(place: Int, isIndexed: Bool) async throws {
        let (text, found, missed) = Self.cases[place]
        try add(isIndexed ? text : "zzz")
        if !isIndexed {
            let hex = text.utf8.map { String(format: "%02x", $0) }.joined()
            try await runOtherProgram("UPDATE Episode SET title = CAST(x'\(hex)' AS TEXT)")
        }
        for query in found { #expect(try titles(query) == [text], "\(query)") }
        for query in missed + ["zzz"] { #expect(try titles(query) == [], "\(query)") }
    }

    @Test func agreesWithPlainSwiftThroughRandomEdits() throws {
        var random = SeededGenerator(seed: 8)
        func words(_ count: Int) -> [String] {
            Array(
                ["ab", "abc", "b", "ba", "cab", "d"].shuffled(using: &random).prefix(
                    .random(in: 1...count, using: &random)))
        }
        func check(_ db: ScreensStore.Reader) throws {
            let terms = words(2)
            let expected = try db.fetch(Episode.all).filter { episode in
                let words = "\(episode.title) \(episode.notes ?? "")".split(separator: " ")
                return terms.allSatisfy { term in words.contains { $0.hasPrefix(term) } }
            }
            #expect(try db.fetch(Episode.search(terms.joined(separator: " ")).order { $0.id }) == expected)
        }
        for round in 0..<120 {
            let (text, some) = (words(3).joined(separator: " "), Episode.all.offset(round % 7).limit(2))
            try? store.write { db in
                switch Int.random(in: 0..<7, using: &random) {
                case 0: try db.delete(some)
                case 1: try db.update(some) { $0.notes = round.isMultiple(of: 3) ? nil : text }
                case 2: try db.update(some, set: \.title, to: text)
                case 3: try db.execute(sql: "UPDATE OR FAIL Episode SET title = \(text) WHERE rowID % 4 = 0")
                default: try db.insert(Episode(guid: "\(round)", title: text, feedID: feed.id))
                }
                if Bool.random(using: &random) { try check(db) }
                if round.isMultiple(of: 5) { throw CancellationError() }
            }
            try store.read(check)
        }
    }

    @Test func ranksAndCombinesWithEverythingElse() throws {
        let weak = try add("Other things", notes: "A long text that has swift in it but once, among many other words")
        let strong = try add("Swift", notes: "swift swift")
        for _ in 0..<4 { try add("Unrelated") }
        try store.write { db throws in
            #expect(try db.fetch(Episode.search("swi")) == [strong, weak])
            #expect(try db.fetch(Episode.search("swi").order { $0.title }.limit(1)) == [weak])
            #expect(try db.fetch(feed.episodes.where { $0.id != strong.id }.search("swi").search("long")) == [weak])
            #expect(try db.fetch(Episode.search("swi").including { ($0.feed, $0.tags) }).map(\.1) == [feed, feed])
            #expect(try db.fetch(Episode.search("swi").group { $0.feed }).map(\.1) == [[strong, weak]])
            try db.insert(Post(headline: "One", body: "swift"))
            try db.insert(Clip(headline: "Swift", seconds: 1))
            #expect(
                try [db.count(Entry.search("swift")), db.count(Post.search("swift")), db.count(Clip.search("one"))] == [
                    2, 1, 0,
                ])
            #expect(try db.delete(Episode.search("unrel")) == 4)
        }
    }

    @Test func givesSnippetsWithWhatMatched() throws {
        let filler = String(repeating: "lorem ipsum ", count: 20)
        try add("Le Café du 東京駅", notes: filler + "the CAFÉS 👩‍👩‍👧 of old " + filler)
        try add("cafe 東京")
        let query = Episode.search("cafe 東京").order { $0.id }.select {
            ($0.title.snippet(), $0.notes.snippet(length: 30))
        }
        let rows = try store.read { try $0.fetch(query) }
        let (title, notes) = (rows[0].0, try #require(rows[0].1))
        #expect(title.text == "Le Café du 東京駅" && title.ranges.map { title.text[$0] } == ["Café", "東京"])
        #expect(notes.text == "…the CAFÉS 👩‍👩‍👧 of old lorem ipsum…" && notes.ranges.map { notes.text[$0] } == ["CAFÉS"])
        #expect(rows[1].1 == nil)
        for length in [Int.min, 0, 1, 3, .max] {
            let snippets = try store.read {
                try $0.fetch(Episode.search("東京").select { $0.title.snippet(length: length) })
            }
            #expect(snippets.allSatisfy { $0.ranges.count == 1 })
        }
    }

    @Test func anotherProgramsWritesAreIndexedOnOpeningAndOnSeeingThem() async throws {
        func backlog() throws -> [Int] {
            try store.read { try $0.fetch(Int.self, sql: #"SELECT count(*) FROM "relata:search backlog (Episode)""#) }
        }
        try add("old")
        try await runOtherProgram("UPDATE Episode SET title = 'new', notes = CAST(x'ff' AS TEXT)")
        #expect(try backlog() == [1])
        _ = try ScreensStore(path: folder.path("db"))
        #expect(try backlog() == [0] && titles("new") == ["new"])

        var counts = store.observe { try $0.count(Episode.search("newer")) }.removeDuplicates().makeAsyncIterator()
        #expect(try await counts.next() == 0)
        try await runOtherProgram("UPDATE Episode SET title = 'newer'")
        #expect(try await counts.next() == 1)
        try await eventually { try backlog() == [0] }
        withExtendedLifetime(counts) {}
    }
}

import Foundation
import RelataSQLite
import ScreensModels
import Testing

/// Conditions and values that are worked out, each against the same work in plain Swift.
struct CalculationTests {
    let shelf: Shelf

    init() throws {
        shelf = try Shelf(seed: 5)
    }

    private func check(
        _ condition: (Episode.Fields) -> some ConditionConvertible, _ test: (Episode) -> Bool,
        sourceLocation: SourceLocation = #_sourceLocation
    ) throws {
        let matches = shelf.episodes.filter(test)
        #expect(!matches.isEmpty && matches.count < shelf.episodes.count, sourceLocation: sourceLocation)
        #expect(try shelf.fetch(Episode.where(condition)) == matches, sourceLocation: sourceLocation)
        #expect(
            try shelf.fetch(Episode.where { !condition($0) }) == shelf.episodes.filter { !test($0) },
            sourceLocation: sourceLocation)
    }

    @Test func reachesInsideStructs() throws {
        try check({ $0.enclosure.mime == "audio/mpeg" }, { $0.enclosure?.mime == "audio/mpeg" })
        try check({ $0.enclosure.mime == "a\0b" }, { $0.enclosure?.mime == "a\0b" })
        try check({ $0.enclosure.mime == nil }, { $0.enclosure == nil })
        try check({ $0.enclosure.bytes == .max }, { $0.enclosure?.bytes == .max })
        try check({ $0.enclosure.ratio == 0.1 + 0.2 }, { $0.enclosure?.ratio == 0.1 + 0.2 })
        try check({ $0.enclosure.ratio > 1 }, { $0.enclosure?.ratio == .infinity })
        try check({ $0.enclosure.digest == Data([1, 2]) }, { $0.enclosure?.digest != nil })
        try check({ $0.enclosure.contains.host.hasPrefix("[") }, { $0.enclosure?.contains?.host == "[1]" })
        try check({ $0.enclosure.contains.price > 9 }, { $0.enclosure?.contains?.price == 10 })
        try check({ $0.enclosure.contains == Origin(host: "h") }, { $0.enclosure?.contains == Origin(host: "h") })
        let fields = try shelf.fetch(
            Episode.all.select { ($0.enclosure.ratio, $0.enclosure.digest, $0.enclosure.contains) })
        #expect(
            spelled(fields)
                == spelled(shelf.episodes.map { ($0.enclosure?.ratio, $0.enclosure?.digest, $0.enclosure?.contains) }))
    }

    @Test func calculatesAsSwiftDoes() throws {
        try check({ $0.plays * 2 < 5 }, { $0.plays * 2 < 5 })
        try check({ 3 - $0.plays >= $0.rating }, { episode in episode.rating.map { 3 - episode.plays >= $0 } ?? false })
        try check({ $0.gain + 0.6 == 0.1 + 0.6 }, { $0.gain + 0.6 == 0.1 + 0.6 })
        try check({ $0.plays / $0.rating == nil }, { $0.rating ?? 0 == 0 })
        let rows: [(Int, Int?, Int?, Double?, Float)] = try shelf.fetch(
            Episode.all.select {
                ($0.plays + $0.feed.goal, $0.plays * $0.rating, $0.plays / 2, 1 / $0.position, $0.gain * $0.gain)
            })
        for (row, episode) in zip(rows, shelf.episodes) {
            #expect(
                row.0 == episode.plays + shelf.feed(of: episode).goal
                    && row.1 == episode.rating.map { $0 * episode.plays })
            #expect(row.2 == episode.plays / 2 && row.3 == (episode.position == 0 ? nil : 1 / episode.position))
            #expect(row.4 == episode.gain * episode.gain)
        }
    }

    @Test func whatCannotBeCalculatedThrowsOrIsNaN() throws {
        expect(.undecodableValue) { try shelf.fetch(Episode.all.select { $0.plays * .max }) }
        expect(.unstorableValue) { try shelf.fetch(Episode.where { $0.position + .nan > 1 }) }
        expect(.misuse) {
            try shelf.fetch(Episode.where { episode in (0..<9_000).reduce(episode.plays) { sum, _ in sum + sum } > 1 })
        }
        let products = try shelf.fetch(Episode.all.select { $0.position * .infinity })
        #expect(products.map(\.isNaN) == shelf.episodes.map { $0.position == 0 })
    }

    @Test func nilIsAValueBehindAnAbsentLink() throws {
        func folder(_ episode: Episode) -> Folder? { shelf.folder(of: shelf.feed(of: episode)) }
        try check({ $0.feed.folder.name == nil }, { folder($0) == nil })
        try check({ $0.feed.folder.priority == .none }, { folder($0)?.priority == Priority.none })
        try check({ $0.feed.folder.parent == nil }, { folder($0)?.parentID == nil })
        try check({ $0.feed.folder.including == false }, { folder($0) != nil })
        try check({ $0.isLiked }, { $0.isLiked == true })
        try check({ $0.isLiked != false }, { $0.isLiked != false })
        try check({ $0.isLiked != nil }, { $0.isLiked != nil })
        try check({ $0.rating <= 1 }, { $0.rating ?? 2 <= 1 })
    }

    @Test func aValueOrAnIdentityCanStandOnEitherSide() throws {
        let (feed, tag) = (shelf.feeds[0], shelf.tags[0])
        try check({ 2 < $0.plays }, { 2 < $0.plays })
        try check({ 1 >= $0.rating }, { 1 >= $0.rating ?? 2 })
        try check({ nil == $0.notes }, { $0.notes == nil })
        try check({ "one" != $0.title }, { $0.title != "one" })
        try check({ feed == $0.feed }, { $0.feedID == feed.id })
        try check({ $0.feed == feed.id }, { $0.feedID == feed.id })
        try check({ $0.tags.contains(tag.id) }, { shelf.tags(of: $0).contains(tag) })
        try check({ $0.tags.contains { $0.name.isIn(["a", "b"]) } }, { shelf.tags(of: $0).contains { $0.name < "c" } })
    }

    @Test func sortsByAConditionAndTestsForEmptiness() throws {
        #expect(
            try shelf.fetch(Episode.order { ($0.rating > 0).descending })
                == shelf.episodes.sorted(on: { $0.rating ?? 0 > 0 ? 0 : 1 }))
        try shelf.store.write { try $0.update(Episode.all.offset(1), set: \.mirrors, to: [Enclosure(mime: "m")]) }
        #expect(try shelf.fetch(Episode.where { $0.mirrors.isEmpty }) == [shelf.episodes[0]])
    }

    @Test func enumsGoByTheirDeclaredOrder() throws {
        func place(_ priority: Priority?) -> Int? { priority.flatMap(Priority.allCases.firstIndex) }
        try check({ $0.priority.ordinal >= .low }, { place($0.priority) ?? 0 >= 1 })
        try check({ .high > $0.priority.ordinal }, { place($0.priority) ?? 2 < 2 })
        try check(
            { $0.priority.ordinal > $0.feed.folder.priority.ordinal },
            { place($0.priority) ?? 0 > place(shelf.folder(of: shelf.feed(of: $0))?.priority) ?? 2 })
        #expect(
            try shelf.fetch(Episode.order { $0.priority.ordinal.descending })
                == shelf.episodes.sorted(on: { place($0.priority) }, descending: true))
    }

    @Test func textIsComparedAndSortedAsPeopleExpect() throws {
        let sorted = [
            "", "Ep 02", "Ep 2", "ep 3", "Ep 10", "Ep 99999999999999999999", "Episode", "Étude", "Łódź", "Zebra", "東",
        ]
        let store = try ScreensStore.inMemory()
        try store.write { db throws in
            try db.insert(contentsOf: (sorted.reversed() + ["CAFÉ", "Cafe\u{301}"]).map { Feed(title: $0) })
            func titles(_ query: Query<Feed>) throws -> [String] { try db.fetch(query.select { $0.title }) }
            let others = Feed.where { !$0.title.hasPrefix("C") }
            #expect(try titles(others.order { $0.title.natural }) == sorted)
            #expect(try titles(others.order { $0.title.natural.descending }) == sorted.reversed())
            #expect(try titles(Feed.where { $0.title.ignoringCase.ignoringDiacritics.contains("cafe") }).count == 2)
            #expect(try titles(Feed.where { $0.title.ignoringDiacritics == "Café" }) == ["Cafe\u{301}"])
            #expect(try titles(Feed.where { $0.title.ignoringDiacritics.hasSuffix("Lodz") }) == ["Łódź"])
            #expect(try db.max(Feed.where { $0.title != "東" }) { $0.title.ignoringCase.ignoringDiacritics } == "Zebra")
        }
    }

    @Test func everyAccentedLetterEqualsItsDecomposedForm() throws {
        let letters = [0xC0...0x24F, 0x386...0x3CE, 0x400...0x4FF, 0x622...0x626, 0x1E00...0x1FBC].joined()
            .compactMap(Unicode.Scalar.init).filter(\.properties.isAlphabetic)
        let text = String(String.UnicodeScalarView(letters))
        try ScreensStore.inMemory().write { db throws in
            try db.insert(Tag(name: text))
            #expect(
                try db.exists(Tag.where { $0.name.ignoringDiacritics == text.decomposedStringWithCanonicalMapping }))
        }
    }
}

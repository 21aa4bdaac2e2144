import CRelataSQLite
import Foundation
import KindsModels
import RelataSQLite
import TestSupport
import Testing
import ValuesModels

/// Files as they were written in each format, which every later release must open whole. Never refresh these dumps.
struct StoredFormatTests {
    let folder: ScratchFolder

    init() throws {
        folder = try ScratchFolder()
    }

    private func restored(_ dump: String) throws -> String {
        var handle: OpaquePointer?
        defer { sqlite3_close(handle) }
        sqlite3_open(folder.path("db"), &handle)
        let sql = try Release.first.text(at: "Databases/\(dump).sql")
        try #require(sqlite3_exec(handle, sql, nil, nil, nil) == SQLITE_OK)
        return folder.path("db")
    }

    @Test func readsTheValuesOfFormat1() throws {
        let sample = Sample(double: 0.5, float: 0.25)
        let bundle = ValuesModels.Bundle(
            text: "é\n\"", whole: .min, real: -.infinity, single: 0.1, flag: true, date: sample.date, data: sample.data,
            uuid: sample.uuid, url: sample.url, decimal: sample.decimal, level: .low)
        try ValuesStore(path: restored("format1-values")).read { db throws in
            let found = try #require(try db.first(Sample.all))
            var expected = sample
            expected.rowID = found.rowID
            #expect(found == expected)
            // These compare the stored text, so it must still be written the same way.
            #expect(
                try db.count(Nested.where { $0.bundle == bundle && $0.prices == ["b": [], "a": [Price(amount: 1)]] })
                    == 1)
            #expect(try db.find(Nested.by(token: sample.uuid))?.bundle == bundle)
            #expect(try db.first(Sparse.where { $0.place == .init(latitude: 1, longitude: 2) })?.photo?.name == "a.png")
        }
    }

    @Test func readsTheRelationsOfFormat1() throws {
        try KindsStore(path: restored("format1-kinds")).write { db in
            let hub = try #require(try db.first(Hub.all))
            let lists = try [db.fetch(hub.owned), db.fetch(hub.peers), db.fetch(hub.watched), db.fetch(hub.kept)]
            #expect(lists.map { $0.map(\.label) } == [[2, 1], [2, 1], [2, 1], [1, 2]])
            #expect(try db.fetch(hub.partner)?.label == 1)
            #expect(try db.insert(Spoke()).id.rawValue == 4)
        }
    }
}

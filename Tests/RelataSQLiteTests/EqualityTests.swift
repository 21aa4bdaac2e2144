import Foundation
import RelataSQLite
import Testing
import ValuesModels

/// What counts as equal, where SQLite, JSON and Swift would each say something else.
struct EqualityTests {
    private let store: ValuesStore

    init() throws {
        store = try .inMemory()
    }

    @Test(arguments: [("ΟΔΟΣ", "οδος"), ("STRASSE", "straße"), ("STRAẞE", "strasse"), ("OFFICE", "oﬃce"), ("µm", "ΜM")])
    func ignoringCaseFoldsEverywhere(stored: String, typed: String) throws {
        try store.write { db in
            let wanted = try db.insert(Legacy(code: stored, note: typed))
            try db.insert(Legacy(code: "other", note: "else"))
            let conditions: [(Legacy.Fields) -> Condition] = [
                { $0.code.ignoringCase == typed }, { !($0.code.ignoringCase != typed) },
                { $0.code.ignoringCase.isIn([typed]) }, { $0.code.ignoringCase.isIn(typed...typed) },
                { $0.code.ignoringCase.hasPrefix(typed) }, { $0.code.ignoringCase.hasSuffix(typed) },
                { $0.code.ignoringCase.contains(typed) }, { $0.code.ignoringCase == $0.note },
                { $0.code == $0.note.ignoringCase },
                { $0.code.ignoringCase <= $0.note && $0.code.ignoringCase >= $0.note },
            ]
            for condition in conditions { #expect(try db.fetch(Legacy.where(condition)) == [wanted]) }
        }
    }

    @Test func ignoringCaseOrdersAndKeepsTheStoredText() throws {
        try store.write { db in
            try db.insert(contentsOf: ["St", "ßb", "SSA", "ı", "I", nil].map { Sparse(text: $0) })
            #expect(
                try db.fetch(Sparse.order { $0.text.ignoringCase }).map(\.text) == [nil, "I", "SSA", "ßb", "St", "ı"])
            #expect(try db.min(Sparse.all) { $0.text.ignoringCase } == "I")
            #expect(try db.max(Sparse.where { $0.text != "ı" }) { $0.text.ignoringCase } == "St")
            #expect(try db.min(Sparse.where { $0.text == nil }) { $0.text.ignoringCase } == nil)
        }
    }

    @Test func normalisationCountsInArraysAndInSQL() throws {
        let (composed, decomposed) = ("\u{E9}", "e\u{301}")
        try store.write { db in
            let rows = try db.insert(contentsOf: [Nested(tags: [composed]), Nested(tags: [decomposed])])
            for (row, text) in zip(rows, [composed, decomposed]) {
                #expect(try db.fetch(Nested.where { $0.tags.contains(text) }).map(\.id) == [row.id])
                let sql = SQL(stringLiteral: "SELECT rowID FROM Nested WHERE tags = '[\"\(text)\"]'")
                #expect(try db.fetch(RowID<Nested>.self, sql: sql) == [row.id])
            }
        }
    }

    @Test func zerosAreEqualWhateverTheirSigns() throws {
        try store.write { db in
            let rows = try db.insert(
                contentsOf: [-0.0, 0.0, -0.05].map { Sparse(place: .init(latitude: $0, longitude: 1)) })
            for zero in [0.0, -0.0] {
                let place = ValuesGeoPoint(latitude: zero, longitude: 1)
                #expect(try db.fetch(Sparse.where { $0.place == place }).map(\.id) == [rows[0].id, rows[1].id])
                #expect(try db.fetch(Sparse.where { $0.place.isIn([place]) }).count == 2)
                #expect(try db.fetch(Sparse.where { $0.place != place }).map(\.id) == [rows[2].id])
            }
            #expect(try db.count(Sparse.where { $0.place == $0.place }) == 3)
            #expect(try db.find(rows[0].id)?.place?.latitude.sign == .minus)
        }
    }

    @Test func infinitiesOfBothSignsAddUpToNaN() throws {
        try store.write { db in
            try db.insert(contentsOf: [.infinity, -.infinity, 5, nil].map { Sparse(double: $0) })
            #expect(try db.sum(Sparse.all) { $0.double }.isNaN)
            #expect(try db.sum(Sparse.where { $0.double > 0 }) { $0.double } == .infinity)
            #expect(try db.sum(Sparse.where { $0.double == nil }) { $0.double } == 0)
        }
    }

    /// The tests are built with warnings as errors, so this also shows that there is none.
    @Test func anOptionalIsBoundAsItsValueOrAsNull() throws {
        let (some, none): (String?, Int?) = ("a", nil)
        #expect(
            try store.read { try $0.fetch(String.self, sql: "SELECT quote(\(some)) || quote(\(none))") } == ["'a'NULL"])
    }
}

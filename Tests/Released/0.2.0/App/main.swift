// An app written for Relata 0.2.0. It reads each Journal file that it is given, and then changes it.
import Foundation
import RelataSQLite

public struct Pace: StoredRawValue {
    public var rawValue: Double

    public init(rawValue: Double) {
        self.rawValue = rawValue
    }
}

public struct Place: StoredCodable {
    var name: String
    var height: Int?
}

extension JournalStore {
    static func splitName(_ db: Migrator) throws {
        try db.execute(sql: "UPDATE Writer SET firstName = substr(old_name, 1, instr(old_name || ' ', ' ') - 1)")
    }
}

func describe(_ path: String) throws {
    let store = try JournalStore(path: path)
    try store.write { db in
        for (entry, writer) in try db.fetch(Entry.all.including { $0.writer }) {
            print(entry.id, entry.title, entry.mood.map { "\($0)" } ?? "-", entry.labels.sorted(), entry.stars)
            print(" ", entry.pace?.rawValue ?? 0, writer.firstName)
            switch entry {
            case .note(let note): print(" ", note.text.debugDescription)
            case .walk(let walk): print(" ", walk.stops.map { "\($0.name) \($0.height ?? 0)" })
            }
        }
        print(try db.fetch(Entry.search("CAFE")).map(\.title).sorted(), try db.fetch(Note.search("rain")).map(\.title))
        print(try db.fetch(Entry.where { $0.labels.contains("hills") }.select { $0.title }))

        let author = RowID<Writer>(rawValue: 1)
        var note = try db.insert(Note(title: "More rain", labels: [], authorID: author, text: ""))
        print(note.id, try db.count(Entry.search("rain")))
        note.stars = 6
        do {
            try db.update(note)
        } catch let error as StoreError {
            print(error.code)
        }
        try db.delete(author)
        print(try db.fetch(Entry.all).map(\.title), try db.count(Entry.search("rain")))
    }
    try store.close()
}

for path in CommandLine.arguments.dropFirst() {
    print(path)
    try describe(path)
}

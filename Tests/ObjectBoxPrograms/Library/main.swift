import Foundation
import ObjectBox

extension LibraryStore.Error.Code: ErrorCode {}

// Compiled once for each version. The arguments are what to do, and the folder of the database.
let (action, path) = (CommandLine.arguments[1], CommandLine.arguments[2])

if action == "refuse" {
    refuses(LibraryStore.Error.Code.schemaMismatch) { _ = try LibraryStore(directoryPath: path) }
    finish()
}

if action == "read-only" {
    let message = refuses(LibraryStore.Error.Code.schemaMismatch) {
        _ = try LibraryStore(directoryPath: path, readOnly: true)
    }
    check(message.contains("open it once without readOnly"), true)
    finish()
}

#if VERSION_1
    story("version 1 fills a database") {
        let (store, shelf) = (try LibraryStore(directoryPath: path), Shelf(label: "top"))
        let emma = Book(
            title: "Emma", left: "l", right: "r", subtitle: "old", format: .scroll, formats: [.scroll, .paperback],
            price: Price(amount: 12, unit: "GBP", note: "old"), shelf: shelf)
        let draft = Draft(text: "gone")
        emma.cover.target = Cover()
        emma.authors.append(Author(name: "Jane"))
        shelf.pinned.append(Author(name: "Jane"))
        draft.about.append(emma)
        emma.sketch.target = draft
        emma.notes.append(draft)
        try store.save(emma, draft, Book(title: "Stray", left: "", right: "", pages: 9))
        check(try store.box(for: Book.self).count(), 2)
    }
#else
    func checkUpgraded(_ store: LibraryStore) throws {
        let volumes = store.box(for: Volume.self)
        let emma = try volumes.query { Volume.name == "Emma" }.build().findUnique().unwrapped()
        check([emma.left, emma.right, emma.subtitle], ["r", "l", nil])
        check(try volumes.all().map(\.pages), [100, 9])
        check(([emma.format] + emma.formats).map(\.rawValue), ["hardcover", "paperback"])
        check(emma.price, Price(amount: 12, currency: "GBP", note: nil, tax: 7))
        check(emma.deposit, Price(amount: 1.5, currency: "EUR", tax: 7))
        check(try volumes.query { Volume.rating == 3 && Volume.added > Date() - 3600 }.build().count(), 2)
        check(try Set((volumes.all() + volumes.all()).map(\.token)).count, 2)
        check(emma.authors.map(\.name), ["Jane"])
        check(emma.cover.target?.id, 1)
        check(emma.shelf.target?.books.first?.name, "Emma")
        check(emma.shelf.target?.pinned.map { $0.pinnedOn.target?.label }, ["top"])
    }
#endif

#if VERSION_2
    story("version 2 keeps the data") {
        for readOnly in [false, true] {
            let store = try LibraryStore(directoryPath: path, readOnly: readOnly)
            try checkUpgraded(store)
            store.close()
        }
    }
#elseif VERSION_3
    story("version 3 needs the data repaired") {
        func shelve(_ store: LibraryStore) throws {
            let shelf = try store.box(for: Shelf.self).all().first.unwrapped()
            for volume in try store.box(for: Volume.self).all() { try store.add(volume, to: \.books, of: shelf) }
        }
        func renameTwin(_ store: LibraryStore) throws {
            let twin = try store.box(for: Author.self).all().first { $0.pinnedOn.hasValue }.unwrapped()
            twin.name = "Other Jane"
            try store.save(twin)
        }
        for (repair, culprit) in [(shelve, "name"), (renameTwin, "shelf")] {
            let error = failure { _ = try LibraryStore(directoryPath: path) { store, _ in try repair(store) } }
            check((error as? LibraryStore.Error)?.code, .migrationFailed)
            check((error as? LibraryStore.Error)?.propertyNames, [culprit])
        }
        let store = try LibraryStore(directoryPath: path) { store, version in
            check("from-\(version)", action)
            try shelve(store)
            try renameTwin(store)
        }
        try checkUpgraded(store)
        check(try store.box(for: Draft.self).count(), 0)
        check(try store.box(for: Shelf.self).query { Shelf.label == "top" }.build().count(), 1)
        try LibraryStore.inMemory().save(Draft(text: "in a new database"))

        let (volume, day) = (try store.box(for: Volume.self).all()[0], Date())
        let loan = Loan(day: day, isLate: true, copy: 1, codes: [.min], weights: [0.1], counts: [.max], volume: volume)
        try store.save(loan, Loan(day: day + 0.000_01, isLate: true, copy: 1, volume: volume))
        let stored = try store.box(for: Loan.self).get(loan.id).unwrapped()
        check(stored.codes == loan.codes && stored.weights == loan.weights && stored.counts == loan.counts, true)
        refuses(LibraryStore.Error.Code.uniqueViolation) {
            try store.save(Loan(day: day, isLate: true, copy: 1, volume: volume))
        }
    }
#endif
finish()

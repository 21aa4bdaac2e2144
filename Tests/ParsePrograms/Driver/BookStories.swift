import Foundation
import ParseSwift

let bookStories: [Story] = [
    ("Books, from the first genre to the last delete", books),
    ("a new object is saved once, however often it is linked", childrenAreSavedOnce),
    ("queries are typed, and all means all", queries),
    ("chained conditions on one field all hold", conditionsOnOneField),
    ("a failed item of a batch is an error", failedBatchItems),
    ("an edit sends only what was assigned to", edits),
    ("the default ACL is for new objects alone", defaultACL),
]

private func books() async throws {
    let genres = try await [Genre(name: "Fantasy"), Genre(name: "Essay")].saveAll()
    let authors = try await ["Ursula", "Terry", "Neil"].map { Author(name: $0) }.saveAll()
    let publisher = try await Publisher(name: "Ace").save()
    try await expectRefusal("uniqueViolation") { try await Genre(name: "Fantasy").save() }
    try await expectRefusal("uniqueViolation") { try await [Genre(name: "Twin"), Genre(name: "Twin")].saveAll() }

    let book = try await Book(title: "Omens", isbn: ISBN(value: "0-575"), genre: genres[1]).save()
    try expect(book.isbn?.objectId != nil, is: true)
    try await book.authors.add(contentsOf: authors.dropFirst())
    try await book.publishers.add(publisher)

    let listed = try await Book.where { $0.genre == genres[1] }.including { $0.isbn }.all()
    try expect(listed.map(\.isbn?.value), is: ["0-575"])
    try expect(listed.first?.genre, is: genres[1].objectId.map(Genre.init(objectId:)))
    try await expect(Set(book.authors.all().map(\.name)), is: ["Terry", "Neil"])
    try await expect(book.publishers.all().map(\.name), is: ["Ace"])
    try await expect(Book.where { $0.authors.contains(authors[1]) }.all().map(\.title), is: ["Omens"])
    try await expect(Book.where { $0.authors.contains(authors[0]) }.count(), is: 0)

    let shelf = try await (0..<250).map { Book(title: "Volume", publishingYear: $0, genre: genres[0]) }.saveAll()
    try expect(shelf.map(\.publishingYear), is: Array(0..<250))
    try await expect(Set(genres[0].books.all().map(\.objectId)), is: Set(shelf.map(\.objectId)))
    try await expectRefusal("deleteDenied") { try await genres[0].delete() }
    try await expectRefusal("deleteDenied") { try await genres.deleteAll() }

    try await book.delete()
    try await expect(ISBN.where { $0.value == "0-575" }.count(), is: 0)
    try await expect(Author.query.count(), is: 3)
    try await expectRefusal("notFound") { _ = try await book.fetch() }
    try await shelf.deleteAll()
    try await genres[0].delete()
    try await expect(Book.query.count(), is: 0)
}

private func childrenAreSavedOnce() async throws {
    let shared = Customer(name: "Shared")
    var edited = shared
    edited.name = "Edited"
    let customers = [shared, shared, Customer(name: "Shared"), edited]
    let orders = try await customers.map { Order(summary: "tea", customer: $0) }.saveAll()
    try expect(orders[0].customer?.objectId, is: orders[1].customer?.objectId)
    try await orders.saveAll()
    try await expect(Customer.query.count(), is: 3)

    let root = TreeNode(label: "root")
    let nodes = try await [root, TreeNode(label: "leaf", parent: TreeNode(label: "branch", parent: root))].saveAll()
    try await expect(TreeNode.query.count(), is: 3)
    let leaf = try await TreeNode.where { $0.label == "leaf" }.including { $0.parent.including { $0.parent } }.first()
    try expect(leaf.parent?.parent?.objectId, is: nodes[0].objectId)
    try expect(leaf.parent?.parent?.label, is: "root")

    // A refusal of the parent comes before its children are written.
    var untitled = Book()
    untitled.isbn = ISBN(value: "never")
    try await expectRefusal("missingValue") { try await untitled.save() }
    try await expectRefusal("notFound") { try await Order(summary: "", customer: Customer(objectId: "gone")).save() }
    try await expectRefusal("unsaved") { try await shared.orders.add(orders[0]) }
}

private func queries() async throws {
    let genre = Genre(name: "Almanac")
    try await (0..<250).map { Book(title: "Year \($0 % 2)", publishingYear: $0, genre: genre) }.saveAll()
    let almanacs = Book.where { $0.genre.matches(Genre.where { $0.name.hasPrefix("Alm") }) }
    let sorted = try await almanacs.order { $0.title.ascending }.order { $0.publishingYear.descending }.all()
    try expect(sorted.compactMap(\.publishingYear), is: [248, 249].flatMap { stride(from: $0, through: 0, by: -2) })
    try await expect(almanacs.where { $0.publishingYear >= 10 }.where { $0.publishingYear < 20 }.count(), is: 10)
    try await expect(
        almanacs.where { $0.publishingYear.isIn([1, 2, 999]) }.where { $0.title != "Year 0" }.count(), is: 1)
    try await expect(almanacs.where { $0.isbn.isNil }.where { $0.createdAt <= Date() }.count(), is: 250)
    try await expect(almanacs.where { $0.publishingYear.isNil }.count(), is: 0)
}

private func conditionsOnOneField() async throws {
    let genre = try await Genre(name: "Serial").save()
    let books = try await (0..<250).map { Book(title: "Part", publishingYear: $0, genre: genre) }.saveAll()
    let parts = Book.where { $0.genre == genre }
    let sorted = parts.order { $0.publishingYear.ascending }.including { $0.genre }.skip(1).limit(2)
    let found = try await (0..<5).reduce(sorted) { query, year in query.where { $0.publishingYear != year } }.find()
    try expect(found.map(\.publishingYear), is: [6, 7])
    try expect(found.first?.genre?.name, is: "Serial")
    try await expect(parts.where { $0.publishingYear.isNil }.where { $0.publishingYear > 1 }.count(), is: 0)

    // Which of two conditions the SDK would lose depends on their hashes.
    let teens = parts.where { $0.publishingYear >= 10 }.where { $0.publishingYear < 20 }
    for year in 10..<19 {
        try await expect(teens.where("publishingYear" != year).count(), is: 9)
        try await expect(teens.where { $0.publishingYear < 19 }.where("publishingYear" != year).count(), is: 8)
    }

    let authors = try await ["One", "Two"].map { Author(name: $0) }.saveAll()
    for (book, authors) in zip(books, [[authors[0]], authors, [authors[1]]]) {
        try await book.authors.add(contentsOf: authors)
    }
    let joint = authors.reduce(parts) { query, author in query.where { $0.authors.contains(author) } }
    try await expect(joint.all().map(\.publishingYear), is: [1])

    // Paging has a condition of its own on the id.
    let ids = books.compactMap(\.objectId).sorted()
    try await expect(parts.where { $0.objectId > ids[0] }.all().compactMap(\.objectId), is: Array(ids[1...]))
}

private func failedBatchItems() async throws {
    var locked = Publisher(name: "Locked")
    locked.ACL = .readOnly
    locked = try await locked.save()
    locked.name = "Picked"
    try await expectRefusal("notFound") { try await [locked].saveAll(options: []) }
    try await expectRefusal("notFound") { try await [locked].deleteAll(options: []) }

    var book = Book(title: "Kept", isbn: ISBN(value: "kept"))
    book.ACL = .readOnly
    book = try await book.save()
    try await expectRefusal("notFound") { try await book.delete() }
    try await book.delete(options: [.usePrimaryKey])
    try await expect(ISBN.where { $0.value == "kept" }.count(), is: 0)

    guard Driver.hasCloudCode else { return }
    var hidden = Genre(name: "Hidden")
    hidden.ACL = ParseACL()
    try await hidden.save()
    try await expectRefusal("uniqueViolation") { try await Genre(name: "Hidden").save() }
    var secret = Book(title: "Secret", genre: Genre(name: "Open"))
    secret.ACL = ParseACL()
    secret = try await secret.save()
    try await expectRefusal("deleteDenied") { try await secret.genre?.delete() }
}

private func edits() async throws {
    let book = try await Book(title: "Draft", publishingYear: 1, isbn: ISBN(value: "edits")).save()
    var (mine, theirs) = (book, book)
    mine.title = "Mine"
    theirs.publishingYear = 2
    try await theirs.save()
    let archived = try JSONDecoder().decode(Book.self, from: JSONEncoder().encode(mine))
    try expect(archived.isbn?.value, is: "edits")
    try await archived.save()
    let both = try await book.fetch(includeKeys: [Book.fields.isbn.key])
    try expect([both.title, both.publishingYear?.description, both.isbn?.value], is: ["Mine", "2", "edits"])

    var mergeable = both.mergeable
    mergeable.publishingYear = nil
    let merged = try await mergeable.save()
    try expect([merged.title, merged.publishingYear?.description], is: ["Mine", nil])
    try await expect(book.fetch().publishingYear, is: nil)

    let requests = try await Meter.now.requests
    try await merged.save()
    try await expect(Meter.now.requests, is: requests)

    // The SDK's own way to save still writes a pointer.
    let plain = try await Book(title: "Plain", genre: Genre(name: "Plain").save()).create()
    try await expect(plain.fetch(includeKeys: ["genre"]).genre?.name, is: "Plain")
}

private func defaultACL() async throws {
    var old = try await Author(name: "Before").save()
    var open = ParseACL.readOnly
    open.publicWrite = true
    _ = try await ParseACL.setDefaultACL(open, withAccessForCurrentUser: false)
    let new = try await Author(name: "After").save()
    old.name = "Still before"
    try await old.save()
    try await expect([old.fetch().ACL, new.fetch().ACL], is: [nil, open])
    try expect(new.ACL, is: open)
    old.ACL = .readOnly
    try await expect(old.save().fetch().ACL, is: .readOnly)
    var closed = new
    closed.ACL = ParseACL()
    try await closed.save()
    try await expectRefusal("notFound") { _ = try await closed.fetch() }
}

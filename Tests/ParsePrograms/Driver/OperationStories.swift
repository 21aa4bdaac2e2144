import Foundation
import ParseSwift

let operationStories: [Story] = [
    withUsers("two stale increments both count", increments),
    withUsers("two stale edits of an array both count", arrays),
    withUsers("conditions join with or and and", combinations),
    withUsers("text is searched for as it is", substrings),
    withUsers("places are searched by distance and by box", places),
    ("a book and its links take six requests", requestCount),
]

private func increments() async throws {
    let post = try await Post(text: "", author: Account.join("ada")).save()
    try await withThrowingTaskGroup(of: Void.self) { group in
        for _ in 0..<5 { group.addTask { try await post.increment(\.likes) } }
        try await group.waitForAll()
    }
    try await post.increment(\.likes, by: -2)
    try await post.increment(\.rating, by: 0.5)
    try await expectRefusal("unstorableValue") { try await post.increment(\.rating, by: .nan) }
    try await expectRefusal("unsaved") { try await Post().increment(\.likes) }
    // The server has this one, and refuses the SDK's second try if there is one.
    try await Meter.timeOutNextWrite()
    try? await post.increment(\.likes)
    let stored = try await post.fetch()
    try expect(stored.likes, is: 4)
    try expect(stored.rating, is: 0.5)
}

private func arrays() async throws {
    let (day, night) = (Date(timeIntervalSince1970: 1), Date(timeIntervalSince1970: 2))
    let post = try await Post(text: "", tags: ["a", "b", "a"], seen: [day], author: Account.join("ada")).save()
    try await post.addUnique(["b", "c"], to: \.tags)
    try await post.removeAll(["a"], from: \.tags)
    try await post.addUnique([day, night], to: \.seen)
    try await expect(post.fetch().seen, is: [day, night])
    try await post.removeAll([day], from: \.seen)
    try await expectRefusal("unstorableValue") { try await post.addUnique([Mark(row: 1, column: 2)], to: \.marks) }
    let stored = try await post.fetch()
    try expect(stored.tags, is: ["b", "c"])
    try expect(stored.seen, is: [night])
}

private func texts(_ query: ParseSwift.Query<Post>) async throws -> [String] {
    try await query.all().compactMap(\.text).sorted()
}

private func combinations() async throws {
    let bo = try await Account.join("bo")
    try await Post(text: "d", likes: 9, author: bo).save()
    let ada = try await Account.join("ada")
    let file = try await Attachment(uploader: ada).save()
    try await [
        Post(text: "a", likes: 1, author: ada, attachment: file), Post(text: "b", likes: 2, rating: 1, author: ada),
        Post(text: "c", likes: 3, rating: 2, author: ada),
    ].saveAll()
    let ours = Post.where { $0.author.isIn([ada, bo]) }
    try await expect(texts(ours.where { $0.author != ada }), is: ["d"])
    try await expect(texts(ours.where { $0.attachment != file }), is: ["b", "c", "d"])
    try await expect(texts(ours.where { $0.likes == 1 || $0.author == bo || $0.text == "c" }), is: ["a", "c", "d"])
    try await expect(texts(ours.where { $0.likes > 1 && $0.likes < 3 || $0.rating.isNil }), is: ["a", "b", "d"])
    let either = ours.where { $0.text == "a" || $0.text == "b" }
    try await expect(texts(either.where { $0.likes == 2 || $0.likes == 3 }), is: ["b"])
    try await expect(
        texts(either.where { $0.rating.isNil && $0.likes > 0 }.where { $0.attachment.isNotNil }), is: ["a"])
    try await expect(Post.where { $0.author == bo && ($0.likes == 0 || $0.likes == 9) }.count(), is: 1)
}

private func substrings() async throws {
    let ada = try await Account.join("ada")
    let all = [#"a.*\E(b"#, "aXb", "end\n", "Ünï end"]
    try await all.map { Post(text: $0, author: ada) }.saveAll()
    let hers = Post.where { $0.author == ada }
    try await expect(texts(hers.where { $0.text.contains(#".*\E("#) }), is: [all[0]])
    try await expect(texts(hers.where { $0.text.contains("x") }), is: [])
    try await expect(texts(hers.where { $0.text.contains("x", ignoringCase: true) }), is: [all[1]])
    try await expect(texts(hers.where { $0.text.contains("ünÏ ", ignoringCase: true) }), is: [all[3]])
    try await expect(texts(hers.where { $0.text.hasSuffix("end") }), is: [all[3]])
    try await expect(texts(hers.where { $0.text.contains("a") }.where { $0.text.contains("(") }), is: [all[0]])
    try await expect(hers.where { $0.text.contains("") }.count(), is: 4)
}

private func places() async throws {
    let ada = try await Account.join("ada")
    let points = try (0..<3).map { try ParseGeoPoint(latitude: Double($0), longitude: 10) }
    try await
        (points.map { Post(text: "\(Int($0.latitude))", place: $0, author: ada) } + [Post(text: "-", author: ada)])
        .saveAll()
    let hers = Post.where { $0.author == ada }
    try await expect(hers.where { $0.place.near(points[2]) }.all().map(\.text), is: ["2", "1", "0"])
    try await expect(hers.where { $0.place.isWithin(kilometers: 112, of: points[0]) }.count(), is: 2)
    try await expect(
        texts(hers.where { $0.place.isWithin(kilometers: 110, of: points[0]) || $0.place.isNil }), is: ["-", "0"])
    let close = hers.where { $0.place.near(points[2]) }.where { $0.place.isWithin(kilometers: 112, of: points[2]) }
    try await expect(close.all().map(\.text), is: ["2", "1"])
    let (southwest, northeast) = try (
        ParseGeoPoint(latitude: 0.5, longitude: 9), ParseGeoPoint(latitude: 3, longitude: 11)
    )
    try await expect(
        texts(hers.where { $0.place.isWithin(southwest: southwest, northeast: northeast) }), is: ["1", "2"])
}

private func requestCount() async throws {
    let (genre, publisher) = try await (Genre(name: "Counted").save(), Publisher(name: "Counted").save())
    let authors = try await ["First", "Second", "Gone"].map { Author(name: $0) }.saveAll()
    let before = try await Meter.now.requests
    let book = try await Book(title: "Counted", isbn: ISBN(value: "counted"), genre: genre).save()
    try await book.authors.add(contentsOf: authors.prefix(2))
    try await book.publishers.add(publisher)
    try await expect(Meter.now.requests - before, is: 6)

    try await book.authors.add(authors[0])
    try await expect(book.authors.all().count, is: 2)
    try await authors[2].delete()
    try await expectRefusal("notFound") { try await book.authors.add(authors[2]) }
    try await expectRefusal("notFound") { try await book.authors.add(Author(objectId: "never")) }
    try await book.delete()
    try await expectRefusal("notFound") { try await book.authors.add(authors[0]) }
}

import Foundation
import ParseSwift

let liveQueryStories: [Story] =
    !Driver.hasRealServer
    ? []
    : [withUsers("a LiveQuery matches typed conditions", liveConditions)]
        + (Driver.hasCloudCode ? [withUsers("a LiveQuery shows a letter to its users alone", liveLetters)] : [])

/// A subscription that `serve.js` holds for the signed-in user.
private struct Watch<Model: ParseObject>: ParseObject {
    struct Event: Codable, Hashable {
        var op: String
        var object: Model
    }

    private struct Subscription: Encodable {
        let className: String
        let query: ParseSwift.Query<Model>
    }

    static var className: String { "Watch" }

    var objectId: String?
    var createdAt: Date?
    var updatedAt: Date?
    // swift-format-ignore: AlwaysUseLowerCamelCase
    var ACL: ParseACL?
    var originalData: Data?
    var subscription: String?
    var events: [Event]?

    static func start(_ query: ParseSwift.Query<Model>) async throws -> Self {
        let json = try getJSONEncoder().encode(Subscription(className: Model.className, query: query))
        return try await Self(subscription: String(decoding: json, as: UTF8.self)).create()
    }

    func received(atLeast count: Int = 0) async throws -> [Event] {
        for _ in 0..<100 {
            let events = try await Self.query.find().first(where: hasSameObjectId)?.events ?? []
            if events.count >= count { return events }
            try await Task.sleep(for: .milliseconds(100))
        }
        throw Failure("fewer than \(count) events came")
    }
}

private func liveConditions() async throws {
    let ada = try await Account.join("ada")
    let here = try ParseGeoPoint(latitude: 1, longitude: 1)
    let corners = try (ParseGeoPoint(latitude: 0, longitude: 0), ParseGeoPoint(latitude: 2, longitude: 2))
    let hers = Post.where { $0.author == ada }
    // The sample of docs/parse.md.
    let sample = try await Watch.start(Post.where { $0.author == ada && ($0.likes >= 10 || $0.rating.isNil) })
    var matching: [Watch<Post>] = []
    for query in [
        hers.where { $0.text.contains("(LIVE", ignoringCase: true) }, hers.where { $0.text.hasPrefix("a (") },
        hers.where { $0.text.hasSuffix("post") }, hers.where { $0.tags.contains("new") },
        hers.where { $0.attachment != Attachment(objectId: "other") }, hers.where { $0.place.isNotNil },
        hers.where { $0.place.isWithin(kilometers: 1, of: here) }, hers.where { $0.likes.isIn([0, 1]) },
        hers.where { $0.place.isWithin(southwest: corners.0, northeast: corners.1) },
        hers.where { $0.createdAt > .distantPast }, hers.where { $0.author.isNotNil },
        hers.where { $0.attachment.isNil },
        // These two are the server's mistakes, which docs/parse.md lists.
        hers.where { $0.rating < 1 }, hers.where { $0.rating > 1 },
    ] {
        try await matching.append(.start(query))
    }
    let day = Date(timeIntervalSince1970: 1)
    let silent = try await [
        Watch.start(Post.where { $0.author.matches(Account.where { $0.objectId == ada.id }) }),
        Watch.start(hers.where { $0.author.isNil }), Watch.start(hers.where { $0.seen.contains(day) }),
        Watch.start(hers.where { $0.tags.contains("old") }), Watch.start(Post.query(Post.fields.rating.isNil)),
    ]

    var post = try await Post(text: "a (live) post", tags: ["new"], seen: [day], place: here, author: ada).save()
    for (place, watch) in matching.enumerated() {
        let first = try? await watch.received(atLeast: 1).first
        try expect("\(place) \(first?.op ?? "none")", is: "\(place) create")
    }
    post.rating = 1
    post = try await post.save()
    _ = try await sample.received(atLeast: 2)
    try await post.increment(\.likes, by: 10)
    let events = try await sample.received(atLeast: 3)
    try expect(events.map(\.op), is: ["create", "leave", "enter"])
    try expect(events.map(\.object.likes), is: [0, 0, 10])
    for watch in silent { try await expect(watch.received().count, is: 0) }
}

private func liveLetters() async throws {
    let cy = try await Account.join("cy")
    let outsider = try await Watch.start(Letter.query)
    // Logging in, unlike logging out, leaves the earlier session open.
    let name = "bo-\(cy.id)"
    let bo = try await Account(username: name, password: name).save()
    try await Account.login(username: name, password: name)
    let own = try await Watch.start(Letter.query)
    try await Letter(text: "Private", sender: bo).save().delete()
    try await Letter(text: "Addressed", sender: bo, recipient: cy).save()
    try await expect(own.received(atLeast: 3).count, is: 3)
    try await expect(outsider.received(atLeast: 1).map(\.object.text), is: ["Addressed"])
}

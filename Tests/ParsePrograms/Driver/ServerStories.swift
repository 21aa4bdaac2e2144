import Foundation
import ParseSwift

let serverStories: [Story] = [
    ("a form saves what it gives, and leaves the rest", formUpdate),
    ("Data comes back from inside other values", innerData),
    ("nil, dates and bytes are right as defaults", serverDefaults),
    ("a create that is sent twice makes one object", repeatedCreate),
    ("a link needs no right to the array that orders it", replyToReadOnly),
    ("a field can have a name that the SDK drops", exactNames),
    ("a client that is signed out is told so", signedOut),
]

private func formUpdate() async throws {
    let old = try await Ticket(title: "old", remark: "kept", likes: 5, priority: 1, team: Team(name: "Form")).save()
    func submit(_ form: Ticket) async throws -> Ticket {
        var form = form
        form.objectId = old.objectId
        return try await form.save().fetch()
    }
    var stored = try await submit(Ticket(title: "new"))
    try expect([stored.title, stored.remark, stored.team?.objectId], is: ["new", "kept", old.team?.objectId])
    try expect([stored.likes, stored.priority], is: [5, 1])
    try expect(stored.token, is: old.token)

    // Another initialiser runs among the arguments, and values that are the defaults are given all the same.
    stored = try await submit(Ticket(title: Ticket(title: "inner").title ?? "", likes: 0, priority: 3))
    try expect([stored.likes, stored.priority], is: [0, 3])
    stored = try await submit(Ticket(title: "last", remark: "changed", priority: nil, team: Team(name: "Next")))
    try expect([stored.remark, stored.priority?.description], is: ["changed", nil])
    try expect(stored.team?.objectId == old.team?.objectId, is: false)
}

/// `Scan` as earlier generated code sent it.
private struct OldScan: ParseObject {
    static let className: String = "Scan"

    var objectId: String?
    var createdAt: Date?
    var updatedAt: Date?
    // swift-format-ignore: AlwaysUseLowerCamelCase
    var ACL: ParseACL?
    var originalData: Data?
    var chunks: [ParseBytes]?
}

private func innerData() async throws {
    let bytes = Data(0...255)
    let scan = try await Scan(
        chunks: [bytes, Data()], named: ["a": bytes, "b": nil],
        cover: Leaf(thumbnail: bytes, back: Data([7]), constructorName: "c"),
        constructor: "a", constructorName: "b"
    ).save()
    try await expect(Scan.where { $0.chunks.contains(bytes) }.where { $0.constructorName == "b" }.all(), is: [scan])

    let old = try await OldScan(chunks: [ParseBytes(data: bytes), ParseBytes(base64: "=")]).save()
    let read = try await Scan(objectId: old.id).fetch()
    try expect([read.chunks, read.spares], is: [[bytes, Data()], [Data([0, 1, 255]), Data()]])
}

private func serverDefaults() async throws {
    try await expect(Ticket(title: "", priority: nil).save().fetch().priority, is: nil)
    try await expect(Ticket(title: "").save().fetch().priority, is: 3)

    // The SDK's `create` sends only what is set.
    var bare = Ticket()
    (bare.title, bare.token) = ("bare", UUID())
    let stored = try await bare.create().fetch()
    try expect(stored.due, is: Date(timeIntervalSince1970: 1_893_456_000))
    try expect([stored.seal, stored.blank], is: [Data([0, 1, 255]), Data()])
}

private func repeatedCreate() async throws {
    try await Driver.connect(retries: true)
    for count in [1, 3] {
        let name = "Twice \(count)"
        try await Meter.timeOutNextWrite()
        do {
            try await (0..<count).map { _ in Team(name: name) }.saveAll()
            throw Failure("the repeated request was not refused")
        } catch let error as ParseError {
            try expect(error.code, is: .duplicateRequest)
        }
        try await expect(Team.where { $0.name == name }.count(), is: count)
    }
    try await Driver.connect()
}

private func replyToReadOnly() async throws {
    var ticket = Ticket(title: "Theirs")
    ticket.ACL = .readOnly
    ticket = try await ticket.save()
    let replies = try await [
        Reply(text: "a", ticket: ticket).save(), ticket.replies.add(Reply(text: "b", ticket: ticket)),
    ]
    try await expect(Set(ticket.replies.all().map(\.text)), is: ["a", "b"])
    try await expectRefusal("notFound") { try await ticket.replies.move(replies[0], to: 1) }
    try await replies[0].delete()
    try await expect(ticket.replies.all().map(\.text), is: ["b"])
}

private func exactNames() async throws {
    let day = Date(timeIntervalSince1970: 86_400)
    let game = GameScore(points: 1, ends: day, emailVerified: true)
    var saved = try await game.save()
    try await expect(saved.fetch(), is: saved)
    (saved.points, saved.ends) = (5, day + 1)
    saved = try await [saved, game, GameScore(points: 0)].saveAll()[0]
    try await expect(GameScore.query("score" == 5).all(), is: [saved])
    try await expect(GameScore.where { $0.ends > day }.all(), is: [saved])
    try await expect(GameScore.query.order { $0.points.ascending }.all().map(\.points), is: [0, 1, 5])
    (saved.points, saved.ends, saved.emailVerified) = (nil, nil, nil)
    saved = try await saved.save()
    try await expect(saved.fetch(), is: saved)
}

private func signedOut() async throws {
    let team = try await Team(name: "Signed").save()
    try await User.logout()
    var problem: (any Swift.Error)?
    do {
        try await expectRefusal("permissionDenied") { try await Team(name: "Out").save() }
        try await expectRefusal("permissionDenied") { try await Genre(name: "Checked first").save() }
        try await expectRefusal("permissionDenied") { try await team.delete() }
        try await expectRefusal("permissionDenied") { try await Ware(photo: ParseFile(data: Data([1]))).save() }
    } catch {
        problem = error
    }
    try await Driver.connect()
    if let problem { throw problem }
}

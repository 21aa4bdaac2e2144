import Foundation
import ParseSwift

let valueStories: [Story] = [
    ("Recipes are created, read, updated, cleared and deleted", recipes),
    ("every value type comes back as it went", values),
    ("defaults apply where nothing was assigned", defaults),
    ("a value that the server would change is refused", unstorableValues),
    ("files are uploaded before their object", files),
    ("awkward names keep their values", awkwardNames),
    ("what an earlier version stored is still read", earlierVersions),
]

/// Saves `object`, and expects the server to give back the same.
@discardableResult
private func roundTrip<Object: ParseObject>(_ object: Object, line: Int = #line) async throws -> Object
where Object.SavingType == Object, Object.FetchingType == Object {
    let saved: Object = try await (object as any Savable).save() as? Object ?? object
    let fetched = try await (saved as any Fetchable).fetch() as? Object
    try expect(fetched, is: saved, line: line)
    return saved
}

private let moment: Date = Date(timeIntervalSince1970: 1_700_000_000.25)

private func recipes() async throws {
    var recipe = try await roundTrip(
        Recipe(
            name: "Soup", servings: 4, price: 7.1, isAvailable: false, category: .dinner,
            ingredients: [Ingredient(quantity: 0.1, description: "salt")], sideOptions: ["bread", ""],
            nutritionalInfo: ["score": "A", "objectId": "kept"], releaseDate: moment))
    recipe.name = ""
    recipe.ingredients?.append(Ingredient(quantity: 2, description: "leek"))
    recipe = try await roundTrip(recipe)
    recipe.price = nil
    recipe.category = nil
    recipe = try await roundTrip(recipe)
    let found = try await Recipe.where { $0.sideOptions.contains("bread") }.where { $0.releaseDate == moment }.first()
    try expect(found, is: recipe)
    try expect([found.price == nil, found.ingredients?.count == 2, found.servings == 4], is: [true, true, true])

    var blind = Recipe(objectId: recipe.id)
    blind.releaseDate = nil
    try await blind.save(options: [.usePrimaryKey])
    try await expect(recipe.fetch().releaseDate, is: nil)
    blind.name = nil
    try await expectRefusal("missingValue") { try await blind.save() }
    try await recipe.delete()
    try await expect(Recipe.query.count(), is: 0)
}

private func values() async throws {
    let exact = Decimal(string: "12345678901234567890.123456789") ?? 0
    try await roundTrip(Sample(int: -(1 << 53), int64: 1 << 53, double: 1e300, data: Data(), decimal: exact))
    try await expect(Sample.where { $0.decimal == exact }.where { $0.level == .high }.count(), is: 1)
    try await roundTrip(Sparse(data: Data([0, 255]), place: ParseGeoPoint(latitude: 1, longitude: 2)))
    let bundle = Bundle(
        text: "é\u{0}\"", whole: -5, real: 0.1, single: 0.1, flag: true, date: moment, data: Data([1]), uuid: UUID(),
        url: URL(fileURLWithPath: "/a b"), decimal: exact, level: nil)
    try await roundTrip(
        Nested(
            created: moment, scores: [1, nil], prices: ["a": [Price(amount: exact)], "b": []], bundle: bundle,
            outline: Outline(title: "1", parts: [Outline(title: "1.1")])))
    try await roundTrip(Marker())
}

private func defaults() async throws {
    let nested = try await Nested().save().fetch()
    try expect([nested.token != nil, nested.created != nil, nested.tags == []], is: [true, true, true])
    try await expect(Viewer().save().fetch().tone, is: Tone.none)
    try await expect(Sample(int64: 0).save().fetch().mood, is: Mood.none)
    try await expect(Sample(int64: 0, mood: nil).save().fetch().mood, is: nil)

    // The SDK's `create` sends only what is set, so these are the server's defaults.
    var bare = Sample()
    (bare.int64, bare.mood) = (0, Mood.none)
    var (server, client) = try await (bare.create().fetch(), bare.save())
    (server.objectId, server.createdAt, server.updatedAt) = (client.objectId, client.createdAt, client.updatedAt)
    try expect(server, is: client)
    client.text = "only the ids were copied"
    try expect(server == client, is: false)
}

private func unstorableValues() async throws {
    for sparse in [Sparse(int: 1 << 53 + 1), Sparse(double: .nan), Sparse(decimal: .nan)] {
        try await expectRefusal("unstorableValue") { try await sparse.save() }
    }
    let keys = ["a.b", "$\u{301}", "__op", "myconstructor", "__proto__", "_bsontype", "a\u{0}b"]
    for nested in [Nested(scores: [.min])] + keys.map({ Nested(prices: [$0: []]) }) {
        try await expectRefusal("unstorableValue") { try await nested.save() }
    }
    let stop = Stop(score: 0, scan: ParseFile(data: Data([1])))
    try await expectRefusal("unstorableValue") { try await Album(message: "", stops: [stop]).save() }
}

private func files() async throws {
    // The SDK takes files with one name and one size for the same file.
    let pages = ["one", "two"].map { ParseFile(name: "page.txt", data: Data($0.utf8)) }
    let album = try await Album(message: "Scans", pages: pages).save()
    var sparse = try await Sparse(photo: ParseFile(name: "photo.txt", data: Data("three".utf8))).save()
    sparse.text = "again"
    try await sparse.save()
    try await expect(Meter.now.files, is: ["one", "two", "three"])
    let names = try await album.fetch(includeKeys: [], options: []).pages?.map(\.name) ?? []
    try expect(Set(names).map { $0.hasSuffix("_page.txt") }, is: [true, true])
    try await expect(sparse.fetch().photo?.url?.lastPathComponent.hasSuffix("_photo.txt"), is: true)
}

private func awkwardNames() async throws {
    let group = try await roundTrip(Group(id: UUID(), class: "a", order: 1, where: "here", größe: 1.5))
    try await roundTrip(Album(message: "the SDK's fetch would throw", score: 3, stops: [Stop(score: 4)]))
    try await expect(Album.where { $0.score == 3 }.first().fetch(options: []).stops?.first?.score, is: 4)

    var other = try await Group(id: UUID(), class: "a", order: 2).save()
    other.order = group.order
    try await expectRefusal("uniqueViolation") { try await other.save() }
    other.class = "b"
    try await other.save()
    try await [Legacy(code: "x"), Legacy(code: "x")].saveAll()
}

/// A model of the first version of Extras, as an old app has it.
private struct Folder: ParseObject {
    var objectId: String?
    var createdAt: Date?
    var updatedAt: Date?
    // swift-format-ignore: AlwaysUseLowerCamelCase
    var ACL: ParseACL?
    var originalData: Data?
    var caption: String?
    var tone: String?
    var stops: [[String: Int]]?
}

private func earlierVersions() async throws {
    let folder = try await Folder(caption: "Old", tone: "unheard of", stops: [["score_": 9]]).save()
    let photos = try await ["a", "b", "c"].map { Photo(title: $0) }.saveAll()
    _ = try await folder.operation.addRelation("photos", objects: [photos[2]]).save()

    var album = try await Album.where { $0.message == "Old" }.first()
    try expect(album.stops, is: [Stop(score: 9)])
    try expect(album.tone, is: nil)
    album.message = "New"
    try await album.save()
    let seen = try await folder.fetch()
    try expect([seen.caption, seen.tone], is: ["New", "unheard of"])

    // The inverse and the order came later, and the links are still in the Relation.
    try await expect(photos[2].album.fetch()?.message, is: "New")
    try await photos[1].album.set(to: album)
    try await album.photos.add(photos[0])
    try await expect(album.photos.all().map(\.title), is: ["c", "b", "a"])
    try await photos[1].album.set(to: Album(message: "Another"))
    try await expect(Photo.queryRelations("photos", parent: folder).count(), is: 2)
    try await expect(album.photos.all().map(\.title), is: ["c", "a"])
}

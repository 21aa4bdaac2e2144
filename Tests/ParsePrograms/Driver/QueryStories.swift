import Foundation
import ParseSwift

let queryStories: [Story] = [
    ("two conditions on one pointer both hold", conditionsOnOnePointer),
    ("a Relation sorts by age after deletes", relationByAge),
    ("a long ordered end can be queried", longOrderedEnd),
    ("a comparison is right or refused", comparisons),
    ("all keeps the order of distances", distances),
    ("nil is a missing field or a null", nils),
]

private func conditionsOnOnePointer() async throws {
    let teams = try await ["Red", "Blue"].map { Team(name: $0) }.saveAll()
    try await teams.map { Member(number: 1, team: $0) }.saveAll()
    for (name, count) in [("Red", 1), ("Blue", 0)] {
        let query = Member.where { $0.team == teams[0] }.where { $0.team.matches(Team.where { $0.name == name }) }
        try await expect(query.count(), is: count)
    }
}

private func relationByAge() async throws {
    let club = try await Club().save()
    let members = try await club.members.add(contentsOf: (0..<150).map { Member(number: $0) })
    let oldestFirst = members.sorted { ($0.createdAt ?? .now, $0.id) < ($1.createdAt ?? .now, $1.id) }
    try await (oldestFirst.prefix(20) + members.prefix(20)).deleteAll()
    let wanted = oldestFirst.dropFirst(20).filter { $0.number ?? 0 >= 20 }
    let query = try await club.members.query().order { $0.createdAt.ascending }
    try await expect(query.all().map(\.id), is: wanted.map(\.id))
    try await expect(query.first().createdAt, is: wanted[0].createdAt)
    try await expect(query.where { $0.number >= 100 }.count(), is: wanted.count { $0.number ?? 0 >= 100 })
}

private func longOrderedEnd() async throws {
    let (club, names) = (try await Club().save(), [nil, "Z", "a", "é"])
    try await club.queue.add(contentsOf: (0..<1_200).map { Member(number: $0, name: names[$0 % 4]) })
    try await expect(club.queue.query().all().count, is: 1_200)
    let query = try await club.queue.query().where { $0.number < 1_000 }.where { $0.number >= 0 }.where {
        $0.number != -1
    }
    let sorted = try await query.order { $0.name.ascending }.order { $0.number.descending }.all()
    try expect(sorted.compactMap(\.number), is: (996..<1_000).flatMap { stride(from: $0, through: 0, by: -4) })
}

private func comparisons() async throws {
    let (day, cost) = (Date(timeIntervalSince1970: 86_400), Cost(amount: 1, unit: "g"))
    try await Ware(cost: cost, tags: ["a", "b"], days: [day], visits: [Visit(at: day)], words: [Word(text: "w")]).save()
    try await Ware(tags: ["a"]).save()
    let fields = Ware.fields
    for condition in [fields.tags == ["a", "b"], fields.days.contains(day), fields.words.contains(Word(text: "w"))] {
        try await expect(Ware.where { _ in condition }.all().map(\.cost), is: [cost])
    }
    try await expect(Ware.where { $0.tags.contains("a") }.where { $0.tags != ["a"] }.count(), is: 1)
    try await expect(Ware.where { $0.cost.key + ".amount" == 1 }.count(), is: 1)
    let refused = [
        fields.cost == cost, fields.cost != cost, fields.cost.isIn([cost]), fields.labels == ["a": "b"],
        fields.days == [day], fields.tags.isIn([["a"]]), fields.visits.contains(Visit(at: day)),
        fields.costs.contains(cost),
    ]
    for condition in refused {
        do {
            _ = try await Ware.where { $0.tags.isNotNil }.where { _ in condition }.all()
            throw Failure("\(condition) was compared")
        } catch let error as ParseError {
            try expect(error.message.contains("cannot compare '"), is: true)
        }
    }
}

private func distances() async throws {
    let places = try (0..<150).map { try ParseGeoPoint(latitude: Double($0) / 100, longitude: 0) }
    try await places.shuffled().map { Ware(place: $0) }.saveAll()
    try await expect(Ware.where { near(key: $0.place.key, geoPoint: places[0]) }.all().map(\.place), is: places)
}

private func nils() async throws {
    let title = "Nils"
    var cleared = try await Ticket(title: title, remark: "set").save()
    cleared.priority = nil
    try await [cleared, Ticket(title: title, priority: nil), Ticket(title: title)].saveAll()
    let tickets = Ticket.where { $0.title == title }
    try await expect(tickets.where { $0.priority.isNil }.count(), is: 2)
    try await expect(tickets.where { $0.priority.isNotNil }.count(), is: 1)
    try await expect(
        tickets.where { $0.priority.isNil }.where { $0.remark.isNil }.where { $0.team.isNil }.count(), is: 1)

    // A LiveQuery server matches no bare null, and takes a missing field for one that is not null.
    func sends(_ query: ParseSwift.Query<Ticket>, _ conditions: String) throws {
        let sent = try String(decoding: Ticket.getJSONEncoder().encode(query), as: UTF8.self)
        guard sent.contains(#""where":"# + conditions) else { throw Failure("it sends \(sent)") }
    }
    try sends(
        Ticket.where { $0.remark.isNil },
        #"{"$and":[{"$or":[{"remark":{"$exists":false}},{"remark":{"$in":[null]}}]}]}"#)
    try sends(
        Ticket.where { $0.remark.isNotNil },
        #"{"$and":[{"$nor":[{"remark":{"$exists":false}},{"remark":{"$in":[null]}}]}]}"#)
    // It crashes on a null in a list of pointers.
    try sends(Ticket.where { $0.team.isNil }, #"{"$and":[{"$or":[{"team":{"$exists":false}},{"team":null}]}]}"#)
}

import Foundation
import ObjectBox

extension ValuesStore {
    /// Checks that each value comes back from the store as it went in.
    fileprivate func keeps<Stored: Object, Value: Equatable>(
        _ object: Stored, _ path: ReferenceWritableKeyPath<Stored, Value>, _ values: Value..., line: Int = #line
    ) throws {
        for value in [object[keyPath: path]] + values {
            object[keyPath: path] = value
            try save(object)
            check(try box(for: Stored.self).get(object.rowID).unwrapped()[keyPath: path], value, line: line)
        }
    }

    @discardableResult
    fileprivate func cannotStore(_ object: any Object, line: Int = #line) -> String {
        refuses(Error.Code.unstorableValue, line: line) { try save(object) }
    }
}

func valueStories() {
    let decimal = Decimal(string: "-12345678901234567890.123456789012345678") ?? 0
    let url = URL(fileURLWithPath: "/a b")
    story("every scalar comes back as it was") {
        let (store, sample, sparse) = (try ValuesStore.inMemory(), Sample(), Sparse())
        try store.keeps(sample, \.text, "é 名前 🐶", "\u{FEFF}marked", "")
        try store.keeps(sample, \.int, .min, .max, 0)
        try store.keeps(sample, \.int16, .min, .max)
        try store.keeps(sample, \.int32, .min, .max)
        try store.keeps(sample, \.int64, .max)
        try store.keeps(sample, \.double, .infinity, .leastNonzeroMagnitude)
        try store.keeps(sample, \.float, .greatestFiniteMagnitude)
        try store.keeps(sample, \.flag, false)
        try store.keeps(
            sample, \.date, Date(timeIntervalSinceReferenceDate: 0.123_456_789), .distantPast, .distantFuture)
        try store.keeps(sample, \.data, Data(), Data(repeating: 0, count: 100_000))
        try store.keeps(sample, \.uuid, UUID())
        try store.keeps(sample, \.url, url)
        try store.keeps(sample, \.decimal, decimal, .greatestFiniteMagnitude, 0)
        try store.keeps(sample, \.level, .low)
        try store.keeps(sample, \.mood, nil, .some(.some))
        try store.keeps(sample, \.price, Price(amount: decimal, currency: "nul\0nul"))
        try store.keeps(sparse, \.text, "", nil)
        try store.keeps(sparse, \.int, 0, nil)
        try store.keeps(sparse, \.flag, false, nil)
        try store.keeps(sparse, \.date, Date(), nil)
        try store.keeps(sparse, \.data, Data(), nil)
        try store.keeps(sparse, \.place, ValuesGeoPoint(latitude: 1.5, longitude: -0.1), nil)
        try store.keeps(sparse, \.photo, ValuesFile(name: "a", url: url), ValuesFile(name: "b"))
        try store.save(Marker())
        check(try store.box(for: Marker.self).count(), 1)
    }
    story("collections and structs come back as they were") {
        let (store, nested) = (try ValuesStore.inMemory(), Nested())
        let bundles = [(Int64.max, 1e300), (.min, 0.1), (1, 1.2345678901234567e18), (0, -Double.leastNonzeroMagnitude)]
            .map { whole, real in
                Bundle(
                    text: "\"", whole: whole, real: real, single: 0.1, flag: true, date: Date(), data: Data([0, 255]),
                    uuid: UUID(), url: url, decimal: decimal, level: whole == 1 ? nil : .low)
            }
        try store.keeps(nested, \.tags, ["", "é"], (0..<100_000).map(String.init))
        try store.keeps(nested, \.scores, [], [1, nil, 0], nil)
        try store.keeps(nested, \.prices, ["": [], "a_b": [Price(amount: 1)]])
        try store.keeps(nested, \.bundle, bundles[0], bundles[1], bundles[2], bundles[3], nil)
        try store.keeps(nested, \.outline, Outline(title: "a", parts: [Outline(title: "b")]))
    }
    story("what cannot be stored is refused") {
        let store = try ValuesStore.inMemory()
        check(store.cannotStore(Sample(text: "a\0b")), "cannot store 'Sample.text': ObjectBox ends text at a NUL")
        store.cannotStore(Nested(tags: ["\0"]))
        store.cannotStore(Sample(date: Date(timeIntervalSince1970: .infinity)))
        store.cannotStore(Sample(decimal: .nan))
        store.cannotStore(Sample(url: try URL(string: "b", relativeTo: url).unwrapped()))
        store.cannotStore(Sparse(place: ValuesGeoPoint(latitude: .nan, longitude: 0)))
        refuses(ValuesStore.Error.Code.unstorableValue) { try store.box().put(Sample(text: "\0")) }
        check(try store.box(for: Sample.self).count(), 0)
    }
    story("a compound key holds unless a part is nil") {
        let store = try ValuesStore.inMemory()
        try store.save(
            Legacy(code: "a"), Legacy(code: "a"), Legacy(code: "a", region: "x"), Legacy(code: "b", region: "x"))
        let error = failure { try store.save(Legacy(code: "a", region: "x")) } as? ValuesStore.Error
        check(error?.code, .uniqueViolation)
        check(error?.propertyNames, ["code", "region"])
    }
    story("what cannot be decoded stays until it is replaced") {
        let (store, sample) = (try ValuesStore.inMemory(), Sample())
        let box = store.box(for: Sample.self)
        try store.save(sample)
        var row = try Sample._table.row(of: sample.id, in: store.objectBox).unwrapped()
        row.values[Int(Sample.price.propertyId)] = .text("{damaged")
        try Sample._table.put(row, as: sample.id, in: store.objectBox)
        let damaged = try box.get(sample.id).unwrapped()
        damaged.int = 1
        try store.save(damaged)
        check(try box.query { Sample.price == "{damaged" && Sample.int == 1 }.build().count(), 1)
        damaged.price.amount = 2
        try store.save(damaged)
        check(try box.get(sample.id)?.price.amount, 2)
    }
    story("two copies keep each other's changes") {
        let (store, sample) = (try ValuesStore.inMemory(), Sample())
        try store.save(sample)
        let copy = try store.box(for: Sample.self).get(sample.id).unwrapped()
        (sample.int, copy.text) = (1, "copy")
        try store.save(sample)
        try store.box().put(copy)
        check(try store.box(for: Sample.self).all().map { "\($0.int) \($0.text)" }, ["1 copy"])
    }
    story("handles query each type") {
        let (store, date) = (try ValuesStore.inMemory(), Date())
        try store.save(
            Sample(), Sample(int16: 1, flag: false, date: date, level: .low), Nested(tags: ["a", "b"]), Nested())
        let query = store.box(for: Sample.self).query {
            Sample.int16 == 1 && Sample.flag == false && Sample.date == date && Sample.level == Level.low.rawValue
        }
        check(try query.build().find().map(\.id), [2])
        check(
            try store.box(for: Nested.self).query { Nested.tags.containsElement(element: "b", caseSensitive: true) }
                .build().count(), 1)
    }
}

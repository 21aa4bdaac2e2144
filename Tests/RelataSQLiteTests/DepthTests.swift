import Foundation
import RelataSQLite
import ShopModels
import TestSupport
import Testing
import ValuesModels

/// Whatever nests runs up to its stated limit, and throws past it.
struct DepthTests {
    /// Expectations are made outside, since a thread of one's own knows no current test.
    private func outcome<Value: Sendable>(_ body: @escaping @Sendable () throws -> Value) async throws -> Value {
        let values = Recorder<Value>()
        try await onSmallStack { values.record(try body()) }
        return try #require(values.drain().first)
    }

    private static func alternating(_ count: Int) -> Query<Sparse> {
        Sparse.where { row in
            (1..<count).reduce(row.int == 0) { $1.isMultiple(of: 2) ? $0 || row.int == $1 : $0 && row.int != $1 - 3 }
        }
    }

    @Test func aConditionRunsUpToTheLimit() async throws {
        let store = try ValuesStore.inMemory()
        try await store.write { try $0.insert(contentsOf: [0, 2, 996, 998, 1_000, nil].map { Sparse(int: $0) }) }
        let found = try await outcome { try store.read { try $0.fetch(Self.alternating(1_001)).map(\.int) } }
        #expect(found == [998, 1_000])
        for count in [1_002, 20_000] {
            let error = await #expect(throws: StoreError.self) {
                try await outcome { try store.read { try $0.count(Self.alternating(count)) } }
            }
            #expect(error?.code == .misuse && error?.description.contains("1000 levels") == true)
        }
        expect(.misuse) {
            try count(Sparse.where { (0..<100).reduce($0.int == 0) { all, _ in !all || !all } }, in: store)
        }
    }

    private func count(_ query: Query<Sparse>, in store: ValuesStore) throws -> Int {
        try store.read { try $0.count(query) }
    }

    @Test(arguments: 1...20)
    func deepConditionsMeanWhatTheyDoInSwift(seed: UInt64) throws {
        var generator = SeededGenerator(seed: seed)
        let values: [Int?] = [nil] + (0..<12).map(Optional.some)
        /// The condition, and for each value whether it holds.
        func tree(depth: Int, _ row: Sparse.Fields) -> (Condition, [Bool]) {
            let number = Int.random(in: 0..<12, using: &generator)
            guard depth > 0 else { return (row.int < number, values.map { $0 ?? .max < number }) }
            var deep = tree(depth: depth - 1, row)
            // Mostly a term that decides for one value alone, so that the deepest ones still count.
            let isAnd = Bool.random(using: &generator)
            let side =
                depth > 3 && number == 0
                ? tree(depth: 3, row)
                : isAnd
                    ? (row.int != number, values.map { $0 != number })
                    : (row.int == number, values.map { $0 == number })
            if number < 3 { deep = (!deep.0, deep.1.map(!)) }
            let (left, right) = number.isMultiple(of: 2) ? (deep, side) : (side, deep)
            return (
                isAnd ? left.0 && right.0 : left.0 || right.0, zip(left.1, right.1).map { isAnd ? $0 && $1 : $0 || $1 }
            )
        }
        try ValuesStore.inMemory().write { db in
            try db.insert(contentsOf: values.map { Sparse(int: $0) })
            for depth in [12, 25, 60] {
                var expected: [Bool] = []
                let query = Sparse.where { row in
                    let (condition, holds) = tree(depth: depth, row)
                    expected = holds
                    return condition
                }
                #expect(try db.fetch(query).map(\.int) == zip(values, expected).filter(\.1).map(\.0))
            }
        }
    }

    @Test func testsOfToManysNest() async throws {
        @Sendable func descending(_ levels: Int) -> Query<TreeNode> {
            func below(_ node: TreeNode.Fields, _ levels: Int) -> Condition {
                levels == 0 ? node.label == "leaf" : node.children.contains { below($0, levels - 1) }
            }
            return TreeNode.where { below($0, levels) }
        }
        let store = try ShopStore.inMemory()
        try await store.write { db in
            var parent: TreeNode?
            for level in 0...30 {
                parent = try db.insert(TreeNode(label: level == 30 ? "leaf" : "\(level)", parentID: parent?.id))
            }
        }
        let (deepest, deeper) = (descending(40), descending(41))
        #expect(try await outcome { try store.read { try $0.fetch(descending(20)).map(\.label) } } == ["10"])
        #expect(try await outcome { try store.read { try $0.count(deepest) } } == 0)
        let error = await #expect(throws: StoreError.self) { try await store.read { try $0.count(deeper) } }
        #expect(error?.code == .misuse)
    }

    @Test func aValueIsStoredUpToTheLimit() async throws {
        @Sendable func nested(_ levels: Int) -> Nested {
            Nested(outline: (1..<levels).reduce(Outline(title: "")) { part, _ in Outline(title: "", parts: [part]) })
        }
        let store = try ValuesStore.inMemory()
        let isWhole = try await outcome {
            try store.write { db in
                let stored = try db.insert(nested(100))
                return try db.first(Nested.where { $0.outline == stored.outline }) == stored
            }
        }
        #expect(isWhole)
        for levels in [101, 250, 1_000] {
            let error = await #expect(throws: StoreError.self) {
                try await outcome { try store.write { try $0.insert(nested(levels)).id } }
            }
            #expect(error?.code == .unstorableValue)
        }
    }
}

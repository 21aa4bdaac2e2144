import Foundation
import TestSupport
import Testing

@testable import RelataSchema

/// The scanner stands in for libyaml, so whatever it accepts, it must read as libyaml does.
struct LockScannerTests {
    private static func scanned(_ text: String) -> [String]? {
        LockScanner.tree(of: 0..<text.utf8.count, in: Array(text.utf8))?.facts
    }

    private static func parsed(_ text: String) -> [String]? {
        (try? LockTree(parsing: Array(text.utf8), startingAt: 1))?.facts
    }

    private static func version(of yaml: String) throws -> String {
        VersionWriter.text(of: try evolve(yaml, from: nil).history.current)
    }

    /// Without the keys that only libyaml reads: those that are not ASCII.
    private static let plainEnough: String = LockFileTests.everything.replacing("größe", with: "size")

    @Test func whatRelataWritesIsScanned() throws {
        let usual = try LockFileTests.schemas().dropLast().map { $0.replacing("größe", with: "size") }
        for text in try usual.map(Self.version) {
            #expect(Self.scanned(text) != nil && Self.scanned(text) == Self.parsed(text), "\(text)")
        }
    }

    @Test(arguments: [
        "- a: 1\n  a: 2\n", "- id: 1\n  id: 2\n", "- a: {b: 1, \"b\": 2}\n", "- \"é\": 1\n  \"e\u{301}\": 2\n",
        "- a: [1, 2\n", "- a:\n", "- a: 1\n   b: 2\n", "- a: -\n", "- a: \"b\n  c\"\n", "- a: \"\\q\"\n", "- a: \"\\",
        "- a: &b 1\n", "- a: 1 # b\n", "- a: 1\n- b: 2\n", "- a: 1", "",
        "- a: " + String(repeating: "[", count: 64) + String(repeating: "]", count: 64) + "\n",
    ])
    func anythingElseIsLeftToLibYAML(text: String) {
        #expect(Self.scanned(text) == nil)
    }

    @Test func noChangedByteMakesTheTwoDisagree() throws {
        let original = Array(try Self.version(of: Self.plainEnough).utf8)
        let replacements = Array(" \n\t-:,.#\"\\[]{}a0".utf8)
        var generator = SeededGenerator(seed: 9)
        var accepted = 0
        for _ in 0..<1500 {
            var bytes = original
            let place = Int.random(in: bytes.indices, using: &generator)
            let end = place + Int.random(in: 0...1, using: &generator)
            bytes[place..<end] = replacements.shuffled(using: &generator).prefix(
                Int.random(in: 0...2, using: &generator))
            let text = String(decoding: bytes, as: UTF8.self)
            guard let facts = Self.scanned(text) else { continue }
            accepted += 1
            #expect(facts == Self.parsed(text), "\(text)")
        }
        #expect((100..<1400).contains(accepted))
    }

    @Test func everyKeyHasAPlaceOfItsOwnInAGroup() {
        let finder = LockKey.Finder()
        for key in LockKey.allCases {
            #expect(LockKey.allCases.filter(LockKey.Group(arrayLiteral: key).contains) == [key])
            #expect(Array(key.rawValue.utf8).withUnsafeBufferPointer(finder.key) == key)
        }
    }
}

extension LockTree {
    fileprivate var facts: [String] {
        nodes.map { node in
            let keys = LockKey.allCases.filter(node.keys.contains)
            return "\(node.kind) \(node.end) \(node.key?.rawValue ?? "") \(keys) \(node.hasOtherKeys) "
                + "\(Array(string(node.name).utf8)) \(Array(string(node.text).utf8))"
        }
    }
}

import Foundation
import RelataSchema
import TestSupport
import Testing

struct RobustnessTests {
    private func lines(_ count: Int, _ line: (Int) -> String) -> String {
        (0..<count).map { line($0) + "\n" }.joined()
    }

    @Test func longChainsAndRingsNeedNoRecursion() {
        let count = 10_000
        let chain = "classes:\n" + lines(count - 1) { "  C\($0): {relations: {next: C\($0 + 1)}}" }
        #expect(load(chain + "  C\(count - 1):").schema?.classes.count == count)

        let ring = load(chain + "  C\(count - 1): {relations: {next: C0}}")
        #expect(ring.codes == [.requiredCycle])
        #expect(ring.report().contains("C7.next -> (9992 more) -> C0"))

        let structs =
            "classes: {A: }\nstructs:\n" + lines(count) { "  S\($0): {attributes: {a: S\(($0 + 1) % count)}}" }
        #expect(load(structs).codes == [.recursiveStruct])
    }

    @Test func thousandsOfUnknownNamesAreAllReported() {
        let loaded = load("classes:\n" + lines(3000) { "  Class\($0): {relations: {next: Missing\($0)}}" })
        #expect(loaded.codes == Array(repeating: .unknownType, count: 3000))
    }

    @Test func defaultsAndTypesHaveLimitsToo() {
        func structs(_ count: Int, fields: [String]) -> String {
            "classes: {A: }\nstructs:\n  S\(count):\n"
                + lines(count) { level in
                    let attributes = fields.map { "\($0): {type: S\(level + 1), default: {}}" }
                    return "  S\(level): {attributes: {\(attributes.joined(separator: ", "))}}"
                }
        }
        #expect(load(structs(10, fields: ["a", "b"])).codes == [])
        #expect(load(structs(40, fields: ["a", "b"])).codes == [.limitExceeded])
        #expect(load(structs(1000, fields: ["a"])).codes == [.limitExceeded])
        let brackets = String(repeating: "[", count: 100_000)
        #expect(load("classes: {A: {attributes: {a: '\(brackets)'}}}").codes == [.limitExceeded])
    }

    @Test func mutatedSchemasGiveAModelOrAnError() throws {
        let files = try ["Examples/Schemas", "Tests/Diagnostics"].flatMap {
            try Repository.files(in: Repository.url($0), endingIn: ".yaml")
        }
        let seeds = try files.map { Array(try Data(contentsOf: $0)) }
        var mutator = Mutator(seed: 1)
        var validCount = 0
        for round in 0..<3000 {
            let bytes = mutator.mutated(seeds[round % (round.isMultiple(of: 3) ? seeds.count : 4)])
            let loaded = SchemaLoader.load(bytes, fileName: "Test.yaml")
            let isSound = loaded.schema.map(isConsistent) ?? loaded.report().contains(": error: ")
            #expect(isSound, "round \(round):\n\(String(decoding: bytes, as: UTF8.self))")
            if loaded.schema != nil { validCount += 1 }
        }
        #expect((100..<2900).contains(validCount), "the mutations must reach both outcomes")
    }

    /// What targets rely on without checking.
    private func isConsistent(_ schema: Schema) -> Bool {
        schema.classes.allSatisfy { model in
            model.ends.allSatisfy { end in
                guard let inverse = schema.inverse(of: end) else { return end.isOwner && end.pairing == .oneWay }
                return schema.target(of: inverse).name == model.name && schema.inverse(of: inverse)?.name == end.name
                    && inverse.isOwner != end.isOwner && end.kind.isExclusive == !inverse.isToMany
                    && (end.cardinality != .required || end.holdsKey)
            }
        }
    }
}

/// Damages a file as slips of the hand and bad merges do.
private struct Mutator {
    private static let fragments = [
        "[", "]", "{", "}", "?", ":", ": ", ",", "\"", "'", "\t", "\n", "  ", "- ", "&a ", "*a", "<<: ", "#", "\\", ".",
        "none", "null", "self", "é", "\0", "---\n", "\u{2028}", "[:]", "|", "!", "inverse", "cascade", "1:1", "default",
    ]

    private var random: SeededGenerator

    init(seed: UInt64) {
        random = SeededGenerator(seed: seed)
    }

    mutating func mutated(_ original: [UInt8]) -> [UInt8] {
        var bytes = original
        for _ in 0...number(below: 3) where !bytes.isEmpty {
            let offset = number(below: bytes.count)
            switch number(below: 10) {
            case 0: bytes[offset] = UInt8(number(below: 256))
            case 1: bytes.removeSubrange(offset..<min(bytes.count, offset + 1 + number(below: 40)))
            case 2, 3: bytes.insert(contentsOf: Self.fragments[number(below: Self.fragments.count)].utf8, at: offset)
            case 4: bytes.removeSubrange(run(in: bytes) { $0 != 0x0A })
            case 5: bytes.replaceSubrange(run(in: bytes) { $0 != 0x0A }, with: bytes[run(in: bytes) { $0 != 0x0A }])
            default: bytes.replaceSubrange(run(in: bytes) { $0 > 0x2F && $0 != 0x3A }, with: word(in: bytes))
            }
        }
        return bytes
    }

    private mutating func word(in bytes: [UInt8]) -> ArraySlice<UInt8> {
        bytes[run(in: bytes) { $0 > 0x2F && $0 != 0x3A }]
    }

    /// A random stretch of bytes that all satisfy `belongs`, such as a line or a word.
    private mutating func run(in bytes: [UInt8], of belongs: (UInt8) -> Bool) -> Range<Int> {
        let offset = number(below: bytes.count)
        let start = bytes[..<offset].lastIndex { !belongs($0) }.map { $0 + 1 } ?? 0
        return start..<(bytes[offset...].firstIndex { !belongs($0) } ?? bytes.count)
    }

    private mutating func number(below limit: Int) -> Int {
        Int(random.next() % UInt64(limit))
    }
}

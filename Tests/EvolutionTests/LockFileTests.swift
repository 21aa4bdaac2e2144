import Foundation
import TestSupport
import Testing

@testable import RelataSchema

struct LockFileTests {
    /// Every feature that a lock records, with text that is hard to write down.
    static let everything: String = #"""
        name: Everything
        targets: {parse: {rename: {Item.text: body, Box: Crate}}}
        enums:
          Switch: [on, "null", größe]
          Level: {cases: {low: -1, high: 9223372036854775807}}
          Code: {cases: {bond: "007", odd: "a: b # c"}}
        structs:
          Node: {attributes: {z: {type: Level, default: low}, children: [Node], note: "String?"}}
        classes:
          Item:
            storedAs: items
            attributes:
              text: {type: String, default: "\"\\ \0\t\r\n\x7F\x85\u2028\uFEFF é 🙂 \nlatest: 1", unique: true}
              word: {type: "String?", default: "null", storedAs: "no"}
              state: {type: "Switch?", default: "null", index: true}
              small: {type: Int16, default: -32768}
              real: {type: Double, default: 1e-300}
              single: {type: Float, default: 0.1}
              flag: {type: Bool, default: no}
              made: {type: Date, default: now}
              epoch: {type: Date, default: "2001-02-03T04:05:06Z"}
              bytes: {type: Data, default: "AP8Q"}
              token: {type: UUID, default: random}
              fixed: {type: UUID, default: 123e4567-e89b-12d3-a456-426614174000}
              link: {type: URL, default: "https://example.com/a?b=c#d"}
              price: {type: Decimal, default: -1.50}
              place: {type: GeoPoint, default: {latitude: 1.5, longitude: -2}}
              photo: {type: File, default: {name: a.png}}
              tree: {type: Node, default: {children: [{z: high, note: x}]}}
              table: {type: "[String: [Int?]]", default: {"<<": [1, null], "": [], "a, b": []}}
            relations:
              box: Box
              parent: Item?
              parts: {type: [Item], inverse: parent, ordered: true, storedAs: pieces, renamedFrom: bits}
            unique: [[small, box]]
            indexes: [[parent, flag]]
          Box:
            relations:
              items: {type: [Item], inverse: box, deleteRule: cascade}
              lid: {type: "Box?", kind: one-to-one, deleteRule: deny}
        dropped: [Old, Item.older]

        """#

    static func schemas() throws -> [String] {
        var folders = [Repository.url("Examples/Schemas")]
        if Repository.hasShared {
            folders += ["schemas", "schemas/real"].map(Repository.shared.appendingPathComponent)
        }
        let files = try folders.flatMap { try Repository.files(in: $0, endingIn: ".relata.yaml") }
        let longKey = String(repeating: "k", count: 2000)
        return try files.map { try String(contentsOf: $0, encoding: .utf8) } + [
            everything, attributes("x: {type: '[String: Int]', default: {? \(longKey) : 1}}"),
        ]
    }

    static func error(in text: String) -> Problem? {
        do {
            _ = try LockFile(parsing: Array(text.utf8))
            return nil
        } catch {
            return error.problem
        }
    }

    @Test func aLockRebuildsTheSchemaAndChangesNoHistory() throws {
        for yaml in try Self.schemas() {
            let unlocked = try evolve(yaml, from: nil)
            let text = try #require(unlocked.updatedLockText)
            let locked = try evolve(yaml, from: text)
            #expect(
                try LockFile(parsing: Array(text.utf8)).versions.map(\.schema.facts) == [
                    unlocked.history.current.schema.facts
                ])
            #expect(locked.history.contents == unlocked.history.contents)
            #expect(locked.updatedLockText == nil && locked.problems.isEmpty)
            #expect(locked.history.hasLockFile && !unlocked.history.hasLockFile)
        }
    }

    @Test func orderDocsAndLineEndsDoNotCount() throws {
        let lock = try lockText("classes: {B: {}, A: {attributes: {y: Int, x: Int}, indexes: [[y], [x]]}}")
        let other = "classes: {A: {doc: Hi., attributes: {x: Int, y: Int}, indexes: [[x], [y]]}, B: {}}"
        #expect(try lockText(other) == lock)

        let converted = "\u{FEFF}" + lock.replacingOccurrences(of: "\n", with: "\r\n") + "\r\n"
        let next = other + "\nname: Next"
        #expect(try evolve(next, from: converted).updatedLockText == lockText(other, next))
    }

    @Test func everyCutLostLineAndChangedByteIsNoticed() throws {
        let bytes = Array(try lockText(attributes("x: Int"), attributes("x: 'Int?'")).utf8)
        let lines = bytes.split(separator: UInt8(ascii: "\n"))
        var damaged = (0..<bytes.count - 1).map { Array(bytes[..<$0]) }
        for index in bytes.indices {
            damaged.append(bytes[..<index] + [bytes[index] ^ 1] + bytes[(index + 1)...])
        }
        for start in lines.indices {
            for end in start..<lines.count {
                damaged.append(Array((lines[..<start] + lines[(end + 1)...]).joined(separator: [UInt8(ascii: "\n")])))
            }
        }
        damaged.append(bytes + bytes)
        let accepted = damaged.filter { (try? LockFile(parsing: $0)) != nil }
        #expect(accepted.map { String(decoding: $0, as: UTF8.self) } == [])
    }

    @Test(arguments: [
        ("format: 1", "format: 2", "newer Relata: it has format 2", 2), ("format: 1", "classes:", "does not begin", 2),
        ("  name: App", "<<<<<<< HEAD", "merge conflict", 5), ("type: Int", "type: Bool", "version 1 of the lock", 11),
        ("latest: 1\n", "", "cut short", 11), ("latest: 1", "latest: 2", "a part is missing", 12),
    ])
    func damageIsNamedAndPlaced(old: String, new: String, message: String, line: Int) throws {
        let text = try lockText(attributes("x: Int")).replacingOccurrences(of: old, with: new)
        let problem = try #require(Self.error(in: text))
        #expect(problem.code == .invalidLock && problem.message.contains(message), "\(problem)")
        #expect(problem.span.line == line)
    }

    /// The first version of ``everything``, without the lines around it.
    static func version() throws -> String {
        try lockText(everything).split(separator: "\n").dropFirst(3).dropLast(2).joined(separator: "\n") + "\n"
    }

    @Test(arguments: [
        ("version: 1", "version: 2", "version 1 should come next"), ("type: Node,", "type: Nod,", "not a type"),
        ("type: Box,", "type: Bo,", "not a class"), ("inverse: box", "inverse: bo", "not a relation"),
        ("inverse: box", "inverse: parent", "do not agree"), (", owner: true", "", "do not agree"),
        ("[small, box]", "[small, parts]", "not a property"), ("default: low", "default: lo", "not a case"),
        ("-32768", "-32769", "not a value of type Int16"), ("low: -1", "low: 9223372036854775807", "different raw"),
        ("storedAs: items", "storeAs: items", "'storeAs'"), (" id: ", " id: f", "not an identity"),
        ("  classes:", "  classes: [", "not YAML"),
    ])
    func aGoodChecksumDoesNotExcuseNonsense(old: String, new: String, message: String) throws {
        let text = LockEnvelope().text(appending: try Self.version().replacingOccurrences(of: old, with: new))
        let problem = try #require(Self.error(in: text))
        #expect(problem.message.contains(message), "\(problem)")
    }

    @Test func aVersionThatNeedsAFeatureRaisesOnlyTheFormatLine() throws {
        let first = attributes("x: E?", "enums: {E: {cases: {a: 0, b: 1}}}")
        let second = attributes("x: E?", "enums: {E: {cases: {b: 0}}}\ndropped: [E.a, E.b]")
        let third = attributes("x: E?, y: Int?", "enums: {E: {cases: {b: 0}}}")
        let (old, new) = try (lockText(first), lockText(first, second, third))
        #expect(new.hasPrefix(old.replacing("format: 1", with: "format: 2").replacing("latest: 1\n", with: "")))
        #expect(
            new.components(separatedBy: "requires").count == 2
                && new.contains("- version: 2\n  requires: [dropped-cases]\n"))
        let versions = try LockFile(parsing: Array(new.utf8)).versions
        #expect(versions.map { $0.schema.classes[0].attributes[0].droppedCases } == [[], [.integer(0)], []])
    }

    @Test func aFeatureOfANewerRelataIsNoDamage() throws {
        let version = "- version: 1\n  requires: [time-travel]\n  name: App\n  classes:\n    A: {id: 1, era: next}\n"
        let problem = try #require(Self.error(in: LockEnvelope().text(appending: version)))
        #expect(
            problem.message == "the lock file was written by a newer Relata: version 1 needs the feature 'time-travel'")
        #expect(problem.help == "update Relata" && problem.span.line == 5)
    }

    @Test func aLockedVersionThatMisreadsACaseIsWarnedOf() throws {
        let (first, second) = ("{open: 0, cancelled: 1, paid: 2}", "{open: 0, paid: 1}")
        var lock = LockFile.empty
        for (number, cases) in [(1, first), (2, second)] {
            var version = try evolve(attributes("x: E?", "enums: {E: {cases: \(cases)}}"), from: nil).history.current
            version.number = number
            lock = try LockFile(parsing: Array(lock.text(appending: version).utf8))
        }
        let evolution = Evolution(schema: try load(attributes("x: E?", "enums: {E: {cases: \(second)}}")), lock: lock)
        #expect(evolution.problems.isEmpty && evolution.warnings.map(\.severity) == [.warning])
        #expect(
            evolution.warnings.first?.message
                == "what version 1 stored as 'E.cancelled' reads as 'paid' from the locked version 2 on")
    }

    @Test func anIdentityStandsForOneThing() throws {
        let version = "- version: 1\n  name: App\n  classes:\n    A: {id: 1}\n    B: {id: 1}\n"
        let problem = Self.error(in: LockEnvelope().text(appending: version))
        #expect(problem?.message.contains("used for two things") == true && problem?.span.line == 8)
    }

    @Test func aVersionThatTodaysRulesRefuseIsStillRead() throws {
        let version = """
            - version: 1
              name: "not a name"
              classes:
                A: {id: 1, relations: {me: {type: A, kind: many-to-one, owner: true, id: 2}}}
                a: {id: 3}

            """
        #expect(Self.error(in: LockEnvelope().text(appending: version)) == nil)
    }

    @Test func shuffledWordsAreRefusedOrUsable() throws {
        let words = try Self.version().split(separator: " ", omittingEmptySubsequences: false)
        let spots = words.indices.filter { !words[$0].isEmpty }
        let schema = try load(Self.everything)
        var generator = SeededGenerator(seed: 5)
        var usable = 0
        for _ in 0..<400 {
            var mixed = words
            let pair = spots.shuffled(using: &generator)
            mixed[pair[0]] = words[pair[1]]
            let text = LockEnvelope().text(appending: mixed.joined(separator: " "))
            guard let lock = try? LockFile(parsing: Array(text.utf8)) else { continue }
            usable += Evolution(schema: schema, lock: lock).history.renamed(for: .parse).versions.isEmpty ? 0 : 1
        }
        #expect((1..<400).contains(usable))
    }
}

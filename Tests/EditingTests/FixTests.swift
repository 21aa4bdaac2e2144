import Foundation
import RelataKit
import RelataSchema
import TestSupport
import Testing

struct FixTests {
    /// Returns how many fixes there were.
    private func expectEachFixToHelp(_ schema: String, lock: String? = nil, named name: String) -> Int {
        let before = Generator(schema: schema, lock: lock).validate()
        for diagnostic in before {
            for fix in diagnostic.fixes {
                let fixed = schema.applying(fix)
                let after = Generator(schema: fixed, lock: lock).validate()
                let comment: Comment = "\(name):\(diagnostic.line): \(fix.title) leaves\n\(after.map(\.message))"
                for code in Set(after.map(\.code) + [diagnostic.code]) {
                    let allowed = before.count { $0.code == code } - (code == diagnostic.code ? 1 : 0)
                    #expect(after.count { $0.code == code } <= allowed, comment)
                }
                #expect(fixed.count { $0 == "#" } == schema.count { $0 == "#" }, comment)
            }
        }
        return before.flatMap(\.fixes).count
    }

    @Test func eachFixOfEachFixtureRemovesItsDiagnosticAndAddsNone() throws {
        var count = 0
        for file in try Repository.files(in: Repository.url("Tests/Diagnostics"), endingIn: ".yaml") {
            count += expectEachFixToHelp(try String(contentsOf: file, encoding: .utf8), named: file.lastPathComponent)
        }
        #expect(count > 100)
    }

    @Test func soDoesEachFixOfTheManualsExamples() throws {
        var count = 0
        for code in DiagnosticCode.allCases {
            let example = code.guide.wrong
            let lock: String? =
                switch example.lock {
                case .ofSchema(let schema): try ShippedVersions.lock(after: [schema])
                case .ofVersions(let schemas): try ShippedVersions.lock(after: schemas)
                case .text(let text): text
                case nil: nil
                }
            count += expectEachFixToHelp(example.schema, lock: lock, named: code.rawValue)
        }
        #expect(count > 25)
    }

    @Test(arguments: [
        ("classes: {A: {attributs: {a: Strng, b: '[Bol]?'}}}", "classes: {A: {attributes: {a: String, b: '[Bool]?'}}}"),
        ("classes: {A: {doc: 👩‍👧, attributes: {a: boolean}}}", "classes: {A: {doc: 👩‍👧, attributes: {a: Bool}}}"),
        (
            "classes:\n  A:\n    attributes:\n      a: [Strng]?",
            "classes:\n  A:\n    attributes:\n      a: \"[String]?\""
        ),
        ("```yaml\nclasses: {A: {}}\n```\n", "\nclasses: {A: {}}\n\n"),
        (
            "x-a: &Strng Strng\nclasses: {A: {attributes: {a: *Strng, b: *Strng}}}",
            "x-a: &Strng String\nclasses: {A: {attributes: {a: *Strng, b: *Strng}}}"
        ),
        (
            "classes: {A: {relations: {b: {type: B?, inverse: a}}}, B: {relations: {a: {inverse: b, type: A?}}}}",
            "classes: {A: {relations: {b: {type: B?, inverse: a}}}, B: {relations: {a: {type: A?}}}}"
        ),
        (
            "classes:\r\n A: {relations: {b: {type: B?, inverse: a}}}\r\n B:\r\n  relations:\r\n   a:\r\n    inverse: b # Why.\r\n    type: A?\r\n",
            "classes:\r\n A: {relations: {b: {type: B?, inverse: a}}}\r\n B:\r\n  relations:\r\n   a:\r\n    # Why.\r\n    type: A?\r\n"
        ),
        (
            "classes: {A: {attributes: {a: {type: Int?, # One.\n optional: true, # Two.\n doc: x}}}}",
            "classes: {A: {attributes: {a: {type: Int?, # One.\n  # Two.\n doc: x}}}}"
        ),
    ])
    func theOnlyPossibleFixIsApplied(schema: String, mended: String) {
        #expect(Array(schema.mended().utf8) == Array(mended.utf8))
        #expect(Generator(schema: mended).validate().isEmpty)
    }

    @Test(arguments: [
        "classes: {A: {attributes: {a: Int6}}}",
        "classes: {A: {attributes: {a: UInt64}}}",
        "classes: {Post: {attributes: {a: Book, b: ULID}, relations: {costs: [Cost]}}}",
        "classes: {Book: {}, Boot: {}, A: {relations: {b: Boox?}}}",
        "classes: {A: {relations: {b: {type: A?, deleteRule: cascde}}}}",
        "classes: {A: {relations: {b: {type: [B], inverse: a}}}, B: {relations: {a: A}}}",
        "droped: [A.a]\nclasses: {A: {}}",
        "targets: {parse: {permissions: publc}}\nclasses: {A: {}}",
        "classes: {A: {attributes: {first-name: String}}}",
    ])
    func aChoiceIsLeftToTheUser(schema: String) {
        #expect(schema.mended() == schema)
        #expect(!Generator(schema: schema).validate().flatMap(\.fixes).isEmpty)
    }

    @Test func dataIsGivenUpOnlyByChoice() throws {
        let lock = try ShippedVersions.lock(after: ["classes: {A: {attributes: {old: String?}}}"])
        let schema = "classes:\n  A:\n    attributes:\n      new: String?  # Text.\n"
        #expect(schema.mended(lock: lock) == schema)
        let fixed = Generator(schema: schema, lock: lock).validate().flatMap(\.fixes).map(schema.applying)
        #expect(
            fixed == [
                "classes:\n  A:\n    attributes:\n      new: {type: String?, renamedFrom: old}  # Text.\n",
                schema + "dropped: [A.old]\n",
            ])
    }

    @Test(arguments: [
        ("dropped: B\n", "dropped: [B, A.old]\n"), ("dropped: [B]\n", "dropped: [B, A.old]\n"),
        ("dropped:\n", "dropped: [A.old]\n"), ("dropped:\n- B # Gone.\n", "dropped:\n- B # Gone.\n- A.old\n"),
    ])
    func aListIsExtendedInItsOwnStyle(list: String, extended: String) throws {
        let lock = try ShippedVersions.lock(after: ["classes: {A: {attributes: {old: Int}}}"])
        let schema = list + "classes: {A: {}}"
        let fixes = Generator(schema: schema, lock: lock).validate().flatMap(\.fixes)
        #expect(fixes.map(schema.applying) == [extended + "classes: {A: {}}"])
    }

    @Test func aPropertyMovesWithItsComment() {
        let schema = "classes:\n  A:\n    attributes:\n      next: A?  # Why.\n      n: Int\n"
        #expect(
            Generator(schema: schema).validate().flatMap(\.fixes).map(schema.applying)
                == ["classes:\n  A:\n    attributes:\n      n: Int\n    relations:\n      next: A?  # Why.\n"])
    }

    @Test func jsonStaysJSON() throws {
        let schema =
            #"{"classes": {"A": {"relations": {"b": {"type": "[B]", "inverse": "a", "doc": "\ud83d\ude00"}}},"#
            + #" "B": {"relations": {"a": "A"}}}}"#
        let fixes = Generator(schema: schema).validate().flatMap(\.fixes)
        #expect(fixes.count == 3)
        for fixed in fixes.map(schema.applying) {
            _ = try JSONSerialization.jsonObject(with: Data(fixed.utf8))
            #expect(Generator(schema: fixed).validate().isEmpty)
        }
    }

    @Test func whatAnAnchorSharesIsNotRestructured() {
        let schema = "classes: {A: {relations: {b: &end {type: [B], inverse: a}}}, B: {relations: {a: A}}}"
        #expect(Generator(schema: schema).validate().flatMap(\.fixes).map(\.title) == ["Give 'B.a' the type A?"])
    }

    @Test func noFixOfADamagedSchemaBreaksItsYAML() throws {
        var random = SeededGenerator(seed: 21)
        var count = 0
        for file in try Repository.files(in: Repository.url("Tests/Diagnostics"), endingIn: ".yaml") {
            let scalars = Array(try String(contentsOf: file, encoding: .utf8).unicodeScalars)
            for _ in 0..<2 {
                var damaged = scalars
                for _ in 0..<3 { damaged.remove(at: Int.random(in: damaged.indices, using: &random)) }
                let schema = String(String.UnicodeScalarView(damaged))
                for diagnostic in Generator(schema: schema).validate() where diagnostic.code != "yaml-syntax" {
                    for fix in diagnostic.fixes {
                        count += 1
                        let fixed = SchemaLoader.load(Array(schema.applying(fix).utf8), fileName: "")
                        #expect(fixed.partialSchema != nil, "\(fix.title) in\n\(schema)")
                    }
                }
            }
        }
        #expect(count > 50)
    }
}

import Foundation
import RelataSchema
import TestSupport
import Testing

@testable import RelataGenerator
@testable import RelataKit

struct ParseDiagnosticTests {
    struct Case: CustomTestStringConvertible {
        var code: String
        /// A part of the message.
        var testDescription: String
        var versions: [String]

        init(_ code: String, _ phrase: String, _ versions: String...) {
            (self.code, testDescription, self.versions) = (code, phrase, versions.map { "classes: " + $0 })
        }
    }

    static let cases: [Case] = [
        Case("reserved-name", "'A.createdAt' is a property that every", "{A: {attributes: {createdAt: Date}}}"),
        Case("reserved-name", "'A._edits' begins with '_'", "{A: {relations: {_edits: A?}}}"),
        Case("reserved-name", "'S.AppStore' would hide", "{A: {}}\nstructs: {S: {attributes: {AppStore: Int}}}"),
        Case("reserved-name", "'ParseSwift' would hide the module", "{ParseSwift: {}}"),
        Case("name-collision", "both be stored as 'score_'", "{A: {attributes: {score: Int, score_: Int}}}"),
        Case(
            "name-collision", "both be stored as 'b'",
            "{A: {attributes: {a: {type: Int, storedAs: b}}, relations: {b: A?}}}"),
        Case("unsupported-on-target", "'_User' is a class of the server's", "{User: {storedAs: _User}}"),
        Case(
            "unsupported-on-target", "'A.b' would be a second GeoPoint",
            "{A: {attributes: {a: GeoPoint, b: GeoPoint?}}}"),
        Case("unsupported-on-target", "stored as 'User' for '_User'", "{User: {}}"),
        Case("unsupported-on-target", "stored as 'User' for '_User'", "{User: {}}", "{Person: {renamedFrom: User}}"),
        Case("invalid-value", "'B' in 'exactNames' is no class", "{A: {}}\ntargets: {parse: {exactNames: [B]}}"),
        Case(
            "invalid-value", "'A.score' in 'exactNames' is no field",
            "{A: {}}\ntargets: {parse: {exactNames: [A.score]}}"),
        Case(
            "unsupported-on-target", "'A.id': the server reserves it",
            "{A: {attributes: {id: Int}}}\ntargets: {parse: {exactNames: [A.id]}}"),
        Case(
            "unsupported-on-target", "takes it for a Date",
            "{A: {attributes: {expiresAt: Int}}}\ntargets: {parse: {exactNames: [A.expiresAt]}}"),
        Case("unsupported-on-target", "names a File", "{A: {attributes: {a: {type: File, default: {name: a}}}}}"),
        Case(
            "unsupported-on-target", "cannot keep 'A.a' unique", "{A: {attributes: {a: {type: [Int], unique: true}}}}"),
        Case(
            "unsupported-on-target", "stored its links in another form", "{A: {relations: {b: [B]}}, B: {}}",
            "{A: {relations: {b: B?}, unique: [[b]]}, B: {}}"),
        Case(
            "impossible-migration", "a Decimal is stored as text", "{A: {attributes: {a: [Int]}}}",
            "{A: {attributes: {b: {type: [Decimal], renamedFrom: a}}}}"),
        Case(
            "impossible-migration", "may still hold the case 'y'",
            "{A: {attributes: {a: [E], b: E?}}}\nenums: {E: [x, y]}",
            "{A: {attributes: {a: [E], b: E?}}}\nenums: {E: [x]}\ndropped: [E.y]"),
        Case(
            "impossible-migration", "has room for one link", "{A: {relations: {b: B?}}, B: {}}",
            "{A: {relations: {b: [B]}}, B: {}}"),
        Case(
            "impossible-migration", "cannot be required", "{A: {relations: {b: {type: B?, kind: one-to-one}}}, B: {}}",
            "{A: {relations: {b: {type: B?, inverse: a, deleteRule: deny}}}, B: {relations: {a: A}}}"),
    ]

    @Test(arguments: cases)
    func whatParseCannotCarryIsOneError(_ example: Case) throws {
        let generator = try Versions(example.versions).generator
        let found = generator.validate(for: .parse)
        #expect(found.map(\.code) == [example.code], "\(found)")
        #expect(
            found.allSatisfy { $0.isError && $0.help != nil && $0.message.contains(example.testDescription) },
            "\(found)")
        #expect(generator.validate(for: .sqlite).isEmpty)
    }

    @Test func theRenameThatIsOfferedMendsAReservedName() throws {
        let yaml = "classes: {A: {attributes: {createdAt: Date}}}\n"
        let help = try #require(Generator(schema: yaml).validate(for: .parse).first?.help)
        let settings = help.split(separator: "'")[1].replacingOccurrences(of: "NAME", with: "writtenAt")
        #expect(Generator(schema: yaml + settings).validate(for: .parse).isEmpty)
    }

    @Test func aStoredNameThatIsAlteredWarnsAndCanBeMadeExact() throws {
        let yaml = "classes: {Game: {attributes: {points: {type: Int, storedAs: score}}}}\n"
        let found = Generator(schema: yaml).validate(for: .parse)
        #expect(found.map { [$0.code, $0.message] } == [["limited-on-target", "Parse stores 'score' as 'score_'"]])
        #expect(found.allSatisfy { !$0.isError })
        let offers = try #require(found.first?.help).split(separator: "'")
        let keeping = yaml.replacingOccurrences(of: "storedAs: score", with: offers[1])
        for (mended, key) in [(keeping, "score_"), (yaml + offers[5], "score")] {
            #expect(Generator(schema: mended).validate(for: .parse).isEmpty)
            let storage = try Versions([mended]).storage
            #expect(storage.schema.classes.flatMap(storage.columns).map(\.key) == [key])
        }
    }

    @Test(arguments: [("storedAs: AppUser", "", "AppUser"), ("", "targets: {parse: {exactNames: [User]}}", "User")])
    func aLockedClassCalledUserCanMoveOrStay(key: String, option: String, name: String) throws {
        let post = "Post: {relations: {author: User?}}"
        let versions = try Versions(["classes: {User: {}, \(post)}", "classes: {User: {\(key)}, \(post)}\n\(option)"])
        #expect(versions.generator.validate(for: .parse).isEmpty)
        let storage = try versions.storage
        #expect(Set(storage.schema.classes.map(storage.name)) == [name, "Post"])
        #expect(storage.schema.classes.flatMap(storage.columns).map(\.targetClass) == [name])
    }

    @Test func theReportSaysHowEachPromiseIsKept() throws {
        let report = try #require(Versions.kinds.compilation.relationReport)
        let rows = report.split(separator: "\n").map { $0.split(separator: " ").joined(separator: " ") }
        let expected = [
            "Part.hub required parse native", "Hub.watched ordered parse native",
            "Hub.parts ordered parse emulated: an array of pointers beside the links",
            "Hub.pins deny parse emulated: the client and Cloud Code check before a delete",
            "Hub.kept exclusive parse emulated: the client moves a target from its owner",
        ]
        #expect(expected.filter { !rows.contains($0) } == [])
    }
}

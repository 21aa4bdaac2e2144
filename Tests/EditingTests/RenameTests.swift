import Foundation
import RelataGenerator
import RelataKit
import RelataSchema
import TestSupport
import Testing

@testable import RelataEditing
@testable import RelataLanguageServer

struct RenameTests {
    private func renamed(_ marked: String, to name: String, lock: String? = nil) throws -> String {
        let editor = try Editor(marked, lock: lock)
        let reply = editor.request("rename", ("newName", .string(name)))
        return reply["error"]["message"].string.map { "refused: " + $0 } ?? editor.applying(reply["result"])
    }

    private static let schema = """
        targets:
          parse:
            user: Person
            rename: {Book.title: heading, Person: Member}
            permissions: {default: authenticated, Book: {read: public, write: "owner:author"}}
        enums: {Format: [paper, audio]}
        structs: {Price: {attributes: {amount: Int, format: Format}}}
        classes:
          Person:  # Person stays in comments.
            relations: {books: {type: [Book], inverse: '\\Book.author'}}
          Book:
            doc: A Book.
            attributes:
              title: String
              format: {type: Format, default: Format.audio}
              prices: {type: [String: Price], default: {eu: {amount: 1, format: .audio}}}
            relations: {author: Person?}
            indexes: [[title, author]]
          Novel: {inherits: Book, indexes: [[title]]}
        """

    @Test(arguments: [
        ("Person", 4), ("Book", 6), ("title", 4), ("author", 4), ("Format", 4), ("audio", 3), ("Price", 2),
        ("amount", 2),
    ])
    func everyUseIsUpdated(name: String, uses: Int) throws {
        let place = try #require(Self.schema.range(of: name))
        let result = try renamed(Self.schema.replacingCharacters(in: place, with: name + "|"), to: "Zed")
        #expect(result.components(separatedBy: "Zed").count - 1 == uses, "\(result)")
        #expect(result.replacingOccurrences(of: "Zed", with: name) == Self.schema)
    }

    /// Whatever is renamed in a shipped schema, the lock file still accepts it and nothing is lost.
    @Test(arguments: ["Examples/Schemas/Campus.relata.yaml", "Tests/Schemas/Values.relata.yaml", ""])
    func renamingAnythingLockedKeepsItsData(path: String) throws {
        let schema = path.isEmpty ? Self.schema : try Repository.text(at: path)
        let lock = try ShippedVersions.lock(after: [schema])
        let editor = SchemaEditor(SourceText(Array(schema.utf8)))
        for declaration in try #require(editor.index).declarations.values {
            let start = editor.text.range(of: declaration.span).lowerBound
            let marked = String(decoding: editor.text.applying([TextEdit(inserting: "|", at: start)]), as: UTF8.self)
            let result = try renamed(marked, to: "zed", lock: lock)
            try #require(result.contains("zed") && !result.hasPrefix("refused"), "\(declaration.name): \(result)")
            let changes = try ShippedVersions.evolution(of: result, lock: lock).changes
            #expect(changes.allSatisfy { $0.safety == .safe }, "\(declaration.name): \(changes)")
        }
    }

    @Test(arguments: [
        ("{a|: Int}", "b", "{b: {type: Int, renamedFrom: a}}"),
        ("{b|: {type: Int, renamedFrom: a}}", "c", "{c: {type: Int, renamedFrom: a}}"),
        ("{b|: {type: Int, renamedFrom: a}}", "a", "{a: {type: Int}}"),
        ("{a: Int, new|: Int?}", "c", "{a: Int, c: Int?}"),
    ])
    func renamedFromNamesWhatIsLocked(attributes: String, name: String, result: String) throws {
        func schema(_ attributes: String) -> String { "classes: {A: {attributes: \(attributes)}}" }
        let lock = try ShippedVersions.lock(after: [schema("{a: Int}")])
        #expect(try renamed(schema(attributes), to: name, lock: lock) == schema(result))
    }

    @Test func aLockedCaseKeepsItsRawValue() throws {
        let classes = "classes: {A: {attributes: {e: E}}}\n"
        let marked = "enums:\n  E:\n  - one|  # First.\n  - two\n" + classes
        let lock = try ShippedVersions.lock(after: [marked.replacingOccurrences(of: "|", with: "")])
        #expect(
            try renamed(marked, to: "uno", lock: lock)
                == "enums:\n  E:\n    cases:\n      uno: \"one\"  # First.\n      two: \"two\"\n" + classes)
    }

    @Test(arguments: [
        ("classes: {A|: {}, B: {}}", "B", "appears twice"),
        ("classes: {A|: {}}", "a: b", "not a Swift identifier"),
        ("classes: {A: {attributes: {a|: Int}}}", "rowID", "same name"),
        ("classes: {A: {attributes: {a: In|t}}}", "B", "only a type"),
        ("classes:\n  A|: {}\n  B: {", "C", "YAML first"),
        ("classes: {A: {attributes: &both {a|: Int}}, B: {attributes: *both}}", "b", "also stands for 'B.a'"),
    ])
    func whatWouldGoWrongIsRefused(marked: String, name: String, reason: String) throws {
        let result = try renamed(marked, to: name)
        #expect(result.hasPrefix("refused") && result.contains(reason), "\(result)")
    }

    @Test func aLockedSchemaWithErrorsIsNotRenamedBlindly() throws {
        let lock = try ShippedVersions.lock(after: ["classes: {A: {}}"])
        #expect(try renamed("classes: {A|: {oops: 1}}", to: "B", lock: lock).contains("mend the errors first"))
    }
}

import Foundation
import RelataGenerator
import TestSupport
import Testing

@testable import RelataLanguageServer

struct LanguageServerTests {
    @Test(arguments: ["", "\u{FEFF}"], ["\n", "\r\n"])
    func positionsAreRightAfterEmojiAndOddLineBreaks(mark: String, end: String) throws {
        var editor = try Editor("\(mark)# \u{2028}\(end)classes: {A: {doc: 👩‍👧é, attributes: {a: Str|ng}}}\(end)")
        let range = try #require(editor.diagnostics.first)["range"]
        #expect(editor.text(in: range) == "Strng")
        let action = try #require(editor.request("codeAction", ("range", range))["result"].elements?.first)
        #expect(editor.applying(action["edit"]) == editor.text.replacingOccurrences(of: "Strng", with: "String"))

        let typing: JSON = ["range": ["start": editor.cursor, "end": editor.cursor], "text": "i"]
        editor.notify("didChange", ["textDocument": ["uri": .string(editor.uri)], "contentChanges": [typing]])
        #expect(editor.diagnostics.isEmpty)
    }

    @Test func theLockFileIsCheckedToo() throws {
        let lock = try ShippedVersions.lock(after: ["classes: {A: {attributes: {a: Int}}}"])
        var editor = try Editor("classes: {A: {}}", lock: lock)
        #expect(editor.diagnostics.map { $0["code"].string } == ["data-loss"])
        try editor.folder.write("<<<<<<< ours\n", to: "my app/Test.relata.lock")
        editor.notify("didSave", [:])
        #expect(editor.diagnostics.map { $0["code"].string } == ["invalid-lock"])
        let place = editor.diagnostics.first?["relatedInformation"].elements?.first?["location"]["uri"].string
        #expect(place?.hasSuffix("/my%20app/Test.relata.lock") == true)
        editor.notify("didClose", ["textDocument": ["uri": .string(editor.uri)]])
        #expect(editor.diagnostics.isEmpty)
    }

    private static let start = """
        enums: {Format: [paper, audio]}
        classes:
          Author:
            relations: {books: [Book], mentor: Author?}
          Book:
            attributes:
              title: Strng

        """

    @Test(arguments: [
        ("    rel|", "relations", "attributes"),
        ("    |\n  Shelf: {}", "indexes", "classes"),
        ("|", "dropped", "classes"),
        ("      format: |", "Format", "Author"),
        ("      format: \"[Fo|", "Format", "Author"),
        ("      format: {type: Format, default: |}", "audio", "Format"),
        ("      n: {type: Int, |", "min", "type"),
        ("    relations:\n      author: [|", "Author", "String"),
        ("    relations:\n      author: {type: Author?, inverse: |", "books", "mentor"),
        ("    relations:\n      author:\n        inverse: b|\n        type: Author?", "books", "mentor"),
        ("    relations:\n      author: {type: Author?, deleteRule: c|}", "cascade", "type"),
        ("    unique: [[|]]", "title", "books"),
        ("      a: {type: [Int\n      b\n      c: |\n      d: 'x", "UUID", "Book"),
        ("steps: {s: {fills: [Book.|]}}", "title", "Book"),
        ("targets: [|]", "objectbox", "Book"),
    ])
    func completionKnowsThePlace(rest: String, offered: String, withheld: String) throws {
        let items = try Editor(Self.start + rest).request("completion")["result"].elements ?? []
        let labels = items.compactMap { $0["label"].string }
        #expect(labels.contains(offered) && !labels.contains(withheld), "\(labels)")
    }

    @Test(arguments: ["", "\n  Broken: {attributes: {", "\n  Wrong: {attributes: {a: Strng}}"])
    func hoverAndDefinitionSurviveErrors(rest: String) throws {
        let editor = try Editor(
            """
            classes:
              School: {relations: {students: {type: [Student], inverse: sch|ool, deleteRule: cascade}}}
              Student: {doc: 😀, relations: {school: {type: School, doc: Where they learn.}}}
            """ + rest)
        #expect(
            editor.request("hover")["result"]["contents"]["value"].string == """
                Student.school: School
                many-to-one, with the inverse School.students
                Stored by Student.school.
                Deleting a Student only removes the link (nullify).
                Deleting a School deletes its 'students' too (cascade).

                Where they learn.
                """)
        let range = editor.request("definition")["result"]["range"]
        #expect(editor.text(in: range) == "school" && range["start"]["line"].integer == 2)
        #expect(editor.request("references")["result"].elements?.count == 1)
    }

    @Test(arguments: [
        (Editor.framed("{\"id\": 1,"), -32700), (Editor.framed(""), -32700),
        (Editor.framed(String(repeating: "[", count: 100_000)), -32700),
        (Array("Content-Length: -1\r\n\r\n{}".utf8), -32700), (Array("Nonsense\r\n\r\n{\"id\": 1}".utf8), -32700),
        (Array("Content-Length: 99999999999999999999\r\n\r\n".utf8), -32700),
        (Editor.framed("[]"), -32600), (Editor.framed("{\"id\": 1, \"method\": 2}"), -32600),
        (Editor.framed("{\"id\": \"a\", \"method\": \"no\"}"), -32601),
        (Editor.framed("{\"id\": 1, \"method\": \"textDocument/hover\", \"params\": 1e9}"), -32602),
    ])
    func aMalformedMessageGetsAnErrorAndTheServerGoesOn(bytes: [UInt8], code: Int) throws {
        let editor = try Editor("classes: {A|: {}}")
        #expect(editor.send(bytes: bytes).map { $0["error"]["code"].integer } == [code])
        #expect(editor.request("hover")["result"]["contents"]["value"].string == "class A")
    }

    @Test func messagesMayArriveByteByByte() throws {
        let editor = try Editor("")
        let bytes =
            Editor.framed("{\"id\": \"\\ud83d\\ude00é\", \"method\": \"shutdown\"}")
            + Editor.framed("{\"method\": \"exit\"}")
        #expect(bytes.flatMap { editor.send(bytes: [$0]) }.map { $0["id"].string } == ["😀é"])
        #expect(editor.server.endedCleanly == true)
    }

    @Test func everyRequestIsAnsweredAnywhereInAHalfWrittenFile() throws {
        let scalars = Array(try Repository.text(at: "Examples/Schemas/Campus.relata.yaml").unicodeScalars)
        var random = SeededGenerator(seed: 21)
        for _ in 0..<40 {
            var damaged = scalars
            let place = Int.random(in: scalars.indices, using: &random)
            damaged.replaceSubrange(
                place..<min(scalars.count, place + Int.random(in: 0..<30, using: &random)), with: ["|"])
            let editor = try Editor(String(String.UnicodeScalarView(damaged)))
            for method in ["completion", "hover", "definition", "references", "prepareRename"] {
                #expect(editor.request(method).member("result") != nil, "\(method) in \(editor.text)")
            }
        }
    }

    @Test(
        .enabled("needs Python's pygls") {
            (try? await Subprocess.run(["python3", "-c", "import pygls.lsp.client"]))?.status == 0
        })
    func aRealClientCanUseEveryFeature() async throws {
        try await ScratchFolder().expect(
            "python3 \"$REPOSITORY/Tests/EditorClient/session.py\"", printing: "all answered")
    }
}

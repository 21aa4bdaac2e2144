import RelataMustache
import Testing

func render(_ template: String, _ view: TemplateValue, partials: [String: String]) throws -> String {
    let engine = TemplateEngine { name in
        (name == "main" ? template : partials[name]).map { TemplateSource(file: name, bytes: Array($0.utf8)) }
    }
    var output = TextBuffer()
    try engine.render("main", with: [view], into: &output)
    return output.takeText()
}

struct CodeDialectTests {
    private let view: TemplateValue = [
        "type": .text("Set<A> & \"B\""), "doc": .null, "empty": .text(""), "yes": .flag(true),
        "names": .list([.text("a"), .text("b")]), "key": ["name": .text("id")],
    ]
    private let partials: [String: String] = [
        "lines": "one\n\n{{#names}}\n  {{> line}}\n{{/names}}\n", "line": "{{.}}\n", "broken": "ok\né {{nope}}",
        "loop": "{{> loop}}",
    ]

    @Test func aRenderingIsTextWithoutItsFinalLineFeeds() throws {
        let renderings = ["a\n\nb\n", "\n"].map { text in TemplateValue.rendering(template: "line") { [.text(text)] } }
        let template = "{{#all}}\n{{.}}|{{#.}}some {{.}}{{/.}}{{^.}}none{{/.}}\n{{/all}}"
        #expect(try render(template, ["all": .list(renderings)], partials: partials) == "a\n\nb|some a\n\nb\n|none\n")
    }

    @Test func textOfAnyLengthKeepsItsOrder() throws {
        let pieces = (0..<300).map { String(repeating: "é\($0)", count: $0 * $0 % 1_000) }
        let text = try render("{{#all}}{{.}},{{/all}}", ["all": .list(pieces.map(TemplateValue.text))], partials: [:])
        #expect(text == pieces.map { $0 + "," }.joined())
    }

    @Test(arguments: [
        ("{{type}}", "Set<A> & \"B\""),
        ("[{{doc}}{{doc.text}}{{#doc}}x{{/doc}}{{#empty}}x{{/empty}}{{^empty}}y{{/empty}}]", "[y]"),
        ("{{#names}}{{#yes}}{{.}}{{/yes}}{{/names}} {{yes}}", "ab true"),
        ("{{#names}}{{#@first}}({{/@first}}{{@index}}{{.}}{{^@last}}, {{/@last}}{{/names}})", "(0a, 1b)"),
        ("{{#names}}{{#names}}{{/names}}{{@index}}{{/names}}", "01"),
        ("  {{> lines}}\n{{> lines}}\n", "  one\n\n    a\n    b\none\n\n  a\n  b\n"),
        ("{{=<% %>=}}{{<%key.name%>}}", "{{id}}"),
    ])
    func renders(template: String, expected: String) throws {
        #expect(try render(template, view, partials: partials) == expected)
    }

    @Test(arguments: [
        ("a\n  {{tpye}}", "main:2:3: error: unknown name 'tpye'\nhelp: the names here are doc, empty, key, names,"),
        ("{{#nope}}{{/nope}}", "main:1:1: error: unknown name 'nope'"),
        ("{{^nope}}{{/nope}}", "main:1:1: error: unknown name 'nope'"),
        ("{{key.type}}", "main:1:1: error: unknown name 'key.type'\nhelp: the names here are key.name"),
        ("{{@last}}", "main:1:1: error: unknown name '@last'"),
        ("    {{> broken}}\n", "broken:2:3: error: unknown name 'nope'"),
        ("\n{{> absent}}", "main:2:1: error: there is no template 'absent'"),
        ("{{> loop}}", "loop:1:1: error: sections and partials are nested more than 100 deep"),
        ("{{names}}", "main:1:1: error: 'names' is a list or a record"),
        ("x {{type", "main:1:3: error: this tag is never closed"),
        ("{{", "main:1:1: error: this tag is never closed"),
        ("{{}}", "main:1:1: error: a tag holds exactly one name"),
        ("{{=<%=}}", "main:1:1: error: this tag needs two delimiters"),
        ("\n{{#yes}}\n", "main:2:1: error: the section 'yes' is never closed"),
        ("{{/yes}}", "main:1:1: error: 'yes' is closed here, but no section is open"),
        ("{{#yes}}{{/key}}", "main:1:9: error: 'key' is closed here, but the open section is 'yes'"),
    ])
    func reportsTheFileAndLine(template: String, expected: String) {
        let error = #expect(throws: TemplateError.self) { try render(template, view, partials: partials) }
        #expect(error?.description.hasPrefix(expected) == true, "\(String(describing: error))")
    }
}

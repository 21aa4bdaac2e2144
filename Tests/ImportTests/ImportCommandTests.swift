import Foundation
import RelataKit
import TestSupport
import Testing

struct ImportCommandTests {
    @Test func writesASchemaAndNeverReplacesOne() async throws {
        let folder = try ScratchFolder()
        let model = "\"$REPOSITORY/Tests/ImportFixtures/Notes.xcdatamodel\""
        try await folder.expect(
            "relata import \(model)/", printing: "Wrote Notes.relata.yaml, with 6 classes",
            "Item.folder: made optional", "Folder: left out the transient")
        try await folder.expect(
            "relata validate --strict Notes.relata.yaml; relata lock Notes.relata.yaml", printing: "locked version 1")
        try await folder.expect("relata import \(model)", status: 2, printing: "will not replace 'Notes.relata.yaml'")
        try await folder.expect("relata import \(model) --name 'a b'", status: 2, printing: "cannot name a schema")
        try await folder.expect("relata import nothing", status: 2, printing: "there is no file or folder 'nothing'")
        try await folder.expect(
            "relata import \(model) --name Memos -t swiftdata -t objectbox -t parse -o a/b.yaml; relata validate a/b.yaml",
            printing: "valid for swiftdata")
    }

    @Test func aParseServersClassesUseItsFieldsAsTheyAre() throws {
        let schema = try Workbench().schema(of: Workbench.fixture("server.json"))
        try Workbench.check(schema, against: "Server.expected.yaml")
        func fields(in json: String) throws -> Set<String> {
            let root = try JSONSerialization.jsonObject(with: Data(json.utf8))
            let classes = try #require(
                ((root as? [String: Any])?.values.first { $0 is [Any] } ?? root) as? [[String: Any]])
            return Set(
                classes.flatMap { model in
                    (model["fields"] as? [String: [String: Any]] ?? [:]).map {
                        "\(model["className"] ?? "").\($0) \($1["type"] ?? "") \($1["targetClass"] ?? "")"
                    }
                })
        }
        let definitions = try #require(
            Generator(schema: schema).generate(for: .parse).files.first { $0.name.hasSuffix(".json") })
        let (generated, server) = try (fields(in: definitions.contents), fields(in: Workbench.text(of: "server.json")))
        #expect(generated.count >= 11 && generated.isSubset(of: server), "\(generated.subtracting(server))")
    }

    @Test func importedFromIsCheckedAndLocked() throws {
        func errors(_ property: String, under section: String = "attributes") -> [String] {
            Generator(schema: "classes: {A: {\(section): {b: {\(property)}}}}").validate().map(\.message)
        }
        #expect(
            errors("type: Int, importedFrom: {as: unixSeconds}") == [
                "'unixSeconds' is an encoding of Date attributes only"
            ])
        #expect(
            errors("type: A?, importedFrom: {column: c}", under: "relations") == [
                "only a to-many has a 'column' in a join table"
            ])
        #expect(
            errors("type: Date, importedFrom: {as: unix}").count == 1
                && errors("type: Date, importedFrom: [a]").count == 1)
        let schema =
            #"classes: {A: {importedFrom: "t\n", relations: {b: {type: [A], importedFrom: {name: "no", column: c}}}}}"#
        let locked = try Lineage().shipping(schema)
        #expect(try locked.drafting("classes: {A: {relations: {b: [A]}}}").layouts == Lineage(schema: schema).layouts)
    }

    @Test func theManualsProgramRuns() async throws {
        let (page, bench) = try (ManualPage("docs/import.md"), Workbench())
        try await bench.execute(page.blocks("sql").joined())
        let schema = try #require(page.blocks("yaml").first)
        #expect(try bench.schema().replacing("name: Old", with: "name: Notes") == schema)
        var program = try SwiftProgram()
        try FileManager.default.copyItem(atPath: bench.source, toPath: program.folder.path("old.sqlite"))
        try program.add(Generator(schema: schema))
        let source = page.blocks("swift").joined()
        try program.add(source, as: "main.swift")
        #expect(try await program.output() == ManualPage.printedLines(of: source))
    }
}

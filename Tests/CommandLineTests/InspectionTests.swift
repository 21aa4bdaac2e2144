import Foundation
import TestSupport
import Testing

struct InspectionTests {
    private let project: ScratchFolder

    init() throws {
        project = try .project()
        try project.write(
            """
            classes:
              node: {attributes: {_a_b: "[String: Int]?"}, relations: {next: {type: "Été?", kind: one-to-one}}}
              Été: {relations: {all: {type: [Été], ordered: true, deleteRule: deny}}}
            """, to: "Odd.yaml")
    }

    @Test func mermaidShowsCardinalitiesAndDeleteRules() async throws {
        #expect(
            try await project.expect("relata diagram Shop.relata.yaml | tail -n 1; relata diagram Odd.yaml").output
                == """
                  Customer "1" <--> "0..*" Purchase : purchases (cascade)<br>customer (nullify)
                classDiagram
                  class c0["node"] {
                    #95;a_b: [String: Int]?
                  }
                  class c1["Été"]
                  c0 "0..1" --> "0..1" c1 : next (nullify)
                  c1 "0..*" --> "0..*" c1 : all (deny, ordered)

                """)
    }

    @Test func theReportAndTheDiagramsShowAHierarchy() async throws {
        let schema = "\"$REPOSITORY/Examples/Schemas/Media.relata.yaml\""
        #expect(
            try await project.expect("relata report \(schema) --target parse | grep -A5 ^Hier").output == """
                Hierarchy of Item
                  Item (abstract)
                    Bookmark
                    Episode
                      Video
                  on parse: emulated: one class with 'concreteClass' and factories; the client checks values and links, \
                and the server does not

                """)
        #expect(try await project.expect("relata diagram \(schema)").output.contains("  Episode <|-- Video\n"))
    }

    @Test func theManualShowsTheRealDiagram() async throws {
        let diagram = try await project.expect("relata diagram \"$REPOSITORY/Examples/Schemas/Campus.relata.yaml\"")
        #expect(try Repository.text(at: "docs/cli.md").contains("```mermaid\n\(diagram.output)```"))
    }

    @Test(.enabled(if: Subprocess.isInstalled("dot"), "needs Graphviz"))
    func graphvizDrawsEveryExample() async throws {
        let result = try await project.expect(
            """
            for schema in Odd.yaml "$REPOSITORY"/Examples/Schemas/*.yaml; do
                relata diagram "$schema" --format dot >graph 2>/dev/null; dot -Tsvg graph
            done
            """, printing: ">_a_b: [String: Int]?<", ">Été<", "students (cascade)", ">0..*<")
        #expect(result.errors.isEmpty)
    }

    @Test func reportsAndViewsUseTheRealTarget() async throws {
        try await project.expect(
            "relata report Shop.relata.yaml", printing: "stored by Purchase.customer", "cascade   sqlite  ")
        let json = try await project.expect("relata view Shop.relata.yaml").output
        let files = try JSONSerialization.jsonObject(with: Data(json.utf8)) as? [[String: Any]]
        #expect(files?.contains { $0["file"] as? String == "Coupon.swift" && $0["view"] is [String: Any] } == true)
    }

    private static func hasValidator() async -> Bool {
        (try? await Subprocess.run(["python3", "-c", "import jsonschema, yaml"]))?.status == 0
    }

    @Test(.enabled("needs Python's jsonschema and pyyaml") { await hasValidator() })
    func theJSONSchemaAcceptsEveryExampleAndCatchesMistakes() async throws {
        try project.write(
            """
            import json, pathlib, sys, jsonschema, yaml
            schema = json.load(open("relata.schema.json"))
            jsonschema.Draft7Validator.check_schema(schema)
            validator = jsonschema.Draft7Validator(schema)
            paths = [p for root in sys.argv[1:] for p in pathlib.Path(root).rglob("*.relata.yaml") if ".build" not in p.parts]
            assert len(paths) > 6, paths
            for path in paths:
                document = yaml.load(path.read_bytes(), yaml.CSafeLoader)
                validator.validate(json.loads(json.dumps(document, default=str)))
            for wrong in [
                "name: A", "classes: [A]", "{classes: {}, clases: {}}", "classes: {A: {atributes: {}}}",
                "classes: {A: {attributes: {a: {default: 1}}}}", "classes: {A: {attributes: {a: [Int, Int]}}}",
                "classes: {A: {relations: {a: {type: A, unique: true}}}}", "{classes: {}, targets: {realm: {}}}",
                "{classes: {}, targets: {sqlite: {cloudKit: true}}}",
            ]:
                assert not validator.is_valid(yaml.safe_load(wrong)), wrong
            """, to: "check.py")
        try await project.expect(
            "relata init; relata json-schema >relata.schema.json; python3 check.py . \"$REPOSITORY/Examples\"")
    }
}

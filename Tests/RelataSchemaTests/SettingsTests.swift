import RelataSchema
import RelataYAML
import Testing

struct SettingsTests {
    private let text = """
        access: package
        targets:
          parse: {permissions: primaryKey}
          swiftdata:
            output: Out
            cloudKit: yes
            minimumOS: 18
            rename: {Note: Memo, Note.size: extent, Note.next: after, Size: Extent, Size.unit: scale, Unit: Scale}
        dropped: [Shelf, Note.size]
        enums: {Unit: [cm]}
        structs: {Size: {attributes: {unit: {type: Unit, default: cm}}}}
        classes:
          Note:
            attributes: {size: {type: [Size], default: [{}]}}
            relations: {next: {type: Note?, storedAs: link}}
        """

    @Test func readsSettings() throws {
        let schema = try resolved(text)
        let swiftData = schema.settings(for: .swiftdata)
        #expect(
            schema.access == .package
                && schema.settings(for: .parse).permissions.fallback.grants[.get]?.map(\.value) == [.primaryKey])
        #expect(swiftData.output == "Out" && swiftData.cloudKit && swiftData.minimumOS == 18)
        #expect(schema.dropped.map(\.value) == [.init(type: "Shelf"), .init(type: "Note", member: "size")])
        #expect(try resolved("classes: {A: }").targets.map(\.name) == [.sqlite])
    }

    @Test func renamesApplyToOneTarget() throws {
        let schema = try resolved(text)
        let renamed = schema.renamed(for: .swiftdata)
        let model = renamed.classes[0]
        #expect([model.name, model.attributes[0].storedName, model.ends[0].name] == ["Memo", "extent", "after"])
        #expect(model.span == SourceSpan(line: 8, column: 20, length: 4) && model.ends[0].storedName == "link")
        #expect(model.attributes[0].type == .array(.structure("Extent")))
        #expect(model.attributes[0].defaultValue == .array([.structure([.init(key: "scale", value: .enumCase("cm"))])]))
        #expect(renamed.structs[named: "Extent"]?.attributes[0].type == .enumeration(renamed.enums[0].name))
        #expect(schema.renamed(for: .parse).classes[0].name == "Note")
    }

    @Test func levelsApplyToLaterProblems() throws {
        let schema = try resolved("rules: {missing-lock: error, dangling-link: off}\nclasses: {A: }")
        let problems = zip([DiagnosticCode.dataLoss, .danglingLink, .missingLock], [3, 2, 1]).map {
            Problem($0, "", at: SourceSpan(line: $1, column: 1, length: 1), help: nil)
        }
        #expect(
            schema.leveled(problems).map { "\($0.severity) \($0.code)" } == ["error missingLock", "error dataLoss"])
    }

    @Test(arguments: [
        ("a.b/Library.relata.yaml", "Library"), ("library.yml", "library"), ("my-app.relata.yaml", "MyApp"),
        ("mon schéma.yaml", "MonSchéma"), ("2024 plan.yaml", "Schema2024Plan"), (".hidden.yaml", "hidden"),
        ("-", "Schema"), ("", "Schema"),
    ])
    func nameComesFromTheFile(file: String, expected: String) {
        #expect(SchemaLoader.load(Array("classes: {A: }".utf8), fileName: file).schema?.name == expected)
    }

    @Test func declaredTypesCanShareBuiltInNames() throws {
        let schema = try resolved(
            """
            structs: {File: }
            classes:
              Date:
                attributes: {day: Date, file: File, place: GeoPoint}
                relations: {next: Date?}
            """)
        #expect(schema.classes[0].attributes.map(\.type) == [.scalar(.date), .structure("File"), .scalar(.geoPoint)])
        #expect(schema.target(of: schema.classes[0].ends[0]).name == schema.classes[0].name)
    }

    @Test func rawValuesAreIntegersOnlyWhenWrittenAsSuch() throws {
        let schema = try resolved(
            """
            enums:
              A: {cases: {a: 0, b: -0x10}}
              B: {cases: {a: 007, b: 1.10, c: "3", d: }}
              C: {doc: Answers., cases: [no, null]}
            classes: {D: }
            """)
        let expected: [[EnumType.RawValue]] = [
            [.integer(0), .integer(-16)], ["007", "1.10", "3", "d"].map { .string($0) },
            [.string("no"), .string("null")],
        ]
        #expect(schema.enums.map { $0.cases.map(\.rawValue) } == expected)
        #expect(schema.enums[2].doc == "Answers.")
    }
}

import RelataMustache
import RelataSchema

@testable import RelataGenerator
@testable import RelataKit

/// The smallest target that uses the whole seam, so that the pipeline's tests do not change with the real ones.
struct ListingBackend: Backend {
    static let templates: [String: String] = [
        "listing/type": "struct {{name}} {}\n",
        "listing/index": "{\"note\": \"{{header}}\", \"count\": {{count}}}\n",
    ]

    func prepare(_ history: SchemaHistory) -> (history: SchemaHistory, problems: [Problem]) { (history, []) }

    func check(_ history: SchemaHistory) -> [Problem] {
        history.current.schema.classes.filter { $0.name == "Refused" }.map {
            Problem(.unsupportedOnTarget, "no room for '\($0.name)'", at: $0.span, help: nil)
        }
    }

    func files(for history: SchemaHistory, overrides: TemplateOverrides) -> [PlannedFile] {
        let classes = history.current.schema.classes
        let index = PlannedFile(name: "server/index.json", language: .other, template: "listing/index") {
            ["count": .text(String(classes.count))]
        }
        return [index]
            + classes.map { type in
                PlannedFile(
                    name: type.name + ".swift", language: .swift(imports: type.attributes.map(\.name)),
                    template: "listing/type"
                ) { ["name": .text(type.name)] }
            }
    }

    func canMake(_ conversion: Conversion) -> Bool { conversion.to != .decimal }

    func support(for feature: RelationFeature, of end: RelationEnd, in schema: Schema) -> Support {
        switch feature {
        case .deleteRule: end.deleteRule == .nullify ? .native : .emulated("by \(end.name)")
        case .required, .exclusive: .native
        case .ordered: .unsupported("no order")
        }
    }

    static func compile(_ yaml: String, lock: String? = nil) -> Compilation {
        let source = SchemaSource(path: "Shop.relata.yaml", bytes: Array(yaml.utf8), lock: lock.map { Array($0.utf8) })
        var compilation = Compilation(source)
        compilation.backends = { _ in ListingBackend() }
        compilation.validate()
        return compilation
    }

    static func generate(
        _ yaml: String, for target: TargetName = .sqlite, grouping: FileGrouping = .separateFiles,
        templates: [String: String] = templates
    ) throws -> GeneratedCode {
        let sources = templates.mapValues { TemplateSource(file: "listing", bytes: Array($0.utf8)) }
        return try compile(yaml).generate(
            for: target, grouping: grouping, overrides: TemplateOverrides(sources: sources))
    }
}

import RelataMustache
import RelataSchema

/// The files of every version and bridge, and the plan that joins them.
struct MigrationViews {
    private(set) var files: [PlannedFile] = []
    private(set) var needsJSON: Bool = false
    private(set) var checksConstraints: Bool = false
    /// The copies of structs whose constraints a stage checks, as ``ConstraintViews`` gives them.
    private(set) var checkedTypes: [TemplateValue] = []

    init(_ stored: StoredHistory, access: AccessLevel) {
        var schemas: [String] = []
        var stages: [MigrationStages.Stage] = []
        var functions: [ValueConverter.Function] = []
        var frozenStructs: Set<String> = []
        for (index, version) in stored.versions.enumerated() {
            schemas.append(version.typeName)
            guard index < stored.mappings.count else {
                add(version, doc: "The current version of the models.", access: access)
                break
            }
            add(version, doc: "The models as version \(index + 1) stored them.", access: nil)
            let migration = MigrationStages(
                stored.mappings[index], from: version, to: stored.versions[index + 1], names: stored.names)
            stages += migration.stages
            if let bridge = migration.bridge {
                schemas.append(bridge.typeName)
                add(
                    bridge, doc: "Holds old and new properties side by side, so that values can be copied.", access: nil
                )
            }

            var converter = migration.converter
            functions += converter.functions()
            let decoded = migration.constraints.decodedTypes
            checkedTypes += converter.newer.structs(in: decoded).compactMap(
                ConstraintViews(spelling: converter.newer.spelling).view)
            checksConstraints = checksConstraints || migration.stages.contains { !$0.constraintChecks.isEmpty }
            needsJSON = needsJSON || !converter.newerTypes.isEmpty || !decoded.isEmpty
            for (values, types) in [
                (converter.older, converter.olderTypes), (converter.newer, converter.newerTypes + decoded),
            ] {
                for type in values.structs(in: types) where frozenStructs.insert(type.name).inserted {
                    files.append(
                        PlannedFile(
                            name: type.name + ".swift", language: .swift(imports: ["Foundation"]),
                            template: "common/struct"
                        ) {
                            values.spelling.view(of: type)
                        })
                }
            }
        }
        files.append(
            SwiftDataBackend.file(stored.names.plan, "plan") {
                let tests = stages.flatMap(\.checks).map(\.test)
                return [
                    "name": .text(stored.names.plan), "access": .text(access.rawValue),
                    "store": .text(stored.names.store),
                    "schemas": .list(schemas.map(TemplateValue.text)), "stages": .list(stages.map(Self.view)),
                    "conversions": .list(functions.map(Self.view)),
                    "checksKeys": .flag(tests.contains { if case .distinct = $0 { true } else { false } }),
                ]
            })
    }

    /// - Parameter access: Nil for a frozen version, which declares its own classes.
    private mutating func add(_ version: StoredVersion, doc: String, access: AccessLevel?) {
        files.append(
            SwiftDataBackend.file(
                version.typeName, "version", imports: access == nil ? ["Foundation", "SwiftData"] : ["SwiftData"]
            ) {
                [
                    "name": .text(version.typeName), "doc": .docComment(doc), "access": TemplateValue(access?.rawValue),
                    "identifier": .text(version.identifier), "models": .list(version.entities.map { .text($0.name) }),
                    "classes": .list(access == nil ? version.entities.map(\.frozenView) : []),
                ]
            })
    }

    private static func view(of stage: MigrationStages.Stage) -> TemplateValue {
        let isCustom =
            !stage.copies.isEmpty || !stage.checks.isEmpty || !stage.constraintChecks.isEmpty || !stage.steps.isEmpty
        return [
            "from": .text(stage.from), "to": .text(stage.to), "isCustom": .flag(isCustom),
            "copies": .list(stage.copies.map(view)), "checks": .list(stage.checks.map(view)),
            "constraintChecks": .list(stage.constraintChecks.map(view)), "marker": TemplateValue(stage.marker),
            "steps": .list(stage.steps.map { .text(SwiftText.identifier($0.name)) }),
        ]
    }

    private static func view(of copy: MigrationStages.Copy) -> TemplateValue {
        ["entity": .text(copy.entity), "statements": .list(copy.statements.map(TemplateValue.text))]
    }

    private static func view(of check: DataChecks.Check) -> TemplateValue {
        let (condition, key): (String?, [String]) =
            switch check.test {
            case .none(let condition): (condition, [])
            case .distinct(let names): (nil, names)
            }
        return [
            "entity": .text(check.entity), "condition": TemplateValue(condition),
            "key": .list(key.map(TemplateValue.text)),
            "failureLiteral": .text(SwiftText.stringLiteral("cannot migrate: " + check.failure)),
            "classLiteral": .text(SwiftText.stringLiteral(check.className)),
            "propertyLiterals": .list(check.propertyNames.map { .text(SwiftText.stringLiteral($0)) }),
        ]
    }

    private static func view(of function: ValueConverter.Function) -> TemplateValue {
        [
            "from": .text(function.from), "to": .text(function.to),
            "arguments": .list(function.arguments.map(TemplateValue.text)),
        ]
    }
}

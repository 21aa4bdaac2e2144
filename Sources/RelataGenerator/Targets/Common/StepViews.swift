import RelataMustache
import RelataSchema
import RelataYAML

extension SchemaHistory {
    /// The file `<Store>+Steps.swift`, if any version has a step.
    ///
    /// - Parameters:
    ///   - parameter: The name and type of what a step is given.
    ///   - more: What else the template sees of a step of that version.
    func stepFiles(
        template: String, imports: [String], parameter: String, adding fields: [TemplateValue.Field] = [],
        more: @escaping (Step, Int) -> [TemplateValue.Field] = { _, _ in [] }
    ) -> [PlannedFile] {
        let steps = steps.map { version, step -> TemplateValue in
            .record(
                [
                    .init("name", .text(SwiftText.identifier(step.name))), .init("version", .text(String(version))),
                    .init("nameLiteral", .text(SwiftText.stringLiteral(step.name))),
                ] + more(step, version))
        }
        guard !steps.isEmpty else { return [] }
        let view =
            current.schema.storeFields + fields + [.init("parameter", .text(parameter)), .init("steps", .list(steps))]
        return [
            PlannedFile(
                name: current.schema.name + "Store+Steps.swift", language: .swift(imports: imports), template: template
            ) {
                .record(view)
            }
        ]
    }

    /// For a target that lowers hierarchies, and discards what some classes give up before any step runs.
    func stepProblemsInHierarchies(on target: TargetName) -> [Problem] {
        guard let step = current.schema.steps.first else { return [] }
        return current.schema.classes.compactMap { model in
            guard let lowered = model.lowered,
                lowered.demands.contains(where: \.removesLinks)
                    || lowered.fills.contains(where: { $0.kind == .discarding })
            else { return nil }
            return step.refusal(on: target, toRead: "what some classes of '\(model.name)' give up")
        }
    }
}

extension Step {
    func refusal(on target: TargetName, toRead subject: String) -> Problem {
        Problem(
            .unsupportedOnTarget,
            "the \(target.rawValue) target cannot let the step '\(name)' read \(subject), which this version drops",
            at: span,
            help: "make two versions: keep it in the one that has the step, and drop it in the next")
    }
}

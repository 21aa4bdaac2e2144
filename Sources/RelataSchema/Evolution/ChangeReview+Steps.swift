extension ChangeReview {
    mutating func reviewSteps() {
        for step in newer.steps {
            record(.dependsOnData, "the step '\(step.name)' runs")
            for member in newer.classes.flatMap(\.members) where member.filling?.step == step.name {
                review(member, filledBy: step)
            }
        }
    }

    private mutating func review(_ member: Member, filledBy step: Step) {
        let label = "'\(newer.declarer(of: member).name).\(member.name)'"
        let isRequired = member.attribute.map { !$0.type.isOptional } ?? (member.end?.cardinality == .required)
        guard let old = difference.replaced(by: member).first else {
            record(
                isRequired ? .dependsOnData : .safe,
                "\(label) is added and filled by '\(step.name)'"
                    + (isRequired ? ", which fails if any is left nil" : ""))
            return
        }
        let (was, now) = (older.type(of: old), newer.type(of: member))
        record(
            .dependsOnData,
            "\(label) \(was == now ? "starts as nil" : "changes from \(was) to \(now)") and is filled by '\(step.name)', "
                + "which fails if \(isRequired ? "any is left nil" : "a value is lost")")
    }

    /// The end of a help, for a change to a class's property or a struct's field that a step would make possible.
    func offerOfStep(toFill type: String, _ member: String) -> String {
        var names = [QualifiedName(type: type, member: member)]
        if newer.structs[named: type] != nil {
            names = newer.classes.flatMap(\.attributes).filter {
                newer.structs(heldBy: [$0]).contains { $0.name == type }
            }
            .map(newer.name)
        }
        let spent = writtenSteps.first { step in step.fills.contains { names.contains($0.value) } }
        let stem = "fill" + SwiftIdentifier.capitalized(member)
        let name = writtenSteps.contains { $0.name == stem } ? stem + "Again" : stem
        return "fill it in a step: 'steps: {\(name): {fills: [\(names.map(\.description).joined(separator: ", "))]}}'"
            + (spent.map { " (a locked version has spent the step '\($0.name)')" } ?? "")
    }
}

extension Schema {
    fileprivate func type(of member: Member) -> String {
        switch member {
        case .attribute(let attribute): attribute.type.description
        case .end(let end): target(of: end).name + (end.cardinality == .optional ? "?" : "")
        }
    }
}

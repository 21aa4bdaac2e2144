import RelataYAML

/// Checks that the constraints of an attribute suit its type and one another.
struct ConstraintResolver {
    let log: ProblemLog

    func constraints(of written: AttributeDeclaration, type: ValueType) -> [Constraint] {
        let constraints = written.constraints.compactMap { constraint($0.kind, $0.bound, on: type) }
        for (lower, upper) in [(Constraint.Kind.min, Constraint.Kind.max), (.minLength, .maxLength)] {
            guard let low = constraints.first(where: { $0.kind == lower }),
                let high = constraints.first(where: { $0.kind == upper }), high.bound.isBelow(low.bound)
            else { continue }
            log.add(
                .invalidConstraint, "'\(upper)' is below '\(lower)', so \(written.name.value.cited) can hold no value",
                at: high.span, notes: [.init("'\(lower)' is here", at: low.span)], help: "swap them, or change one",
                remedies: Self.swapping(lower, upper, in: written))
            return []
        }
        return constraints
    }

    private static func swapping(_ lower: Constraint.Kind, _ upper: Constraint.Kind, in written: AttributeDeclaration)
        -> [Remedy]
    {
        let bounds = written.constraints.filter { $0.kind == lower || $0.kind == upper }.map(\.bound)
        guard bounds.count == 2, let low = bounds[0].scalar, let high = bounds[1].scalar else { return [] }
        return [
            Remedy(
                "Swap '\(lower)' and '\(upper)'", .respell(low, as: high, in: bounds[0].span),
                .respell(high, as: low, in: bounds[1].span))
        ]
    }

    private func constraint(_ kind: Constraint.Kind, _ node: YAMLNode, on type: ValueType) -> Constraint? {
        func refuse(_ message: String, help: String) -> Constraint? {
            let removal = SchemaKey(rawValue: kind.rawValue).map { [Remedy.removing($0, at: node.span)] }
            log.add(.invalidConstraint, message, at: node.span, help: help, remedies: removal ?? [])
            return nil
        }
        guard let scalar = kind.boundType(for: type) else {
            return refuse("'\(kind)' does not apply to \(type.unwrapped)", help: Self.advice(for: kind, on: type))
        }
        if log.reportIfSwallowed(node, as: .invalidConstraint) { return nil }
        if kind == .pattern { log.warnIfCut(node) }
        let bound: DefaultValue
        do {
            bound = try ScalarDefault.value(of: node.isBlank ? nil : node.scalar, as: scalar)
        } catch {
            return refuse(
                "expected \(kind == .pattern ? "a pattern" : "a bound of type \(scalar.rawValue)"), but found \(node.summary)",
                help: scalar == .date ? Self.dateHelp : kind == .pattern ? "put the pattern in quotes" : error.help)
        }
        switch (kind, bound) {
        case (_, .now):
            return refuse("a bound cannot be 'now', as stored values would come to break it", help: Self.dateHelp)
        case (.minLength, .integer(..<0)), (.maxLength, .integer(..<0)):
            return refuse("a length cannot be negative", help: "write 0 or more")
        case (.pattern, .string(let pattern)):
            do {
                _ = try Constraint.expression(for: pattern)
            } catch {
                return refuse(
                    "this pattern does not compile: "
                        + String(String.UnicodeScalarView("\(error)".unicodeScalars.map(\.visible))),
                    help: "write it as for Swift's Regex, without slashes; in single quotes, a backslash stays as it is"
                )
            }
        default:
            break
        }
        return Constraint(kind: kind, bound: bound, span: node.span)
    }

    private static let dateHelp: String = "write a date like 2024-01-31 or 2024-01-31T09:30:00Z"

    private static func advice(for kind: Constraint.Kind, on type: ValueType) -> String {
        let suitable = Constraint.Kind.allCases.filter { $0.boundType(for: type) != nil }.map { "'\($0)'" }
        if case .structure(let name) = type.innermost, suitable.isEmpty || kind.boundType(for: .array(type)) == nil {
            return "put it on an attribute of the struct \(name.cited)"
        }
        guard !suitable.isEmpty else { return "remove it; \(type.unwrapped) takes no constraint" }
        return "remove it, or use \(suitable.listed())"
    }
}

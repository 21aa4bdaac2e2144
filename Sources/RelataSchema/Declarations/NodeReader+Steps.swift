import RelataYAML

extension NodeReader {
    /// A map from steps to what they fill, or a list of names and such maps.
    func steps(_ node: YAMLNode?) -> [Step] {
        var steps: [Step] = []
        for element in elements(node) {
            if let entries = element.mapping {
                steps += entries.map(step)
            } else if let name = text(element, as: "the name of a step") {
                steps.append(Step(name: name.value, span: name.span))
            }
        }
        return steps
    }

    private func step(_ entry: YAMLNode.Entry) -> Step {
        let fills = elements(fields(entry.value, of: .step)[.fills])
        return Step(
            name: entry.key, span: entry.keySpan,
            fills: fills.compactMap { text($0, as: "the name of a property").flatMap(qualifiedName) })
    }
}

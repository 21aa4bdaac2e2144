import RelataYAML

extension NodeReader {
    /// A map from targets to their settings, or a list of targets and such maps.
    func targets(_ node: YAMLNode?) -> [TargetSettings] {
        var targets: [TargetSettings] = []
        func add(_ target: TargetSettings) {
            guard let earlier = targets.first(where: { $0.name == target.name }) else { return targets.append(target) }
            log.add(
                .duplicateKey, "the target '\(target.name.rawValue)' is listed twice", at: target.span,
                notes: [.init("it first appears here", at: earlier.span)], help: "remove one of the two",
                remedies: [.removing(target.name.rawValue, at: target.span)])
        }
        for element in elements(node) {
            if let entries = element.mapping {
                entries.compactMap(target).forEach(add)
            } else if let name: TargetName = word(element, as: "a target") {
                var target = TargetSettings(name: name)
                target.span = element.span
                add(target)
            }
        }
        return targets
    }

    private func target(_ entry: YAMLNode.Entry) -> TargetSettings? {
        guard let name = TargetName(rawValue: Self.essence(of: entry.key)) else {
            let names = TargetName.allCases.map(\.rawValue)
            let near = Suggestion.near(entry.key, among: names)
            log.add(
                .unknownKey, "there is no target \(entry.key.cited)", at: entry.keySpan,
                help: near.first.map { "did you mean '\($0)'?" }
                    ?? "the targets are \(names.listed(with: "and"))",
                remedies: Remedy.respellings(of: entry.key, as: near, in: entry.keySpan))
            return nil
        }
        let fields = fields(entry.value, of: .target(name))
        var target = TargetSettings(name: name)
        target.span = entry.keySpan
        target.output = withoutControlCharacters(text(fields[.output], as: "a folder"), as: "a path")?.value
        target.cloudKit = flag(fields[.cloudKit]) ?? target.cloudKit
        target.minimumOS = minimumOS(fields[.minimumOS]) ?? target.minimumOS
        target.user = className(fields[.user], help: "one class is the user: write 'user: NAME'")
        target.permissions = permissions(fields[.permissions])
        target.exactNames = elements(fields[.exactNames]).compactMap { text($0, as: "a name").flatMap(qualifiedName) }
        for rename in entries(fields[.rename], of: "new names", like: "Book.description: summary") ?? [] {
            let original = qualifiedName(rename.name)
            if let name = text(rename.value, as: "a new name"), let original {
                target.renames.append(.init(original: original, name: name))
            }
        }
        return target
    }

    private func minimumOS(_ node: YAMLNode?) -> Int? {
        guard let node else { return nil }
        if let text = node.scalar, let version = Int(text.hasSuffix(".0") ? text.dropLast(2) : text[...]),
            (17...99).contains(version)
        {
            return version
        }
        expected(
            "an iOS major version from 17 on", found: node, help: "write a whole number, such as 17 or 18",
            remedies: ["17", "18"].map { .writing($0, at: node.span) })
        return nil
    }
}

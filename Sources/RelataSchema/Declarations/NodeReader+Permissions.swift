import RelataYAML

extension NodeReader {
    private enum PlainGrant: String, CaseIterable {
        case authenticated, `public`, primaryKey
    }

    /// What holds for every class, or a map from `default` and the names of classes to what holds for each.
    func permissions(_ node: YAMLNode?) -> Permissions {
        var permissions = Permissions()
        guard let node else { return permissions }
        guard let entries = node.mapping else {
            permissions.fallback = rule(node)
            return permissions
        }
        for entry in entries {
            if entry.key == SchemaKey.default.rawValue {
                permissions.fallback = rule(entry.value)
            } else {
                permissions.classes.append((entry.name, rule(entry.value)))
            }
        }
        return permissions
    }

    private func rule(_ node: YAMLNode) -> Permissions.Rule {
        var rule = Permissions.Rule()
        guard let entries = node.mapping, entries.count != 1 || !["role", "owner"].contains(entries[0].key) else {
            let grants = grants(node)
            for operation in Permissions.Operation.allCases { rule.grants[operation] = grants }
            return rule
        }
        let fields = fields(node, of: .permission)
        let (read, write) = (fields[.read].map(grants), fields[.write].map(grants))
        for operation in Permissions.Operation.allCases {
            let own = SchemaKey(rawValue: operation.rawValue).flatMap { fields[$0] }
            rule.grants[operation] = own.map(grants) ?? (operation.isRead ? read : write)
        }
        rule.namesCreate = fields[.create] != nil
        return rule
    }

    private func grants(_ node: YAMLNode) -> [Located<Permissions.Grant>] {
        if node.sequence?.isEmpty == true {
            log.add(
                .invalidValue, "this list of permissions is empty", at: node.span,
                help: "write 'primaryKey' to allow nobody else", remedies: [.writing("primaryKey", at: node.span)])
        }
        return (node.sequence ?? [node]).compactMap { element in grant(element).map { Located($0, at: element.span) } }
    }

    private func grant(_ node: YAMLNode) -> Permissions.Grant? {
        if let entry = node.mapping?.first, ["role", "owner"].contains(entry.key) {
            let meant = "\(entry.key):\(entry.value.scalar ?? "NAME")"
            expected("permissions", found: node, help: "write \(meant.cited), with no space after the colon")
            return nil
        }
        guard let text = node.scalar, let colon = text.firstIndex(of: ":") else {
            let plain: PlainGrant? = word(node, as: "permissions", otherChoices: ["role:NAME", "owner:END"])
            return plain.map { $0 == .public ? .public : $0 == .authenticated ? .authenticated : .primaryKey }
        }
        let name = String(text[colon...].dropFirst().drop { $0 == " " })
        let help: String
        switch Self.essence(of: String(text[..<colon])) {
        case "owner" where SwiftIdentifier.isWellFormed(name): return .owner(name)
        case "role" where !name.isEmpty && name.utf8.allSatisfy(Self.isAllowedInRole): return .role(name)
        case _ where name.contains(","): help = "put several in a list, as in '[\"role:A\", \"role:B\"]'"
        case "owner": help = "name a relation of the class that leads to the user, as in 'owner:author'"
        case "role": help = "the name of a role has only ASCII letters, digits, spaces, '-' and '_'"
        default: help = "before the colon, write 'role' or 'owner'"
        }
        expected("permissions", found: node, help: help)
        return nil
    }

    private static func isAllowedInRole(_ byte: UInt8) -> Bool {
        "abcdefghijklmnopqrstuvwxyz0123456789 -_".utf8.contains(byte.asciiLowercased)
    }
}

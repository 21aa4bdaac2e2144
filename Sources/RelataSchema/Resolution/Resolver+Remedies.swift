// Remedies that change the ends of a relation.
extension Resolver {
    func setting(_ settings: KeyValuePairs<SchemaKey, String>, on position: EndPosition) -> Remedy {
        .setting(settings, on: cited(position), at: self[position].span)
    }

    func keepingApart(_ position: EndPosition) -> Remedy {
        setting([.inverse: "none"], on: position)
    }

    /// The ways to make `other` the inverse. Where one of the two is required, the other needs a rule that keeps it so.
    func pairings(of position: EndPosition, with other: EndPosition) -> [Remedy] {
        let pairing = setting([.inverse: self[other].name], on: position)
        if self[other].cardinality == .required, !self[position].guardsRequiredInverse {
            return DeleteRule.guarding.map {
                setting([.inverse: self[other].name, .deleteRule: $0.rawValue], on: position)
            }
        }
        return self[position].cardinality == .required
            ? pairing.guarded(by: self[other], called: cited(other)) : [pairing]
    }
}

extension Remedy {
    /// This remedy once with each delete rule that lets `end` have a required inverse, unless it has such a rule.
    func guarded(by end: RelationEnd, called name: String) -> [Remedy] {
        guard !end.guardsRequiredInverse else { return [self] }
        return DeleteRule.guarding.map { and(.setting([.deleteRule: $0.rawValue], on: name, at: end.span)) }
    }

    func and(_ other: Remedy) -> Remedy {
        var both = Remedy("\(title), and \(other.title.prefix(1).lowercased())\(other.title.dropFirst())")
        both.edits = edits + other.edits
        return both
    }
}

extension DeleteRule {
    /// Those that leave no required link empty.
    static let guarding: [DeleteRule] = [.cascade, .deny]
}

extension RelationEnd {
    var guardsRequiredInverse: Bool { DeleteRule.guarding.contains(deleteRule) }
}

import RelataGenerator
import RelataSchema

extension Compilation {
    /// Each relation as resolved, how each target keeps its promises, and who may do what. Nil until the lock has been read.
    package var relationReport: String? {
        guard let history = evolution?.history else { return nil }
        let prepared = targets.map { backends($0).prepare(history.renamed(for: $0)).history }
        let views = zip(targets, prepared).map { target, history in
            RelationReport.Target(name: target.rawValue, backend: backends(target), schema: history.current.schema)
        }
        let permissions = zip(targets, prepared).compactMap { target, history -> String? in
            let rows = backends(target).permissionRows(for: history)
            guard !rows.isEmpty else { return nil }
            return (["\nPermissions on \(target.rawValue)"] + RelationReport.aligned(rows)).joined(separator: "\n")
                + "\n"
        }
        let schema = history.current.schema
        return RelationReport(schema: schema, targets: views).text
            + HierarchyReport(schema: schema, targets: targets).text
            + permissions.joined()
    }
}

private struct RelationReport {
    struct Target {
        var name: String
        var backend: any Backend
        var schema: Schema
        /// Its ends by their identities, which neither a rename nor lowering changes.
        var ends: [Identity: RelationEnd]

        init(name: String, backend: any Backend, schema: Schema) {
            (self.name, self.backend, self.schema) = (name, backend, schema)
            ends = Dictionary(schema.classes.flatMap(\.ends).map { ($0.identity, $0) }) { first, _ in first }
        }
    }

    var schema: Schema
    var targets: [Target]

    var text: String {
        let relations = schema.relations
        return relations.isEmpty ? "\(schema.name) has no relations.\n" : relations.map(section).joined(separator: "\n")
    }

    private func section(for owner: RelationSide) -> String {
        let end = owner.owningEnd
        let pairing =
            switch end.pairing {
            case .oneWay: "one-way"
            case .explicit: "explicit inverse"
            case .inferred: "inferred inverse"
            }
        let title = "\(owner.name) " + (end.isOneWay ? "-> " + owner.other.modelClass.name : "<-> \(owner.other.name)")
        let facts = "  \(end.kind.rawValue), \(pairing), stored by \(owner.name)"
        let table = Self.aligned([owner, owner.other].flatMap(rows))
        return ([title, facts] + table).joined(separator: "\n") + "\n"
    }

    private func rows(for side: RelationSide) -> [[String]] {
        guard let end = side.end else { return [] }
        var features: [(RelationFeature, String)] = [(.deleteRule, end.deleteRule.rawValue)]
        if side.isRequired { features.append((.required, "required")) }
        // The to-many end of a pair is exclusive by its very shape, and a one-to-one is listed once.
        if end.kind.isExclusive, end.isOwner { features.append((.exclusive, "exclusive")) }
        if end.isOrdered { features.append((.ordered, "ordered")) }
        return features.flatMap { feature, label in
            targets.map { [side.name.description, label, $0.name, verdict(of: $0, on: feature, of: end)] }
        }
    }

    private func verdict(of target: Target, on feature: RelationFeature, of end: RelationEnd) -> String {
        let renamed = target.ends[end.identity] ?? end
        return switch target.backend.support(for: feature, of: renamed, in: target.schema) {
        case .native: "native"
        case .emulated(let how): "emulated: \(how)"
        case .unsupported(let why): "unsupported: \(why)"
        }
    }

    static func aligned(_ rows: [[String]]) -> [String] {
        let widths = (0..<3).map { column in rows.map { $0[column].count }.max() ?? 0 }
        return rows.map { row in
            "  " + zip(row, widths).map { $0 + String(repeating: " ", count: $1 - $0.count + 2) }.joined() + row[3]
        }
    }
}

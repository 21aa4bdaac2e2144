import RelataSchema
import RelataYAML

/// What the SQLite target cannot carry.
enum SQLiteRules {
    /// SQLite's default limit on the columns of a table and of a result. Eager loading adds one to the result.
    private static let columnLimit = 1_999

    static func problems(in schema: Schema) -> [Problem] {
        var problems = moduleClashes(in: schema) + SwiftMemberRules.problems(in: schema)
        var tables: [String: (owner: String, span: SourceSpan)] = [:]
        func claimTable(_ name: String, for owner: @autoclosure () -> String, at span: SourceSpan) {
            let folded = name.foldingASCIICase
            if folded.hasPrefix("sqlite_") || folded.hasPrefix("relata:") || folded == "relata_layout" {
                problems.append(
                    Problem(
                        .reservedName,
                        "\(owner()) would be the table '\(name)', a name that the database keeps for itself",
                        at: span, help: "give it another table name with 'storedAs'"))
            } else if let first = tables.updateValue((owner(), span), forKey: folded) {
                problems.append(
                    Problem(
                        .nameCollision, "\(owner()) and \(first.owner) would both be the table '\(name)'", at: span,
                        notes: [.init("\(first.owner) is declared here", at: first.span)],
                        help: "give one of them another table name with 'storedAs'"))
            }
        }
        for model in schema.classes {
            if !model.hasParent {
                claimTable(model.storedName, for: "'\(model.name)'", at: model.storedAs?.span ?? model.span)
                problems += columnProblems(of: model, in: schema)
            }
            problems += memberClashes(in: model)
        }
        for end in schema.ends(where: { $0.isOwner && !$0.holdsKey }) {
            claimTable(
                schema.sqliteName(of: end), for: "'\(schema.side(of: end).name)'", at: end.storedAs?.span ?? end.span)
        }
        return problems
    }

    /// A step finds what a version drops under its former name after `old_`, so nothing new can be called so.
    static func oldNameClashes(in history: SchemaHistory) -> [Problem] {
        let schema = history.current.schema
        guard history.isDraft, !schema.steps.isEmpty, let older = history.earlier.last?.schema else { return [] }
        func names(in schema: Schema) -> [(scope: Identity, name: String, span: SourceSpan)] {
            schema.classes.flatMap { model in
                (model.hasParent ? [] : [(.unassigned, model.storedName, model.span)])
                    + model.members.filter { $0.end?.isOwner != false }.map {
                        (
                            $0.end?.isToMany == true ? .unassigned : schema.root(of: model).identity,
                            schema.sqliteName(of: $0), $0.span
                        )
                    }
            }
        }
        let taken = Set(names(in: older).map { "\($0.scope.rawValue) old_" + $0.name.foldingASCIICase })
        return names(in: schema).filter { taken.contains("\($0.scope.rawValue) " + $0.name.foldingASCIICase) }.map {
            Problem(
                .nameCollision, "a step would take '\($0.name)' for what '\($0.name.dropFirst(4))' held before",
                at: $0.span,
                help: "give it another name in storage with 'storedAs'")
        }
    }

    private static func moduleClashes(in schema: Schema) -> [Problem] {
        schema.declaredTypes.filter { $0.name == SQLiteBackend.runtime }.map { name, span in
            Problem(
                .reservedName, "'\(name)' would hide the module that generated SQLite code refers to", at: span,
                help: "choose another name")
        }
    }

    private static func memberClashes(in model: ModelClass) -> [Problem] {
        model.declaredNames.compactMap { name, span in
            if model.hasFamily, name == "Member" {
                return SwiftMemberRules.clash(
                    of: name, in: model.name, with: "the protocol of its family's classes", at: span)
            }
            guard name == "_path" else { return SwiftMemberRules.problem(withMember: name, of: model.name, at: span) }
            return SwiftMemberRules.clash(
                of: name, in: model.name, with: "a member of the generated '\(model.name).Fields'", at: span)
        }
    }

    private static func columnProblems(of model: ModelClass, in schema: Schema) -> [Problem] {
        var (attributes, keys) = (model.attributes, model.ends.filter(\.holdsKey))
        for descendant in model.hasSubclasses ? schema.family(of: model).dropFirst() : [] {
            attributes += descendant.attributes
            keys += descendant.ends.filter(\.holdsKey)
        }
        let orderedKeys = keys.filter { schema.inverse(of: $0)?.isOrdered == true }
        var problems: [Problem] = []
        let count = (model.isInHierarchy ? 2 : 1) + attributes.count + keys.count + orderedKeys.count
        if count > columnLimit {
            problems.append(
                Problem(
                    .unsupportedOnTarget, "'\(model.name)' needs \(count) columns, and SQLite allows \(columnLimit)",
                    at: model.span, help: "move some attributes into a struct, which takes one column"))
        }
        guard !orderedKeys.isEmpty || model.hasSubclasses else { return problems }
        var spans: [String: SourceSpan] = [:]
        for member in attributes.map(Member.attribute) + keys.map(Member.end) {
            let column = schema.sqliteName(of: member)
            guard let first = spans[column.foldingASCIICase] else {
                spans[column.foldingASCIICase] = member.span
                continue
            }
            problems.append(
                Problem(
                    .nameCollision,
                    "two properties in the hierarchy of '\(model.name)' would both be the column '\(column)'",
                    at: member.span, notes: [.init("the other is declared here", at: first)],
                    help: "give one of them another column name with 'storedAs'"))
        }
        for key in orderedKeys {
            let position = schema.sqliteName(of: .end(key)) + "Position"
            guard let span = spans[position.foldingASCIICase] else { continue }
            problems.append(
                Problem(
                    .nameCollision,
                    "the column '\(position)' already keeps the order of the inverse of '\(schema.side(of: key).name)'",
                    at: span, notes: [.init("'\(schema.side(of: key).name)' is declared here", at: key.span)],
                    help: "give this property another column name with 'storedAs'"))
        }
        return problems
    }
}

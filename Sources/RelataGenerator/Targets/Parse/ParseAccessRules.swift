import RelataSchema
import RelataYAML

/// What is wrong with the `user` and the `permissions` of the Parse target.
struct ParseAccessRules {
    let access: ParseAccess
    let history: SchemaHistory

    private var storage: ParseStorage { access.storage }
    private var schema: Schema { storage.schema }
    private var settings: TargetSettings { schema.settings(for: .parse) }

    var problems: [Problem] {
        let named = settings.permissions.classes.map(\.name) + (settings.user.map { [$0] } ?? [])
        let unknown = named.compactMap(unknownClass)
        guard unknown.isEmpty else { return unknown }
        return changeOfUser + (storage.user.map(accountProblems) ?? []) + schema.classes.flatMap(ownerProblems)
            + schema.classes.compactMap(blindWrite)
    }

    private func unknownClass(_ name: Located<String>) -> Problem? {
        let names = schema.classes.map(access.declaredName)
        guard !names.contains(name.value) else { return nil }
        let isOperation = SchemaSection.permission.keys.contains { $0.rawValue == name.value }
        let help =
            name.value == ParseNames.userClass
            ? "write the name that the schema gives the user's class"
            : isOperation
                ? "put it under 'default' or a class, as in 'default: {\(name.value): public}'"
                : Suggestion.nearest(to: name.value, among: names + ["default"]).map { "did you mean '\($0)'?" }
        return Problem(
            .unknownType, "there is no class \(name.value.cited)", at: name.span,
            help: help ?? "name one of the schema's classes")
    }

    private func blindWrite(to model: ModelClass) -> Problem? {
        let readers = access.callers(who: .get, model)
        let open = [Permissions.Operation.update, .delete].filter {
            let callers = access.callers(who: $0, model)
            return callers.isPublic || callers.isAuthenticated
        }
        guard !readers.ownerKeys.isEmpty || !readers.roles.isEmpty, !open.isEmpty, !storage.isUser(model) else {
            return nil
        }
        let grants = access.grants(to: .get, model)
        return Problem(
            .limitedOnTarget,
            "only some users may read '\(model.name)', but any who knows an id may \(open.map(\.rawValue).listed(with: "and")) it",
            at: grants.first?.span ?? model.span,
            help: "limit 'write' too, as in 'write: [\(grants.map { "\"\($0.value)\"" }.joined(separator: ", "))]'")
    }

    private func ownerProblems(in model: ModelClass) -> [Problem] {
        Permissions.Operation.allCases.flatMap { operation in
            access.grants(to: operation, model).compactMap { grant in
                guard case .owner(let name) = grant.value,
                    let (reason, help) = obstacle(toOwner: name, of: model, for: operation)
                else { return nil }
                return Problem(
                    .invalidValue, "'\(grant.value)' cannot apply to '\(model.name)': \(reason)", at: grant.span,
                    help: help)
            }
        }
    }

    private func obstacle(
        toOwner name: String, of model: ModelClass, for operation: Permissions.Operation
    ) -> (reason: String, help: String)? {
        guard let user = storage.user else {
            return ("no class is the server's user", "name one beside 'permissions', as in 'user: Account'")
        }
        if storage.isUser(model), name == "self" {
            return ("it has no relation 'self'", "remove it: only a user can change that user, and an ACL can hide one")
        }
        guard let end = access.end(named: name, of: model) else {
            let owners = model.ends.filter { access.ownerKey(of: $0) != nil }.map(\.name)
            let help =
                owners.isEmpty
                ? "give '\(model.name)' permissions of its own, or a relation '\(name): \(user.name)'"
                : "write \(owners.map { "'owner:\($0)'" }.listed())"
            return ("it has no relation '\(name)'", help)
        }
        guard storage.isUser(schema.target(of: end)) else {
            return ("'\(name)' does not lead to '\(user.name)'", "name a relation whose type is '\(user.name)'")
        }
        guard access.ownerKey(of: end) == nil else { return nil }
        let help =
            end.isToMany
            ? "make it 'ordered: true' before it ships, with no inverse that is a to-one"
            : "give it 'inverse: none', or make it required, so that it stores the relation"
        return ("the server can check only a pointer or an array that the object itself holds", help)
    }

    /// `username` and `email` may be declared, so that other targets have them too.
    private func accountProblems(of user: ModelClass) -> [Problem] {
        let attributes = user.attributes.map {
            ($0.name, storage.key(of: $0), $0.type.unwrapped == .scalar(.string), $0.span)
        }
        let ends = user.ends.map { ($0.name, storage.relation(heldBy: $0)?.key ?? "", false, $0.span) }
        return (attributes + ends).compactMap { name, key, isText, span in
            if ParseNames.openUserFields.contains(name), name == key, isText { return nil }
            let own = ParseNames.openUserFields + ParseNames.closedUserFields
            guard let clash = [name, key].first(where: own.contains) else { return nil }
            let rename = "'targets: {parse: {rename: {\(access.declaredName(of: user)).\(name): NAME}}}'"
            let help =
                ParseNames.openUserFields.contains(clash)
                ? "to mean the server's own, declare '\(clash): String?' with no other stored name; or else rename it"
                : "give it another name, or on this target alone another 'storedAs' and \(rename)"
            return Problem(
                .reservedName, "'\(user.name).\(name)' clashes with the '\(clash)' that every Parse user has", at: span,
                help: help)
        }
    }

    private var changeOfUser: [Problem] {
        let span = settings.user?.span ?? settings.span
        if let shipped = history.earlier.compactMap(\.schema.parseUser).last {
            let isKept = schema.classes.contains { $0.identity == shipped.identity }
            guard !storage.isUser(shipped), isKept || storage.user != nil else { return [] }
            return [
                Problem(
                    .impossibleMigration, "'\(shipped.name)' has shipped as the server's '_User', and must stay that",
                    at: span, help: "write 'user: \(shipped.name)'; to rename the class, use 'renamedFrom'")
            ]
        }
        guard let user = storage.user, history.isDraft,
            history.earlier.last?.schema.classes.contains(where: { $0.identity == user.identity }) == true
        else { return [] }
        return [
            Problem(
                .limitedOnTarget,
                "'\(user.name)' has been locked as an ordinary class, and Parse moves no object to '_User'",
                at: span, help: "if that version has run on a Parse server, add a new class for the user instead")
        ]
    }
}

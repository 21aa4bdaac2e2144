import RelataSchema
import RelataYAML

/// Who may do what to each class of a server, with the schema's names resolved.
struct ParseAccess {
    typealias Operation = Permissions.Operation

    /// Those who may do one thing, besides the primary key.
    struct Callers: Equatable {
        var isPublic: Bool = false
        var isAuthenticated: Bool = false
        var roles: [String] = []
        /// The fields that lead to the owners.
        var ownerKeys: [String] = []
    }

    let storage: ParseStorage

    private var schema: Schema { storage.schema }
    private var settings: TargetSettings { schema.settings(for: .parse) }

    /// Whether any class differs from the others, or asks more than whether a caller is signed in.
    var isDetailed: Bool {
        let all = schema.classes.flatMap { model in Operation.allCases.map { callers(who: $0, model) } }
        return storage.user != nil || all.contains { $0 != all[0] || !$0.roles.isEmpty || !$0.ownerKeys.isEmpty }
    }

    var usesRoles: Bool {
        schema.classes.contains { model in Operation.allCases.contains { !callers(who: $0, model).roles.isEmpty } }
    }

    /// As the schema says them, which may name ends that cannot own.
    func grants(to operation: Operation, _ model: ModelClass) -> [Located<Permissions.Grant>] {
        let rule = settings.permissions.classes.first { $0.name.value == declaredName(of: model) }?.rule
        let own = rule?.grants[operation]
        // Nobody is signed in before signing up, so only the user class's own entry can close that.
        if operation == .create, storage.isUser(model), rule?.namesCreate != true {
            let isOpen =
                own?.contains { if case .owner = $0.value { true } else { $0.value == .authenticated } } ?? true
            if isOpen { return [Located(.public, at: settings.span)] }
        }
        return own ?? settings.permissions.fallback.grants[operation] ?? [Located(.authenticated, at: settings.span)]
    }

    /// The server would narrow a wide grant by a narrow one beside it, so only the widest is kept.
    func callers(who operation: Operation, _ model: ModelClass) -> Callers {
        let grants = grants(to: operation, model).map(\.value)
        if grants.contains(.public) { return Callers(isPublic: true) }
        if grants.contains(.authenticated) { return Callers(isAuthenticated: true) }
        var callers = Callers()
        for grant in grants {
            if case .role(let name) = grant, !callers.roles.contains(name) { callers.roles.append(name) }
            guard case .owner(let name) = grant, let key = end(named: name, of: model).flatMap(ownerKey) else {
                continue
            }
            if !callers.ownerKeys.contains(key) { callers.ownerKeys.append(key) }
        }
        return callers
    }

    /// - Parameter name: Before the target's `rename`.
    func end(named name: String, of model: ModelClass) -> RelationEnd? {
        let renamed = settings.newName(of: QualifiedName(type: declaredName(of: model), member: name))
        return model.ends.first { $0.name == renamed }
    }

    /// Nil unless the object itself holds pointers to users there.
    func ownerKey(of end: RelationEnd) -> String? {
        guard let relation = storage.relation(heldBy: end), relation.form != .relation else { return nil }
        return storage.isUser(schema.target(of: end)) ? relation.key : nil
    }

    /// Before the target's `rename`.
    func declaredName(of model: ModelClass) -> String {
        let rename = settings.renames.first { $0.original.value.member == nil && $0.name.value == model.name }
        return rename?.original.value.type ?? model.name
    }
}

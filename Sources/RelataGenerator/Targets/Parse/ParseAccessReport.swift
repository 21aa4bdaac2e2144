import RelataSchema

extension ParseAccess {
    /// For `relata report`: a row for each class and operation, with who may do it and what enforces that.
    var reportRows: [[String]] {
        storage.schema.classes.flatMap { model in
            rows(for: model).map { [model.name, $0.action, $0.who, $0.enforcer] }
        }
    }

    private typealias Row = (action: String, who: String, enforcer: String)

    private func rows(for model: ModelClass) -> [Row] {
        var rows: [Row] = []
        for operation in Operation.allCases {
            let (who, enforcer) = (who(may: operation, model), enforcer(of: operation, on: model))
            if let last = rows.last, (last.who, last.enforcer) == (who, enforcer) {
                rows[rows.count - 1].action += ", " + operation.rawValue
            } else {
                rows.append((operation.rawValue, who, enforcer))
            }
        }
        let keys = Set(Operation.allCases.flatMap { callers(who: $0, model).ownerKeys })
        for end in model.ends where ownerKey(of: end).map(keys.contains) == true {
            rows.append(("change \(end.name)", "who has its rights anyway", "Cloud Code"))
        }
        if storage.isUser(model) {
            rows.append(("see the email", "that user", "the server; against guessing by search, Cloud Code"))
        }
        return rows
    }

    private func who(may operation: Operation, _ model: ModelClass) -> String {
        let callers = callers(who: operation, model)
        if callers.isPublic { return "public" }
        if callers.isAuthenticated { return "authenticated" }
        let owners = model.ends.filter { ownerKey(of: $0).map(callers.ownerKeys.contains) ?? false }
        let grants = owners.map { Permissions.Grant.owner($0.name) } + callers.roles.map(Permissions.Grant.role)
        return (grants.isEmpty ? [.primaryKey] : grants).map(\.description).joined(separator: ", ")
    }

    private func enforcer(of operation: Operation, on model: ModelClass) -> String {
        let hasOwners = !callers(who: operation, model).ownerKeys.isEmpty
        switch operation {
        case .create where hasOwners: return "Cloud Code; without it, any signed-in user may"
        case .find where hasOwners, .count where hasOwners, .get where hasOwners:
            return "the server; in a LiveQuery, Cloud Code"
        case .update where storage.isUser(model), .delete where storage.isUser(model):
            return "the server, which also limits it to that user"
        default: return "the server"
        }
    }
}

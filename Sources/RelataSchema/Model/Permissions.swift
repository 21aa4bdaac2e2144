import RelataYAML

/// Who may use the classes of a Parse server, as the schema says it.
package struct Permissions: Sendable {
    package enum Operation: String, CaseIterable, Sendable {
        case find, count, get, create, update, delete

        package var isRead: Bool { [.find, .count, .get].contains(self) }
    }

    /// Some of the callers.
    package enum Grant: Hashable, Sendable, CustomStringConvertible {
        case `public`
        case authenticated
        /// Nobody else, since the primary key may always do everything.
        case primaryKey
        case role(String)
        /// The users whom this end of an object leads to.
        case owner(String)

        /// As a schema spells it.
        package var description: String {
            switch self {
            case .public: "public"
            case .authenticated: "authenticated"
            case .primaryKey: "primaryKey"
            case .role(let name): "role:\(name)"
            case .owner(let end): "owner:\(end)"
            }
        }
    }

    /// What is said of one class, or of all. An operation that it leaves out follows the default.
    package struct Rule: Sendable {
        package var grants: [Operation: [Located<Grant>]] = [:]
        /// Whether `create` is named on its own, and not only covered by `write`.
        package var namesCreate: Bool = false

        package init() {}
    }

    package var fallback: Rule = Rule()
    package var classes: [(name: Located<String>, rule: Rule)] = []
}

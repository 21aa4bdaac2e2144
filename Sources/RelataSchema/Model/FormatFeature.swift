/// Something that a version can use and that an older Relata would misread.
///
/// A locked version and a SQLite layout list these under `requires`. The raw values are a stored format.
package enum FormatFeature: String, CaseIterable, Sendable {
    /// An attribute has ``Attribute/droppedCases``.
    case droppedCases = "dropped-cases"
    /// A class has a parent or is abstract, or a property has come from such a class.
    case inheritance
    /// A class is the `_User` of a Parse server.
    case parseUser = "parse-user"
    /// An attribute holds an ``OwnType``.
    case ownTypes = "own-types"
    /// An attribute holds a `Set`.
    case sets
    /// An attribute has a ``Constraint``.
    case constraints
    /// An end has a ``RelationEnd/key``.
    case keyNames = "key-names"
    /// The version has a ``Step``.
    case steps
    /// An attribute is searchable.
    case search
    /// A class or property has an ``ImportOrigin``.
    case importOrigins = "import-origins"

    package var concernsSQLite: Bool { ![.parseUser, .constraints, .importOrigins].contains(self) }
}

extension Schema {
    package var hasSets: Bool { hasAttribute { $0[$1].type.holdsSet } }
    package var hasSearch: Bool { hasAttribute { $0[$1].isSearchable } }

    /// The features that this version uses, in the order in which they are written.
    package var features: [FormatFeature] {
        FormatFeature.allCases.filter { feature in
            switch feature {
            case .droppedCases:
                hasAttribute { !$0[$1].droppedCases.isEmpty }
            case .inheritance:
                hasHierarchies || hasAttribute { !$0[$1].sources.isEmpty } || !ends { !$0.sources.isEmpty }.isEmpty
            case .parseUser: settings(for: .parse).user != nil
            case .ownTypes: !usedOwnTypes.isEmpty
            case .sets: hasSets
            case .constraints: hasConstraints
            case .keyNames: !ends { $0.key != nil }.isEmpty
            case .steps: !steps.isEmpty
            case .search: hasSearch
            case .importOrigins: !importOrigins.isEmpty
            }
        }
    }
}

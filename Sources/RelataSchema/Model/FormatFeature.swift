/// Something that a version can use and that an older Relata would misread.
///
/// A locked version and a SQLite layout list these under `requires`. The raw values are a stored format.
package enum FormatFeature: String, CaseIterable, Sendable {
    /// An attribute has ``Attribute/droppedCases``.
    case droppedCases = "dropped-cases"
    /// A class is the `_User` of a Parse server.
    case parseUser = "parse-user"

    package var concernsSQLite: Bool { self != .parseUser }
}

extension Schema {
    /// The features that this version uses, in the order in which they are written.
    package var features: [FormatFeature] {
        FormatFeature.allCases.filter { feature in
            switch feature {
            case .droppedCases:
                !enums.isEmpty && attributes.contains { !$0.droppedCases.isEmpty }
            case .parseUser: settings(for: .parse).user != nil
            }
        }
    }
}

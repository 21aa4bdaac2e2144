import RelataSchema

/// Gives out the names in ObjectBox's model. Each is kept for ever, as ObjectBox cannot rename onto a name in use.
struct ObjectBoxNames {
    /// Begins the names that generated code makes up.
    static let hiddenPrefix: String = "relata_"

    private struct Claim: Hashable {
        var scope: Identity
        var foldedName: String
    }

    private var claims: Set<Claim> = []

    /// For a property that the schema does not declare.
    static func hidden(_ purpose: String, id: ObjectBoxModel.ID) -> String {
        "\(hiddenPrefix)\(purpose)_\(id.id)"
    }

    /// `wanted`, if it is an ASCII identifier that its scope has never used; otherwise a name that holds the id.
    ///
    /// - Parameter scope: The class of a property, or `unassigned` for a class.
    mutating func claim(_ wanted: String, id: ObjectBoxModel.ID, in scope: Identity) -> String {
        if let first = wanted.utf8.first, first > UInt8(ascii: "9"), wanted.utf8.allSatisfy(Self.isAllowed),
            claims.insert(Claim(scope: scope, foldedName: wanted.lowercased())).inserted
        {
            return wanted
        }
        return "\(Self.hiddenPrefix)\(id.id)_" + String(decoding: wanted.utf8.filter(Self.isAllowed), as: UTF8.self)
    }

    private static func isAllowed(_ byte: UInt8) -> Bool {
        (0x61...0x7A).contains(byte | 0x20) || (0x30...0x39).contains(byte) || byte == UInt8(ascii: "_")
    }
}

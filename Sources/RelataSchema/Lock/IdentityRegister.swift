/// Checks that the identities in a lock file keep the promises that migrations rely on.
struct IdentityRegister {
    /// What an identity stands for, which can change only as a property moves in a hierarchy.
    enum Role: Equatable {
        case modelClass
        case structure
        case attribute(of: Identity)
        case end(of: Identity, to: Identity)

        fileprivate func canMove(to other: Role) -> Bool {
            switch (self, other) {
            case (.attribute, .attribute), (.end, .end): true
            default: false
            }
        }
    }

    private var entries: [Identity: (role: Role, lastVersion: Int)] = [:]
    private var versionsWithMoves: Set<Int> = []

    init(capacity: Int = 0) {
        entries.reserveCapacity(capacity)
    }

    func contains(_ identity: Identity) -> Bool {
        entries[identity] != nil
    }

    /// A property can move into a version that has a hierarchy, or out of one.
    mutating func allowMoves(around version: Int) {
        versionsWithMoves.formUnion([version, version + 1])
    }

    /// Reads the `id` of `declaration`, which must be new, or have had the same role in the version before.
    mutating func read(from declaration: LockNode, as role: Role, version: Int) throws(LockError) -> Identity {
        let node = try declaration.value(.id)
        let identity = try Self.identity(in: node)
        guard let entry = entries.updateValue((role, version), forKey: identity) else { return identity }
        let keepsRole = entry.role == role || (versionsWithMoves.contains(version) && entry.role.canMove(to: role))
        guard keepsRole, entry.lastVersion == version - 1 else {
            throw node.error("the identity \(try node.text()) is used for two things")
        }
        return identity
    }

    func filling(of declaration: LockNode) throws(LockError) -> Filling? {
        guard let step = try declaration[.filledBy]?.text() else { return nil }
        return Filling(step: step, replaces: try identities(under: .replaces, in: declaration))
    }

    /// Reads a list of identities, which must be known.
    func identities(under key: LockKey, in declaration: LockNode) throws(LockError) -> [Identity] {
        try (declaration[key]?.items() ?? []).map { node throws(LockError) in
            let identity = try Self.identity(in: node)
            guard contains(identity) else { throw node.error("no version has the identity \(try node.text())") }
            return identity
        }
    }

    private static func identity(in node: LockNode) throws(LockError) -> Identity {
        guard let number = try node.hexadecimal(), (1..<1 << 63).contains(number) else {
            throw node.error("'\(try node.text())' is not an identity")
        }
        return Identity(rawValue: number)
    }
}

/// Carries the identities of the last locked version over to a schema.
struct Matching {
    /// The schema, with the identities that it inherits and no others.
    private(set) var schema: Schema
    /// For each older end whose successor leads to another class, and so inherits nothing, that successor's position.
    private(set) var retargeted: [Identity: Int] = [:]
    private(set) var problems: [Problem] = []
    private let drops: Drops

    init(_ newer: Schema, to older: Schema, drops: Drops) {
        self.schema = newer
        self.drops = drops
        matchClasses(in: older)
        matchStructs(to: Array(older.structs))
    }

    private mutating func matchClasses(in olderSchema: Schema) {
        let older = olderSchema.classes
        var classes = schema.classes
        let origins = inherit(&classes, from: older) { [drops] in drops.allows(type: $0) }
        let moves = Moves(from: olderSchema, to: schema, origins: origins, drops: drops)
        for (index, origin) in origins.enumerated() {
            let (oldAttributes, oldEnds) = origin.map { (older[$0].attributes, older[$0].ends) } ?? ([], [])
            let isDropped = memberTest(olderType: origin.map { older[$0].name }, newerType: classes[index].name)
            inherit(&classes[index].attributes, from: oldAttributes, isDropped: isDropped)
            let endOrigins = inherit(&classes[index].ends, from: oldEnds, isDropped: isDropped)
            for (position, endOrigin) in endOrigins.enumerated() {
                guard let oldEnd = endOrigin.map({ oldEnds[$0] }),
                    !moves.canKeepLinks(of: oldEnd, as: classes[index].ends[position])
                else { continue }
                classes[index].ends[position].identity = .unassigned
                retargeted[oldEnd.identity] = position
            }
        }
        moves.apply(to: &classes)
        schema.classes = classes
    }

    private mutating func matchStructs(to older: [StructType]) {
        var structs = Array(schema.structs)
        let origins = inherit(&structs, from: older) { [drops] in drops.allows(type: $0) }
        for (index, origin) in origins.enumerated() {
            let old = origin.map { older[$0] }
            let isDropped = memberTest(olderType: old?.name, newerType: structs[index].name)
            inherit(&structs[index].attributes, from: old?.attributes ?? [], isDropped: isDropped)
        }
        schema.structs = NamedList(structs)
    }

    private func memberTest(olderType: String?, newerType: String) -> (String) -> Bool {
        { [drops] in drops.allows(Drops.Member(name: $0, olderType: olderType ?? newerType, newerType: newerType)) }
    }

    /// Matches by `renamedFrom`, then by stored name, then by name. Returns each declaration's position in `older`.
    @discardableResult
    private mutating func inherit<Declaration: Evolving>(
        _ newer: inout [Declaration], from older: [Declaration], isDropped: (String) -> Bool
    ) -> [Int?] {
        let byName = NameIndex(older.indices.map { older[$0].name })
        let hasStoredNames = older.indices.contains { older[$0].storedName != older[$0].name }
        let byStoredName = hasStoredNames ? NameIndex(older.indices.map { older[$0].storedName }) : byName
        var origins = [Int?](repeating: nil, count: newer.count)
        var successors = [Int?](repeating: nil, count: older.count)

        for index in newer.indices {
            guard let hint = newer[index].renamedFrom, let origin = byName[hint.value] else { continue }
            let declaration = newer[index]
            let namesakes = [byName[declaration.name], byStoredName[declaration.storedName]].compactMap { $0 }
            let isSpent = namesakes.contains { older[$0].renamedFrom?.value == hint.value }
            if isSpent { continue }
            if let rival = successors[origin].map({ newer[$0] }) {
                problems.append(
                    Problem(
                        .impossibleMigration,
                        "'\(declaration.name)' and '\(rival.name)' are both renamed from '\(hint.value)'",
                        at: hint.span, notes: [Problem.Note("'\(rival.name)' is declared here", at: rival.span)],
                        help: "keep 'renamedFrom' on the one that gets the data"))
            } else {
                (origins[index], successors[origin]) = (origin, index)
            }
        }

        for isByStoredName in [true, false] {
            for index in newer.indices where origins[index] == nil {
                let candidate = isByStoredName ? byStoredName[newer[index].storedName] : byName[newer[index].name]
                guard let origin = candidate, successors[origin] == nil, !isDropped(older[origin].name) else {
                    continue
                }
                (origins[index], successors[origin]) = (origin, index)
            }
        }

        for index in newer.indices {
            newer[index].identity = origins[index].map { older[$0].identity } ?? .unassigned
        }
        return origins
    }
}

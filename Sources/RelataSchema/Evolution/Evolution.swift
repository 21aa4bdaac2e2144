/// How a schema stands to the versions of it that were shipped.
package struct Evolution: Sendable {
    package private(set) var history: SchemaHistory
    /// Why the schema cannot follow the last locked version, at positions in the schema and in their order.
    package private(set) var problems: [Problem] = []
    /// What is only a doubt, or is wrong with versions that are locked already, and so stands in nobody's way.
    package private(set) var warnings: [Problem] = []
    /// What differs from the last locked version. It is empty with no lock file, and when the schema is no draft.
    package private(set) var changes: [Change] = []
    /// The file that the current version would be appended to, if it is a draft.
    private var lockToExtend: LockFile?

    /// `schema` must be free of errors, and have no target's renames applied.
    package init(schema: Schema, lock: LockFile?) {
        self.init(schema, after: lock?.versions ?? [], isTaken: lock?.register.contains ?? { _ in false })
        for version in (lock?.versions ?? []) + [history.current] {
            history.importOrigins.merge(version.schema.importOrigins) { _, later in later }
        }
        warnings += RawValueReuse.warnings(aboutLocked: lock?.versions ?? [], of: history.current.schema)
        if problems.isEmpty, history.isDraft {
            lockToExtend = lock ?? LockFile.empty
        }
    }

    /// Compares two schemas as if `older` had been locked as version 1.
    package init(from older: Schema, to newer: Schema) {
        var older = older
        var mint = IdentityMint(version: 1)
        mint.complete(&older)
        self.init(newer, after: [SchemaVersion(number: 1, schema: older)], isTaken: mint.minted.contains)
    }

    /// The whole lock file with the draft appended, or nil if there is nothing new to lock or there are problems.
    package var updatedLockText: String? {
        lockToExtend?.text(appending: history.current)
    }

    private init(_ schema: Schema, after locked: [SchemaVersion], isTaken: @escaping (Identity) -> Bool) {
        var draft = SchemaVersion(number: locked.count + 1, schema: schema)
        var mint = IdentityMint(version: draft.number, isTaken: isTaken)
        guard let last = locked.last else {
            mint.complete(&draft.schema)
            history = SchemaHistory(earlier: [], current: draft, hasLockFile: false, isDraft: true)
            problems = Fills(checking: schema).problems
            warnings = schema.steps.prefix(1).map {
                Problem(
                    .missingLock, "there is no lock file, so no migration would ever run the step '\($0.name)'",
                    at: $0.span,
                    help: "run 'relata lock' on the schema as it was shipped, and then add the step")
            }
            return
        }

        let drops = Drops(from: last.schema, to: schema)
        let matching = Matching(schema, to: last.schema, drops: drops)
        let fills = Fills(matching, after: locked, drops: drops)
        draft.schema = fills.schema
        mint.complete(&draft.schema)
        let ownership = Ownership(SchemaDifference(from: last, to: draft))
        let review = ChangeReview(
            ownership.difference, drops: drops, retargeted: matching.retargeted, writtenSteps: schema.steps)

        var (earlier, current) = (locked, ownership.difference.newer)
        var lateInverses: Set<Identity> = []
        var droppedCases = review.droppedCases
        if review.changes.isEmpty {
            let features = last.schema.features
            for attribute in features.contains(.droppedCases) ? last.schema.attributes : []
            where !attribute.droppedCases.isEmpty {
                droppedCases[attribute.identity] = attribute.droppedCases
            }
            current.number = earlier.removeLast().number
            if features.contains(.inheritance) || features.contains(.steps) {
                current.schema.takeOrigins(from: last.schema)
            }
            current.schema.steps = last.schema.steps.map { step in schema.steps.first { $0.name == step.name } ?? step }
            let ends = current.schema.ends { ownership.difference.olderPlaces.ends[$0.identity] == nil }
            lateInverses = Set(ends.filter { ownership.difference.earlier($0) == nil }.map(\.identity))
        }
        current.schema.setDroppedCases(droppedCases)
        history = SchemaHistory(
            earlier: earlier.map { $0.withOptions(of: schema) }, current: current, hasLockFile: true,
            isDraft: !review.changes.isEmpty, lateInverses: lateInverses)
        changes = review.changes
        warnings = review.warnings
        problems = (matching.problems + fills.problems + review.problems + ownership.problems).sorted {
            $0.span < $1.span
        }
    }
}

extension SchemaVersion {
    /// An earlier version has its own renames and storage options, and today's settings for the rest.
    fileprivate func withOptions(of current: Schema) -> SchemaVersion {
        var version = self
        version.schema.access = current.access
        version.schema.targets = current.targets.map { settings in
            var settings = settings
            let own = schema.settings(for: settings.name)
            (settings.renames, settings.cloudKit, settings.minimumOS) = (own.renames, own.cloudKit, own.minimumOS)
            settings.user = own.user
            return settings
        }
        version.schema.targets += schema.targets.filter { old in !current.targets.contains { $0.name == old.name } }
        return version
    }
}

extension Schema {
    /// A version that is locked already still says where its properties came from.
    fileprivate mutating func takeOrigins(from locked: Schema) {
        let members = Dictionary(locked.classes.flatMap(\.members).map { ($0.identity, $0) }) { first, _ in first }
        for owner in classes.indices {
            for index in classes[owner].attributes.indices {
                let member = members[classes[owner].attributes[index].identity]
                classes[owner].attributes[index].sources = member?.sources ?? []
                classes[owner].attributes[index].filling = member?.filling
            }
            for index in classes[owner].ends.indices {
                let member = members[classes[owner].ends[index].identity]
                classes[owner].ends[index].sources = member?.sources ?? []
                classes[owner].ends[index].filling = member?.filling
            }
        }
    }

    fileprivate mutating func setDroppedCases(_ dropped: [Identity: [EnumType.RawValue]]) {
        guard !dropped.isEmpty else { return }
        func set(in attributes: inout [Attribute]) {
            for index in attributes.indices {
                let rawValues = dropped[attributes[index].identity] ?? []
                attributes[index].droppedCases = rawValues.sorted(byText: LockSpelling.rawValue)
            }
        }
        var types = Array(structs)
        for index in types.indices { set(in: &types[index].attributes) }
        structs = NamedList(types)
        for index in classes.indices { set(in: &classes[index].attributes) }
    }
}

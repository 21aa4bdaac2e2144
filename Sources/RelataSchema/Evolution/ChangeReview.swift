import RelataYAML

/// Puts a difference into words, judges how safe each change is, and refuses those that would lose data unasked.
struct ChangeReview {
    let difference: SchemaDifference
    let drops: Drops
    let retargeted: [Identity: Int]
    /// The spent ones too.
    let writtenSteps: [Step]
    /// What filled properties take the place of.
    let replaced: Set<Identity>
    private(set) var changes: [Change] = []
    private(set) var problems: [Problem] = []
    var warnings: [Problem] = []

    /// The structs that hold old data, in the order found. Changes to any other struct touch nothing stored.
    var storedStructs: [StructType] = []
    var storedStructIdentities: Set<Identity> = []
    /// For each older and newer enum that have been compared, the cases that are gone.
    var removedCases: [[String]: [EnumType.Case]] = [:]
    /// Each attribute's ``Attribute/droppedCases``.
    var droppedCases: [Identity: [EnumType.RawValue]] = [:]
    /// The attributes and structs in which values that differed may become equal.
    var merging: Set<Identity> = []
    /// What is new only because a reported problem cut it off from its past, and so deserves no problem of its own.
    var explained: Set<Identity> = []
    /// Looking for a rename takes time in proportion to the schema, so only this many losses get a suggestion.
    var guessesLeft: Int = 100

    init(_ difference: SchemaDifference, drops: Drops, retargeted: [Identity: Int], writtenSteps: [Step]) {
        self.difference = difference
        self.drops = drops
        self.retargeted = retargeted
        self.writtenSteps = writtenSteps
        let members = difference.newer.schema.steps.isEmpty ? [] : difference.newer.schema.classes.flatMap(\.members)
        replaced = Set(members.flatMap { $0.filling?.replaces ?? [] })
        guard compareNames() else { return }

        let (olds, news) = (older.classes, newer.classes)
        let kept = news.indices.compactMap { new in
            difference.olderPlaces.classes[news[new].identity].map { (old: $0, new: new) }
        }
        compareClassLists()
        for place in kept {
            let (old, new) = (olds[place.old], news[place.new])
            compareNames(of: old, and: new, label: "class '\(new.name)'")
            compareAttributes(old.attributes, of: old.name, with: new.attributes, of: new.name, at: new.span)
        }
        if older.hasHierarchies || newer.hasHierarchies { compareHierarchies() }
        compareStoredStructs()
        compareRelations()
        for place in kept where olds[place.old].hasKeys || news[place.new].hasKeys {
            compareKeys(of: olds[place.old], and: news[place.new])
        }
        reviewSteps()
        // A target that the schema does not list can still be generated, with its defaults.
        for target in TargetName.allCases {
            compareOptions(of: target)
            compareRenames(of: target)
        }
    }

    var older: Schema { difference.older.schema }
    var newer: Schema { difference.newer.schema }

    mutating func record(_ safety: Change.Safety, _ description: String) {
        changes.append(Change(safety: safety, description: description))
    }

    /// Records a change that cannot be made as the schema stands.
    mutating func refuse(
        _ safety: Change.Safety, _ description: String, at span: SourceSpan, notes: [Problem.Note] = [], help: String,
        remedies: [Remedy] = []
    ) {
        record(safety, description)
        let code: DiagnosticCode = safety == .lossy ? .dataLoss : .impossibleMigration
        problems.append(Problem(code, description, at: span, notes: notes, help: help, remedies: remedies))
    }

    mutating func compareNames<Declaration: Evolving>(
        of old: Declaration, and new: Declaration, label: @autoclosure () -> String
    ) {
        if old.name != new.name {
            let note = old.storedName == new.storedName ? " and is still stored as '\(new.storedName)'" : ""
            record(.safe, "\(label()) is renamed from '\(old.name)'\(note)")
        } else if old.storedName != new.storedName {
            record(.safe, "\(label()) is stored as '\(new.storedName)' instead of '\(old.storedName)'")
        }
    }

    /// Returns false if the versions are of two unrelated schemas, of which nothing more is worth saying.
    private mutating func compareNames() -> Bool {
        guard older.name != newer.name else { return true }
        guard newer.classes.contains(where: { difference.earlier($0) != nil }) else {
            refuse(
                .impossible,
                "the previous version is of another schema, '\(older.name)', which shares no class with '\(newer.name)'",
                at: newer.nameSpan,
                help: "give each schema its own lock file; if this is '\(older.name)' under a new name, "
                    + "give its classes 'renamedFrom'")
            return false
        }
        record(.safe, "the schema is renamed from '\(older.name)' to '\(newer.name)'")
        return true
    }

    private mutating func compareClassLists() {
        let added = newer.classes.filter { difference.olderPlaces.classes[$0.identity] == nil }
        for old in difference.removedClasses {
            guard !old.isAbstract else {
                record(.safe, "the abstract class '\(old.name)' is removed")
                continue
            }
            let description = "class '\(old.name)' is removed, with all its objects"
            if drops.allows(type: old.name) {
                record(.lossy, "class '\(old.name)' is dropped, with all its objects")
                continue
            }
            let names = old.propertyNames
            let guess = likelyRename(of: old, among: added) { candidate in
                let others = candidate.propertyNames
                return 2 * names.intersection(others).count >= max(names.count, others.count)
            }
            refuseLoss(
                description, of: old, guess: guess, at: newer.nameSpan, advice: drops.advice(forType: old.name),
                drop: drops.remedy(forType: old.name))
        }
        for new in added {
            record(.safe, "class '\(new.name)' is added" + (newer.parent(of: new).map { " under '\($0.name)'" } ?? ""))
        }
    }

    private mutating func compareOptions(of target: TargetName) {
        for (old, new) in zip(older.settings(for: target).storageOptions, newer.settings(for: target).storageOptions)
        where old != new {
            let description = "'\(new.key)' changes from \(old.value) to \(new.value) on \(target.rawValue)"
            if startsEnforcingKeys(on: target), new.key == "minimumOS" {
                record(
                    .dependsOnData, description + ", which fails on duplicates in a unique key of several properties")
            } else {
                record(.safe, description)
            }
        }
    }

    /// Until SwiftData keeps such keys itself, code that goes around the store can have broken them.
    private func startsEnforcingKeys(on target: TargetName) -> Bool {
        !older.settings(for: target).hasIndexMacros && newer.settings(for: target).hasIndexMacros
            && newer.classes.contains { difference.earlier($0) != nil && $0.uniqueKeys.contains(where: \.isCompound) }
    }

    private mutating func compareRenames(of target: TargetName) {
        let (oldRenames, newRenames) = (older.settings(for: target).renames, newer.settings(for: target).renames)
        guard !(oldRenames.isEmpty && newRenames.isEmpty) else { return }
        let oldNames = Dictionary(oldRenames.map { ($0.original.value, $0.name.value) }) { first, _ in first }
        let newNames = Dictionary(newRenames.map { ($0.original.value, $0.name.value) }) { first, _ in first }
        let origins = Dictionary(older.declarations.map { ($0.identity, $0.name) }) { first, _ in first }
        for (identity, name) in newer.declarations {
            guard let origin = origins[identity], oldNames[origin] != newNames[name] else { continue }
            let own = name.member ?? name.type
            record(.safe, "'\(name)' is now called '\(newNames[name] ?? own)' on \(target.rawValue)")
        }
    }
}

extension ModelClass {
    fileprivate var hasKeys: Bool { !uniqueKeys.isEmpty || !indexes.isEmpty }
    fileprivate var propertyNames: Set<String> { Set(members.map(\.name)) }
}

extension Schema {
    /// Everything that has an identity.
    fileprivate var declarations: [(identity: Identity, name: QualifiedName)] {
        var found: [(identity: Identity, name: QualifiedName)] = []
        func add(_ members: [some Evolving], of type: String) {
            found += members.map { ($0.identity, QualifiedName(type: type, member: $0.name)) }
        }
        for modelClass in classes {
            found.append((modelClass.identity, QualifiedName(type: modelClass.name)))
            add(modelClass.attributes, of: modelClass.name)
            add(modelClass.ends, of: modelClass.name)
        }
        for structure in structs {
            found.append((structure.identity, QualifiedName(type: structure.name)))
            add(structure.attributes, of: structure.name)
        }
        return found
    }
}

/// A schema together with the versions of it that were shipped before.
///
/// Generated code depends on the versions and ``lateInverses`` alone, so locking a draft changes no output.
package struct SchemaHistory: Sendable {
    /// The locked versions before ``current``, oldest first. They have no docs or positions, and are sorted by name.
    package var earlier: [SchemaVersion]
    /// The schema as it is written now: the last locked version if it stores the same, or else the draft of the next.
    package var current: SchemaVersion
    package var hasLockFile: Bool
    /// Whether ``current`` is yet to be locked. Only diagnostics may depend on this.
    package var isDraft: Bool
    /// The ends of ``current`` that its record in the lock file lacks, as adding an inverse makes no version.
    ///
    /// That version has shipped without them. A draft has none, and nor has a version that has just been locked.
    package var lateInverses: Set<Identity>

    package init(
        earlier: [SchemaVersion], current: SchemaVersion, hasLockFile: Bool, isDraft: Bool,
        lateInverses: Set<Identity> = []
    ) {
        self.earlier = earlier
        self.current = current
        self.hasLockFile = hasLockFile
        self.isDraft = isDraft
        self.lateInverses = lateInverses
    }

    /// What the classes and properties of the first version are imported from. The latest word on each counts, so
    /// that a wrong one can be mended after a release.
    package var importOrigins: [Identity: ImportOrigin] = [:]

    package var versions: [SchemaVersion] { earlier + [current] }

    /// From each version to the next, oldest first. It is worked out on every call.
    package var differences: [SchemaDifference] {
        let versions = versions
        return zip(versions, versions.dropFirst()).map { SchemaDifference(from: $0, to: $1) }
    }

    /// What stands in storage for each class that any version has: its first stored name, which no later class gets.
    package var classTags: [Identity: String] {
        var (tags, taken): ([Identity: String], Set<String>) = ([:], [])
        for version in versions {
            for model in version.schema.classes.filter({ tags[$0.identity] == nil }).sorted(by: { $0.name < $1.name }) {
                var tag = taken.contains(model.storedName) ? "\(model.storedName)_v\(version.number)" : model.storedName
                while !taken.insert(tag).inserted { tag += "_" }
                tags[model.identity] = tag
            }
        }
        return tags
    }

    /// The history as `target` names it: every version with the renames that it had when it was locked.
    package func renamed(for target: TargetName) -> SchemaHistory {
        func renamed(_ version: SchemaVersion) -> SchemaVersion {
            SchemaVersion(number: version.number, schema: version.schema.renamed(for: target))
        }
        var history = self
        (history.earlier, history.current) = (earlier.map(renamed), renamed(current))
        return history
    }
}

/// A schema whose classes, structs and properties all have their identities.
///
/// Whatever has the same identity in two versions holds the same data. An end keeps its identity only while it leads
/// to the same class; a relation goes on for as long as one of its ends does.
package struct SchemaVersion: Sendable {
    /// Counts from 1.
    package var number: Int
    package var schema: Schema

    package init(number: Int, schema: Schema) {
        self.number = number
        self.schema = schema
    }
}

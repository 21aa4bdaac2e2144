/// Your own code around the migration to one version, for what cannot be derived from the schema.
///
/// ```swift
/// options.migrationSteps = [
///     .after(version: 3) { db in try db.execute(sql: "UPDATE Student SET initial = substr(name, 1, 1)") }
/// ]
/// ```
///
/// Steps run inside the migration's transaction, in the order given. A new database runs none. Nor does an opener that
/// lacks them, such as a widget, which migrates all the same: prefer the schema's `steps`.
public struct MigrationStep: Sendable {
    enum Moment { case before, after }

    let version: Int
    let moment: Moment
    let body: @Sendable (Migrator) throws -> Void

    /// Runs while the tables are still those of the version before `version`.
    public static func before(version: Int, _ body: @escaping @Sendable (Migrator) throws -> Void) -> MigrationStep {
        MigrationStep(version: version, moment: .before, body: body)
    }

    /// Runs when the tables are those of `version`, just before their new unique keys are enforced.
    public static func after(version: Int, _ body: @escaping @Sendable (Migrator) throws -> Void) -> MigrationStep {
        MigrationStep(version: version, moment: .after, body: body)
    }
}

/// The `db` of a schema's step or of a ``MigrationStep``. It speaks SQL alone, since the models describe only the latest version.
///
/// Foreign keys are checked once, when the whole migration ends; until then a delete unlinks nothing.
public final class Migrator: SQLAccess {
    /// Runs SQL statements, all or none, and returns how many rows changed.
    @discardableResult
    public func execute(sql: SQL) throws -> Int {
        try connection.execute(sql)
    }
}

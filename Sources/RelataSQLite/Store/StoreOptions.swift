/// How a store opens its database.
///
/// ```swift
/// var options = StoreOptions()
/// options.trace = { print($0) }
/// let store = try CampusStore(path: "campus.sqlite", options: options)
/// ```
public struct StoreOptions: Sendable {
    /// How long to wait for another process, or another store on the same file, before ``StoreError/Code/busy``.
    public var busyTimeout: Duration = .seconds(5)
    /// How many reads can run at once, beside the one write.
    public var maximumReaders: Int = 4
    /// Opens a file that is already up to date, and refuses every write.
    public var isReadOnly: Bool = false
    /// Gets the SQL of each statement just before it runs. Bound values are not in it.
    public var trace: (@Sendable (String) -> Void)?
    /// Code around a migration that only this opener runs. Prefer the schema's `steps`, which no opener can leave out.
    public var migrationSteps: [MigrationStep] = []
    /// For development: starts afresh, instead of throwing ``StoreError/Code/schemaMismatch``, when the file was made by
    /// an earlier draft of the schema. **It deletes every row.** Foreign and newer files are never erased.
    public var erasesOutdatedDraft: Bool = false

    /// The default options.
    public init() {}

    var busyMilliseconds: Int32 {
        Int32(min(max(busyTimeout / .milliseconds(1), 0), Double(Int32.max)))
    }
}

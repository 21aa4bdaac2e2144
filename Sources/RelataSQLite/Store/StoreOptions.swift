/// How a store opens its database.
///
/// ```swift
/// let store = try CampusStore(path: "campus.sqlite", options: StoreOptions(trace: { print($0) }))
/// ```
public struct StoreOptions: Sendable {
    /// How long to wait for another process, or another store on the same file, before ``StoreError/Code/busy``.
    public var busyTimeout: Duration
    /// How many reads can run at once, beside the one write.
    public var maximumReaders: Int
    /// Opens a file that is already up to date, and refuses every write.
    public var isReadOnly: Bool
    /// Gets the SQL of each statement just before it runs. Bound values are not in it.
    public var trace: (@Sendable (String) -> Void)?
    /// Code around a migration that only this opener runs. Prefer the schema's `steps`, which no opener can leave out.
    public var migrationSteps: [MigrationStep]
    /// For development: starts afresh, instead of throwing ``StoreError/Code/schemaMismatch``, when the file was made by
    /// an earlier draft of the schema. **It deletes every row.** Foreign and newer files are never erased.
    public var erasesOutdatedDraft: Bool
    /// Functions of your own for raw SQL.
    public var functions: [SQLFunction]
    /// Orders of texts of your own.
    public var collations: [SQLCollation]
    /// Sets a new database up, as with triggers or first rows, in the transaction that creates its tables.
    public var onCreate: (@Sendable (NewDatabase) throws -> Void)?
    var importer: Importer?

    /// The default options.
    public init() {
        self.init(trace: nil)
    }

    /// The default options, but for those that you give.
    public init(
        busyTimeout: Duration = .seconds(5), maximumReaders: Int = 4, isReadOnly: Bool = false,
        trace: (@Sendable (String) -> Void)? = nil, migrationSteps: [MigrationStep] = [],
        erasesOutdatedDraft: Bool = false, functions: [SQLFunction] = [], collations: [SQLCollation] = [],
        onCreate: (@Sendable (NewDatabase) throws -> Void)? = nil
    ) {
        self.busyTimeout = busyTimeout
        self.maximumReaders = maximumReaders
        self.isReadOnly = isReadOnly
        self.trace = trace
        self.migrationSteps = migrationSteps
        self.erasesOutdatedDraft = erasesOutdatedDraft
        self.functions = functions
        self.collations = collations
        self.onCreate = onCreate
    }

    var busyMilliseconds: Int32 {
        Int32(min(max(busyTimeout / .milliseconds(1), 0), Double(Int32.max)))
    }
}

import CRelataSQLite

/// One SQLite connection and its prepared statements. Its pool lends it to one thread at a time.
///
/// What every statement touches is `@exclusivity(unchecked)`. No access to those lasts across a call.
@usableFromInline
final class Connection {
    enum Access {
        case readWrite
        case readOnly
        /// With no locks and no log, so it notices no change by another process.
        case immutable
    }

    /// SQL as a key. Swift takes two Unicode spellings for one string, and SQLite does not.
    private struct ExactText: Hashable {
        var text: String

        static func == (left: ExactText, right: ExactText) -> Bool { left.text.hasSameBytes(as: right.text) }

        func hash(into hasher: inout Hasher) {
            var text = text
            text.withUTF8 { hasher.combine(bytes: UnsafeRawBufferPointer($0)) }
        }
    }

    /// Queries built in a loop can differ without end, so the cache has to.
    private static let cacheLimit = 512

    @usableFromInline let handle: OpaquePointer
    @usableFromInline let bindingSpace: BindingSpace
    let access: Access
    let layout: Layout
    @exclusivity(unchecked) private var trace: (@Sendable (String) -> Void)?
    private var statements: [ExactText: Statement] = [:]
    /// Whether its pool opens another for each block.
    var isSingleUse = false
    /// What the file's header said when its layout was last found to be ours.
    var checkedStamp: FileStamp?
    /// The ``dataVersion`` after its last commit.
    @exclusivity(unchecked) var committedDataVersion: UInt32?

    var plans: [ObjectIdentifier: ModelPlan] = [:]
    @exclusivity(unchecked) var latestPlan: ModelPlan?
    var linkPlans: [LinkPlan.Key: LinkPlan] = [:]
    @exclusivity(unchecked) var latestLinkPlan: LinkPlan?
    /// By the keys of their classes.
    var deletePlans: [String: DeletePlan] = [:]
    var existenceTests: [ObjectIdentifier: KeptStatement] = [:]
    @usableFromInline let rowChanges: RowChanges = RowChanges()
    /// Not nil while a ``GuardedUpdate`` looks for its row.
    @exclusivity(unchecked) var comparison: UnsafeMutablePointer<GuardedUpdate.Comparison>?
    let shapes = QueryShapes()
    let controls = TransactionControls()
    /// Forgotten whenever the file's structure may have changed.
    @exclusivity(unchecked) var findings = Findings()
    /// That of the statement that is being prepared or run.
    @exclusivity(unchecked) var footprint = Footprint()
    /// How many rows the connection had changed when that statement began.
    @exclusivity(unchecked) var earlierChangeCount: Int32 = 0
    /// Not nil while an observation is finding out what it depends on.
    @exclusivity(unchecked) var readTables: Region?
    /// The SQL of the user's own that the observation has run.
    var rawReads: [String] = []
    @exclusivity(unchecked) var changedTables = Region()
    /// Moves on whenever ``changedTables`` shrinks.
    @exclusivity(unchecked) var changeEpoch = 0
    /// Set when the transaction cannot go on: SQLite has rolled it back, or half an operation cannot be undone.
    @exclusivity(unchecked) var abortingError: (any Error)?
    @exclusivity(unchecked) var isInTransaction = false
    @exclusivity(unchecked) @usableFromInline var isWriting: Bool = false
    /// False only while it is known that no observer asks which columns a write changes.
    @exclusivity(unchecked) var isObserved = true
    @exclusivity(unchecked) var hasRolledBackInserts = false
    /// What a function in Swift has thrown during the running statement.
    var functionError: (any Error)?
    /// How long a statement waits for another connection's lock.
    var patience: Duration
    var waitStart = ContinuousClock.now
    /// While this gives true, statements stop.
    @exclusivity(unchecked) var isInterrupted: (() -> Bool)?
    /// What `PRAGMA data_version` last said.
    var seenDataVersion: Int64?
    /// The columns of each of the store's own tables, in lower case.
    lazy var knownColumns: [String: Set<String>] = Dictionary(
        layout.tables.map { ($0.name.lowercased(), Set($0.columns.map { $0.bareName.lowercased() })) }
    ) { first, _ in first }

    init(path: String, access: Access, layout: Layout, options: StoreOptions) throws {
        let (name, mode) =
            switch access {
            case .readWrite: (path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE)
            case .readOnly: (path, SQLITE_OPEN_READONLY)
            case .immutable: (Self.uri(for: path) + "?immutable=1", SQLITE_OPEN_READONLY | SQLITE_OPEN_URI)
            }
        var opened: OpaquePointer?
        let status = sqlite3_open_v2(name, &opened, mode | SQLITE_OPEN_NOMUTEX, nil)
        guard status == SQLITE_OK, let opened else {
            sqlite3_close(opened)
            throw Self.failure(status, opening: path)
        }
        self.handle = opened
        self.bindingSpace = BindingSpace(free: .allocate(byteCount: 32 << 10, alignment: 1))
        self.access = access
        self.layout = layout
        self.trace = options.trace
        self.patience = .milliseconds(options.busyMilliseconds)
        sqlite3_extended_result_codes(handle, 1)
        allowInterruptions()
        relata_refuse_quoted_strings(handle)
        recordFootprints()
        try addQueryFunctions()
        try addCompareFunction()
        for function in options.functions { try function.add(to: self) }
        for collation in options.collations { try collation.add(to: self) }
    }

    deinit {
        // SQLite does this only for the last connection, which may be one that cannot write.
        if access == .readWrite { sqlite3_wal_checkpoint_v2(handle, nil, SQLITE_CHECKPOINT_PASSIVE, nil, nil) }
        // The last statement to be finalized completes the close.
        sqlite3_set_authorizer(handle, nil, nil)
        sqlite3_progress_handler(handle, 0, nil, nil)
        sqlite3_busy_handler(handle, nil, nil)
        sqlite3_close_v2(handle)
        bindingSpace.free.deallocate()
    }

    /// The file's absolute path, or the empty string for a database in memory.
    var path: String { sqlite3_db_filename(handle, "main").map(String.init(cString:)) ?? "" }

    var isTraced: Bool { trace != nil }

    var isReadOnly: Bool { sqlite3_db_readonly(handle, "main") == 1 }

    private static func uri(for path: String) -> String {
        "file:"
            + path.utf8.map { $0 == UInt8(ascii: "/") ? "/" : ($0 < 16 ? "%0" : "%") + String($0, radix: 16) }.joined()
    }

    // MARK: Preparing

    /// The first statement in `sql`, if there is one, and the text after it.
    func prepareFirst(in sql: String) throws -> (statement: Statement?, rest: String) {
        footprint = Footprint()
        return try sql.withCString { start in
            var prepared: OpaquePointer?
            var tail: UnsafePointer<CChar>?
            try check(sqlite3_prepare_v3(handle, start, -1, UInt32(SQLITE_PREPARE_PERSISTENT), &prepared, &tail))
            let length = tail.map { $0 - start } ?? sql.utf8.count
            let text = String(decoding: sql.utf8.prefix(length), as: UTF8.self)
            return (
                prepared.map { Statement(handle: $0, sql: text, footprint: footprint) },
                String(decoding: sql.utf8.dropFirst(length), as: UTF8.self)
            )
        }
    }

    /// A statement of the caller's own, outside the cache.
    func prepare(_ sql: String) throws -> Statement {
        let (statement, rest) = try prepareFirst(in: sql)
        guard let statement, try rest.isEmpty || prepareFirst(in: rest).statement == nil else {
            throw StoreError(.misuse, "expected exactly one SQL statement in: \(sql)")
        }
        return statement
    }

    /// A cached statement that is ready to step. Give it back with ``finish(_:)``.
    @usableFromInline
    func start(_ sql: String, _ arguments: [Argument]) throws -> Statement {
        let statement: Statement
        let key = ExactText(text: sql)
        if let cached = statements[key], !cached.isLent {
            statement = cached
        } else {
            statement = try prepare(sql)
            if statements.count >= Self.cacheLimit { statements.removeAll() }
            statements[key] = statement
        }
        guard sqlite3_bind_parameter_count(statement.handle) >= arguments.count else { throw Self.parameterMismatch }
        try statement.bind(arguments)
        statement.isLent = true
        announce(statement)
        return statement
    }

    @usableFromInline
    func finish(_ statement: Statement) {
        sqlite3_reset(statement.handle)
        sqlite3_clear_bindings(statement.handle)
        statement.isLent = false
    }

    /// Tells the trace and any observation that `statement` is about to run.
    @usableFromInline
    func announce(_ statement: Statement) {
        trace?(statement.sql)
        if footprint !== statement.footprint { footprint = statement.footprint }
        earlierChangeCount = sqlite3_total_changes(handle)
        if readTables != nil { readTables?.formUnion(statement.footprint.reads) }
    }

    /// For the store's own checks, which are no part of what a block does.
    func withoutTracing<Result>(_ body: () throws -> Result) rethrows -> Result {
        guard trace != nil else { return try body() }
        let trace = self.trace.take()
        defer { self.trace = trace }
        return try body()
    }

    // MARK: Running

    /// Whether there is another row.
    @inlinable
    func step(_ statement: Statement) throws -> Bool {
        let status = sqlite3_step(statement.handle)
        if status == SQLITE_ROW { return true }
        if status == SQLITE_DONE { return false }
        throw stepFailure(status)
    }

    func check(_ status: Int32) throws {
        guard status == SQLITE_OK else { throw failure(status) }
    }

    func rows<Row>(_ sql: String, _ arguments: [Argument] = [], _ decode: (Statement) throws -> Row) throws -> [Row] {
        let statement = try start(sql, arguments)
        defer { finish(statement) }
        var rows: [Row] = []
        while try step(statement) { rows.append(try decode(statement)) }
        return rows
    }

    func integers(_ sql: String, _ arguments: [Argument] = []) throws -> [Int64] {
        try rows(sql, arguments) { $0.integer(at: 0) }
    }

    /// Runs a statement that changes no model's rows.
    func run(_ sql: String, _ arguments: [Argument] = []) throws {
        _ = try rows(sql, arguments) { _ in }
    }

    /// Runs a statement that has no parameters, and returns the first integer of its result, if there is one.
    @discardableResult
    func run(_ kept: KeptStatement) throws -> Int64? {
        let statement = try ready(kept)
        defer { sqlite3_reset(statement.handle) }
        return try step(statement) ? statement.integer(at: 0) : nil
    }

    /// Runs an INSERT, UPDATE or DELETE, and returns how many rows it changed.
    @discardableResult
    func change(_ sql: String, _ arguments: [Argument]) throws -> Int {
        let statement = try start(sql, arguments)
        defer { finish(statement) }
        _ = try step(statement)
        return noteChanges()
    }
}

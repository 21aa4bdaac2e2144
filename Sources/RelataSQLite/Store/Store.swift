#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// A database for one schema. It is safe to share: writes take turns, and reads run beside them and each other.
///
/// Requirements that begin with an underscore are for generated code and the runtime alone.
public protocol Store: Sendable {
    /// What each version of the schema stores, oldest first.
    static var _layouts: [String] { get }
    /// The function of each step that those name.
    static var _steps: [String: @Sendable (Migrator) throws -> Void] { get }
    /// The structs that have constraints.
    static var _checkedModels: [any Model.Type] { get }

    var _engine: _Engine { get }
    init(_engine: _Engine)
}

extension Store {
    /// The type of `db` in ``read(_:)``.
    public typealias Reader = StoreReader<Self>
    /// The type of `db` in ``write(_:)``.
    public typealias Writer = StoreWriter<Self>

    /// For the runtime: none, for a schema that has no steps.
    public static var _steps: [String: @Sendable (Migrator) throws -> Void] { [:] }
    /// For the runtime: none, for a schema that has no constraints.
    public static var _checkedModels: [any Model.Type] { [] }

    /// Opens the database at `path`, creating or migrating it as needed. Its folder must exist.
    public init(path: String, options: StoreOptions = StoreOptions()) throws {
        self.init(
            _engine: try _Engine(
                path: filePath(path), layouts: Self._layouts, code: MigrationCode(of: Self.self), options: options))
    }

    /// Opens the database at a file URL, creating or migrating it as needed. Its folder must exist.
    public init(url: URL, options: StoreOptions = StoreOptions()) throws {
        guard url.isFileURL else { throw StoreError(.cannotOpen, "cannot open '\(url)': it is not a file URL") }
        try self.init(path: url.path, options: options)
    }

    /// A new, empty database that is never written to disk. Its reads and writes take turns.
    public static func inMemory(options: StoreOptions = StoreOptions()) throws -> Self {
        Self(_engine: try _Engine(path: nil, layouts: _layouts, options: options))
    }

    /// Runs `body` on a snapshot, which later writes do not change.
    @inlinable
    public func read<Result>(_ body: (Reader) throws -> Result) throws -> Result {
        try _engine.read { try lend(Reader($0), to: body) }
    }

    /// Runs `body` on a snapshot, on a thread of the store's own.
    public func read<Result: Sendable>(_ body: @escaping @Sendable (Reader) throws -> Result) async throws -> Result {
        try await _engine.readInBackground { try lend(Reader($0), to: body) }
    }

    /// Runs `body` in one transaction, which a throw rolls back.
    @discardableResult
    @inlinable
    public func write<Result>(_ body: (Writer) throws -> Result) throws -> Result {
        try _engine.write { try lend(Writer($0), to: body) }
    }

    /// Runs `body` in one transaction, which a throw rolls back, on a thread of the store's own.
    @discardableResult
    public func write<Result: Sendable>(_ body: @escaping @Sendable (Writer) throws -> Result) async throws -> Result {
        try await _engine.writeInBackground { try lend(Writer($0), to: body) }
    }

    /// Gives up the file's write lock and takes it no more, as iOS demands of a suspended app whose file is in an app group.
    ///
    /// A write that is under way is rolled back, and this waits for its block to end. That write and later ones throw
    /// ``StoreError/Code/suspended``. Reads go on.
    public func suspend() throws {
        try _engine.suspend()
    }

    /// Allows writes again, and has every observation read anew.
    public func resume() {
        _engine.resume()
    }

    /// Writes a consistent, compact copy to a new file, while reads and writes go on. The file appears only once it is whole.
    public func backup(toPath path: String) throws {
        try _engine.backup(to: filePath(path))
    }

    /// Writes a consistent, compact copy to a new file, on a thread of the store's own.
    public func backup(toPath path: String) async throws {
        try await _engine.backupInBackground(to: filePath(path))
    }

    /// Gives the space of deleted rows back to the disk. It rewrites the file, and other writes wait meanwhile.
    public func compact() throws {
        try _engine.compact()
    }

    /// Gives the space of deleted rows back to the disk, on a thread of the store's own.
    public func compact() async throws {
        try await _engine.compactInBackground()
    }

    /// Waits for the reads and writes under way, ends observations and closes the file. Releasing the store closes it too.
    public func close() throws {
        try _engine.close()
    }
}

/// `path` in a form that SQLite cannot take for a URI, `:memory:` or a temporary database.
private func filePath(_ path: String) throws -> String {
    guard !path.isEmpty, !path.utf8.contains(0) else {
        throw StoreError(.cannotOpen, "cannot open \(path.debugDescription): it is not the path of a file")
    }
    return path.utf8.first == UInt8(ascii: "/") ? path : "./" + path
}

/// How RelataImport gives a new database its rows.
@_spi(Import)
public struct Importer: Sendable {
    /// The table whose presence says that a file has had its import. The importer creates it.
    public static let recordTable: String = TableDefinition.indexPrefix + "import"

    private let hasSource: @Sendable () throws -> Bool
    private let fill: @Sendable (ImportDestination) throws -> Void

    /// An importer whose `fill` runs in the transaction that creates the tables of the schema's first version.
    public init(
        hasSource: @escaping @Sendable () throws -> Bool, fill: @escaping @Sendable (ImportDestination) throws -> Void
    ) {
        self.hasSource = hasSource
        self.fill = fill
    }

    /// - Parameter isKept: False if what the file holds is about to be erased.
    func isDue(on connection: Connection, isKept: Bool) throws -> Bool {
        let tables: [String] = try connection.rows("SELECT name FROM sqlite_master WHERE type = 'table'") {
            try $0.value(at: 0, subject: "a table's name")
        }
        guard try !(isKept && tables.contains(Self.recordTable)) && hasSource() else { return false }
        for table in tables where isKept && !Self.isBookkeeping(table) {
            guard try !connection.integers("SELECT 1 FROM \(quoted(table)) LIMIT 1").isEmpty else { continue }
            throw StoreError(
                .importFailed,
                "cannot import into '\(connection.path)': its table '\(table)' has rows already; "
                    + "have everything that opens this file pass 'importing:', or wait until the app has")
        }
        return true
    }

    private static func isBookkeeping(_ table: String) -> Bool {
        table == FileRecord.table || table.hasPrefix("sqlite_") || table.hasPrefix(TableDefinition.indexPrefix)
    }

    /// Builds the first version in an empty database, and takes it to the last.
    func run(through route: [Layout], code: MigrationCode, steps: [MigrationStep], on connection: Connection) throws {
        for table in route[0].tables { try connection.run(table.createSQL(named: table.name)) }
        try fill(ImportDestination(route[0], on: connection))
        for index in route[0].searchIndexes {
            try index.createTables(on: connection)
            try index.createTriggers(on: connection)
        }
        if route.count > 1 {
            // A migration expects the record of the version that it starts from.
            try FileRecord.write(route[0], on: connection)
            try Migration.run(through: route, code: code, steps: steps, on: connection)
        }
        do {
            try code.checkConstraints(after: nil, on: connection)
        } catch let error as StoreError where error.code == .migrationFailed {
            throw StoreError.importFailed("\(error)", className: error.className, properties: error.propertyNames)
        }
    }
}

extension StoreOptions {
    /// The same options, for a store that takes its first rows from `importer`.
    @_spi(Import)
    public func importing(with importer: Importer) -> StoreOptions {
        var options = self
        options.importer = importer
        return options
    }
}

extension StoreError {
    /// The error for a source that cannot be read, or whose data does not fit.
    @_spi(Import)
    public static func importFailed(_ reason: String, className: String? = nil, properties: [String] = []) -> StoreError
    {
        StoreError(
            .importFailed, "cannot import, so nothing was changed: \(reason)", className: className,
            properties: properties)
    }
}

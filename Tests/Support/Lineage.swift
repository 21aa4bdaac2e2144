import Foundation
import RelataKit
import RelataSQLite

/// A schema on its way through versions, and stores for it that need no compiling.
package struct Lineage: Sendable {
    /// A generated store, but for the layouts that it is opened with.
    package struct Store: RelataSQLite.Store {
        @TaskLocal package static var _layouts: [String] = []
        @TaskLocal package static var _steps: [String: @Sendable (Migrator) throws -> Void] = [:]

        package let _engine: _Engine

        package init(_engine: _Engine) {
            self._engine = _engine
        }
    }

    package let schema: String
    package let lock: String?

    package init(schema: String = "", lock: String? = nil) {
        self.schema = schema
        self.lock = lock
    }

    /// The schema has been edited, and not locked.
    package func drafting(_ schema: String) -> Lineage {
        Lineage(schema: schema, lock: lock)
    }

    /// The schema has been edited and locked.
    package func shipping(_ schema: String) throws -> Lineage {
        Lineage(schema: schema, lock: try ShippedVersions.lock(after: [schema], onto: lock))
    }

    package var generator: Generator { Generator(schema: schema, lock: lock) }

    /// What each version stores, as the generated store has it.
    package var layouts: [String] {
        get throws {
            let source = try generator.generate(for: .sqlite, singleFile: true).files[0].contents
            return source.components(separatedBy: "#\"\"\"\n").dropFirst().map {
                $0.components(separatedBy: "\"\"\"#")[0]
            }
        }
    }

    /// - Parameter steps: The SQL of each of the schema's steps.
    package func open(_ path: String, running steps: [String: String]) throws -> Store {
        let functions = steps.mapValues { sql in
            { @Sendable (db: Migrator) in _ = try db.execute(sql: SQL(stringLiteral: sql)) }
        }
        return try Store.$_steps.withValue(functions) { try open(path) }
    }

    package func open(_ path: String, steps: [MigrationStep] = [], erasing: Bool = false, isReadOnly: Bool = false)
        throws
        -> Store
    {
        var options = StoreOptions()
        options.migrationSteps = steps
        options.erasesOutdatedDraft = erasing
        options.isReadOnly = isReadOnly
        return try Store.$_layouts.withValue(layouts) { try Store(path: path, options: options) }
    }
}

extension Store {
    package func execute(_ sql: String) throws {
        try write { try $0.execute(sql: SQL(stringLiteral: sql)) }
    }

    /// Each row as SQL literals with commas between.
    package func rows(_ columns: String, from source: String) throws -> [String] {
        let quoted = columns.components(separatedBy: ", ").map { "quote(\($0))" }.joined(separator: " || ', ' || ")
        return try read { try $0.fetch(String.self, sql: SQL(stringLiteral: "SELECT \(quoted) FROM \(source)")) }
    }

    /// The SQL of every table and index, but for what adding a column leaves behind: its place, and its default.
    package var shape: [String] {
        get throws {
            try rows("type, name, sql", from: "sqlite_master ORDER BY name").map { row in
                guard let head = row.range(of: " (\n  "), let tail = row.range(of: ")", options: .backwards) else {
                    return row
                }
                let columns = row[head.upperBound..<tail.lowerBound].split(separator: #/,\s+(?=")|,\n  /#)
                    .map { $0.replacing(#/ DEFAULT \(.*\)|\n/#, with: "") }
                return "\(row[..<head.lowerBound]) \(columns.sorted()) \(row[tail.upperBound...])"
            }
        }
    }

    /// Every row of every table, but for what the store keeps about itself.
    package var contents: [String: [String]] {
        get throws {
            let tables = try read {
                try $0.fetch(
                    String.self, sql: "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'relata_layout'")
            }
            var contents: [String: [String]] = [:]
            for table in tables {
                let columns = try read {
                    try $0.fetch(String.self, sql: "SELECT name FROM pragma_table_info(\(table))")
                }
                contents[table] = try rows(columns.map { "\"\($0)\"" }.joined(separator: ", "), from: "\"\(table)\"")
                    .sorted()
            }
            return contents
        }
    }
}

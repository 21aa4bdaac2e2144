import BenchModels
import Foundation
import RelataImport

/// A million rows of an old database, against SQLite's own INSERT ... SELECT into the same tables. Each run is a process.
struct ImportBenchmarks {
    /// The first argument of this program when it is one such run.
    static let childArgument: String = "import-once"

    let workspace: Workspace

    func run() throws {
        let source = workspace.vacantPath("old.sqlite")
        try Data().write(to: URL(fileURLWithPath: source))
        try HandWrittenStore(path: source).execute(
            """
            PRAGMA journal_mode = DELETE;
            CREATE TABLE reading (
                id INTEGER PRIMARY KEY, name TEXT, note TEXT, count INT, code INT, serial INT, value REAL, weight REAL,
                isValid BOOL, takenAt INT, payload BLOB);
            CREATE TABLE parent (id INTEGER PRIMARY KEY, name TEXT);
            CREATE TABLE child (id INTEGER PRIMARY KEY, name TEXT, rank INT, parentID INT REFERENCES parent);
            CREATE TEMP VIEW n AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 500000) SELECT i FROM n;
            INSERT INTO reading SELECT
                i, 'Sensor ' || i, iif(i % 2, 'A note that is too long to be stored inline: ' || i, NULL), i, i % 1000,
                iif(i % 2, NULL, i << 20), i / 7.0, iif(i % 2, 1.5, NULL), i % 2, 1700000000 + i, iif(i % 4, NULL, randomblob(32))
            FROM n;
            INSERT INTO parent SELECT i, 'Parent ' || i FROM n LIMIT 5000;
            INSERT INTO child SELECT i, 'Child ' || i, i / 5000, i % 5000 + 1 FROM n LIMIT 495000;
            """)
        func cost(_ way: String) throws -> Cost {
            for suffix in ["-wal", "-shm"] { _ = workspace.vacantPath("new.sqlite" + suffix) }
            return try Cost.ofProgram([
                Workspace.product("Benchmarks"), Self.childArgument, way, source, workspace.vacantPath("new.sqlite"),
            ])
        }
        try Report.compare(
            "Import 1,000,000 rows", target: "3x, 100 MB", runs: 7, relata: { try cost("relata") },
            baseline: { try cost("sql") })
    }

    static func runChild(way: String, source: String, path: String) throws {
        guard way == "sql" else {
            let counts = try BenchStore(path: path, importing: .sqlite(path: source)).importReport?.counts
            guard counts?.values.reduce(0, +) == 1_000_000 else { throw Failure("the import lost rows") }
            return
        }
        try BenchStore(path: path).close()
        try HandWrittenStore(path: path).execute(
            """
            PRAGMA foreign_keys = OFF; PRAGMA journal_mode = DELETE; ATTACH '\(source)' AS old; BEGIN;
            INSERT INTO main.Reading (rowID, name, note, count, code, serial, value, weight, isValid, takenAt, payload)
                SELECT id, name, note, count, code, serial, value, weight, isValid, takenAt - 978307200, payload FROM old.reading;
            INSERT INTO main.Parent (rowID, name) SELECT id, name FROM old.parent;
            INSERT INTO main.Child (rowID, name, rank, parentID) SELECT id, name, rank, parentID FROM old.child;
            COMMIT
            """)
    }
}

@_spi(Import) import RelataSQLite
import RelataSources

/// What an import has brought across. Classes and relations have the names of the schema's first version.
public struct ImportReport: Hashable, Sendable {
    /// How many objects arrived, for each class that is not abstract.
    public internal(set) var counts: [String: Int] = [:]
    /// How many links were left out, for each relation that had any, such as `"Book.author"`.
    ///
    /// Those are links to a row that is not there, repeats of a link, and a one-to-one's claim that its other side denies.
    public internal(set) var droppedLinks: [String: Int] = [:]
    /// The classes in which some objects have new identities, since their keys were no integers above zero.
    public internal(set) var renumberedClasses: Set<String> = []

    private static let table = Importer.recordTable.sqlQuoted

    func record(in destination: ImportDestination) throws {
        try Insertion.run("CREATE TABLE \(Self.table) (fact TEXT, name TEXT, count INTEGER)", in: destination)
        let facts = [
            "objects": counts, "droppedLinks": droppedLinks,
            "renumbered": Dictionary(uniqueKeysWithValues: renumberedClasses.map { ($0, 1) }),
        ]
        let rows = facts.sorted { $0.key < $1.key }.flatMap { fact, numbers in
            numbers.sorted { $0.key < $1.key }.map { (fact, $0, $1) }
        }
        let insertion = Insertion(into: Importer.recordTable, columns: ["fact", "name", "count"], in: destination)
        for (fact, name, count) in rows {
            for value in [_Datum.text(fact), .text(name), .integer(Int64(count))] { try insertion.add(value) }
        }
    }

    init() {}

    /// Nil if the file has had no import.
    init?(in db: SQLAccess) throws {
        guard try !db.fetch(sql: "SELECT 1 FROM sqlite_master WHERE name = \(Importer.recordTable)").isEmpty else {
            return nil
        }
        for row in try db.fetch(sql: "SELECT * FROM \(identifier: Importer.recordTable)") {
            let (name, count): (String, Int) = try (row.value("name"), row.value("count"))
            switch try row.value("fact") as String {
            case "objects": counts[name] = count
            case "droppedLinks": droppedLinks[name] = count
            case "renumbered": renumberedClasses.insert(name)
            default: break
            }
        }
    }
}

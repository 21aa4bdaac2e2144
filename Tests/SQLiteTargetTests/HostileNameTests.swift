import Foundation
import RelataKit
import RelataSchema
import TestSupport
import Testing

/// A schema that validates generates code that compiles and runs.
struct HostileNameTests {
    /// RELATA_SEED tries another batch.
    private static let seed = ProcessInfo.processInfo.environment["RELATA_SEED"].flatMap { UInt64($0) } ?? 1

    @Test func refusesOnlyWhatCannotWork() {
        func refused(_ names: [String], in schema: (String) -> String) -> Set<String> {
            Set(names.filter { !Generator(schema: schema($0)).validate().isEmpty })
        }
        #expect(
            refused(HostileNames.types) { "classes: {'\($0)': {}}" } == ["_", "RelataSQLite", "sqlite_master", "Type"])
        #expect(
            refused(HostileNames.members) { "classes: {A: {attributes: {'\($0)': Int}}}" }
                == ["_", "self", "init", "Type", "rowid", "hashValue", "CodingKeys", "_path"])
    }

    @Test func randomSchemasCompileAndRun() async throws {
        var program = try SwiftProgram()
        var main = ""
        var classCount = 0
        for var random in RandomSchema.batch(seed: Self.seed) {
            let refused = random.mend { Generator(schema: $0).validate().filter(\.isError).map(\.line) }
            try #require(refused != nil, "\(Generator(schema: random.yaml).validate())")
            try program.add(Generator(schema: random.yaml))

            let schema = try #require(SchemaLoader.load(Array(random.yaml.utf8), fileName: "Random").schema)
            main += Self.exercise(schema)
            classCount += schema.classes.count
        }
        try program.add(Self.roundTrip + main, as: "main.swift")
        #expect(try await program.output() == String(repeating: "true\n", count: classCount))
    }

    private static let roundTrip = """
        import RelataSQLite

        func roundTrip<M: RelataSQLite.Model>(_ new: M, _ db: StoreWriter<M._Store>) throws -> M {
            let stored = try db.insert(new)
            try db.update(stored)
            print(try db.find(stored.rowID) == stored && db.fetch(M.all) == [stored] && db.upsert(stored) == stored)
            return stored
        }

        """

    /// Stores one object of each class, and uses every field and relation.
    private static func exercise(_ schema: Schema) -> String {
        let objects = Dictionary(uniqueKeysWithValues: schema.classes.enumerated().map { ($1.name, "o\($0)") })
        func object(at end: RelationEnd) -> String { objects[schema.target(of: end).name] ?? "" }
        var lines = ["try \(schema.name)Store.inMemory().write { db in"]
        for (index, model) in schema.classes.enumerated() {
            let keys = model.ends.filter { $0.cardinality == .required }.map {
                "\($0.keyName): \(object(at: $0)).rowID"
            }
            lines.append("let o\(index) = try roundTrip(`\(model.name)`(\(keys.joined(separator: ", "))), db)")
        }
        for (index, model) in schema.classes.enumerated() {
            let all = "type(of: o\(index)).all"
            for attribute in model.attributes {
                lines.append(
                    "_ = try db.count(\(all).where { $0.`\(attribute.name)` == o\(index).`\(attribute.name)` })")
            }
            for end in model.ends {
                let (relation, target) = ("o\(index).`\(end.name)`", object(at: end))
                lines.append(
                    end.isToMany ? "try db.add(\(target), to: \(relation))" : "try db.set(\(relation), to: \(target))")
                lines.append("_ = try db.fetch(\(all).including { $0.`\(end.name)` })")
            }
        }
        return (lines + ["}\n"]).joined(separator: "\n")
    }
}

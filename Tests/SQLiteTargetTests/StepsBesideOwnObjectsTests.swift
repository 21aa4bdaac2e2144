import RelataSQLite
import TestSupport
import Testing

/// A version with a step drops a column that a view or trigger of the user's needs.
struct StepsBesideOwnObjectsTests {
    private func migrate(after setUp: String, step: String) throws -> [String] {
        let folder = try ScratchFolder()
        let first = try Lineage().shipping("classes: {Item: {attributes: {name: String, legacy: Int?}}}")
        try first.open(folder.path("db")).execute("INSERT INTO Item (name) VALUES ('a'); " + setUp)
        let second = first.drafting(
            "classes: {Item: {attributes: {name: String}}}\ndropped: [Item.legacy]\nsteps: [mend]")
        return try second.open(folder.path("db"), running: ["mend": step]).rows(
            "name", from: "sqlite_master WHERE type IN ('view', 'trigger')")
    }

    private static let views = "CREATE VIEW v AS SELECT name, legacy FROM Item; CREATE VIEW w AS SELECT legacy FROM v"
    private static let trigger = "CREATE TRIGGER t AFTER UPDATE ON Item BEGIN SELECT new.legacy; END"

    @Test func theStepCanReplaceThem() throws {
        #expect(
            try migrate(after: Self.views, step: "DROP VIEW w; DROP VIEW v; CREATE VIEW v AS SELECT name FROM Item")
                == ["'v'"])
        #expect(try migrate(after: Self.trigger, step: "DROP TRIGGER t; UPDATE Item SET name = 'b'") == [])
    }

    @Test(arguments: [
        (views, "DROP VIEW v; CREATE VIEW v AS SELECT name FROM Item", "your view 'w'"),
        (trigger, "UPDATE Item SET name = 'b'", "your trigger 't' must be dropped first: it uses 'legacy'"),
        ("CREATE VIEW f AS SELECT unregistered(name), legacy FROM Item", "SELECT 1", "your view 'f'"),
    ])
    func oneThatIsLeftStopsTheMigration(setUp: String, step: String, message: String) {
        let error = #expect(throws: StoreError.self) { try migrate(after: setUp, step: step) }
        #expect(error?.code == .migrationFailed && error?.description.contains(message) == true, "\(error as Any)")
    }
}

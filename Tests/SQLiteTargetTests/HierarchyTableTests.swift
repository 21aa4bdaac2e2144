import RelataSQLite
import TestSupport
import Testing

/// What follows from the classes of a hierarchy sharing a table.
struct HierarchyTableTests {
    private let folder: ScratchFolder

    init() throws { folder = try ScratchFolder() }

    @Test func aDeleteCrossesTablesThatRequireOneAnother() throws {
        let store = try Lineage().shipping(
            """
            classes:
              Person: {abstract: true}
              Thing: {abstract: true}
              Owner: {inherits: Person, relations: {cars: {type: [Car], inverse: owner, deleteRule: cascade}}}
              Car:
                inherits: Thing
                relations: {owner: Owner, drivers: {type: [Driver], inverse: car, deleteRule: cascade}}
              Driver: {inherits: Person, relations: {car: Car}}
            """
        ).open(folder.path("db"))
        try store.execute("INSERT INTO Person (rowID, concreteClass) VALUES (1, 'Owner'), (2, 'Owner')")
        try store.execute("INSERT INTO Thing (rowID, concreteClass, Car_ownerID) VALUES (1, 'Car', 1), (2, 'Car', 2)")
        try store.execute("INSERT INTO Person (concreteClass, Driver_carID) VALUES ('Driver', 1), ('Driver', 2)")
        try store.execute("CREATE TABLE Fine (car REFERENCES Thing)")
        try store.execute("INSERT INTO Fine VALUES (2)")
        func deleteOwner(_ id: Int) throws {
            try Stand.$_name.withValue("Owner") { try store.write { try $0.delete(Stand(id)) } }
        }

        try deleteOwner(1)
        #expect(throws: StoreError.self) { try deleteOwner(2) }
        #expect(try store.rows("rowID", from: "Person ORDER BY 1") == ["2", "4"])
        #expect(try store.rows("rowID", from: "Thing") == ["2"])
    }

    @Test func aKeyOnAnInheritedPropertyHoldsOnlyInItsFamily() throws {
        let store = try Lineage().shipping(
            """
            classes:
              Item: {attributes: {title: String}}
              Episode: {inherits: Item, unique: [[title]]}
              Video: {inherits: Episode}
            """
        ).open(folder.path("db"))
        let insert = "INSERT INTO Item (concreteClass, title) VALUES "
        try store.execute(insert + "('Item', 'a'), ('Item', 'a'), ('Episode', 'a')")
        let error = #expect(throws: StoreError.self) { try store.execute(insert + "('Video', 'a')") }
        #expect(error?.code == .uniqueViolation)
    }
}

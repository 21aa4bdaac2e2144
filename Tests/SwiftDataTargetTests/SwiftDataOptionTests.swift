import RelataSchema
import TestSupport
import Testing

@testable import RelataGenerator
@testable import RelataKit

struct SwiftDataOptionTests {
    static let seats: String = """
        name: Hall
        classes:
          Seat:
            attributes: {row: Int, number: Int16, code: {type: String?, index: true}}
            relations: {room: Room?}
            unique: [[row, number], [room, code]]
          Room: {}

        """
    static let from18: String = "targets: {swiftdata: {minimumOS: 18}}\n"

    private func files(_ versions: String...) throws -> [String: String] {
        let files = try Fixtures.generator(versions: versions).generate(for: .swiftData).files
        return Dictionary(uniqueKeysWithValues: files.map { ($0.name, $0.contents) })
    }

    @Test func eachVersionHasItsOwnUniqueKeys() throws {
        let widened = Self.seats.replacing("Int16", with: "Int") + Self.from18
        let files = try files(Self.seats, Self.seats + Self.from18, widened)
        let macro = #"#Unique<Seat>([\.room, \.code], [\.row, \.number])"#
        #expect(files.filter { $0.value.contains("#Unique") }.keys.sorted() == ["HallSchemaV2.swift", "Seat.swift"])
        #expect(files["HallSchemaV2.swift"]?.contains(macro) == true && files["Seat.swift"]?.contains(macro) == true)
        // The modifier makes SwiftData build the index in a store that exists.
        #expect(files["HallSchemaV2.swift"]?.contains("hashModifier: \"v2\")\n        var code") == true)
        let plan = try #require(files["HallMigrationPlan.swift"])
        #expect(plan.contains("[$0.row, $0.number] }, among: context.fetch(SwiftData.FetchDescriptor<HallSchemaV1."))
        #expect(!plan.contains("FetchDescriptor<HallSchemaV2."))
    }

    @Test func theOldestSystemCannotFallBelowAShippedUniqueKey() throws {
        let problems = try Fixtures.generator(versions: [Self.seats + Self.from18, Self.seats]).validate(
            for: .swiftData)
        #expect(problems.map { "\($0.code)" } == ["unsupported-on-target"])
        #expect(problems.first?.help?.contains("minimumOS: 18") == true)
        #expect(try Fixtures.code("classes: {A: {}}\n" + Self.from18, "classes: {A: {}}").contains("SchemaV2"))
    }

    @Test func cloudKitRefusesNoChangeThatComesWithTurningItOn() throws {
        let synced =
            "classes: {A: {attributes: {b: {type: Int?, renamedFrom: a}}}}\ntargets: {swiftdata: {cloudKit: true}}"
        let local = "classes: {A: {attributes: {a: {type: Int, unique: true}}}}"
        #expect(try Fixtures.code(local, synced).contains("originalName: \"a\""))
    }

    @Test(arguments: ["rename: {Seat.row: line}", "cloudKit: true", "minimumOS: 18"])
    func theSelectedTargetsChangeNoVersion(option: String) throws {
        let set = Self.seats + "targets: {sqlite: , swiftdata: {\(option)}}"
        for (versions, number) in [([Self.seats, set], 2), ([set, set], 1), ([set, Self.seats], 2)] {
            let source = try Fixtures.source(versions: versions)
            let selections: [[TargetName]?] = [nil, [.sqlite], [.swiftdata], [.parse, .objectbox]]
            let evolutions = selections.compactMap { targets in
                var compilation = Compilation(source, targets: targets)
                compilation.readLock()
                return compilation.evolution
            }
            #expect(evolutions.map(\.history.current.number) == [number, number, number, number])
            #expect(Set(evolutions.map(\.changes)).count == 1 && Set(evolutions.map(\.updatedLockText)).count == 1)
        }
    }

    @Test func lockingChangesNoOutput() throws {
        let paired = Self.seats.replacing("Room: {}", with: "Room: {relations: {seats: [Seat]}}") + Self.from18
        #expect(try files(paired) == files(paired, paired))
        #expect(try files(Self.seats, paired) == files(Self.seats, paired, paired))
    }

    /// Shipped stores depend on these lists.
    @Test func theNamesThatAreStoredUnderOthersAreFixedForEver() {
        let lists = [
            SwiftDataNames.keywords, SwiftDataNames.reservedProperties, SwiftDataNames.reservedTypes,
            SwiftDataNames.nestedNames,
        ]
        let sums = lists.map { $0.sorted().joined(separator: " ").utf8.reduce(0 as UInt32) { $0 &* 31 &+ UInt32($1) } }
        #expect(sums == [2_057_321_252, 315_976_540, 1_110_974_434, 657_381_122])
        #expect(!SwiftDataNames.isPlain("yield") && SwiftDataNames.isPlain("actor"))
    }
}

extension SwiftDataIntegrationTests {
    @Test func dataSurvivesAChangeOfOptions() async throws {
        let file = Repository.url(Fixtures.folder + "/Schemas/Changes/Switching.yaml")
        let desks = try Fixtures.generator(versions: Fixtures.versions(in: file).map { "name: Office\n" + $0 })
        let seats = SwiftDataOptionTests.seats
        let (toolchain, scratch) = (try await Toolchain.shared, try ScratchFolder())
        let sources = [
            try scratch.write(desks.generate(for: .swiftData, singleFile: true).files[0].contents, to: "Office.swift"),
            try scratch.write(Fixtures.code(seats, seats + SwiftDataOptionTests.from18), to: "Hall.swift"),
            Repository.url(Fixtures.folder + "/Options/main.swift").path,
        ]
        try await toolchain.build(CompilerMode.swift6 + ["-o", scratch.path("program")] + sources)
        try await scratch.expect(
            "./program write-desk a; ./program read-desk a", printing: "pens 2, inks 1, paired true")
        try await scratch.expect("./program write-seats b 2; ./program read-seats b", printing: "2 seats")
        try await scratch.expect("./program write-seats c 1; ./program read-seats c", printing: "refused")
    }
}

import RelataSchema
import TestSupport
import Testing

@testable import RelataGenerator
@testable import RelataKit

struct SwiftDataVersionTests {
    /// Everything about each version and bridge that its checksum may cover, by the name of its type.
    private func shapes(_ versions: some Collection<String>) throws -> [String: Set<String>] {
        var compilation = Compilation(try Fixtures.source(versions: Array(versions)), targets: [.swiftdata])
        compilation.validate()
        try #require(!compilation.hasErrors, "\(compilation.diagnostics())")
        let stored = StoredHistory(try #require(compilation.evolution).history.renamed(for: .swiftdata))
        let bridges = stored.mappings.indices.compactMap {
            MigrationStages(
                stored.mappings[$0], from: stored.versions[$0], to: stored.versions[$0 + 1], names: stored.names
            ).bridge
        }
        return Dictionary(
            uniqueKeysWithValues: (stored.versions + bridges).map { version in
                let lines = version.entities.flatMap { entity in
                    entity.compoundKeys.map { "\(entity.name) \($0)" }
                        + entity.properties.map {
                            "\(entity.name) \(entity.revision ?? "") \($0.name) \($0.key) \($0.type) \($0.isUnique) \($0.link?.inverse ?? "")"
                        }
                }
                return (version.identifier, Set(lines))
            })
    }

    @Test func aVersionStoresTheSameForEver() throws {
        let changes = try Repository.files(in: Repository.url(Fixtures.folder + "/Schemas/Changes"), endingIn: ".yaml")
        let samples = try SampleSchemas.names.map {
            let text = try String(contentsOfFile: SampleSchemas.path($0), encoding: .utf8)
            return [text, text.replacing("\nclasses:\n", with: "\nclasses:\n  Added: {}\n")]
        }
        for versions in try [Fixtures.music] + changes.map(Fixtures.versions) + samples {
            let last = try shapes(versions)
            #expect(last.count > 1)
            for count in 1..<versions.count {
                for (identifier, shape) in try shapes(versions.prefix(count)) {
                    #expect(shape == last[identifier], "version \(identifier) of \(versions[0])")
                }
            }
        }
    }

    @Test(arguments: [
        "relations: {as: {type: [A], inverse: b, deleteRule: cascade}}}}",
        "relations: {all: [A]}}}\ntargets: {swiftdata: {rename: {B.all: every}}}",
    ])
    func whatMakesNoVersionStoresNothingNew(rest: String) throws {
        let start = "classes: {A: {attributes: {x: Int, y: Int}, unique: [[x, y]], relations: {b: B?}}, B: {"
        #expect(try shapes([start + "}}", start + rest]) == shapes([start + "}}"]))
    }

    @Test func anInverseTakesItsOwnNameWithTheNextVersion() throws {
        let start = "classes: {A: {relations: {b: B?}}, B: {relations: {all: [A]}"
        let first = "classes: {A: {relations: {b: B?}}, B: {}}"
        #expect(try Fixtures.code(first, start + "}}").contains("get { self.inverseOfAB }"))
        #expect(
            try Fixtures.code(first, start + ", attributes: {x: Int?}}}")
                .contains("originalName: \"inverseOfAB\", inverse: \\A.b)\n        public var all: [A]"))
    }

    @Test(arguments: [
        ("a: Int", "a: Int?", false), ("a: Int", "a: Int, b: {type: Int, default: 1}", false),
        ("a: [Int16]", "a: [Int]", false), ("a: Int", "b: {type: Int, renamedFrom: a}", false),
        ("a: Int16", "a: Int", true), ("a: Int?", "a: {type: Int, default: 1}", true),
        ("a: Int", "a: Int, b: {type: UUID, default: random}", true),
        ("a: Int", "a: Int, b: {type: [Int], default: [1]}", true),
    ])
    func onlyWhatSwiftDataCannotMigrateIsCopied(old: String, new: String, isCopied: Bool) throws {
        let code = try Fixtures.code("classes: {A: {attributes: {\(old)}}}", "classes: {A: {attributes: {\(new)}}}")
        #expect(code.contains("BridgeToV2") == isCopied)
        #expect(code.contains(".lightweight("))
    }
}

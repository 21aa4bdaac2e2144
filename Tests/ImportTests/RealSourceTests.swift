import Foundation
import RelataImport
import RelataKit
import RelataSchema
import RelataSchemaImport
import TestSupport
import Testing

/// Models and stores that other apps have shipped.
@Suite(.enabled(if: Repository.hasShared, "needs ../shared"))
struct RealSourceTests {
    private static let root = Repository.shared.appendingPathComponent("imports").path
    private static let files = ((try? FileManager.default.subpathsOfDirectory(atPath: root)) ?? []).sorted()
    private static let stores = files.filter { $0.hasSuffix(".sqlite") || $0.hasSuffix(".store") }
    /// The stores that cache no model, and the model of each.
    private static let uncached = [
        "objcio-books-2013/Model1.sqlite": "objcio-books-2013/Model.xcdatamodeld/Model1.xcdatamodel"
    ]
    private static let sources =
        files.filter { $0.hasSuffix(".xcdatamodel") || $0.hasSuffix(".xcdatamodeld") }
        + stores.filter { uncached[$0] == nil }

    @Test(arguments: sources)
    func givesAValidSchemaForEachTarget(name: String) throws {
        for target in TargetName.allCases {
            let schema = try ImportedSchema(
                of: Self.root + "/" + name, name: "Old", targets: [target], path: "Old.yaml")
            #expect(!schema.compilation.hasErrors, "\(target): \(schema.compilation.diagnostics())")
        }
    }

    /// A folder's last source stands for it, as its versions differ little and each takes seconds to compile.
    @Test(arguments: Dictionary(sources.map { ($0.prefix { $0 != "/" }, $0) }) { $1 }.values.sorted())
    func itsSQLiteCodeCompiles(name: String) async throws {
        var program = try SwiftProgram()
        try program.add(Generator(schema: Workbench().schema(of: Self.root + "/" + name)))
        let result = try await program.compile(SwiftProgram.strict + ["-typecheck"])
        #expect(result.status == 0, "\(result)")
    }

    @Test(arguments: stores)
    func plainSQLAgreesWithTheNewStore(name: String) async throws {
        let bench = try Workbench()
        for suffix in ["", "-wal"] where Self.files.contains(name + suffix) {
            try Data(contentsOf: URL(fileURLWithPath: "\(Self.root)/\(name)\(suffix)")).write(
                to: URL(fileURLWithPath: bench.source + suffix))
        }
        let before = try bench.sourceFiles
        let schema = try bench.schema(of: Self.uncached[name].map { Self.root + "/" + $0 })
        let store = try bench.open(
            schema, importing: name.hasPrefix("sqlite-") ? .sqlite(path: bench.source) : .coreData(path: bench.source))
        let objects = try #require(try store.importReport).counts.values.reduce(0, +)
        #expect(try bench.sourceFiles == before)
        let compared = try await bench.python(
            Workbench.fixture("compare.py"), bench.source, bench.folder.path("new.sqlite"))
        #expect(name.contains("empty") ? objects == 0 : objects > 0 && Int(compared.dropLast()) ?? 0 > objects)
    }
}

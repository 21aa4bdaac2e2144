import Foundation
import RelataSchema
import TestSupport
import Testing

@testable import RelataGenerator
@testable import RelataKit

/// Versions of one schema, each locked before the next.
struct Versions {
    private let yaml: String
    private let lock: String?

    /// The last of `versions` is left as a draft. The others are locked as if Parse had not been a target yet.
    init(_ versions: [String]) throws {
        lock = try ShippedVersions.lock(after: versions.dropLast())
        yaml = try #require(versions.last)
    }

    var generator: Generator { Generator(schema: yaml, fileName: "App.relata.yaml", lock: lock) }

    var compilation: Compilation {
        let source = SchemaSource(path: "App.relata.yaml", bytes: Array(yaml.utf8), lock: lock.map { Array($0.utf8) })
        var compilation = Compilation(source, targets: [.parse])
        compilation.readLock()
        return compilation
    }

    var storage: ParseStorage {
        get throws { ParseStorage(try #require(compilation.evolution).history.renamed(for: .parse)) }
    }

    static var kinds: Versions {
        get throws { try Versions([Repository.text(at: "Tests/Schemas/Kinds.relata.yaml")]) }
    }
}

enum ParsePaths {
    static let golden: String = Repository.url("Tests/Golden/parse").path
    static let forum: String = "Tests/ParsePrograms/Forum.relata.yaml"
    static let programs: String = Repository.url("Tests/ParsePrograms").path
}

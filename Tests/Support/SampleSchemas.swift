import Foundation

/// The schemas that every target is tried on.
package enum SampleSchemas {
    private static let examples = ["Books", "Campus", "Recipes", "Shop"]

    /// The examples, and those in Tests/Schemas: hostile names, every relation kind, and every value type.
    package static let names: [String] = examples + ["Awkward", "Kinds", "Values"]

    /// The examples that use inheritance, which only SQLite has.
    package static let hierarchyNames: [String] = ["Media"]

    /// The models of shipping apps, which exist only if ``Repository/hasShared``.
    package static let realNames: [String] = ["Bookmarks", "LoopKit", "Pocket"]

    package static func path(_ name: String) -> String {
        let file = name + ".relata.yaml"
        if realNames.contains(name) { return Repository.shared.appendingPathComponent("schemas/real/" + file).path }
        let isExample = (examples + hierarchyNames).contains(name)
        return Repository.url((isExample ? "Examples/Schemas/" : "Tests/Schemas/") + file).path
    }
}

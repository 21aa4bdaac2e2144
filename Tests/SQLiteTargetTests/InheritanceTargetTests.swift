import RelataKit
import TestSupport
import Testing

struct InheritanceTargetTests {
    private static let hierarchy = "classes: {Item: {attributes: {title: String}}, Note: {inherits: Item}}\n"

    @Test(arguments: [Generator.Target.swiftData, .parse, .objectBox])
    func aTargetWithoutInheritanceRefusesAHierarchy(target: Generator.Target) throws {
        let flat = "classes: {Item: {attributes: {title: String}}}\ndropped: [Note]\n"
        let cases = [
            (Generator(schema: Self.hierarchy), "and 'Item' has subclasses"),
            (Generator(schema: "classes: {Item: {abstract: true}}"), "and 'Item' is abstract"),
            (try Lineage().shipping(Self.hierarchy).drafting(flat).generator, "which version 1 of the lock file uses"),
        ]
        for (generator, reason) in cases {
            let error = try #require(throws: InvalidSchema.self) { try generator.generate(for: target) }
            let messages = error.diagnostics.filter(\.isError).map(\.message)
            #expect(messages.count == 1 && messages[0].hasSuffix("target has no inheritance, " + reason), "\(messages)")
            #expect(try !generator.generate(for: .sqlite).files.isEmpty)
        }
    }
}

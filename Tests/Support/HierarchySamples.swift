import RelataKit

/// Hierarchies for a target that lowers them: random ones with a history, and one with awkward names.
package enum HierarchySamples {
    private static let oddNames: [String] = """
        Query All Where By Fields ClassName Default Init Id EntityInfo EntityBinding SchemaMetadata RawValue AllCases \
        Description HashValue None Some Title URLItem ConcreteClass Store
        """.split(separator: " ").map(String.init)

    /// The code of each, as one file. They can be in one module.
    package static func sources(for target: Generator.Target) throws -> [String] {
        let generators = try (1...3).map { try random(seed: $0, for: target) } + [odd(for: target)]
        return try generators.flatMap { try $0.generate(for: target, singleFile: true).files }
            .filter { $0.name.hasSuffix(".swift") }.map(\.contents)
    }

    /// It takes only the edits that the target accepts.
    private static func random(seed: UInt64, for target: Generator.Target) throws -> Generator {
        var random = SeededGenerator(seed: seed)
        var schema = RandomHierarchy(name: "R\(seed)", using: &random)
        for _ in 0..<20 where !accepts(Generator(schema: schema.yaml), target) {
            schema = RandomHierarchy(name: "R\(seed)", using: &random)
        }
        var lock = try ShippedVersions.lock(after: [schema.yaml])
        for _ in 0..<8 {
            var next = schema
            for _ in 0..<2 { next.edit(using: &random) }
            guard next.makeLockable(after: lock), accepts(Generator(schema: next.yaml, lock: lock), target) else {
                continue
            }
            (schema, lock) = (next, try ShippedVersions.lock(after: [next.yaml], onto: lock))
        }
        return Generator(schema: schema.yaml, lock: lock)
    }

    /// Factories with no argument, named like what a model has already. It takes the names that the target accepts.
    private static func odd(for target: Generator.Target) -> Generator {
        func generator(_ names: [String]) -> Generator {
            let values =
                "is: Int?, object: Date?, default: {type: UUID, default: random}, title: {type: [String], default: [a]}"
            return Generator(
                schema: "name: Odd\nclasses:\n  Base: {}\n  Full: {inherits: Base, attributes: {\(values)}}\n"
                    + names.map { "  \($0): {inherits: Base}\n" }.joined())
        }
        return generator(oddNames.filter { accepts(generator([$0]), target) })
    }

    private static func accepts(_ generator: Generator, _ target: Generator.Target) -> Bool {
        !generator.validate(for: target).contains(where: \.isError)
    }
}

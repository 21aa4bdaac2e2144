import RelataKit

/// Schemas with own types, constraints and steps that are awkward to compile, for every target to compile as one module.
package enum ValueSamples {
    private static let ownTypes: String = """
        import Foundation

        public nonisolated struct Fields: RawRepresentable, Codable, Hashable, Sendable {
            public var rawValue: Date
            public init(rawValue: Date) { self.rawValue = rawValue }
        }
        public nonisolated enum Level: Int16, Codable, Sendable { case low, none }
        public nonisolated struct Key: Codable, Hashable, Sendable {}

        """

    /// The versions of a schema whose names end in `suffix`. Several of them share the own types.
    private static func versions(_ suffix: String, access: String) -> [String] {
        let head = """
            name: Awkward\(suffix)
            access: \(access)
            types: {Fields: {raw: Date}, Level: {raw: Int16}, Key: {codable: true}}
            enums: {Kind\(suffix): [none, some]}

            """
        let first = """
            structs: {Part\(suffix): {attributes: {level: Int16, kinds: [Kind\(suffix)], key: Key, parts: [Part\(suffix)]}}}
            classes:
              Violation\(suffix):
                attributes: {check: String, object: [Level], default: Int16, value: "Part\(suffix)?", at: Date, gone: [Kind\(suffix)]}
                relations: {next: "Violation\(suffix)?"}
              Left\(suffix): {inherits: Violation\(suffix), attributes: {size: Int}}
              Right\(suffix): {inherits: Violation\(suffix), attributes: {size: Int}}
            """
        let second = """
            structs:
              Part\(suffix):
                attributes:
                  level: {type: Level, default: 1, max: 1}
                  kinds: {type: Set<Kind\(suffix)>, default: [none], maxLength: 1}
                  key: Key
                  parts: [Part\(suffix)]
            classes:
              Violation\(suffix):
                attributes:
                  check: {type: String, pattern: '"\\d\\(x\\)'}
                  object: {type: Set<Level>, minLength: 1}
                  default: {type: Level, min: 0, unique: true}
                  value: Part\(suffix)?
                  at: {type: Fields, default: now, min: 2000-01-01}
                  low: {type: Level?, default: 0}
                  class: Key
                relations: {next: {type: "Violation\(suffix)?", key: id}, other: {type: Violation\(suffix)?, key: in, inverse: none}}
              Left\(suffix): {inherits: Violation\(suffix), attributes: {size: {type: Int, max: 1}, count: {type: Int, min: 0}}}
              Right\(suffix): {inherits: Violation\(suffix), attributes: {size: {type: Int, max: 2}}}
            dropped: [Violation\(suffix).gone]
            steps: {repeat: {fills: [Violation\(suffix).class, Left\(suffix).count, Violation\(suffix).next]}}
            """
        return [head + first, head + second]
    }

    /// - Parameters:
    ///   - module: The target's, which the steps import.
    ///   - parameter: The type that a step of that store is given.
    package static func sources(for target: Generator.Target, module: String, parameter: (String) -> String) throws
        -> [String]
    {
        var sources = ["import \(module)\n" + ownTypes]
        if target == .sqlite {
            sources[0] += ["Fields: StoredRawValue", "Level: StoredRawValue", "Key: StoredCodable"].map {
                "nonisolated extension \($0) {}\n"
            }.joined()
        }
        for (suffix, access) in [("", "public"), ("2", "package"), ("3", "internal")] {
            let versions = versions(suffix, access: access)
            let generator = Generator(schema: versions[1], lock: try ShippedVersions.lock(after: versions.prefix(1)))
            sources += try generator.generate(for: target, singleFile: true).files.filter {
                $0.name.hasSuffix(".swift")
            }.map(\.contents)
            let store = "Awkward\(suffix)Store"
            sources[0] += "nonisolated extension \(store) { static func `repeat`(_: \(parameter(store))) throws {} }\n"
        }
        return sources
    }
}

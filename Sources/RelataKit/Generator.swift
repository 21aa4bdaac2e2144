import RelataGenerator
import RelataSchema

/// Turns a schema into source files in memory, exactly as `relata generate` does.
///
/// ```swift
/// let code = try Generator(contentsOfFile: "Campus.relata.yaml").generate(for: .sqlite)
/// try code.check(against: "Tests/Golden/Campus")
/// ```
public struct Generator: Sendable {
    /// A persistence framework that Relata writes code for.
    public struct Target: Hashable, Sendable, CustomStringConvertible {
        /// Structs and a store for the `RelataSQLite` runtime.
        public static let sqlite: Target = Target(.sqlite)
        /// `@Model` classes and a migration plan for SwiftData.
        public static let swiftData: Target = Target(.swiftdata)
        /// Models for ParseSwift, and Cloud Code for their server.
        public static let parse: Target = Target(.parse)
        /// Entity classes and bindings for ObjectBox.
        public static let objectBox: Target = Target(.objectbox)

        let name: TargetName

        package init(_ name: TargetName) {
            self.name = name
        }

        /// The name that schemas and the command line use.
        public var description: String { name.rawValue }
    }

    private let source: SchemaSource

    /// - Parameters:
    ///   - schema: The schema's YAML.
    ///   - fileName: What diagnostics call it. Up to its first dot, this also names a schema that has no `name`.
    ///   - lock: The text of its lock file, if it has one.
    public init(schema: String, fileName: String = "Schema.relata.yaml", lock: String? = nil) {
        source = SchemaSource(path: fileName, bytes: Array(schema.utf8), lock: lock.map { Array($0.utf8) })
    }

    /// Reads a schema, and the lock file beside it if there is one.
    public init(contentsOfFile path: String) throws {
        source = try SchemaSource(reading: path)
    }

    /// Every error and warning, for `target` or else for the targets that the schema lists.
    public func validate(for target: Target? = nil) -> [Diagnostic] {
        compilation(for: target).diagnostics()
    }

    /// - Parameters:
    ///   - singleFile: Whether all the Swift goes into one file, named after the schema file.
    ///   - templates: A folder of templates that replace the built-in ones, file by file.
    /// - Throws: ``InvalidSchema``, or an error whose description says what is wrong with a template.
    public func generate(for target: Target, singleFile: Bool = false, templates: String? = nil) throws -> GeneratedCode
    {
        try compilation(for: target).generate(
            for: target.name, grouping: singleFile ? .singleFile : .separateFiles,
            overrides: templates.map(TemplateOverrides.init(folder:)) ?? .none)
    }

    private func compilation(for target: Target?) -> Compilation {
        var compilation = Compilation(source, targets: target.map { [$0.name] })
        compilation.validate()
        return compilation
    }
}

import RelataSchema

/// What RelataPlugin has done for each schema.
package enum BuildStep {
    /// Writes the Swift of the schema's first target to one file, and returns whether the schema let it.
    ///
    /// The output belongs to the build system, so whatever is there is replaced, even if the schema's name or target
    /// has changed since it was written.
    package static func run(schema path: String, output: String, templates: String?, report: (String) -> Void)
        throws
        -> Bool
    {
        let source = try SchemaSource(reading: path)
        // `Shop.parse.relata.yaml` asks for `parse`.
        let named = Path.name(of: source.path).split(separator: ".").dropFirst().first.flatMap {
            TargetName(rawValue: String($0))
        }
        var compilation = Compilation(source, targets: named.map { [$0] })
        compilation.validate(for: Array(compilation.targets.prefix(1)))
        compilation.findings.rendered().forEach(report)
        guard !compilation.hasErrors, let target = compilation.targets.first else { return false }
        let overrides = try templates.map(TemplateOverrides.init(folder:)) ?? .none
        let code: Rendering
        do {
            code = try compilation.render(for: target, grouping: .swiftOnly, overrides: overrides)
        } catch let refusal as Refusal {
            refusal.findings.rendered().forEach(report)
            return false
        }
        code.warnings.rendered().forEach(report)
        for file in code.files where (try? FileSystem.read(output)) != file.bytes {
            try FileSystem.write(file.bytes, to: output)
        }
        return true
    }
}

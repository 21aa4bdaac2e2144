import RelataGenerator
import RelataSchema

// What the generator gives, as this library's public types.
extension Compilation {
    /// In file order, the schema's before the lock's.
    package func diagnostics(colored: Bool = false) -> [Diagnostic] {
        findings.diagnostics(colored: colored)
    }

    package func generate(
        for target: TargetName, grouping: FileGrouping = .separateFiles, overrides: TemplateOverrides = .none
    ) throws -> GeneratedCode {
        do {
            let rendering = try render(for: target, grouping: grouping, overrides: overrides)
            return GeneratedCode(
                files: rendering.files.map { GeneratedFile(name: $0.name, bytes: $0.bytes) },
                warnings: diagnostics() + rendering.warnings.diagnostics(), header: rendering.header)
        } catch let refusal as Refusal {
            throw InvalidSchema(diagnostics: refusal.findings.diagnostics())
        }
    }
}

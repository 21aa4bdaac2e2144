import RelataKit
import RelataSchema

extension Command {
    /// What RelataPlugin runs. The output belongs to the build system, so whatever is there is replaced, even if the
    /// schema's name or target has changed since it was written.
    static let buildStep: Command = Command(
        name: "_build-step",
        summary: "Write the Swift of a schema's first target to one file.",
        operands: [.schema, Operand(name: "output", help: "The Swift file to write.")],
        options: [.templates],
        isHidden: true
    ) { arguments in
        let source = try SchemaSource(reading: arguments.operands[0])
        // `Shop.parse.relata.yaml` asks for `parse`.
        let named = Path.name(of: source.path).split(separator: ".").dropFirst().first.flatMap {
            TargetName(rawValue: String($0))
        }
        var compilation = Compilation(source, targets: named.map { [$0] })
        compilation.validate(for: Array(compilation.targets.prefix(1)))
        guard compilation.passes(), let target = compilation.targets.first else { return .rejected }
        let code = try compilation.generate(for: target, grouping: .swiftOnly, overrides: arguments.overrides())
        _ = code.passes()
        let output = arguments.operands[1]
        for file in code.files where (try? FileSystem.read(output)) != file.bytes {
            try FileSystem.write(file.bytes, to: output)
        }
        return .success
    }
}

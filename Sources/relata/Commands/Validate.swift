import RelataGenerator
import RelataKit

extension Command {
    private static let format: Option = .format("text", "json")

    static let validate: Command = Command(
        name: "validate",
        summary: "Check schemas without generating anything.",
        discussion: "Reports all that 'generate' would refuse: mistakes in the schema, changes since its lock file "
            + "that lose data, and what a target cannot carry.",
        operands: [.schemas],
        options: [.target, .strict, format]
    ) { arguments in
        try validate(arguments.operands, with: arguments)
    }

    static func validate(_ schemas: [String], with arguments: Arguments) throws(UsageError) -> ExitStatus {
        let isJSON = arguments.value(of: format) == "json"
        var status = ExitStatus.success
        var found: [JSON] = []
        for path in schemas {
            let result = try Console.reportingErrors {
                var compilation = try arguments.compilation(of: path)
                compilation.validate()
                if isJSON {
                    let diagnostics = compilation.diagnostics()
                    found += diagnostics.map(\.json)
                    return diagnostics.contains { $0.isError || arguments.has(.strict) } ? .rejected : .success
                }
                guard compilation.passes(strict: arguments.has(.strict)) else { return .rejected }
                Console.output("\(path): valid for \(compilation.targets.map(\.rawValue).joined(separator: ", "))")
                return .success
            }
            status.worsen(to: result)
        }
        if isJSON { Console.output(JSON.array(found).text) }
        return status
    }
}

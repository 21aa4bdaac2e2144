import RelataGenerator
import RelataKit
import RelataSchema

// The commands that describe the schema language itself.
extension Command {
    static let explain: Command = Command(
        name: "explain",
        summary: "Give a diagnostic's reason, with a wrong and a right example.",
        operands: [
            Operand(
                name: "code", help: "The code in brackets after a diagnostic. Without one, all are listed.",
                isRequired: false)
        ]
    ) { arguments in
        let codes = DiagnosticCode.allCases.map(\.rawValue)
        guard let word = arguments.operands.first else {
            Console.output(codes.joined(separator: "\n"))
            return .success
        }
        let name = word.lowercased().filter { $0 != "[" && $0 != "]" }
        guard let code = DiagnosticCode(rawValue: name) else {
            throw UsageError("there is no diagnostic '\(name)'" + didYouMean(name, among: codes))
        }
        Console.output(code.explanation)
        return .success
    }

    static let jsonSchema: Command = Command(
        name: "json-schema",
        summary: "Print a JSON Schema of the schema language, for editors.",
        discussion: "Save it as relata.schema.json, and begin a schema with the line "
            + "'# yaml-language-server: $schema=relata.schema.json'."
    ) { _ in
        Console.output(EditorSchema.json.text)
        return .success
    }
}

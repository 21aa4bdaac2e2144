import RelataGenerator
import RelataKit

extension Command {
    /// What RelataPlugin's own tool does, for a prebuilt bundle.
    static let buildStep: Command = Command(
        name: "_build-step",
        summary: "Write the Swift of a schema's first target to one file.",
        operands: [.schema, Operand(name: "output", help: "The Swift file to write.")],
        options: [.templates],
        isHidden: true
    ) { arguments in
        let isValid = try BuildStep.run(
            schema: arguments.operands[0], output: arguments.operands[1], templates: arguments.value(of: .templates)
        ) { Console.note($0 + "\n\n") }
        return isValid ? .success : .rejected
    }
}

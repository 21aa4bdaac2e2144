import RelataGenerator
import RelataKit

// The commands that only show something about a schema.
extension Command {
    private static let format: Option = .format("mermaid", "dot")

    static let diagram: Command = Command(
        name: "diagram",
        summary: "Print the classes and relations as a Mermaid or Graphviz diagram.",
        operands: [.schema],
        options: [format]
    ) { arguments in
        let compilation = try arguments.compilation()
        guard compilation.passes(), let schema = compilation.schema else { return .rejected }
        let diagram = Diagram(schema)
        Console.output(arguments.value(of: format) == "dot" ? diagram.dot : diagram.mermaid)
        return .success
    }

    static let report: Command = Command(
        name: "report",
        summary: "List each relation as resolved, and how each target keeps it.",
        discussion: "A rule is native if the store enforces it, and emulated if generated code or the runtime does. "
            + "For Parse, it also lists who may do what.",
        operands: [.schema],
        options: [.target]
    ) { arguments in
        var compilation = try arguments.compilation()
        compilation.readLock()
        guard compilation.passes(), let report = compilation.relationReport else { return .rejected }
        Console.output(report)
        return .success
    }

    static let view: Command = Command(
        name: "view",
        summary: "Print what the templates see of a schema, as JSON.",
        operands: [.schema],
        options: [.target]
    ) { arguments in
        var compilation = try arguments.compilation()
        compilation.validate()
        guard compilation.passes() else { return .rejected }
        Console.output(JSON.array(try compilation.targets.flatMap(compilation.views)).text)
        return .success
    }
}

import RelataGenerator
import RelataKit

extension Command {
    private static let preview: Option = Option(name: "--check", help: "Write nothing, and print the fixes as a diff.")

    static let fix: Command = Command(
        name: "fix",
        summary: "Correct the mistakes that have only one possible fix.",
        discussion: "Lists the choices for the other mistakes. It never gives up data or picks a delete rule, and it "
            + "keeps comments, layout, line ends and encoding.",
        operands: [.schemas],
        options: [.target, preview]
    ) { arguments in
        var status = ExitStatus.success
        for path in arguments.operands {
            status.worsen(to: try Console.reportingErrors { try fix(path, with: arguments) })
        }
        return status
    }

    private static func fix(_ path: String, with arguments: Arguments) throws -> ExitStatus {
        let mending = Mending(try SchemaSource(reading: path), targets: arguments.targets)
        let hasFixes = !mending.applied.isEmpty
        if hasFixes, arguments.has(preview) {
            Console.output(mending.diff)
        } else if hasFixes {
            // Through a link, not over it.
            try FileSystem.write(mending.compilation.source.bytes, to: FileSystem.canonical(path))
            for fix in mending.applied { Console.output("\(path):\(fix.line): fixed: \(fix.title)") }
        } else if mending.compilation.findings.isEmpty {
            Console.note("\(path): nothing to fix")
        }
        Console.showChoices(of: mending.compilation)
        return mending.compilation.hasErrors || (hasFixes && arguments.has(preview)) ? .rejected : .success
    }
}

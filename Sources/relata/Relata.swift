@main
enum Relata {
    static let version: String = "0.2.0"

    private static let commands: [Command] = [
        .initialize, .importSchema, .validate, .fix, .generate, .lock, .diff, .diagram, .report, .explain, .templates,
        .view, .jsonSchema, .languageServer, .preCommit, .buildStep,
    ]

    static func main() {
        let words = CommandLine.arguments.dropFirst()
        let command = commands.first { $0.name == words.first }
        do throws(UsageError) {
            guard let command else { Console.finish(try runWithoutCommand(words)) }
            Console.finish(try run(command, with: words.dropFirst()))
        } catch {
            Console.error(error.message)
            Console.note("Usage: \(command.map(Help.usage) ?? Help.rootUsage)")
            Console.note("  See 'relata \(command.map { $0.name + " " } ?? "")--help' for more information.")
            Console.finish(.failed)
        }
    }

    private static func run(_ command: Command, with words: ArraySlice<String>) throws(UsageError) -> ExitStatus {
        let options = words.prefix { $0 != "--" }
        if options.contains(where: asksForHelp) {
            Console.output(Help.screen(for: command))
        } else if options.contains(Option.version.name) {
            Console.output(version)
        } else {
            let arguments = try Arguments(words, for: command)
            return try Console.reportingErrors { try command.run(arguments) }
        }
        return .success
    }

    private static func runWithoutCommand(_ words: ArraySlice<String>) throws(UsageError) -> ExitStatus {
        guard let first = words.first else {
            Console.note(Help.overview(of: commands))
            return .failed
        }
        if first == Option.version.name {
            Console.output(version)
        } else if first != "help", !asksForHelp(first) {
            throw unknown(first)
        } else if let topic = words.dropFirst().first, !asksForHelp(topic) {
            guard let command = commands.first(where: { $0.name == topic }) else { throw unknown(topic) }
            Console.output(Help.screen(for: command))
        } else {
            Console.output(Help.overview(of: commands))
        }
        return .success
    }

    private static func asksForHelp(_ word: String) -> Bool {
        word == Option.help.name || word == Option.help.shortName || word == "-help"
    }

    private static func unknown(_ word: String) -> UsageError {
        let known = commands.filter { !$0.isHidden }.map(\.name) + ["help", Option.help.name, Option.version.name]
        let kind = word.hasPrefix("-") ? "option" : "subcommand"
        return UsageError("unknown \(kind) '\(word)'" + didYouMean(word, among: known))
    }
}

import RelataLanguageServer

extension Command {
    static let languageServer: Command = Command(
        name: "lsp",
        summary: "Run the language server for an editor.",
        discussion: "Speaks the Language Server Protocol on standard input and output: diagnostics, quick fixes, "
            + "completion, hover, go to definition, references and rename.",
        // Editors pass it to every server.
        options: [Option(name: "--stdio", help: "Use standard input and output, as it always does.")]
    ) { _ in
        LanguageServer(version: Relata.version).runOnStandardStreams() ? .success : .rejected
    }
}

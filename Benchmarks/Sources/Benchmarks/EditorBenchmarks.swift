import Foundation

/// The waits in an editor: from writing a message to `relata lsp` until its answer has been read.
struct EditorBenchmarks {
    let tool: String
    let workspace: Workspace

    func run() throws {
        let text = SyntheticSchema(classCount: 200).yaml
        let path = try workspace.write(text, to: "Edited.relata.yaml")
        _ = try Cost.ofProgram([tool, "lock", path])
        let server = try Server(tool: tool)
        let uri = #""uri": "\#(URL(fileURLWithPath: path).absoluteString)""#
        let quoted = String(decoding: try JSONEncoder().encode(text), as: UTF8.self)
        _ = try server.wait(for: "capabilities", after: #""id": 0, "method": "initialize""#)
        _ = try server.wait(
            for: "[]",
            after: #""method": "textDocument/didOpen", "params": {"textDocument": {\#(uri), "text": \#(quoted)}}"#)

        // The type of an attribute of the hundredth class, which is made optional and required in turn.
        let position = #"{"line": 1206, "character": 17}"#
        var isOptional = false
        func edit() throws -> Cost {
            isOptional.toggle()
            let end = isOptional ? position : #"{"line": 1206, "character": 18}"#
            let change = #"{"range": {"start": \#(position), "end": \#(end)}, "text": "\#(isOptional ? "?" : "")"}"#
            return try server.wait(
                for: #""diagnostics": []"#,
                after:
                    #""method": "textDocument/didChange", "params": {"textDocument": {\#(uri)}, "contentChanges": [\#(change)]}"#
            )
        }
        func validate() throws -> Cost { try .ofProgram([tool, "validate", path]) }
        try Report.compare(
            "Answer an edit in 200 locked classes, against `relata validate`", target: "50 ms", runs: 51, relata: edit,
            baseline: validate)
        try Report.compare(
            "Complete a type there, against the same", target: "50 ms", runs: 51,
            relata: {
                try server.wait(
                    for: "Decimal",
                    after:
                        #""id": 1, "method": "textDocument/completion", "params": {"textDocument": {\#(uri)}, "position": \#(position)}"#
                )
            }, baseline: validate)
    }
}

private final class Server {
    private let (process, input, output) = (Process(), Pipe(), Pipe())

    init(tool: String) throws {
        (process.executableURL, process.arguments) = (URL(fileURLWithPath: tool), ["lsp"])
        (process.standardInput, process.standardOutput) = (input, output)
        try process.run()
    }

    deinit {
        try? input.fileHandleForWriting.close()
    }

    /// The time on the clock, since that is what the user waits.
    func wait(for phrase: String, after members: String) throws -> Cost {
        let body = #"{"jsonrpc": "2.0", \#(members)}"#
        let start = DispatchTime.now().uptimeNanoseconds
        try input.fileHandleForWriting.write(contentsOf: Data("Content-Length: \(body.utf8.count)\r\n\r\n\(body)".utf8))
        var answer = Data()
        // Only the brace that closes a message begins a line.
        while !answer.suffix(2).elementsEqual("\n}".utf8) {
            let part = output.fileHandleForReading.availableData
            guard !part.isEmpty else { throw Failure("the language server has ended") }
            answer += part
        }
        let seconds = Double(DispatchTime.now().uptimeNanoseconds - start) / 1e9
        let text = String(decoding: answer, as: UTF8.self)
        guard text.contains(phrase) else { throw Failure("expected \(phrase) in \(text)") }
        return Cost(seconds: seconds)
    }
}

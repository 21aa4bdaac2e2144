import RelataGenerator

/// `relata lsp`: answers an editor's messages one at a time, in the order in which they arrive.
package final class LanguageServer {
    private enum Phase {
        case starting, running, shutDown
    }

    /// Nil until the editor has said `exit`; then, whether it had asked for a shutdown first.
    package private(set) var endedCleanly: Bool?
    private let version: String
    private var phase = Phase.starting
    private var reader = MessageReader()
    private var documents: [String: Document] = [:]
    private var canWatchFiles = false
    private var output: [UInt8] = []

    package init(version: String) {
        self.version = version
    }

    /// Serves until the editor says `exit` or goes away. Returns whether it had asked for a shutdown.
    package func runOnStandardStreams() -> Bool {
        while endedCleanly == nil, let bytes = FileSystem.readSome(descriptor: 0) {
            guard FileSystem.write(receive(bytes), toDescriptor: 1) else { break }
        }
        return phase == .shutDown
    }

    /// Takes any part of the input, and returns what is to be written in answer.
    package func receive(_ bytes: [UInt8]) -> [UInt8] {
        for message in reader.messages(in: bytes) where endedCleanly == nil {
            guard case .body(let body) = message else {
                reply(to: .null, RequestError(.parseError, "the header has no usable Content-Length"))
                continue
            }
            if let json = JSON(parsing: body) {
                handle(json)
            } else {
                reply(to: .null, RequestError(.parseError, "the message is not JSON"))
            }
        }
        defer { output = [] }
        return output
    }

    private func handle(_ message: JSON) {
        let id = message.member("id").map { $0.integer != nil || $0.string != nil ? $0 : .null }
        guard let method = message["method"].string else {
            let isResponse = message.member("result") != nil || message.member("error") != nil
            if !isResponse { reply(to: id ?? .null, RequestError(.invalidRequest, "the message has no method")) }
            return
        }
        do {
            guard let id else { return try notice(method, message["params"]) }
            send([("id", id), ("result", try answer(method, message["params"]))])
        } catch {
            if let id { return reply(to: id, error) }
            notify("window/logMessage", ["type": .integer(1), "message": .string("\(method): \(error.message)")])
        }
    }

    private func answer(_ method: String, _ params: JSON) throws(RequestError) -> JSON {
        switch (phase, method) {
        case (.starting, "initialize"):
            phase = .running
            canWatchFiles = params["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"].isTrue
            return ["capabilities": Self.capabilities, "serverInfo": ["name": "relata", "version": .string(version)]]
        case (.starting, _): throw RequestError(.serverNotInitialized, "the first request must be 'initialize'")
        case (.shutDown, _): throw RequestError(.invalidRequest, "the server has been shut down")
        case (_, "initialize"): throw RequestError(.invalidRequest, "the server is initialized already")
        case (_, "shutdown"):
            phase = .shutDown
            return .null
        case (_, "textDocument/codeAction"): return try document(params).quickFixes(in: params["range"])
        case (_, "textDocument/completion"): return try document(params).completions(at: params["position"])
        case (_, "textDocument/hover"): return try document(params).hover(at: params["position"])
        case (_, "textDocument/definition"): return try document(params).definition(at: params["position"])
        case (_, "textDocument/references"):
            return try document(params).references(
                at: params["position"], withDeclaration: params["context"]["includeDeclaration"].isTrue)
        case (_, "textDocument/prepareRename"): return try document(params).nameToRename(at: params["position"])
        case (_, "textDocument/rename"):
            guard let name = params["newName"].string else {
                throw RequestError(.invalidParams, "there is no 'newName'")
            }
            return try document(params).rename(at: params["position"], to: name)
        default: throw RequestError(.methodNotFound, "there is no method '\(method)'")
        }
    }

    private func notice(_ method: String, _ params: JSON) throws(RequestError) {
        if method == "exit" { endedCleanly = phase == .shutDown }
        guard phase == .running else { return }
        switch method {
        case "initialized" where canWatchFiles:
            let watching: JSON = [
                "id": "locks", "method": "workspace/didChangeWatchedFiles",
                "registerOptions": ["watchers": [["globPattern": "**/*.relata.lock"]]],
            ]
            send([("id", "watch"), ("method", "client/registerCapability"), ("params", ["registrations": [watching]])])
        case "textDocument/didOpen":
            let item = params["textDocument"]
            guard let uri = item["uri"].string, let text = item["text"].string else {
                throw RequestError(.invalidParams, "the document has no 'uri' or no 'text'")
            }
            publish(Document(uri: uri, version: item["version"], text: EditorText(text)))
        case "textDocument/didChange":
            let old = try document(params)
            var text = old.text
            for change in params["contentChanges"].elements ?? [] { text = try text.applying(change) }
            publish(Document(uri: old.uri, version: params["textDocument"]["version"], text: text, after: old))
        case "textDocument/didSave", "workspace/didChangeWatchedFiles":
            for old in documents.values.sorted(by: { $0.uri < $1.uri }) {
                publish(Document(uri: old.uri, version: old.version, text: old.text, after: old))
            }
        case "textDocument/didClose":
            let uri = try document(params).uri
            documents[uri] = nil
            notify("textDocument/publishDiagnostics", ["uri": .string(uri), "diagnostics": []])
        default:
            break
        }
    }

    private static let capabilities: JSON = [
        "positionEncoding": "utf-16",
        "textDocumentSync": ["openClose": true, "change": .integer(2), "save": true],
        "codeActionProvider": ["codeActionKinds": ["quickfix"]],
        "completionProvider": ["triggerCharacters": [".", "[", "{"]],
        "hoverProvider": true, "definitionProvider": true, "referencesProvider": true,
        "renameProvider": ["prepareProvider": true],
    ]

    private func document(_ params: JSON) throws(RequestError) -> Document {
        guard let document = params["textDocument"]["uri"].string.flatMap({ documents[$0] }) else {
            throw RequestError(.invalidParams, "'textDocument' names no document that is open")
        }
        return document
    }

    private func publish(_ document: Document) {
        documents[document.uri] = document
        let version: [JSON.Member] = document.version.integer == nil ? [] : [("version", document.version)]
        notify(
            "textDocument/publishDiagnostics",
            .object([("uri", .string(document.uri))] + version + [("diagnostics", document.diagnostics)]))
    }

    private func reply(to id: JSON, _ error: RequestError) {
        send([("id", id), ("error", error.json)])
    }

    private func notify(_ method: String, _ params: JSON) {
        send([("method", .string(method)), ("params", params)])
    }

    private func send(_ members: [JSON.Member]) {
        let body = JSON.object([("jsonrpc", "2.0")] + members).text.utf8
        output += "Content-Length: \(body.count)\r\n\r\n".utf8
        output += body
    }
}

import Foundation
import RelataGenerator
import TestSupport
import Testing

@testable import RelataLanguageServer

/// A server with one open schema, in which `|` marked the cursor. It counts positions by itself, in UTF-16.
struct Editor {
    let server = LanguageServer(version: "1")
    let folder: ScratchFolder
    let uri: String
    let text: String
    let cursor: JSON
    private(set) var diagnostics: [JSON] = []

    init(_ marked: String, lock: String? = nil) throws {
        folder = try ScratchFolder()
        if let lock { try folder.write(lock, to: "my app/Test.relata.lock") }
        uri = folder.url.appendingPathComponent("my app/Test.relata.yaml").absoluteString
        text = marked.replacingOccurrences(of: "|", with: "")
        let lines = marked.components(separatedBy: "|")[0].utf16.split(separator: 10, omittingEmptySubsequences: false)
        cursor = ["line": .integer(lines.count - 1), "character": .integer(lines[lines.count - 1].count)]
        _ = send(["id": .integer(0), "method": "initialize"])
        notify("didOpen", ["textDocument": ["uri": .string(uri), "version": .integer(1), "text": .string(text)]])
    }

    static func framed(_ body: String) -> [UInt8] {
        Array("Content-Length: \(body.utf8.count)\r\n\r\n\(body)".utf8)
    }

    func send(bytes: [UInt8]) -> [JSON] {
        var reader = MessageReader()
        return reader.messages(in: server.receive(bytes)).compactMap {
            if case .body(let body) = $0 { JSON(parsing: body) } else { nil }
        }
    }

    func send(_ message: JSON) -> [JSON] {
        send(bytes: Self.framed(message.text))
    }

    mutating func notify(_ method: String, _ params: JSON) {
        let replies = send(["method": .string("textDocument/" + method), "params": params])
        diagnostics = replies.last?["params"]["diagnostics"].elements ?? diagnostics
    }

    func request(_ method: String, _ more: JSON.Member...) -> JSON {
        let params = JSON.object([("textDocument", ["uri": .string(uri)]), ("position", cursor)] + more)
        return send(["id": .integer(1), "method": .string("textDocument/" + method), "params": params]).last ?? .null
    }

    func text(in range: JSON) -> String {
        String(decoding: Array(text.utf16)[offsets(range)], as: UTF16.self)
    }

    func applying(_ workspaceEdit: JSON) -> String {
        var units = Array(text.utf16)
        for edit in (workspaceEdit["changes"][uri].elements ?? []).reversed() {
            units.replaceSubrange(offsets(edit["range"]), with: (edit["newText"].string ?? "").utf16)
        }
        return String(decoding: units, as: UTF16.self)
    }

    private func offsets(_ range: JSON) -> Range<Int> {
        let starts = [0] + text.utf16.enumerated().filter { $1 == 10 }.map { $0.offset + 1 }
        func offset(_ position: JSON) -> Int {
            starts[position["line"].integer ?? 0] + (position["character"].integer ?? 0)
        }
        return offset(range["start"])..<offset(range["end"])
    }
}

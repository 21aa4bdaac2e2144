import RelataGenerator

/// What a request is answered with when it has no result.
struct RequestError: Error {
    /// As JSON-RPC and the Language Server Protocol number them.
    enum Code: Int {
        case parseError = -32700
        case invalidRequest = -32600
        case methodNotFound = -32601
        case invalidParams = -32602
        case serverNotInitialized = -32002
        case requestFailed = -32803
    }

    var code: Code
    var message: String

    init(_ code: Code, _ message: String) {
        self.code = code
        self.message = message
    }

    var json: JSON { ["code": .integer(code.rawValue), "message": .string(message)] }
}

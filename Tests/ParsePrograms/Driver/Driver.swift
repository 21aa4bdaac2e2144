import Foundation
import ParseSwift

/// Uses the generated code through the real SDK. `serve.js` starts it with the URL of the loopback server.
@main
enum Driver {
    static var hasCloudCode: Bool { CommandLine.arguments.last == "cloud" }

    static var hasRealServer: Bool { ProcessInfo.processInfo.environment["RELATA_PARSE_SERVER"] != nil }

    /// Starts afresh, and signs in.
    static func connect(isFirst: Bool = false, customIDs: Bool = false, retries: Bool = hasCloudCode) async throws {
        guard CommandLine.arguments.count == 3, let url = URL(string: CommandLine.arguments[1]), url.host == "127.0.0.1"
        else { throw Failure("the driver talks to a loopback server only") }
        // On Linux the URL cache answers one query with the results of another.
        try await ParseSwift.initialize(
            applicationId: "app", primaryKey: "primary", serverURL: url, requiringCustomObjectIds: customIDs,
            cacheMemoryCapacity: 0, cacheDiskCapacity: 0, maxConnectionAttempts: retries ? 2 : 1)
        _ =
            try await isFirst
            ? User.signup(username: "reader", password: "test") : User.login(username: "reader", password: "test")
    }

    static func main() async throws {
        try await connect(isFirst: true)
        let stories =
            bookStories + valueStories + relationStories + serverStories + queryStories + scenarios
            + userStories + permissionStories + operationStories + liveQueryStories
        var failures = 0
        for (title, story) in stories {
            do {
                try await story()
                print("passed: \(title)")
            } catch {
                failures += 1
                print("FAILED: \(title): \(error)")
            }
        }
        exit(failures == 0 ? 0 : 1)
    }
}

typealias Story = (title: String, run: @Sendable () async throws -> Void)

struct Failure: Swift.Error, CustomStringConvertible {
    let description: String

    init(_ message: String, file: String = #fileID, line: Int = #line) {
        description = "\(file):\(line): \(message)"
    }
}

func expect<Value: Equatable>(_ found: Value, is wanted: Value, file: String = #fileID, line: Int = #line) throws {
    guard found == wanted else { throw Failure("\(found) is not \(wanted)", file: file, line: line) }
}

/// Expects an error of generated code with `code`, and that nothing was written.
func expectRefusal(
    _ code: String..., file: String = #fileID, line: Int = #line, of body: () async throws -> Void
) async throws {
    let writes = try await Meter.now.writes
    do {
        try await body()
    } catch {
        // Each schema has an error type of its own.
        let found = Mirror(reflecting: error).descendant("code").map { "\($0)" } ?? ""
        guard !(error is ParseError), code.contains(found) else {
            throw Failure("\(found) is not \(code): \(error)", file: file, line: line)
        }
        return try await expect(Meter.now.writes, is: writes, file: file, line: line)
    }
    throw Failure("it was not refused", file: file, line: line)
}

/// What the server has done so far.
struct Meter: ParseObject {
    var objectId: String?
    var createdAt: Date?
    var updatedAt: Date?
    // swift-format-ignore: AlwaysUseLowerCamelCase
    var ACL: ParseACL?
    var originalData: Data?
    var writes: Int = 0
    var requests: Int = 0
    var files: [String] = []

    static var now: Meter {
        get async throws { try await query.first() }
    }

    /// Has the next write carried out, and answered with a 504.
    static func timeOutNextWrite() async throws {
        _ = try await Meter().create()
    }
}

struct User: ParseUser {
    var objectId: String?
    var createdAt: Date?
    var updatedAt: Date?
    // swift-format-ignore: AlwaysUseLowerCamelCase
    var ACL: ParseACL?
    var originalData: Data?
    var username: String?
    var email: String?
    var emailVerified: Bool?
    var password: String?
    var authData: [String: [String: String]?]?
}

extension ParseACL {
    static var readOnly: ParseACL {
        var acl = ParseACL()
        acl.publicRead = true
        return acl
    }
}
